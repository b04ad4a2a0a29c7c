target_sources(FermiObjects PRIVATE
  Chip.cpp
)

target_sources(FermiObjects PRIVATE
  Chip.cpp
  Module.cpp
  Placement.cpp
  Reader.cpp
  Writer.cpp
)

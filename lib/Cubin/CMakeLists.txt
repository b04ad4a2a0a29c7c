target_sources(FermiObjects PRIVATE
  Attributes.cpp
  Chip.cpp
  Conventions.cpp
  Module.cpp
  Placement.cpp
  Reader.cpp
  Writer.cpp
  Relocations.cpp
)

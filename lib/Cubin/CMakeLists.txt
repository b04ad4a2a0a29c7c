target_sources(FermiObjects PRIVATE
  Attributes.cpp
  Chip.cpp
  Conventions.cpp
  FatBinaryReader.cpp
  FatBinaryUnpack.cpp
  FatBinaryWriter.cpp
  Module.cpp
  Placement.cpp
  Reader.cpp
  Writer.cpp
  Relocations.cpp
)

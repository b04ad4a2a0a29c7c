target_sources(FermiObjects PRIVATE
  ApplyDepartures.cpp
  Attributes.cpp
  Chip.cpp
  Conventions.cpp
  Departures.cpp
  FatBinaryReader.cpp
  FatBinaryUnpack.cpp
  FatBinaryWriter.cpp
  FindDepartures.cpp
  Keys.cpp
  Module.cpp
  Placement.cpp
  Reader.cpp
  Relocations.cpp
  Writer.cpp
)

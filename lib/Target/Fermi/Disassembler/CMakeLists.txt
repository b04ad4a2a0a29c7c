target_sources(FermiObjects PRIVATE
  FermiCodeReader.cpp
  FermiDisassembler.cpp
)

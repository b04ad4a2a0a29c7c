target_sources(FermiObjects PRIVATE
  FermiAsfermiConstantBank.cpp
  FermiAsfermiReader.cpp
  FermiAsfermiText.cpp
  FermiDialect.cpp
  FermiKeplerAsPools.cpp
  FermiKeplerAsProduct.cpp
  FermiKeplerAsReader.cpp
  FermiKeplerAsRegisters.cpp
  FermiKeplerAsText.cpp
  FermiLocalLabels.cpp
)

target_sources(FermiObjects PRIVATE
  FermiEncoding.cpp
  FermiForms.cpp
  FermiInstChecker.cpp
  FermiInstPrinter.cpp
  FermiMCAsmInfo.cpp
  FermiMCTargetDesc.cpp
  FermiOperandValues.cpp
)

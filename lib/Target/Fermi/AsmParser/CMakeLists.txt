target_sources(FermiObjects PRIVATE
  FermiAsmParser.cpp
  FermiFormMatcher.cpp
  FermiLayoutDirectives.cpp
  FermiListingText.cpp
  FermiLiterals.cpp
  FermiMatcher.cpp
  FermiScanner.cpp
  FermiSourceText.cpp
  FermiStatementParser.cpp
)

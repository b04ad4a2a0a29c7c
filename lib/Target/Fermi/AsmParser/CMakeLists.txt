target_sources(FermiObjects PRIVATE
  FermiAnalysisDirectives.cpp
  FermiAsmParser.cpp
  FermiDirectives.cpp
  FermiExpansionGuard.cpp
  FermiExpressions.cpp
  FermiFormMatcher.cpp
  FermiFunctionDirectives.cpp
  FermiHeaderDirectives.cpp
  FermiLayoutDirectives.cpp
  FermiListingText.cpp
  FermiLiterals.cpp
  FermiLookahead.cpp
  FermiMacroGate.cpp
  FermiMatcher.cpp
  FermiScanner.cpp
  FermiSectionDirectives.cpp
  FermiSourceText.cpp
  FermiStatementParser.cpp
  FermiTextLimits.cpp
  FermiVariableDirectives.cpp
)

add_subdirectory(Dialects)

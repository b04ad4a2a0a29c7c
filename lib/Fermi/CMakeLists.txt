target_sources(FermiObjects PRIVATE
  Assemble.cpp
  Check.cpp
  Diagnostic.cpp
  Pipeline.cpp
  Registration.cpp
)

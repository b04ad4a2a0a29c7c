target_sources(FermiObjects PRIVATE
  Assemble.cpp
  Diagnostic.cpp
  Pipeline.cpp
  Registration.cpp
)

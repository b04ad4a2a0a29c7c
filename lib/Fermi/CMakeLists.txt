target_sources(FermiObjects PRIVATE
  Assemble.cpp
  Diagnostic.cpp
  Pipeline.cpp
)
if(TARGET fermi-tblgen)
  target_sources(FermiObjects PRIVATE Registration.cpp)
endif()

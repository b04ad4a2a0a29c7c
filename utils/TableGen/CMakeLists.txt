add_executable(fermi-tblgen
  FormModel.cpp
  FormsEmitter.cpp
  TableGen.cpp
)
target_link_libraries(fermi-tblgen PRIVATE LLVMTableGen LLVMSupport)

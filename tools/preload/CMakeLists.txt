# It must share the program's copy of LLVM, so it links the shared library, and
# takes from the archive only what the target needs.
add_library(FermiTarget MODULE Preload.cpp)
add_dependencies(FermiTarget Fermi)
target_link_libraries(FermiTarget PRIVATE $<TARGET_FILE:Fermi> LLVM)
set_target_properties(FermiTarget PROPERTIES LINK_DEPENDS $<TARGET_FILE:Fermi>)
install(TARGETS FermiTarget DESTINATION ${CMAKE_INSTALL_LIBDIR})

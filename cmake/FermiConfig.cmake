include(CMakeFindDependencyMacro)

# LLVM's package runs a check that needs C.
enable_language(C)
find_dependency(LLVM 22.1 CONFIG)
find_dependency(Threads)
find_dependency(ZLIB)

include(${CMAKE_CURRENT_LIST_DIR}/FermiTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/FermiAddCubins.cmake)

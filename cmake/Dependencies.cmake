# Finds LLVM and the compression libraries of fat binaries.

# LLVM's package accepts only its own major and minor version.
find_package(LLVM 22.1 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)

list(APPEND CMAKE_MODULE_PATH ${LLVM_CMAKE_DIR})
include(TableGen)
set(LLVM_TABLEGEN_EXE ${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen)
set(FERMI_TABLEGEN_EXE fermi-tblgen)
set(FERMI_TABLEGEN_TARGET fermi-tblgen)

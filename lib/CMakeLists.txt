# Each folder adds its files to this one set of objects. The static library and
# libFermiTarget.so are both made of it, and differ in how they link LLVM.
add_library(FermiObjects OBJECT)

add_subdirectory(Cubin)
add_subdirectory(Target/Fermi)
add_subdirectory(Fermi)

# Reading LLVM's headers is most of an unoptimised build. The usual build does
# without, since clang-tidy cannot read g++'s precompiled headers.
if(FERMI_SANITIZERS)
  target_precompile_headers(FermiObjects PRIVATE
    <llvm/ADT/StringExtras.h>
    <llvm/BinaryFormat/ELF.h>
    <llvm/MC/MCContext.h>
    <llvm/MC/MCParser/MCTargetAsmParser.h>
    <llvm/MC/MCStreamer.h>
    <llvm/Support/FormatVariadic.h>
    <llvm/Support/SourceMgr.h>)
endif()

add_library(Fermi STATIC $<TARGET_OBJECTS:FermiObjects>)
add_library(Fermi::Fermi ALIAS Fermi)
target_compile_features(Fermi PUBLIC cxx_std_17)
target_include_directories(Fermi SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  ${LLVM_INCLUDE_DIRS})
target_link_libraries(Fermi PUBLIC
  LLVMObject LLVMMCParser LLVMMCDisassembler LLVMMC LLVMDemangle LLVMSupport
  ZLIB::ZLIB ${LZ4_LIBRARY} Threads::Threads)
install(TARGETS Fermi EXPORT FermiTargets)

add_subdirectory(C)

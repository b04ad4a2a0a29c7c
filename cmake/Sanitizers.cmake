# Instruments the targets that are defined after this file is included.

set(FERMI_SANITIZERS "" CACHE STRING "What to give clang's -fsanitize=")
option(FERMI_BUILD_FUZZERS "Build the libFuzzer targets, with clang" OFF)

if(FERMI_SANITIZERS)
  add_compile_options(-fsanitize=${FERMI_SANITIZERS} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${FERMI_SANITIZERS})

  # The shared libraries load into programs that have no sanitizer runtime.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir
    OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(shared_runtime " -shared-libsan -Wl,-rpath,${resources}/lib/linux")
  string(APPEND CMAKE_MODULE_LINKER_FLAGS ${shared_runtime})
  string(APPEND CMAKE_SHARED_LINKER_FLAGS ${shared_runtime})
endif()

if(FERMI_BUILD_FUZZERS)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

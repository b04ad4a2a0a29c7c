# The example compiler as a project of its own. It uses an installed Fermi, or
# with -DFERMI_GIT_URL=... fetches and builds one.
cmake_minimum_required(VERSION 3.25)
project(Elementwise LANGUAGES CXX)

if(FERMI_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Fermi GIT_REPOSITORY ${FERMI_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Fermi)
elseif(NOT TARGET Fermi::Fermi)
  find_package(Fermi REQUIRED)
endif()

add_executable(elementwise CodeGen.cpp Main.cpp Parser.cpp)
target_link_libraries(elementwise PRIVATE Fermi::Fermi)

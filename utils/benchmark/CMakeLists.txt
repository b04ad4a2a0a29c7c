add_executable(fermi-call-time CallTime.cpp)
target_link_libraries(fermi-call-time PRIVATE Fermi)

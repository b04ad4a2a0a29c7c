add_fermi_tool(asfermi Main.cpp)

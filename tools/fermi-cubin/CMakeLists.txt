add_fermi_tool(fermi-cubin
  Extract.cpp
  Input.cpp
  Main.cpp
  Pack.cpp
  Progress.cpp
)

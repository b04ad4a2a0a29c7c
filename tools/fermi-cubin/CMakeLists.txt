add_fermi_tool(fermi-cubin
  Check.cpp
  Extract.cpp
  Input.cpp
  Main.cpp
  Pack.cpp
  Progress.cpp
)

add_fermi_tool(llvm-mc-fermi
  ByteDisassembler.cpp
  Main.cpp
)

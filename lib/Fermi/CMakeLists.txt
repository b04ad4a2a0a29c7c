target_sources(FermiObjects PRIVATE
  Assemble.cpp
  Builder.cpp
  Check.cpp
  Diagnostic.cpp
  Disassemble.cpp
  Disassembly/CodePrinter.cpp
  Disassembly/DataPrinter.cpp
  Disassembly/DebugSections.cpp
  Disassembly/Functions.cpp
  Disassembly/JumpTables.cpp
  Disassembly/Names.cpp
  Disassembly/Outline.cpp
  Disassembly/Recovery.cpp
  Disassembly/SourcePrinter.cpp
  Disassembly/Vocabulary.cpp
  List.cpp
  Patch.cpp
  Operand.cpp
  OperandLowering.cpp
  Pipeline.cpp
  Reference/Explain.cpp
  Reference/FormText.cpp
  SourceListing.cpp
  Registration.cpp
)

add_subdirectory(Report)

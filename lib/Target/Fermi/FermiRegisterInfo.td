//===- FermiRegisterInfo.td - Registers -----------------------------------===//
//
// A pair or a quad is named by its first register, as in NVIDIA's listings.
// How many registers an operand covers is a `Count` in FermiOperands.td.
//
//===----------------------------------------------------------------------===//

class FermiReg<string name, int number> : Register<name> {
  let Namespace = "Fermi";
  let HWEncoding = number;
}

foreach I = 0...254 in
  def R#I : FermiReg<"R"#I, I>;
foreach I = 0...6 in
  def P#I : FermiReg<"P"#I, I>;

// In a field of any width, these two are the value with all bits set.
let isConstant = true in {
  def RZ : FermiReg<"RZ", 255>;
  def PT : FermiReg<"PT", 7>;
}

// No operand is this register. It lets llvm-mca follow a carry.
def ConditionCode : FermiReg<"CC", 0>;

def GPRClass : RegisterClass<"Fermi", [i32], 32,
                             (add (sequence "R%u", 0, 254), RZ)>;
def PredClass : RegisterClass<"Fermi", [i1], 8,
                              (add (sequence "P%u", 0, 6), PT)>;

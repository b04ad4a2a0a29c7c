//===- FermiSchedule.td - Timing classes and machine models ---------------===//
//
// No figure here was measured on a GPU. Kepler's latencies are the least
// distances that ptxas leaves in NVIDIA's libraries, and Fermi's are estimates
// from published measurements. docs/timing.md has the evidence.
//
//===----------------------------------------------------------------------===//

// A property that the analyses ask about. Each becomes a value of Fermi::Trait.
class Trait;

// What decides whether two instructions may issue together.
def IsSlow : Trait;
def IsShift : Trait;
def IsCompare : Trait;
def IsDouble : Trait;
def IsMemory : Trait;
def IsTexture : Trait;
def IsNop : Trait;
def IsLock : Trait;
def IsBarrier : Trait;
def IsTextureBarrier : Trait;
def IsFence : Trait;
def IsFlow : Trait;
def IsPush : Trait;

// Effects beyond the operands.
def Loads : Trait;
def Stores : Trait;
def ReadsPredicates : Trait;
def WritesPredicates : Trait;
// With a register pair on either side it takes the double unit too.
def Converts : Trait;

// Where control goes.
def Jumps : Trait;
def Calls : Trait;
def Returns : Trait;
def Exits : Trait;
def Traps : Trait;
// The target is an address in the program, not a distance.
def IsAbsolute : Trait;
// The kind of entry on the reconvergence stack: an IsPush instruction pushes
// one, and an IsFlow instruction pops it. `.S` pops a SyncEntry.
def SyncEntry : Trait;
def BreakEntry : Trait;
def ContinueEntry : Trait;
def LongJumpEntry : Trait;
def ReturnEntry : Trait;

class Timing<list<Trait> traits = []> : SchedWrite {
  list<Trait> Traits = traits;
}

def WritePlain : Timing;
def WriteCompare : Timing<[IsCompare]>;
def WriteSlow : Timing<[IsSlow]>;
def WriteSpecial : Timing<[IsSlow]>;
def WriteShift : Timing<[IsSlow, IsShift]>;
def WriteSystem : Timing<[IsSlow, IsCompare]>;
def WriteDouble : Timing<[IsDouble]>;
def WriteDoubleCompare : Timing<[IsDouble, IsSlow, IsCompare]>;
def WriteShared : Timing<[IsMemory]>;
def WriteLock : Timing<[IsMemory, IsLock]>;
def WriteGlobal : Timing<[IsMemory]>;
def WriteTexture : Timing<[IsTexture]>;
def WriteNop : Timing<[IsNop]>;
def WriteBarrier : Timing<[IsBarrier]>;
def WriteTextureBarrier : Timing<[IsTextureBarrier]>;
def WriteFence : Timing<[IsFlow, IsFence]>;
def WriteFlow : Timing<[IsFlow]>;
def WritePush : Timing<[IsPush]>;

// One warp's view of a multiprocessor: it issues in order.
class Model<int issueWidth> : SchedMachineModel {
  let MicroOpBufferSize = 0;
  let IssueWidth = issueWidth;
  let CompleteModel = false;
}

class Unit<int count = 1> : ProcResource<count> {
  let BufferSize = 0;
}

// `busy` is how long the unit is taken, in cycles.
class Takes<Timing write, ProcResourceKind unit, int latency, int busy = 1>
    : WriteRes<write, [unit]> {
  let Latency = latency;
  let ReleaseAtCycles = [busy];
}

// The figures by which the models differ.
class Latencies<int plain, int slow, int double, int shared, int global>  {
  int Plain = plain;
  int Slow = slow;
  int Double = double;
  int Shared = shared;
  int Global = global;
}

defvar FermiLatencies = Latencies<18, 22, 22, 26, 500>;
// 32 is the longest stall that a control byte holds, not the time of a load.
defvar KeplerLatencies = Latencies<9, 9, 10, 24, 32>;

multiclass ChipModel<int issueWidth, Latencies L, int slowBusy, int shiftBusy,
                     int doubleBusy> {
  def _Model : Model<issueWidth>;

  let SchedModel = !cast<SchedMachineModel>(NAME # "_Model") in {
    def _Core : Unit<issueWidth>;
    def _Slow : Unit;
    def _Double : Unit;
    def _Memory : Unit;
    def _Texture : Unit;
    def _Control : Unit;

    defvar Core = !cast<Unit>(NAME # "_Core");
    defvar Slow = !cast<Unit>(NAME # "_Slow");
    defvar Double = !cast<Unit>(NAME # "_Double");
    defvar Memory = !cast<Unit>(NAME # "_Memory");
    defvar Control = !cast<Unit>(NAME # "_Control");

    foreach W = [WritePlain, WriteCompare] in
      def : Takes<W, Core, L.Plain>;
    foreach W = [WriteSlow, WriteSpecial, WriteSystem] in
      def : Takes<W, Slow, L.Slow, slowBusy>;
    def : Takes<WriteShift, Slow, L.Slow, shiftBusy>;
    def : Takes<WriteDouble, Double, L.Double, doubleBusy>;
    def : Takes<WriteDoubleCompare, Double, L.Double, 4>;
    def : Takes<WriteShared, Memory, L.Shared, slowBusy>;
    def : Takes<WriteLock, Memory, !add(L.Shared, 4), slowBusy>;
    def : Takes<WriteGlobal, Memory, L.Global, slowBusy>;
    def : Takes<WriteTexture, !cast<Unit>(NAME # "_Texture"), L.Global>;
    def : Takes<WriteNop, Core, 1>;
    def : Takes<WriteBarrier, Control, L.Plain>;
    foreach W = [WriteTextureBarrier, WriteFence, WriteFlow, WritePush] in
      def : Takes<W, Control, 1>;
  }
}

defm sm_20 : ChipModel<1, FermiLatencies, slowBusy=2, shiftBusy=2,
    doubleBusy=2>;
defm sm_21 : ChipModel<2, FermiLatencies, slowBusy=2, shiftBusy=2,
    doubleBusy=8>;
defm sm_30 : ChipModel<2, KeplerLatencies, slowBusy=4, shiftBusy=4,
    doubleBusy=4>;
defm sm_32 : ChipModel<2, KeplerLatencies, slowBusy=4, shiftBusy=4,
    doubleBusy=4>;
defm sm_35 : ChipModel<2, KeplerLatencies, slowBusy=4, shiftBusy=1,
    doubleBusy=2>;
defm sm_37 : ChipModel<2, KeplerLatencies, slowBusy=4, shiftBusy=1,
    doubleBusy=2>;

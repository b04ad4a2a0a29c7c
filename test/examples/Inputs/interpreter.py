"""Runs the few integer, float and memory instructions that the examples use.

It reads the text of `fermi-cubin report --format=json`, so it runs what is in
the cubin. What each instruction does is our reading of how ptxas uses it. An
instruction or modifier that is not known here is an error, and so is a read of
anything unwritten or an unaligned access. The clock counts instructions.
"""

import bisect
import math
import operator
import re
import struct
from collections.abc import Callable, Iterator
from typing import Any

MASK = 0xFFFFFFFF
Memory = dict[int, int]


def to_bits(value: float) -> int:
    return int(struct.unpack("<I", struct.pack("<f", value))[0])


def to_float(bits: int) -> float:
    return float(struct.unpack("<f", struct.pack("<I", bits))[0])


# Those that set one register from their sources.
PURE: dict[str, Callable[..., int]] = {
    "MOV": lambda a: a,
    "MOV32I": lambda a: a,
    "S2R": lambda a: a,
    "ISUB": operator.sub,
    "IMUL": operator.mul,
    "IMAD": lambda a, b, c: a * b + c,
    "ISCADD": lambda a, b, shift: (a << shift) + b,
    "SHL": lambda a, b: a << min(b, 32),
    "SHR.U32": operator.rshift,
    "LOP.AND": operator.and_,
    "FADD": lambda a, b: to_bits(to_float(a) + to_float(b)),
    "FFMA": lambda a, b, c: to_bits(to_float(a) * to_float(b) + to_float(c)),
    "MUFU.COS": lambda a: to_bits(math.cos(to_float(a))),
}
# Those that can carry out, and with .X in.
SUMS: dict[str, Callable[..., int]] = {
    "IADD": operator.add,
    "IADD32I": operator.add,
    "IMAD.U32.U32": lambda a, b, c: (a * b & MASK) + c,
    "IMAD.U32.U32.HI": lambda a, b, c: (a * b >> 32) + c,
}
TESTS = {"ISETP.NE.AND": operator.ne, "ISETP.GE.U32.AND": operator.ge}
ACCESS = re.compile(r"(LD|ST)(S|\.E(?:\.CG)?)(?:\.(64|128))?")


class Thread:
    def __init__(self, fixed: dict[str, int], memory: Memory, shared: Memory) -> None:
        self.values = {"RZ": 0, "PT": 1, "SR_CLOCKLO": 0, **fixed}
        self.memory = memory
        self.shared = shared

    def read(self, operand: str) -> int:
        return int(operand, 0) & MASK if operand.lstrip("-")[0] == "0" else self.values[operand]

    def registers(self, first: str, count: int) -> list[str]:
        return [first] if count == 1 else [f"R{int(first[1:]) + n}" for n in range(count)]

    def pair(self, first: str) -> int:
        low, high = map(self.read, self.registers(first, 2))
        return high << 32 | low

    def access(self, parts: re.Match[str], operands: list[str]) -> None:
        data, place = operands if parts[1] == "LD" else reversed(operands)
        is_shared = parts[2] == "S"
        space = self.shared if is_shared else self.memory
        address = sum(
            self.read(term) if is_shared or term[0] != "R" else self.pair(term)
            for term in place[1:-1].split("+")
        )
        words = int(parts[3] or 32) // 32
        assert address % (4 * words) == 0, f"unaligned {place}"
        for n, register in enumerate(self.registers(data, words)):
            if parts[1] == "LD":
                self.values[register] = space[address + 4 * n]
            else:
                space[address + 4 * n] = self.read(register)

    def execute(self, name: str, operands: list[str]) -> None:
        if name in PURE:
            self.values[operands[0]] = PURE[name](*map(self.read, operands[1:])) & MASK
        elif (plain := name.removesuffix(".X")) in SUMS:
            total = SUMS[plain](*map(self.read, operands[1:]))
            total += self.values["CC"] if name != plain else 0
            self.values[operands[0].removesuffix(".CC")] = total & MASK
            if operands[0].endswith(".CC"):
                self.values["CC"] = total >> 32
        elif name in TESTS:
            assert operands[1] == operands[4] == "PT"
            self.values[operands[0]] = TESTS[name](*map(self.read, operands[2:4]))
        elif name == "DFMA":
            a, b, c = struct.unpack("<3d", struct.pack("<3Q", *map(self.pair, operands[1:])))
            halves = struct.unpack("<2I", struct.pack("<d", a * b + c))
            self.values.update(zip(self.registers(operands[0], 2), halves))
        elif parts := ACCESS.fullmatch(name):
            self.access(parts, operands)
        else:
            assert name in ("NOP", "MEMBAR.GL"), f"unknown instruction {name}"

    def run(self, kernel: "Kernel") -> Iterator[int]:
        """Yields the place of each barrier that it reaches."""
        index = 0
        while True:
            guard, name, operands = kernel.code[index]
            index += 1
            self.values["SR_CLOCKLO"] += 1
            if not self.values[guard]:
                continue
            if name == "EXIT":
                return
            if name in ("BAR.SYNC", "BAR.RED.POPC"):
                yield index
            elif name == "BRA":
                index = bisect.bisect_left(kernel.offsets, int(operands[0], 0))
            else:
                self.execute(name, operands)


class Kernel:
    def __init__(self, function: dict[str, Any], chip: str) -> None:
        self.name: str = function["name"]
        self.parameter_base = 0x20 if chip < "sm_30" else 0x140
        self.instructions: list[dict[str, Any]] = function["instructions"]
        self.offsets = [i["offset"] for i in self.instructions]
        self.code = []
        for i in self.instructions:
            words = i["text"].rstrip(";").replace(",", " ").split()
            guard = words.pop(0)[1:] if words[0][0] == "@" else "PT"
            self.code.append((guard, words[0], words[1:]))

    def launch(self, memory: Memory, parameters: bytes, grid: tuple[int, int], threads: int) -> None:
        """Each thread runs alone from barrier to barrier, so a missing one shows."""
        fixed = {
            f"c[0x0][{self.parameter_base + 4 * n:#x}]": word
            for n, (word,) in enumerate(struct.iter_unpack("<I", parameters))
        }
        for block in range(grid[0] * grid[1]):
            fixed["SR_CTAID.Y"], fixed["SR_CTAID.X"] = divmod(block, grid[0])
            shared: Memory = {}
            runs = [Thread({**fixed, "SR_TID.X": t}, memory, shared).run(self) for t in range(threads)]
            while (places := {next(run, None) for run in runs}) != {None}:
                assert len(places) == 1, "threads wait at different barriers"

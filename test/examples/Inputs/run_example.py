#!/usr/bin/env python3
"""Interprets each kernel of the JSON report on standard input, and prints what it computes."""

import json
import random
import struct
import sys

from interpreter import MASK, Kernel, Memory, to_bits

# Each array crosses a multiple of 2^32, so that a lost carry in an address shows.
FIRST, SECOND, THIRD, FOURTH = ((n << 32) - 64 for n in (2, 4, 6, 8))


def lay_out(base: int, words: list[int]) -> Memory:
    return {base + 4 * n: word for n, word in enumerate(words)}


def latency(kernel: Kernel) -> str:
    memory: Memory = {}
    kernel.launch(memory, struct.pack("<Q", FIRST), (1, 1), 1)
    start, stop = (i["cycle"] for i in kernel.instructions if "SR_CLOCKLO" in i["text"])
    return f"{memory[FIRST]} ticks, {stop - start} model cycles"


def fetch(kernel: Kernel) -> str:
    memory: Memory = {}
    kernel.launch(memory, struct.pack("<Q", FIRST), (1, 1), 1)
    return f"{memory[FIRST]} ticks, {memory[FIRST + 4]} bytes"


def chase(kernel: Kernel) -> str:
    links, stride, rounds = 37, 24, 3
    memory: Memory = {}
    kernel.launch(memory, struct.pack("<2Q3I", FIRST, SECOND, links, stride, rounds), (1, 1), 1)
    for link in range(links):
        at = SECOND + link * stride
        assert memory[at + 4] << 32 | memory[at] == SECOND + (link + 1) % links * stride
    assert len(memory) == 2 * links + 2
    return f"{memory[FIRST]} ticks, ends at link {memory[FIRST + 4] / stride:g}"


def multiword(kernel: Kernel) -> str:
    words = int(sys.argv[1])
    rng = random.Random(1)
    most = (1 << 32 * words) - 1
    pairs = [(most, 1), (most, most), (0, 0), (most, 0)]
    pairs += [(rng.randint(0, most), rng.randint(0, most)) for _ in range(296)]

    def numbers(base: int, values: list[int]) -> Memory:
        return lay_out(base, [value >> 32 * n & MASK for value in values for n in range(words)])

    memory = numbers(THIRD, [x for x, _ in pairs]) | numbers(FOURTH, [y for _, y in pairs])
    expected = memory | numbers(FIRST, [x + y for x, y in pairs])
    expected |= lay_out(SECOND, [int(x + y > most) for x, y in pairs])
    kernel.launch(memory, struct.pack("<4QI", FIRST, SECOND, THIRD, FOURTH, len(pairs)), (2, 1), 256)
    assert memory == expected
    return f"{len(pairs)} sums are right"


def sgemm(kernel: Kernel) -> str:
    m, n, k = map(int, sys.argv[1:])
    rng = random.Random(1)
    # Small integers, whose products and sums are exact.
    left, right = ([rng.randint(-99, 99) for _ in range(rows * k)] for rows in (m, n))
    product = [sum(a * b for a, b in zip(left[i::m], right[j::n])) for j in range(n) for i in range(m)]
    memory = lay_out(SECOND, list(map(to_bits, left))) | lay_out(THIRD, list(map(to_bits, right)))
    expected = memory | lay_out(FIRST, list(map(to_bits, product)))
    kernel.launch(memory, struct.pack("<3Q3I", FIRST, SECOND, THIRD, m, n, k), (m // 64, n // 64), 256)
    assert memory == expected
    return f"{m * n} elements are right"


def main() -> None:
    drivers = {driver.__name__: driver for driver in (latency, fetch, chase, multiword, sgemm)}
    report = json.load(sys.stdin)
    for function in report["functions"]:
        kernel = Kernel(function, report["chip"])
        print(f"{kernel.name}: {drivers[kernel.name.split('_')[0]](kernel)}")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Assembles a file through the C API, checks the cubin and lists it.

usage: assemble.py libfermi-c.so FILE.s
"""

import ctypes
import sys
from ctypes import POINTER, c_char, c_char_p, c_int, c_size_t, c_uint
from pathlib import Path
from typing import Any


class Diagnostic(ctypes.Structure):
    _fields_ = [("severity", c_int), ("line", c_uint), ("column", c_uint), ("file", c_char_p), ("message", c_char_p)]


class Result(ctypes.Structure):
    _fields_ = [
        ("ok", c_int),
        ("data", POINTER(c_char)),
        ("size", c_size_t),
        ("diagnostics", POINTER(Diagnostic)),
        ("diagnostic_count", c_size_t),
    ]


def call(library: ctypes.CDLL, name: str, data: bytes, *more: Any) -> bytes:
    """Calls a function that takes a buffer first. Prints its diagnostics, and exits after an error."""
    function = library[name]
    function.restype = POINTER(Result)
    pointer = function(data, c_size_t(len(data)), *more)
    try:
        result = pointer.contents
        for found in result.diagnostics[: result.diagnostic_count]:
            severity = ("error", "warning", "note")[found.severity]
            place = found.file.decode(errors="replace") + (f":{found.line}:{found.column}" if found.line else "")
            print(f"{place}: {severity}: {found.message.decode(errors='replace')}", file=sys.stderr)
        if not result.ok:
            sys.exit(1)
        return ctypes.string_at(result.data, result.size)
    finally:
        library.fermi_free(pointer)


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    library = ctypes.CDLL(sys.argv[1])
    cubin = call(library, "fermi_assemble", Path(sys.argv[2]).read_bytes(), None, 0)
    call(library, "fermi_check", cubin, None)
    sys.stdout.buffer.write(call(library, "fermi_list", cubin, None))


if __name__ == "__main__":
    main()

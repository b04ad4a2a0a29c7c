#!/usr/bin/env bash
# Usage: both-ways.sh CHIP FILE
# Each line of FILE is `TEXT; // WORD`. Checks that TEXT assembles to WORD and is
# printed as it was written, and that WORD disassembles to TEXT.
set -euo pipefail
mc=(llvm-mc-fermi -triple=fermi "-mcpu=$1" -show-encoding)
checks=$(mktemp)
trap 'rm -f "$checks"' EXIT

awk -F ' *// ' '/^[^\/].*; *\/\/ / {
  bytes = ""
  for (i = length($2) - 1; i > 0; i -= 2)
    bytes = bytes ",0x" substr($2, i, 2)
  print "CHECK: " $1 " // encoding: [" substr(bytes, 2) "]"
}' "$2" >"$checks"

sed 's|//.*||' "$2" | "${mc[@]}" | FileCheck --match-full-lines "$checks"
sed 's/.*encoding: //' "$checks" | "${mc[@]}" -disassemble |
  FileCheck --match-full-lines "$checks"

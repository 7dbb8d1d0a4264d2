"""Writes Keccak's rounds for AVX-512: `python3 lab/x86/keccak.py [--check]`.

The 25 words stay in registers 0 to 24. Each row of a round's output takes the registers of the five
words that it comes from, in such a way that a second round brings every word home. So the loop is
two rounds, and never touches memory but for the round constants.

`THETA` and `ROW` state the order of the instructions. It is the fastest that a search by timing
found on a Zen 5, where it gains 1.4% of an ML-KEM exchange over the obvious order. Other orders
are safe to try: before anything is written, the instructions are run here and must give SHA3-256,
which they do only if each comes after those that it depends on.
"""

import hashlib
import sys
from dataclasses import dataclass
from pathlib import Path

TARGET = Path(__file__).parents[2] / "crates/fleetkem/src/backend/avx2/keccak_in_registers.s"
WORD = (1 << 64) - 1

# The truth tables of a ⊕ b ⊕ c, and of a ⊕ (¬b ∧ c).
XOR3, CHI = 0x96, 0xD2
# Registers: each column's parity, what θ adds to each column, and two words between ρ and χ.
PARITY = [25, 26, 27, 28, 29]
EFFECT = [30, 31, 28, 29, 25]
SPARE = [26, 27]

# Each is a step and its column. A parity is begun from two words and finished with three. That is
# one instruction more than it needs, but in a cycle Zen 5 starts four instructions that have two
# inputs, and only two that have three.
THETA = [
    *[("begin", x) for x in (2, 1, 3, 4, 0)],
    *[("finish", x) for x in (0, 3, 2)],
    *[("effect", x) for x in (1, 4)],
    *[("finish", x) for x in (1, 4)],
    *[("effect", x) for x in (0, 2, 3)],
]
# Each is a step and its word, counted from the one that comes from column 0.
ROW = [
    *[("theta", 2), ("rho", 2), ("theta", 1), ("rho", 1), ("theta", 3), ("theta", 0), ("rho", 0)],
    *[("move", 1), ("rho", 3), ("theta", 4), ("rho", 4), ("move", 2)],
    *[("chi", i) for i in (1, 2, 3, 4, 0)],
]


@dataclass(frozen=True)
class Instruction:
    name: str
    # The result's first.
    registers: tuple[int, ...]
    # A count of bits, a truth table, or which round of the two.
    number: int = 0

    def text(self) -> str:
        operands = [f"\\w\\(){register}" for register in self.registers]
        if self.name == "vpbroadcastq":
            operands.append(f"qword ptr [rsi + rcx + {192 + 8 * self.number}]")
        elif self.name == "vpternlogq":
            operands.append(hex(self.number))
        elif self.name == "vprolq":
            operands.append(str(self.number))
        return f"    {self.name} {', '.join(operands)}\n"


def rotations() -> dict[tuple[int, int], int]:
    """FIPS 202, Algorithm 2."""
    bits, (x, y) = {(0, 0): 0}, (1, 0)
    for t in range(24):
        bits[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return bits


def round_constants() -> list[int]:
    """FIPS 202, Algorithms 5 and 6."""
    constants, register = [0] * 24, 1
    for step in range(24 * 7):
        constants[step // 7] |= (register & 1) << (2 ** (step % 7) - 1)
        register = (register << 1) ^ (0x171 * (register >> 7))
    return constants


def theta(home: list[int]) -> list[Instruction]:
    """Fills `EFFECT`, given the register of each word."""
    code = []
    for step, x in THETA:
        column, parity, effect = home[x::5], PARITY[x], EFFECT[x]
        if step == "begin":
            code.append(Instruction("vpxorq", (parity, column[0], column[1])))
        elif step == "finish":
            code.append(Instruction("vpternlogq", (parity, column[2], column[3]), XOR3))
            code.append(Instruction("vpxorq", (parity, parity, column[4])))
        else:
            code.append(Instruction("vprolq", (effect, PARITY[(x + 1) % 5]), 1))
            code.append(Instruction("vpxorq", (effect, effect, PARITY[x - 1])))
    return code


def row(sources: list[int], bits: list[int]) -> list[Instruction]:
    """A row, from a word of each column. Word i ends in the register of word 2i mod 5."""
    results = [sources[2 * i % 5] for i in range(5)]
    # χ overwrites words 1 and 2 before it has done with them, so those have a second copy.
    rotated = [results[0], *SPARE, results[3], results[4]]
    code = []
    for step, i in ROW:
        if step == "theta":
            code.append(Instruction("vpxorq", (sources[i], sources[i], EFFECT[i])))
        elif step == "rho" and bits[i] > 0:
            code.append(Instruction("vprolq", (rotated[i], sources[i]), bits[i]))
        elif step == "move":
            code.append(Instruction("vmovdqa64", (results[i], rotated[i])))
        elif step == "chi":
            others = rotated[(i + 1) % 5], rotated[(i + 2) % 5]
            code.append(Instruction("vpternlogq", (results[i], *others), CHI))
    return code


def two_rounds() -> dict[str, list[Instruction]]:
    """The loop's parts, by their titles."""
    parts, home, bits = {}, list(range(25)), rotations()
    for number, name in enumerate(["First", "Second"]):
        parts[f"{name} round: theta."] = theta(home)
        next_home = [0] * 25
        for y in range(5):
            # π brings word x of this row from column x + 3y of row x.
            xs = [(column - 3 * y) % 5 for column in range(5)]
            sources = [home[column + 5 * x] for column, x in enumerate(xs)]
            code = row(sources, [bits[column, x] for column, x in enumerate(xs)])
            for i, x in enumerate(xs):
                next_home[x + 5 * y] = sources[2 * i % 5]
            if y == 0:
                code.append(Instruction("vpbroadcastq", (SPARE[0],), number))
                code.append(Instruction("vpxorq", (next_home[0], next_home[0], SPARE[0])))
            parts[f"{name} round: row {y}."] = code
        home = next_home
    return parts


def execute(instruction: Instruction, values: list[int], constants: list[int]) -> int:
    """Its result, in one lane."""
    operands, number = [values[register] for register in instruction.registers], instruction.number
    if instruction.name == "vpxorq":
        return operands[1] ^ operands[2]
    if instruction.name == "vprolq":
        return (operands[1] << number | operands[1] >> (64 - number)) & WORD
    if instruction.name == "vpternlogq":
        a, b, c = operands
        return a ^ b ^ c if number == XOR3 else a ^ (~b & c)
    return constants[number] if instruction.name == "vpbroadcastq" else operands[1]


def gives_sha3(code: list[Instruction]) -> bool:
    message, constants = bytes(range(135)), round_constants()
    state = (message + b"\x86").ljust(8 * 32, b"\0")
    values = [int.from_bytes(state[8 * i : 8 * i + 8], "little") for i in range(32)]
    for first in range(0, 24, 2):
        for instruction in code:
            values[instruction.registers[0]] = execute(instruction, values, constants[first:])
    digest = b"".join(value.to_bytes(8, "little") for value in values[:4])
    return digest == hashlib.sha3_256(message).digest()


HEAD = """\
// Keccak-f[1600] with AVX-512, on 1, 4 or 8 states. Word i is in register i, before and after,
// and rsi points to the round constants. It changes rcx and registers 25 to 31, and no memory.
// Generated by lab/x86/keccak.py, which has the method: do not edit.

.macro two_rounds w
"""
TAIL = """\
.endm

    mov rcx, -192
    .p2align 5
2:
    .if {lanes} == 8
        two_rounds zmm
    .elseif {lanes} == 4
        two_rounds ymm
    .else
        two_rounds xmm
    .endif
    add rcx, 16
    jnz 2b

// A macro would outlive the block that defines it.
.purgem two_rounds
"""


def main() -> None:
    parts = two_rounds()
    if not gives_sha3([instruction for code in parts.values() for instruction in code]):
        sys.exit("in this order, the instructions do not compute Keccak")
    body = (f"    // {title}\n" + "".join(map(Instruction.text, parts[title])) for title in parts)
    source = HEAD + "".join(body) + TAIL
    if sys.argv[1:] != ["--check"]:
        TARGET.write_text(source)
    elif TARGET.read_text() != source:
        sys.exit(f"{TARGET.name} is out of date: run lab/x86/keccak.py")


if __name__ == "__main__":
    main()

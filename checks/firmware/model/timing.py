"""The cycle model: the Cortex-M4's documented instruction timings, with no wait states.

lab/measurements.md lists the rules and their known error.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

import capstone
from capstone import arm

TAKEN_BRANCH = 2
DIVIDES = ("udiv", "sdiv")

_decoder = capstone.Cs(capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS)
_decoder.detail = True


class Kind(Enum):
    ALU = auto()
    IT = auto()
    LOAD = auto()
    STORE = auto()
    OTHER_ACCESS = auto()


@dataclass(frozen=True)
class Instruction:
    name: str
    size: int
    misaligned: bool
    """Whether it is wide and off a word's boundary, so that it takes two fetches."""
    kind: Kind
    cycles: int
    """Its cost, whatever comes before it."""
    addressed_by: frozenset[int]
    results: frozenset[int]
    """The registers that it computes or loads. An address written back is ready in time."""


@dataclass(frozen=True)
class Block:
    address: int
    end: int
    instructions: tuple[Instruction, ...]
    cycles_after_first: int


def _classify(decoded: capstone.CsInsn) -> Instruction:
    name: str = decoded.insn_name()
    registers = [each.reg for each in decoded.operands if each.type == arm.ARM_OP_REG]
    memory = [each.mem for each in decoded.operands if each.type == arm.ARM_OP_MEM]
    addressed_by = {register for each in memory for register in (each.base, each.index) if register}
    doubles = sum(arm.ARM_REG_D0 <= register <= arm.ARM_REG_D31 for register in registers)
    words = len(registers) + doubles

    kind, cycles, results = Kind.OTHER_ACCESS, 1, []
    if name in ("push", "pop", "vpush", "vpop"):
        cycles, addressed_by = 1 + words, {arm.ARM_REG_SP}
    elif name.startswith(("ldm", "stm", "vldm", "vstm")):
        # The first register is the address.
        cycles, addressed_by = words, {registers[0]}
    elif name in ("ldrd", "strd", "vldr", "vstr"):
        cycles = 1 + words
    elif name in ("tbb", "tbh"):
        cycles = 2
    elif name.startswith("ldr"):
        kind, cycles, results = Kind.LOAD, 2, registers[:1]
    elif name.startswith("str"):
        kind, cycles = Kind.STORE, 2 if memory[0].index else 1
    elif name == "it":
        kind = Kind.IT
    else:
        kind, results = Kind.ALU, decoded.regs_access()[1]
        if name in DIVIDES:
            cycles = 7
        elif name == "vmov" and len(registers) > 2:
            cycles = 2
    misaligned = decoded.size == 4 and decoded.address % 4 != 0
    return Instruction(
        name, decoded.size, misaligned, kind, cycles, frozenset(addressed_by), frozenset(results)
    )


def _cycles(before: Instruction, this: Instruction) -> int:
    waits = bool(before.results & this.addressed_by)
    if this.kind is Kind.IT and before.size == 2:
        return 0
    if before.kind is Kind.ALU and waits:
        return this.cycles + 1
    if before.kind is Kind.LOAD and this.kind in (Kind.LOAD, Kind.STORE):
        return this.cycles if waits or this.misaligned else 1
    return this.cycles


@cache
def _instructions(code: bytes, alignment: int) -> tuple[Instruction, ...]:
    return tuple(map(_classify, _decoder.disasm(code, alignment)))


def decode(address: int, code: bytes) -> Block:
    instructions = _instructions(code, address % 4)
    if sum(each.size for each in instructions) != len(code):
        raise ValueError(f"cannot decode the block at {address:#x}")
    cycles = sum(map(_cycles, instructions, instructions[1:]))
    return Block(address, address + len(code), instructions, cycles)


def cycles_after(before: Block | None, block: Block) -> int:
    """What `block` costs when it follows `before`, the branch to it included."""
    first = block.instructions[0]
    if before is not None and before.end == block.address:
        return _cycles(before.instructions[-1], first) + block.cycles_after_first
    return TAKEN_BRANCH + first.misaligned + first.cycles + block.cycles_after_first

"""Lays out every command's programs, and writes them as a SystemVerilog package."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from flow.designs import HARDWARE

from .assembler import Assembler
from .constants import Ring
from .instructions import Back, Front, packed
from .schemes import COMMANDS, Scheme
from .sets import SETS, Coding, codings

PATH = HARDWARE / "rtl/kem/kem_programs_pkg.sv"
PROGRAM_WORDS = 1024

Instructions = Sequence[Front | Back]


@dataclass
class Program:
    """All the commands of one unit, end to end."""

    lines: list[str] = field(default_factory=list)
    length: int = 0
    entries: dict[tuple[int, int], int] = field(default_factory=dict)

    def append(self, command: tuple[int, int], title: str, instructions: Instructions) -> None:
        self.entries[command] = self.length
        self.lines.append(f"    // {title}")
        self.lines += [f"    36'h{each.word():09x},  // {each}" for each in instructions]
        self.length += len(instructions)

    @property
    def address_bits(self) -> int:
        return self.length.bit_length()

    def declaration(self, name: str) -> list[str]:
        assert self.length < PROGRAM_WORDS
        head = f"  localparam logic [{PROGRAM_WORDS}*36-1:0] {name} = {{"
        return [head, *self.lines, f"    {36 * (PROGRAM_WORDS - self.length)}'d0", "  };", ""]


class Core:
    """What one value of Q needs."""

    def __init__(self, q: int) -> None:
        self.ring, self.front, self.back = Ring(q), Program(), Program()
        self.sets = {number: each for number, each in SETS.items() if each.q == q}
        for number, parameters in self.sets.items():
            for operation, write in COMMANDS.items():
                assembler = Assembler(self.ring)
                write(Scheme(parameters, assembler))
                assembler.finish()
                title = f"{parameters.name} {write.__name__}"
                self.front.append((number, operation), title, assembler.front)
                self.back.append((number, operation), title, assembler.back)

    def facts(self) -> dict[str, int]:
        q = self.ring.q
        return {
            "front_address_bits": self.front.address_bits,
            "back_address_bits": self.back.address_bits,
            "sets": sum(1 << number for number in self.sets),
            "product_bound": self.ring.largest_product,
            "codings": len(codings(q)),
        }

    def tables(self) -> list[str]:
        q, bits = self.ring.q, self.ring.q.bit_length()
        words = (packed(*((x % (1 << bits), bits) for x in w[::-1])) for w in self.ring.table())
        literals = [f"{4 * bits}'h{word:0{bits}x}" for word in words]
        rows = (", ".join(literals[i : i + 4]) for i in range(0, len(literals), 4))
        return [
            *self.front.declaration(f"FRONT_{q}"),
            *self.back.declaration(f"BACK_{q}"),
            f"  localparam logic [512*{4 * bits}-1:0] CONSTANTS_{q} = {{",
            ",\n".join(f"    {row}" for row in rows),
            "  };",
            "",
        ]


def lookup(name: str, arguments: str, cases: Iterable[tuple[str, int]]) -> list[str]:
    """A function of q and more, which is 0 where no case's condition holds."""
    body = [f"    if ({condition}) {name} = {value};" for condition, value in cases]
    head = f"  function automatic int {name}(input int q{arguments});"
    return [head, f"    {name} = 0;", *body, "  endfunction", ""]


def text() -> str:
    cores = {q: Core(q) for q in (3329, 7681)}
    lines = [
        "// The KEM core's programs and constants. Do not edit: `python -m programs` writes it.",
        "package kem_programs_pkg;",
        "",
    ]
    for name in cores[3329].facts():
        # Any other q gets as far as kem_stream's refusal of it.
        facts = (("q != 7681", cores[3329].facts()[name]), ("q == 7681", cores[7681].facts()[name]))
        lines += lookup(name, "", facts)
    for part in Coding._fields:
        parts = (
            (f"q {test} 7681 && i == {i}", int(getattr(coding, part)))
            for test, q in (("!=", 3329), ("==", 7681))
            for i, coding in enumerate(codings(q))
        )
        lines += lookup(f"coding_{part}", ", input int i", parts)
    for unit in ("front", "back"):
        entries = (
            (f"q == {q} && set == {number} && operation == {operation}", address)
            for q, core in cores.items()
            for (number, operation), address in getattr(core, unit).entries.items()
        )
        command = ", input logic [3:0] set, input logic [1:0] operation"
        lines += lookup(f"{unit}_entry", command, entries)
    lines += ["  // verilator lint_off UNUSEDPARAM", ""]
    lines += [line for core in cores.values() for line in core.tables()]
    return "\n".join([*lines, "  // verilator lint_on UNUSEDPARAM", "endpackage", ""])

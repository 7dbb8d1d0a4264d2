"""A function's entry and exit: its landing pad, its stack frame, and how to unwind through it."""

from dataclasses import dataclass
from typing import NamedTuple


class Step(NamedTuple):
    """An instruction, with its directives for Windows and for every other system."""

    instruction: str
    seh: str
    cfi: list[str]


class Pair(NamedTuple):
    """Two registers that the calling convention keeps, and their place in the frame."""

    first: str
    second: str
    at: int

    @property
    def seh(self) -> str:
        if self.first == "x29":
            return f".seh_save_fplr {self.at}"
        kind = "regp" if self.first.startswith("x") else "fregp"
        return f".seh_save_{kind} {self.first}, {self.at}"

    def save(self) -> Step:
        places = [(self.first, self.at), (self.second, self.at + 8)]
        cfi = [f".cfi_rel_offset {register}, {at}" for register, at in places]
        return Step(f"stp {self.first}, {self.second}, [sp, #{self.at}]", self.seh, cfi)

    def restore(self) -> Step:
        cfi = [f".cfi_restore {register}" for register in (self.first, self.second)]
        return Step(f"ldp {self.first}, {self.second}, [sp, #{self.at}]", self.seh, cfi)


def pairs(kind: str, numbers: range, at: int | None) -> list[Pair]:
    if at is None:
        return []
    return [Pair(f"{kind}{n}", f"{kind}{n + 1}", at + 16 * i) for i, n in enumerate(numbers[::2])]


def with_seh(steps: list[Step]) -> list[str]:
    return [line for step in steps for line in (step.instruction, step.seh)]


def with_cfi(steps: list[Step]) -> list[str]:
    return [line for step in steps for line in (step.instruction, *step.cfi)]


def by_system(windows: list[str], others: list[str]) -> list[str]:
    indented = [["    " + line for line in lines] for lines in (windows, others)]
    return [".if {windows}", *indented[0], ".else", *indented[1], ".endif"]


@dataclass(frozen=True)
class Frame:
    size: int
    # Where x19 to x30 are saved, and d8 to d15, if the function uses them.
    scalars_at: int | None = None
    vectors_at: int | None = None

    def saved(self) -> list[Pair]:
        return pairs("x", range(19, 31), self.scalars_at) + pairs(
            "d", range(8, 16), self.vectors_at
        )

    def move_stack(self, instruction: str, depth: int) -> Step:
        seh, cfi = f".seh_stackalloc {self.size}", f".cfi_def_cfa_offset {depth}"
        return Step(f"{instruction} sp, sp, #{self.size}", seh, [cfi])

    def prologue(self) -> list[str]:
        # The functions are called through pointers. A core without BTI takes the pad for a `nop`.
        steps = [Step("bti c", ".seh_nop", []), self.move_stack("sub", self.size)]
        steps += [pair.save() for pair in self.saved()]
        return by_system(
            [".seh_proc {name}", *with_seh(steps), ".seh_endprologue"],
            [".cfi_startproc", *with_cfi(steps)],
        )

    def epilogue(self) -> list[str]:
        steps = [*(pair.restore() for pair in reversed(self.saved())), self.move_stack("add", 0)]
        return by_system(
            [".seh_startepilogue", *with_seh(steps), ".seh_endepilogue", "ret", ".seh_endproc"],
            [*with_cfi(steps), "ret", ".cfi_endproc"],
        )

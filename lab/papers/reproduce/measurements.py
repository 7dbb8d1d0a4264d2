"""Where the figures come from: scripts/bench's workers, scripts/firmware and scripts/hardware."""

from __future__ import annotations

import contextlib
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from driver import machine, measure
from driver.common import ROOT, BenchError, Figures, Label, run, say
from driver.workers import AS_USERS, NATIVE, WORKERS, Worker

Row = dict[str, Any]

# The most rounds, and the most seconds for them.
FULL, QUICK = (2001, 15), (201, 3)
# Other work only ever adds time. On a shared machine it can double a median, and so turn a verdict.
# So samples are shorter than a time slice, and a low one counts.
SHORTER, QUANTILE = 8, 0.1
PAPERS_WORKER = Worker("ours", "papers", AS_USERS)
KYBER_WORKER = Worker("peers", "pqcrypto-kyber", NATIVE)
CLOCK = Label("CPU", "fleetkem", "clock", "1000 cycles")
EXCHANGE = ("keygen", "encaps", "decaps")
PORTABLE = "fleetkem-portable"


class ShortCase(measure.Case):
    """The benchmark's long samples are for 512-bit code, which no verdict rests on."""

    def calibrate(self) -> None:
        super().calibrate()
        self.count = math.ceil(self.count / SHORTER)


@dataclass(frozen=True)
class Timings:
    """One run of the benchmark."""

    figures: Figures
    setting: str

    def fact(self, *label: str) -> float:
        if Label(*label) not in self.figures:
            raise BenchError(f"the benchmark has no figure for {' '.join(label)}")
        return self.figures[Label(*label)]

    def cycles(self, *label: str) -> float:
        return 1000 * self.fact(*label) / self.fact(*CLOCK)

    def avx2(self, subject: str, mode: str, operation: str) -> float:
        """Cycles with nothing wider than AVX2. Where that is the default, it has no other name."""
        plain = Label(subject, "fleetkem/avx2", mode, operation)
        name = plain.implementation if plain in self.figures else "fleetkem"
        return self.cycles(subject, name, mode, operation)


class Measurements:
    def __init__(self, quick: bool = False) -> None:
        self.effort = QUICK if quick else FULL

    def rows(self, script: str, *arguments: str) -> list[Row]:
        rows: list[Row] = json.loads(run([ROOT / "scripts" / script, "--json", *arguments]))
        return rows

    def timings(self, workers: Sequence[str], wanted: Callable[[Label], bool]) -> Timings:
        """Checks and times some cases of these workers, in turn with the clock."""
        if not (machine.has("avx2") and machine.has("pclmulqdq")):
            raise BenchError("this paper's timings need Linux on a CPU with AVX2 and PCLMULQDQ")
        chosen = [w for w in (*WORKERS, KYBER_WORKER) if w.name in workers]
        commands = [worker.command() for worker in (*chosen, PAPERS_WORKER)]
        with contextlib.ExitStack() as stack:
            processes = [stack.enter_context(measure.started(command)) for command in commands]
            cases = [
                ShortCase(case.label, process, case.number)
                for process in processes
                for case in process.cases
                if case.label == CLOCK or wanted(case.label)
            ]
            say(f"checking and timing {len(cases)} cases")
            measure.check_answers(cases)
            figures = {label: fact for p in processes for label, fact in p.facts.items()}
            figures |= measure.times(cases, *self.effort, QUANTILE)
        setting = f"{machine.description()}\nThe core ran at {1000 / figures[CLOCK]:.2f} GHz."
        if machine.is_busy():
            setting += " The machine was busy with other work, so the times are noisy."
        return Timings(figures, setting)

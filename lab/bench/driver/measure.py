"""Talks to the workers: checks that they agree, then interleaves their samples.

harness/src/lib.rs describes the protocol.
"""

from __future__ import annotations

import contextlib
import math
import random
import subprocess
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .common import BenchError, Figures, Label

# Shorter samples flatter 512-bit multiplications, which slow the CPU for a while after them.
SAMPLE_NS = 4_000_000
# Threads take time to start and to spread over the cores: in 20 ms, two may gain nothing.
THREADED_SAMPLE_NS = 200_000_000
# A case with longer samples than this sits some rounds out, but has at least one in so many.
NS_A_ROUND, RAREST = 20_000_000, 25
FEWEST_SAMPLES = 3


class Process:
    """A running worker."""

    def __init__(self, child: subprocess.Popen[str], executable: str, variant: str) -> None:
        self.child, self.executable = child, executable
        self.cases: list[Case] = []
        self.facts: Figures = {}
        while line := self.read():
            kind, algorithm, implementation, mode, operation, *value = line.split("\t")
            label = Label(algorithm, implementation + variant, mode, operation)
            if kind == "fact":
                self.facts[label] = float(value[0])
            else:
                self.cases.append(Case(label, self, len(self.cases)))

    def read(self) -> str:
        assert self.child.stdout
        line = self.child.stdout.readline()
        if not line:
            raise BenchError(f"{self.executable} ended with status {self.child.wait()}")
        return line.rstrip("\n")

    def ask(self, request: str) -> str:
        print(request, file=self.child.stdin, flush=True)
        return self.read()


@contextlib.contextmanager
def started(command: Sequence[str], variant: str = "") -> Iterator[Process]:
    """Runs a worker, which ends when its input is closed."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as child:
        yield Process(child, command[0], variant)


@dataclass
class Case:
    label: Label
    process: Process
    number: int
    count: int = 1
    # It is sampled in one round of so many.
    period: int = 1
    samples: list[float] = field(default_factory=list)

    @property
    def threaded(self) -> bool:
        return "thread" in self.label.mode

    def sample(self) -> float:
        """Nanoseconds for one operation, over `count` of them."""
        return int(self.process.ask(f"time {self.number} {self.count}")) / self.count

    def calibrate(self) -> None:
        length = THREADED_SAMPLE_NS if self.threaded else SAMPLE_NS
        fastest = self.sample()
        for _ in range(2 if fastest < RAREST * NS_A_ROUND else 0):
            fastest = min(self.sample() for _ in range(2))
            self.count = math.ceil(length / max(fastest, 1))
        self.period = min(RAREST, math.ceil(self.count * max(fastest, 1) / NS_A_ROUND))


def check_answers(cases: Sequence[Case]) -> None:
    """Refuses a run in which two implementations of one operation give different bytes."""
    first: dict[Label, tuple[str, str]] = {}
    for case in cases:
        answer = case.process.ask(f"answer {case.number}")
        if answer != "-":
            # A ring product's operands are no standard's, so each commit chooses its own.
            commit = case.label.implementation.partition("@")[2]
            is_product = case.label.operation == "multiply"
            operation = case.label._replace(implementation=commit if is_product else "")
            name, expected = first.setdefault(operation, (case.label.implementation, answer))
            if answer != expected:
                raise BenchError(f"{case.label}: its output differs from {name}'s")


def times(cases: Sequence[Case], rounds: int, seconds: float, quantile: float = 0.5) -> Figures:
    """Samples the cases in rounds, in a new order each time, until either limit is reached."""
    for case in cases:
        case.calibrate()
    order, shuffler = list(cases), random.Random(0)
    deadline = time.monotonic() + seconds
    for done in range(rounds):
        if done >= FEWEST_SAMPLES and time.monotonic() > deadline:
            break
        shuffler.shuffle(order)
        for case in order:
            if done < FEWEST_SAMPLES or done % case.period == 0:
                case.samples.append(case.sample())
    return {case.label: sorted(case.samples)[int(quantile * len(case.samples))] for case in cases}

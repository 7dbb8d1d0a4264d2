"""Users' whole jobs, through each interface, beside the best peer.

A job's label has the job as its algorithm, `from INTERFACE` as its mode, and a step as its
operation.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from . import front_ends
from .common import Figures, Label
from .comparisons import times
from .front_ends import Script
from .table import ABSENT, Table, distinct, duration, number, quotient
from .workers import AS_USERS, NATIVE, Worker

OURS = "fleetkem"
WORKERS = [
    Script("ours", "files", AS_USERS, section="jobs"),
    Worker("ours", "jobs", AS_USERS, section="jobs"),
    Worker("peers", "hpke", NATIVE, section="jobs"),
    *(Script("ours", f"{x}-jobs", AS_USERS, section="jobs") for x in ("c", "python", "javascript")),
    Script("peers", "go-jobs", AS_USERS, section="jobs"),
]
# Someone who writes Rust or C could take a peer in any of these. Others need one in their language.
NATIVE_CODE = ["from Rust", "from C", "from Go", "from Python"]
RIVALS = {"from Rust": NATIVE_CODE, "from C": NATIVE_CODE}
# Our provider is called from C, and rustls from Rust.
COLUMNS = ["from the shell", "from Rust", "from C", "from Python", "from JavaScript"]


class Result(NamedTuple):
    label: Label
    ours: float
    peer: str | None
    theirs: float | None

    @property
    def ratio(self) -> float | None:
        return quotient(self.theirs, self.ours)


def with_handshakes(figures: Figures) -> Figures:
    """The jobs' figures, and among them both sides of the provider's handshakes."""
    found = {x: ns for x, ns in figures.items() if x.is_job}
    handshakes = front_ends.handshake_times(figures)
    for x, sides in handshakes.items():
        theirs = handshakes.get(x._replace(implementation=front_ends.OPENSSLS_OWN))
        if x.implementation == OURS and theirs:
            label = Label(f"A TLS handshake, {x.algorithm}", OURS, "from C", "handshake")
            found |= {label: sum(sides), label._replace(implementation=x.mode): sum(theirs)}
    return found


def results(figures: Figures) -> Iterator[Result]:
    found = with_handshakes(figures)
    for ours, ns in found.items():
        if ours.implementation == OURS:
            # A handshake is mostly its TLS library's work, so it is compared within that library.
            is_handshake = ours.operation == "handshake"
            modes = [ours.mode] if is_handshake else RIVALS.get(ours.mode, [ours.mode])
            peers = [
                (their_ns, x.implementation)
                for x, their_ns in found.items()
                if (x.algorithm, x.operation) == (ours.algorithm, ours.operation)
                and x.implementation != OURS
                and x.mode in modes
            ]
            theirs, peer = min(peers) if peers else (None, None)
            yield Result(ours, ns, peer, theirs)


def summary(figures: Figures) -> Table:
    """A row for each job, with its steps' ratios side by side. A loss is in bold."""
    ratios = {x.label: x.ratio for x in results(figures)}

    def cell(labels: list[Label]) -> str:
        each = [ratios.get(label) for label in labels]
        words = [f"**{times(x)}**" if x and x < 1 else times(x) for x in each]
        return ", ".join(words) if any(each) else ABSENT

    rows = []
    for job in distinct(x.algorithm for x in ratios):
        steps = distinct(x.operation for x in ratios if x.algorithm == job)
        cells = [cell([Label(job, OURS, mode, step) for step in steps]) for mode in COLUMNS]
        rows.append([f"{job}: {', '.join(steps)}" if len(steps) > 1 else job, *cells])
    header = ["Job", "Shell", *(mode.removeprefix("from ") for mode in COLUMNS[1:])]
    return Table("jobs", "Jobs: times as fast as the best peer", header, rows)


def details(figures: Figures) -> Table:
    rows = []
    for x in sorted(results(figures), key=lambda x: x.ratio or float("inf")):
        in_rust = figures.get(x.label._replace(mode="from Rust"))
        over_rust = None if x.label.operation == "handshake" else quotient(x.ours, in_rust)
        row = [x.label.algorithm, x.label.operation, x.label.mode.removeprefix("from ")]
        row += [x.peer or ABSENT, duration(x.ours), duration(x.theirs), times(x.ratio)]
        rows.append([*row, number(over_rust, 2)])
    header = ["Job", "Step", "From", "Best peer", "Ours", "Theirs", "Times as fast"]
    return Table("each-job", "Jobs, the worst first", [*header, "Time over Rust's"], rows, words=4)

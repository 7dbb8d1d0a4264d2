"""Counts instructions: the benchmark's own workers run under qemu-user, with `plugin.c`."""

from __future__ import annotations

import os
import struct
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from driver.common import Figures, letters, run, say
from driver.measure import Case, Process, check_answers
from driver.table import Table, distinct, number, total

EXCHANGE = ("keygen", "encaps", "decaps")
MODES = ("cold", "prepared", "batch")
# Package, worker and profile, as in `scripts/bench`.
WORKERS = [
    ("ours", "kems", "release"),
    ("peers", "aws-lc-sys", "peer"),
    ("peers", "libcrux-ml-kem", "peer"),
]
# A worker runs a quarter more than it is asked for, in whole batches of 16, to warm up.
FEW, MANY, BETWEEN = 16, 80, 80
REPORT = struct.Struct("<Q32x")


def build(package: str, name: str, profile: str) -> str:
    say(f"building {name}")
    command = ["cargo", "build", "-q", "--locked", "--profile", profile, "--bin", name]
    command += ["--manifest-path", f"{package}/Cargo.toml"]
    command += ["--features", name] if package == "peers" else []
    run(command, {**os.environ, "AWS_LC_SYS_NO_JITTER_ENTROPY": "1"})
    return str(
        Path(os.environ["CARGO_TARGET_DIR"], os.environ["CARGO_BUILD_TARGET"], profile, name)
    )


class Counted:
    """A worker, whose every line of output comes with a count of what ran before it."""

    def __init__(self, program: str, cpu: str) -> None:
        self.reports, writer = os.pipe()
        plugin = f"{os.environ['ARM_PLUGIN']},report={writer}"
        command = ["qemu-aarch64", "-cpu", cpu, "-plugin", plugin, program]
        pipe = subprocess.PIPE
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, pass_fds=[writer])
        os.close(writer)
        self.process = Process(child, program, "")

    def instructions(self, case: Case, count: int) -> int:
        self.process.ask(f"time {case.number} {count}")
        *_, [last] = REPORT.iter_unpack(os.read(self.reports, 1 << 20))
        return int(last)

    def each(self, case: Case) -> float:
        self.process.ask(f"answer {case.number}")
        return (self.instructions(case, MANY) - self.instructions(case, FEW)) / BETWEEN


def counts(cpu: str, names: Sequence[str], with_peers: bool) -> Figures:
    """Instructions for one operation. The implementations must give the same bytes."""
    programs = [build(*worker) for worker in WORKERS if with_peers or worker[0] == "ours"]
    workers = [Counted(program, cpu) for program in programs]
    chosen = [
        (worker, case)
        for worker in workers
        for case in worker.process.cases
        if case.label.mode in MODES
        and "/" not in case.label.implementation
        and any(letters(name) in letters(case.label.algorithm) for name in names)
    ]
    say(f"counting {len(chosen)} cases on {cpu}")
    figures = {case.label: worker.each(case) for worker, case in chosen}
    check_answers([case for _, case in chosen])
    for worker in workers:
        worker.process.child.communicate()
    return figures


def rows(figures: Figures) -> Iterator[list[str]]:
    for algorithm in distinct(label.algorithm for label in figures):
        for mode in MODES:
            labels = [x for x in figures if (x.algorithm, x.mode) == (algorithm, mode)]
            for label in {x.implementation: x for x in labels}.values():
                parts = [figures.get(label._replace(operation=name)) for name in EXCHANGE]
                cells = [number(x and x / 1000, 1) for x in (*parts, total(parts))]
                yield [algorithm, mode, f"`{label.implementation}`", *cells]


def table(figures: Figures, cpu: str) -> Table:
    header = ["Algorithm", "Mode", "Implementation", "Keygen", "Encaps", "Decaps", "Exchange"]
    return Table("", f"Thousands of instructions, on QEMU's {cpu}", header, list(rows(figures)), 3)

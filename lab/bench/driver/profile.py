"""Where a case spends its time, by function, as Linux's `perf` samples it."""

from __future__ import annotations

import re
import subprocess
import tempfile
from collections import Counter

from .common import BenchError, Figures, Label, run
from .measure import Case
from .table import Table, number

SAMPLES_PER_SECOND = 10_000
# The functions that each share counts.
SHARES = {
    "in hash kernels": re.compile(r"fleetkem::backend::.*(keccak|sm3)", re.IGNORECASE),
    "in hashing": re.compile(r"fleetkem::(hash::|backend::.*(keccak|sm3))", re.IGNORECASE),
}

Profiles = dict[Label, Counter[str]]


def take(case: Case, samples: int) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        # Virtual machines have no cycle counter, so the event is a timer.
        record = f"perf record -q -B -N --no-bpf-event -e cpu-clock:u -F {SAMPLES_PER_SECOND} -p"
        where = [str(case.process.child.pid), "-o", f"{folder}/samples"]
        seconds = str(samples / SAMPLES_PER_SECOND)
        with subprocess.Popen([*record.split(), *where, "--", "sleep", seconds]) as perf:
            while perf.poll() is None:
                case.sample()
        if perf.returncode != 0:
            raise BenchError(
                "perf may not sample here, and `--section hashing` and `--profile` need it"
            )
        listing = run(["perf", "script", "-F", "ip,sym", "--no-demangle", "-i", where[-1]])
    names = "\n".join(line.split(maxsplit=1)[1] for line in listing.splitlines())
    demangled = subprocess.check_output(["c++filt", "--no-verbose"], input=names, text=True)
    return Counter(demangled.splitlines())


def shares(profiles: Profiles) -> Figures:
    """Fractions of each case's time, with the share's name as their mode."""
    return {
        label._replace(mode=share): sum(n for name, n in counts.items() if pattern.search(name))
        / sum(counts.values())
        for label, counts in profiles.items()
        for share, pattern in SHARES.items()
    }


def short(name: str) -> str:
    """Without its modules, and without the function that every vector kernel is entered through."""
    kernel = name.split("::enter::enabled::<")[-1]
    return re.sub(r"fleetkem::(\w+::)*(?=[A-Z])|fleetkem::", "", kernel)[:110]


def table(label: Label, counts: Counter[str], ns: float) -> Table:
    samples = sum(counts.values())
    rows = [
        [short(name), number(100 * n / samples, 1), number(ns * n / samples)]
        for name, n in counts.most_common(20)
    ]
    return Table(None, f"Profile of {label}", ["Function", "%", "ns"], rows)

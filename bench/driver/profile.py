"""Where a case spends its time, by function, from the worker's own sampling profiler."""

from __future__ import annotations

import bisect
import functools
import re
from collections import Counter
from collections.abc import Sequence

from .common import Figures, Label, run
from .measure import Case
from .table import Table, number

OUTSIDE = "(shared libraries: memcpy, memset and the like)"
# The functions that each share counts.
SHARES = {
    "in hash kernels": re.compile(r"fleetkem::backend::.*(keccak|sm3)", re.IGNORECASE),
    "in hashing": re.compile(r"fleetkem::(hash::|backend::.*(keccak|sm3))", re.IGNORECASE),
}

Profiles = dict[Label, Counter[str]]


@functools.cache
def functions(executable: str) -> list[tuple[int, int, str]]:
    """The start, end and name of each, in order."""
    listing = run(["nm", "--demangle", "--numeric-sort", "--print-size", executable])
    found = re.findall(r"^(\w+) (\w+) [tTwW] (.*)$", listing, re.MULTILINE)
    return [(int(start, 16), int(start, 16) + int(size, 16), name) for start, size, name in found]


def function_at(table: Sequence[tuple[int, int, str]], offset: int) -> str:
    start, end, name = table[bisect.bisect(table, (offset + 1,)) - 1]
    return name if start <= offset < end else OUTSIDE


def take(case: Case, samples: int) -> Counter[str]:
    table = functions(case.process.executable)
    offsets = case.process.ask(f"profile {case.number} {samples}").split()
    return Counter(function_at(table, int(offset)) for offset in offsets)


def shares(profiles: Profiles) -> Figures:
    """Fractions of each case's time, with the share's name as their mode."""
    return {
        label._replace(mode=share): sum(n for name, n in counts.items() if pattern.search(name))
        / sum(counts.values())
        for label, counts in profiles.items()
        for share, pattern in SHARES.items()
    }


def table(label: Label, counts: Counter[str], ns: float) -> Table:
    samples = sum(counts.values())
    rows = [
        [name[:110], number(100 * n / samples, 1), number(ns * n / samples)]
        for name, n in counts.most_common(20)
    ]
    return Table("profile", f"Profile of {label}", ["Function", "%", "ns"], rows)

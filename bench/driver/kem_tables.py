"""The tables of whole operations."""

from __future__ import annotations

from .common import Figures, Label
from .table import Table, distinct, microseconds, number, quotient
from .targets import EXCHANGE, Side

MODES = ("cold", "prepared")


def json_rows(figures: Figures) -> list[dict[str, object]]:
    """The main implementations' whole operations."""
    return [
        {**label._asdict(), "ns": round(ns, 1)}
        for label, ns in figures.items()
        if label.mode in MODES and "/" not in label.implementation
    ]


def algorithms(figures: Figures) -> list[str]:
    return distinct(x.algorithm for x in figures if (x.mode, x.operation) == ("cold", "keygen"))


def exchange_time(figures: Figures, algorithm: str, implementation: str) -> float | None:
    return Side(algorithm, (implementation,)).time(figures)


def operations(figures: Figures) -> Table:
    rows = []
    for algorithm in algorithms(figures):
        for name in distinct(x.implementation for x in figures if x.algorithm == algorithm):
            if exchange := exchange_time(figures, algorithm, name):
                cold = [figures[Label(algorithm, name, "cold", op)] for op in EXCHANGE]
                warm = [figures.get(Label(algorithm, name, "prepared", op)) for op in EXCHANGE[1:]]
                rows.append([algorithm, f"`{name}`", *map(microseconds, [*cold, exchange, *warm])])
    header = ["Algorithm", "Implementation", "Keygen", "Encaps", "Decaps", "Exchange"]
    header += ["Prepared encaps", "Prepared decaps"]
    return Table("operations", "Operations, µs", header, rows, words=2)


def back_ends(figures: Figures) -> Table:
    rows = []
    for algorithm in algorithms(figures):
        names = ("fleetkem-portable", "fleetkem/avx2", "fleetkem")
        slow, plain, best = (exchange_time(figures, algorithm, name) for name in names)
        if slow and best:
            gains = [number(quotient(slow, fast), 2) for fast in (plain, best)]
            rows.append([algorithm, *map(microseconds, [slow, plain, best]), *gains])
    header = ["Algorithm", "Portable", "Plain AVX2", "Default"]
    header += ["Plain AVX2's gain", "Default's gain"]
    return Table("back-ends", "Back ends: a cold exchange, µs", header, rows)


def products(figures: Figures) -> Table:
    rows = []
    for label, ns in figures.items():
        for_papers = label.implementation.startswith("fleetkem-paper/")
        if label.operation == "multiply" and label.mode in MODES and not for_papers:
            paper = figures.get(label._replace(implementation="fleetkem-paper"))
            name = f"`{label.implementation}`"
            rows.append([label.algorithm, name, microseconds(ns), number(quotient(paper, ns), 3)])
    header = ["Algorithm", "Implementation", "µs", "Times as fast as `fleetkem-paper`"]
    return Table("products", "HQC's ring product", header, rows, words=2)


def against_commit(figures: Figures) -> Table:
    """How many times as fast each implementation of ours is as it was in another commit."""
    columns = [("cold", (op,)) for op in EXCHANGE] + [("cold", EXCHANGE)]
    columns += [("prepared", (op,)) for op in EXCHANGE[1:]] + [("cold", ("multiply",))]
    rows = []
    for algorithm in algorithms(figures):
        for then in distinct(x.implementation for x in figures if "@" in x.implementation):
            names = (then, then.split("@")[0])
            times = [
                [Side(algorithm, (x,), *work).time(figures) for x in names] for work in columns
            ]
            if any(all(pair) for pair in times):
                rows.append([algorithm, f"`{then}`", *(number(quotient(*x), 3) for x in times)])
    header = ["Algorithm", "Against", "Keygen", "Encaps", "Decaps", "Exchange"]
    header += ["Prepared encaps", "Prepared decaps", "Ring product"]
    return Table("commit", "Times as fast as another commit", header, rows, words=2)

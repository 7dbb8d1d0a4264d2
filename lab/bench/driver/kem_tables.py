"""The tables of whole operations."""

from __future__ import annotations

from .common import Figures, Label
from .comparisons import EXCHANGE, Side
from .table import Table, distinct, microseconds, number, quotient

MODES = ("cold", "prepared", "ephemeral", "batch", "prepared-batch")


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


def modes(figures: Figures) -> Table:
    """Our exchanges in each mode, and their gains over portable code and over single calls."""
    rows = []
    for algorithm in algorithms(figures):
        for name in ("fleetkem", "fleetkem/avx2"):
            cold, ephemeral, batch = (
                Side(algorithm, (name,), mode).time(figures)
                for mode in ("cold", "ephemeral", "batch")
            )
            prepared, prepared_batch = (
                Side(algorithm, (name,), mode, EXCHANGE[1:]).time(figures)
                for mode in ("prepared", "prepared-batch")
            )
            if batch:
                gain = quotient(exchange_time(figures, algorithm, "fleetkem-portable"), cold)
                row = [algorithm, f"`{name}`", microseconds(cold), number(gain, 2)]
                row += [microseconds(ephemeral)]
                for singly, together in ((cold, batch), (prepared, prepared_batch)):
                    row += [microseconds(together), number(quotient(singly, together), 2)]
                rows.append(row)
    header = ["Algorithm", "Implementation", "Cold exchange", "Gain over portable"]
    header += ["Ephemeral", "Batch", "Gain", "Prepared batch", "Gain"]
    return Table("modes", "Each mode, µs", header, rows, words=2)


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
    # Each is a mode here, the mode that it is set against, and the operations.
    columns: list[tuple[str, str, tuple[str, ...]]]
    columns = [("cold", "cold", work) for work in (*zip(EXCHANGE), EXCHANGE, ("multiply",))]
    columns += [("prepared", "prepared", work) for work in zip(EXCHANGE[1:])]
    columns += [("batch", "cold", EXCHANGE), ("prepared-batch", "prepared", EXCHANGE[1:])]
    rows = []
    for algorithm in algorithms(figures):
        for then in distinct(x.implementation for x in figures if "@" in x.implementation):
            gains = [
                quotient(
                    Side(algorithm, (then,), against, work).time(figures),
                    Side(algorithm, (then.split("@")[0],), mode, work).time(figures),
                )
                for mode, against, work in columns
            ]
            if any(gains):
                rows.append([algorithm, f"`{then}`", *(number(gain, 3) for gain in gains)])
    header = ["Algorithm", "Against", "Keygen", "Encaps", "Decaps", "Exchange", "Ring product"]
    header += ["Prepared encaps", "Prepared decaps", "Batch", "Prepared batch"]
    return Table(None, "Times as fast as another commit's single calls", header, rows, words=2)

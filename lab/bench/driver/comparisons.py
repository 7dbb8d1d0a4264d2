"""fleetkem beside its peers, doing like work."""

from __future__ import annotations

import math
from dataclasses import dataclass

from .common import Figures, Label
from .table import ABSENT, Table, microseconds, number, quotient, total
from .workers import AIGIS, HQC

EXCHANGE = ("keygen", "encaps", "decaps")
ML_KEM_PEERS = ("aws-lc-sys", "libcrux-ml-kem", "ml-kem")
PREPARED_PEERS = ("libcrux-ml-kem", "ml-kem")


@dataclass(frozen=True)
class Side:
    """Some operations, each done by the fastest of some implementations."""

    algorithm: str
    implementations: tuple[str, ...]
    mode: str = "cold"
    operations: tuple[str, ...] = EXCHANGE

    def time(self, figures: Figures, variants: tuple[str, ...] = ("",)) -> float | None:
        """None unless every implementation was measured in one of the variants."""

        def best(name: str, operation: str) -> float | None:
            labels = (Label(self.algorithm, name + x, self.mode, operation) for x in variants)
            return min((figures[label] for label in labels if label in figures), default=None)

        def fastest(operation: str) -> float | None:
            each = [best(name, operation) for name in self.implementations]
            return None if None in each else min(filter(None, each))

        return total(map(fastest, self.operations))


@dataclass(frozen=True)
class Comparison:
    work: str
    against: str
    ours: Side
    theirs: Side

    def peer_time(self, figures: Figures) -> float | None:
        """The native build is not always a peer's best, so any of its builds may stand for it."""
        return self.theirs.time(figures, ("", "/avx2", "/no-features"))

    def plain_avx2_ratio(self, figures: Figures) -> float | None:
        """A peer without a build for plain AVX2 is taken in its main one."""
        theirs = self.theirs.time(figures, ("/avx2",)) or self.theirs.time(figures)
        return quotient(theirs, self.ours.time(figures, ("/avx2",)))


def exchange(algorithm: str, against: str, theirs: Side) -> Comparison:
    ours = Side(algorithm, ("fleetkem",))
    return Comparison(f"{algorithm}, cold exchange", against, ours, theirs)


def portable(against: str, peer: str) -> Comparison:
    sides = (Side("ML-KEM-768", (name,)) for name in ("fleetkem-portable", peer))
    return Comparison("ML-KEM-768, cold exchange, portable", against, next(sides), next(sides))


def hqc(algorithm: str) -> list[Comparison]:
    ours, paper = (
        Side(algorithm, (x,), "cold", ("multiply",)) for x in ("fleetkem", "fleetkem-paper")
    )
    return [
        Comparison(f"{algorithm}, ring product", "`fleetkem-paper`", ours, paper),
        exchange(algorithm, "`lib-q-hqc`", Side(algorithm, ("lib-q-hqc",))),
    ]


COMPARISONS = [
    *(
        exchange(algorithm, "fastest peer", Side(algorithm, ML_KEM_PEERS))
        for algorithm in ["ML-KEM-768", "ML-KEM-512", "ML-KEM-1024"]
    ),
    Comparison(
        "ML-KEM-768, ephemeral exchange",
        "`graviola`",
        Side("ML-KEM-768", ("fleetkem",), "ephemeral"),
        Side("ML-KEM-768", ("graviola",), "ephemeral"),
    ),
    Comparison(
        "ML-KEM-768, prepared encaps + decaps",
        "fastest prepared peer",
        Side("ML-KEM-768", ("fleetkem",), "prepared", EXCHANGE[1:]),
        Side("ML-KEM-768", PREPARED_PEERS, "prepared", EXCHANGE[1:]),
    ),
    *(exchange(algorithm, "`pqmagic`", Side(algorithm, ("pqmagic",))) for algorithm in AIGIS),
    *(
        exchange(algorithm, "fastest peer's ML-KEM-768", Side("ML-KEM-768", ML_KEM_PEERS))
        for algorithm in ["AKCN-MLWE-768-1", "Aigis-enc-768-2019-SHAKE"]
    ),
    portable("`ml-kem/no-features`", "ml-kem/no-features"),
    portable("`ml-kem/portable`", "ml-kem/portable"),
    *(comparison for algorithm in HQC for comparison in hqc(algorithm)),
    exchange("X-Wing", "`x-wing`", Side("X-Wing", ("x-wing",))),
]


def times(ratio: float | None) -> str:
    """Rounded down, so that no lead is overstated."""
    return ABSENT if ratio is None else number(math.floor(ratio * 100 + 1e-9) / 100, 2)


def table(figures: Figures) -> Table:
    rows = []
    for comparison in COMPARISONS:
        ours, theirs = comparison.ours.time(figures), comparison.peer_time(figures)
        if ours and theirs:
            row = [comparison.work, comparison.against, microseconds(ours), microseconds(theirs)]
            row += [times(theirs / ours)]
            rows.append([*row, times(comparison.plain_avx2_ratio(figures))])
    header = ["Work", "Against", "Ours, µs", "Theirs, µs", "Times as fast"]
    return Table("comparisons", "Against peers", [*header, "With plain AVX2"], rows, words=2)

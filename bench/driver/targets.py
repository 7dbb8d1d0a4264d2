"""The speed that fleetkem holds itself to, and how a run compares."""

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
class Target:
    work: str
    against: str
    ours: Side
    theirs: Side
    # How many times as fast ours must be.
    least: float

    def peer_time(self, figures: Figures) -> float | None:
        """The native build is not always a peer's best, so any of its builds may stand for it."""
        return self.theirs.time(figures, ("", "/avx2", "/no-features"))

    def plain_avx2_ratio(self, figures: Figures) -> float | None:
        """A peer without a build for plain AVX2 is taken in its main one."""
        theirs = self.theirs.time(figures, ("/avx2",)) or self.theirs.time(figures)
        return quotient(theirs, self.ours.time(figures, ("/avx2",)))


def exchange(algorithm: str, against: str, theirs: Side, least: float) -> Target:
    ours = Side(algorithm, ("fleetkem",))
    return Target(f"{algorithm}, cold exchange", against, ours, theirs, least)


def portable(against: str, peer: str, least: float) -> Target:
    sides = (Side("ML-KEM-768", (name,)) for name in ("fleetkem-portable", peer))
    return Target("ML-KEM-768, cold exchange, portable", against, next(sides), next(sides), least)


def hqc(algorithm: str) -> list[Target]:
    def side(name: str, mode: str, operation: str) -> Side:
        return Side(algorithm, (name,), mode, (operation,))

    product = side("fleetkem", "cold", "multiply"), side("fleetkem-paper", "cold", "multiply")
    decaps = side("fleetkem", "prepared", "decaps"), side("lib-q-hqc", "cold", "decaps")
    return [
        Target(f"{algorithm}, ring product", "`fleetkem-paper`", *product, 1.7),
        exchange(algorithm, "`lib-q-hqc`", Side(algorithm, ("lib-q-hqc",)), 2.4),
        Target(f"{algorithm}, prepared decaps", "`lib-q-hqc`", *decaps, 3.5),
    ]


def aigis(algorithm: str) -> Target:
    least = 6 if algorithm.endswith("SM3") else 4.5 if algorithm == "Aigis-enc-2-SHAKE" else 4
    return exchange(algorithm, "`pqmagic`", Side(algorithm, ("pqmagic",)), least)


TARGETS = [
    *(
        exchange(algorithm, "fastest peer", Side(algorithm, ML_KEM_PEERS), least)
        for algorithm, least in [("ML-KEM-768", 1.4), ("ML-KEM-512", 1.3), ("ML-KEM-1024", 1.3)]
    ),
    Target(
        "ML-KEM-768, prepared encaps + decaps",
        "fastest prepared peer",
        Side("ML-KEM-768", ("fleetkem",), "prepared", EXCHANGE[1:]),
        Side("ML-KEM-768", PREPARED_PEERS, "prepared", EXCHANGE[1:]),
        1.8,
    ),
    *map(aigis, AIGIS),
    *(
        exchange(algorithm, "fastest peer's ML-KEM-768", Side("ML-KEM-768", ML_KEM_PEERS), 1.1)
        for algorithm in ["AKCN-MLWE-768-1", "Aigis-enc-768-2019-SHAKE"]
    ),
    portable("`ml-kem/no-features`", "ml-kem/no-features", 1),
    portable("`ml-kem/portable`", "ml-kem/portable", 1),
    *(target for algorithm in HQC for target in hqc(algorithm)),
    exchange("X-Wing", "`x-wing`", Side("X-Wing", ("x-wing",)), 1.8),
    Target(
        "X-Wing, encrypt + decrypt 1,000 bytes from Python",
        "`cryptography`",
        Side("X-Wing", ("fleetkem",), "HPKE from Python", ("encrypt", "decrypt")),
        Side("X-Wing", ("cryptography",), "HPKE from Python", ("encrypt", "decrypt")),
        1.5,
    ),
]


def times(ratio: float | None) -> str:
    """Rounded down, so that a miss never reads as the target."""
    return ABSENT if ratio is None else number(math.floor(ratio * 100 + 1e-9) / 100, 2)


def table(figures: Figures) -> Table:
    rows = []
    for target in TARGETS:
        ours, theirs = target.ours.time(figures), target.peer_time(figures)
        if ours and theirs:
            result = "met" if theirs / ours >= target.least else "**not met**"
            row = [target.work, target.against, microseconds(ours), microseconds(theirs)]
            row += [times(theirs / ours), f"{target.least:g}", result]
            rows.append([*row, times(target.plain_avx2_ratio(figures))])
    header = ["Work", "Against", "Ours, µs", "Theirs, µs", "Times as fast", "Target", "Result"]
    return Table("targets", "Targets", [*header, "With plain AVX2"], rows, words=2)

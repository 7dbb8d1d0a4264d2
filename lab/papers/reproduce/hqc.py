"""Jang, Lee, Kim, Seo and Hong's search for HQC's multiplication."""

from __future__ import annotations

from collections.abc import Sequence

from driver.table import number

from .claims import Claim, claims_table, holds, is_less, saving, table
from .measurements import Measurements, Timings

# Each tree that the paper's sweep finds: its first weight, base products and XORs.
TREES = {
    "HQC-1-v5.1": [(1, 849, 5_803), (15, 840, 5_929)],
    "HQC-3-v5.1": [(1, 2_517, 17_212), (3, 2_298, 17_692)],
    "HQC-5-v5.1": [(1, 4_890, 36_231), (15, 4_800, 37_531)],
}
# Per cent of a product's time, against the official AVX2 code of 2024-02-23.
SAVED = {"HQC-1-v5.1": 4.5, "HQC-3-v5.1": 2.5, "HQC-5-v5.1": 30.3}

OFFICIAL, WINNER = "fleetkem-paper/official-shape", "fleetkem-paper"
OTHER = "fleetkem-paper/other-tree"


def level(algorithm: str) -> str:
    return algorithm.removesuffix("-v5.1")


def swept(timings: Timings, algorithm: str) -> list[tuple[int, ...]]:
    count = int(timings.fact(algorithm, "fleetkem-plan", "sweep", "trees"))
    facts = ("first weight", "products", "XORs")
    return [
        tuple(int(timings.fact(algorithm, "fleetkem-plan", f"tree {i}", x)) for x in facts)
        for i in range(count)
    ]


def cycles(timings: Timings, algorithm: str, implementation: str) -> float:
    return timings.cycles(algorithm, implementation, "cold", "multiply")


def search_claim(timings: Timings, algorithm: str) -> Claim:
    """Our counts of XORs were fitted to the paper's totals, so only the products can disagree."""
    paper, here = ([tree[1] for tree in x] for x in (TREES[algorithm], swept(timings, algorithm)))
    shown = (" and ".join(f"{count:,}" for count in products) for products in (paper, here))
    subject = f"{level(algorithm)}: base products in the trees found"
    return Claim(subject, next(shown), next(shown), holds(paper == here))


def trees(timings: Timings) -> str:
    def cell(found: Sequence[tuple[int, ...]]) -> str:
        return "; ".join(f"{p:,} + {x:,} from {w}" for w, p, x in found)

    rows = [[level(x), cell(TREES[x]), cell(swept(timings, x))] for x in TREES]
    return table(["Products + XORs, from a weight", "The paper", "Here"], rows, words=3)


def time_claims(timings: Timings, algorithm: str) -> list[Claim]:
    official, winner, other = (cycles(timings, algorithm, x) for x in (OFFICIAL, WINNER, OTHER))
    name, ratio = level(algorithm), f"{winner / other:.2f} of its time"
    return [
        saving(f"{name}: time that the winning tree saves", SAVED[algorithm], official, winner),
        Claim(f"{name}: it against the other tree", "faster", ratio, is_less(winner, other)),
    ]


def products(timings: Timings) -> str:
    names = {
        OFFICIAL: "The official shape",
        WINNER: "The paper's winning tree",
        OTHER: "Its other tree",
        "fleetkem/pclmulqdq": "The library, held to PCLMULQDQ",
        "fleetkem/tree": "The library, held to its tree on AVX-512",
        "fleetkem": "The library",
    }
    measured = {label.implementation for label in timings.figures}
    rows = [
        [title, *(number(cycles(timings, algorithm, name)) for algorithm in TREES)]
        for name, title in names.items()
        if name in measured
    ]
    return table(["Cycles", *map(level, TREES)], rows)


def findings(measurements: Measurements) -> dict[str, str]:
    timings = measurements.timings(("products",), lambda label: label.algorithm in TREES)
    claims = [search_claim(timings, algorithm) for algorithm in TREES]
    claims += [claim for algorithm in TREES for claim in time_claims(timings, algorithm)]
    return {
        "setting": timings.setting,
        "claims": claims_table(claims),
        "trees": trees(timings),
        "products": products(timings),
    }

"""Yang, Liu, Huang, Shen and Zhao's AKCN-MLWE on AVX2."""

from __future__ import annotations

from dataclasses import replace

from driver.common import Label
from driver.table import ABSENT, number

from . import errata
from .claims import Claim, amount, claims_table, holds, is_less, table
from .failure_rates import SCHEMES, log2_rate, log2_rate_beyond
from .measurements import EXCHANGE, PORTABLE, Measurements, Timings

AKCN, ML_KEM = "AKCN-MLWE-768-1", "ML-KEM-768"
# The paper's Tables 2 and 3, in cycles for keygen, encaps and decaps.
REFERENCE = (433_253, 579_736, 680_756)
AVX2 = (53_718, 65_150, 53_252)
KYBER = (53_900, 69_862, 57_122)

FULL, TRUNCATED = "q = 7681, 8 layers", "q = 7681, 7 layers"
ML_KEM_RING = "q = 3329, 7 layers"
CHOICES = [
    (FULL, "pointwise"),
    *((ring, x) for ring in (TRUNCATED, ML_KEM_RING) for x in ("schoolbook", "Karatsuba")),
]
BRIDGES = 9


def wanted(label: Label) -> bool:
    whole = label.algorithm in (AKCN, ML_KEM) and label.mode == "cold"
    return whole or (label.algorithm in dict(CHOICES) and label.mode == "kernel")


def speed_claims(timings: Timings) -> list[Claim]:
    akcn, ml_kem = ([timings.avx2(x, "cold", op) for op in EXCHANGE] for x in (AKCN, ML_KEM))
    gain = sum(timings.cycles(AKCN, PORTABLE, "cold", op) for op in EXCHANGE) / sum(akcn)
    paper_gain = sum(REFERENCE) / sum(AVX2)
    return [
        *(amount(f"Cycles for {op}", x, y) for op, x, y in zip(EXCHANGE, AVX2, akcn)),
        Claim(
            "An exchange, times as fast as without AVX2",
            f"{paper_gain:.2f}",
            f"{gain:.2f}",
            "holds" if gain >= paper_gain else "smaller here",
        ),
        Claim(
            "It is faster than Kyber768: ratio of the times",
            f"{sum(AVX2) / sum(KYBER):.2f}",
            f"{sum(akcn) / sum(ml_kem):.2f}",
            is_less(sum(akcn), sum(ml_kem)),
        ),
    ]


def transform_claims(timings: Timings) -> list[Claim]:
    def cycles(ring: str, *kernels: str) -> float:
        return sum(timings.avx2(ring, "kernel", kernel) for kernel in kernels)

    def faster(subject: str, one: float, other: float) -> Claim:
        return Claim(subject, "faster", f"{one:,.0f} cycles to {other:,.0f}", is_less(one, other))

    seven, eight = (cycles(ring, "NTT", "inverse NTT") for ring in (TRUNCATED, FULL))
    products = (cycles(TRUNCATED, f"sum of 3 {x} products") for x in ("Karatsuba", "schoolbook"))
    unbridged = cycles(TRUNCATED, "Karatsuba encapsulation") - BRIDGES * cycles(TRUNCATED, "bridge")
    return [
        faster("An NTT and its inverse, in 7 layers against 8", seven, eight),
        faster("Three products, by Karatsuba against schoolbook", *products),
        faster(
            "An encapsulation's arithmetic with both, less the bridges",
            unbridged,
            cycles(FULL, "pointwise encapsulation"),
        ),
    ]


def failure_claims() -> list[Claim]:
    def rate(subject: str, paper: float, here: float) -> Claim:
        shown = (f"{x:.1f}".replace("-", "−") for x in (paper, here))
        return Claim(subject, next(shown), next(shown), holds(round(here, 1) <= paper))

    first, second = SCHEMES[AKCN], SCHEMES["AKCN-MLWE-768-2"]
    ideal = log2_rate_beyond(1920, replace(first, lifted=False))
    return [
        rate("log₂ of the first set's failure rate, with exact rounding", -166.4, ideal),
        rate("The same with the reference code's rounding", -166.4, log2_rate(first)),
        rate("The second set's", -128, log2_rate(second)),
    ]


def operations(timings: Timings) -> str:
    rows = {
        "The paper's reference C": REFERENCE,
        "The paper's AVX2": AVX2,
        "Kyber768's AVX2, in the paper": KYBER,
        "Our portable code": tuple(timings.cycles(AKCN, PORTABLE, "cold", op) for op in EXCHANGE),
        "Our AVX2": tuple(timings.avx2(AKCN, "cold", op) for op in EXCHANGE),
        "Our ML-KEM-768 on AVX2": tuple(timings.avx2(ML_KEM, "cold", op) for op in EXCHANGE),
    }
    cells = [[name, *map(number, (*cycles, sum(cycles)))] for name, cycles in rows.items()]
    return table(["Cycles", "Keygen", "Encaps", "Decaps", "Exchange"], cells)


def transforms(timings: Timings) -> str:
    def cell(back_end: str, ring: str, kernel: str) -> str:
        if (ring != TRUNCATED and kernel == "bridge") or (
            ring == ML_KEM_RING and "encaps" in kernel
        ):
            return ABSENT
        if back_end == "AVX2":
            return number(timings.avx2(ring, "kernel", kernel))
        return number(timings.cycles(ring, PORTABLE, "kernel", kernel))

    rows = []
    for back_end in ("AVX2", "portable"):
        for ring, product in CHOICES:
            kernels = ["NTT", "inverse NTT", f"{product} product", f"sum of 3 {product} products"]
            kernels += ["bridge", f"{product} encapsulation"]
            rows.append([back_end, ring, product, *(cell(back_end, ring, x) for x in kernels)])
    header = ["Back end", "Transform", "Product", "NTT", "Inverse", "One product", "Sum of three"]
    return table([*header, "Bridge", "Encapsulation"], rows, words=3)


def findings(measurements: Measurements) -> dict[str, str]:
    timings = measurements.timings(("kems", "kernels"), wanted)
    claims = speed_claims(timings) + transform_claims(timings) + failure_claims()
    return {
        "setting": timings.setting,
        "claims": claims_table(claims),
        "operations": operations(timings),
        "transforms": transforms(timings),
        **errata.akcn(),
    }

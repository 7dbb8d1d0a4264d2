"""Yang, Liu, Huang, Shen and Zhao's AKCN-MLWE on AVX2."""

from __future__ import annotations

from dataclasses import replace

from driver.common import Label
from driver.table import ABSENT, number

from . import errata
from .claims import Claim, about_level, amount, claims_table, faster, holds, is_less, table
from .failure_rates import SCHEMES, log2_rate, log2_rate_beyond
from .measurements import EXCHANGE, PORTABLE, Measurements, Timings

AKCN, ML_KEM, ROUND_2 = "AKCN-MLWE-768-1", "ML-KEM-768", "Kyber768"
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
# How many NTTs and inverses go with how many of which product.
MULTIPLICATION = (2, 1, 1, "{} product")
ENCAPSULATION = (6, 4, 4, "sum of 3 {} products")


def wanted(label: Label) -> bool:
    whole = label.algorithm in (AKCN, ML_KEM, ROUND_2) and label.mode == "cold"
    return whole or (label.algorithm in (*dict(CHOICES), ROUND_2) and label.mode == "kernel")


def exchange(timings: Timings, algorithm: str) -> float:
    return sum(timings.avx2(algorithm, "cold", op) for op in EXCHANGE)


def round_2_code(timings: Timings) -> tuple[float, ...]:
    return tuple(timings.cycles(ROUND_2, "pqcrypto-kyber", "cold", op) for op in EXCHANGE)


def speed_claims(timings: Timings) -> list[Claim]:
    akcn = [timings.avx2(AKCN, "cold", op) for op in EXCHANGE]
    gain = sum(timings.cycles(AKCN, PORTABLE, "cold", op) for op in EXCHANGE) / sum(akcn)
    paper_gain = sum(REFERENCE) / sum(AVX2)

    def against(subject: str, kyber: float) -> Claim:
        ratios = (f"{x:.2f} of its time" for x in (sum(AVX2) / sum(KYBER), sum(akcn) / kyber))
        return Claim(subject, next(ratios), next(ratios), is_less(sum(akcn), kyber))

    return [
        *(amount(f"Cycles for {op}", x, y) for op, x, y in zip(EXCHANGE, AVX2, akcn)),
        Claim(
            "An exchange, times as fast as without AVX2",
            f"{paper_gain:.2f}",
            f"{gain:.2f}",
            "holds" if gain >= paper_gain else "smaller here",
        ),
        against("It is faster than round-2 Kyber768's AVX2 code", sum(round_2_code(timings))),
    ]


def printed(timings: Timings, ring: str, kernel: str) -> float:
    """Cycles for a product as the paper prints it."""
    return timings.cycles(ring, "fleetkem-paper", "kernel", kernel)


def transform_claims(timings: Timings) -> list[Claim]:
    def both_ways(ntts: int, inverses: int, products: int, kernel: str) -> list[float]:
        return [
            ntts * timings.avx2(ring, "kernel", "NTT")
            + inverses * timings.avx2(ring, "kernel", "inverse NTT")
            + products * printed(timings, ring, kernel.format(product))
            for ring, product in ((TRUNCATED, "Karatsuba"), (FULL, "pointwise"))
        ]

    slots = (printed(timings, TRUNCATED, f"{x} product") for x in ("Karatsuba", "schoolbook"))
    single = faster(
        "A multiplication in 7 layers with Karatsuba, against 8", *both_ways(*MULTIPLICATION)
    )
    whole = faster("The same for an encapsulation's arithmetic", *both_ways(*ENCAPSULATION))
    return [
        single,
        whole._replace(paper="no claim", verdict=""),
        about_level("Its Karatsuba product against its schoolbook one", *slots),
    ]


def today(timings: Timings) -> str:
    """Choices that the paper did not face, so these are no verdicts on it."""
    akcn, ml_kem = exchange(timings, AKCN), exchange(timings, ML_KEM)
    kyber = ml_kem + timings.avx2(ROUND_2, "kernel", "further hashes")
    products = [f"sum of 3 {x} products" for x in ("Karatsuba", "schoolbook")]
    pairs = {
        ("An exchange", "AKCN-MLWE", "round-2 Kyber768"): [akcn, kyber],
        ("An exchange", "AKCN-MLWE", "ML-KEM-768"): [akcn, ml_kem],
        ("Three products by `vpmaddwd`", "Karatsuba", "schoolbook"): [
            timings.avx2(TRUNCATED, "kernel", kernel) for kernel in products
        ],
        ("An encapsulation's arithmetic", "7 layers, bridged", "8 layers"): [
            timings.avx2(TRUNCATED, "kernel", "schoolbook encapsulation"),
            timings.avx2(FULL, "kernel", "pointwise encapsulation"),
        ],
    }
    rows = [
        [*names, number(one), number(other), number(one / other, 2)]
        for names, (one, other) in pairs.items()
    ]
    return table(["Work", "One way", "The other", "Cycles", "The other's", "Ratio"], rows, words=3)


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
        "Kyber768's AVX2, here": round_2_code(timings),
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
    timings = measurements.timings(("kems", "kernels", "pqcrypto-kyber"), wanted)
    claims = speed_claims(timings) + transform_claims(timings) + failure_claims()
    return {
        "setting": timings.setting,
        "claims": claims_table(claims),
        "today": today(timings),
        "operations": operations(timings),
        "transforms": transforms(timings),
        **errata.akcn(),
    }

"""Shen, He and Zhao's Aigis-enc on AVX2 and the Cortex-M4."""

from __future__ import annotations

from driver.common import Label
from driver.table import number

from . import errata
from .akcn import FULL, TRUNCATED
from .claims import Claim, amount, claims_table, faster, saving, table
from .measurements import EXCHANGE, PORTABLE, Measurements, Row, Timings

AIGIS, CODING = "Aigis-enc-768-2019-SHAKE", "q = 7681"
# The paper's Table 1: our case for each row, and its cycles before and after.
TABLE_1 = {
    "serialising, d = 4": ((CODING, "kernel", "Con, 4 bits"), 9_152, 196),
    "serialising, d = 9": ((CODING, "kernel", "compress and pack, 9 bits"), 10_988, 584),
    "deserialising, d = 4": ((CODING, "kernel", "Rec, 4 bits"), 5_298, 192),
    "deserialising, d = 9": ((CODING, "kernel", "unpack and decompress, 9 bits"), 5_520, 250),
    "keygen": ((AIGIS, "cold", "keygen"), 725_454, 554_105),
    "encaps": ((AIGIS, "cold", "encaps"), 800_740, 612_110),
    "decaps": ((AIGIS, "cold", "decaps"), 789_990, 570_809),
}
# Its Tables 3 and 4: cycles before and after, and KiB of stack before and after.
CORTEX_M4 = {
    "keygen": (1_286_944, 920_838, 10.8, 3.3),
    "encaps": (1_664_934, 1_119_504, 14.1, 2.9),
    "decaps": (1_822_945, 1_095_917, 15.3, 3.0),
}

# The kernels of one multiplication, in 7 layers and in 8.
MULTIPLICATIONS = {
    ring: ("NTT", "NTT", f"{product} product", "inverse NTT")
    for ring, product in ((TRUNCATED, "schoolbook"), (FULL, "pointwise"))
}
# Our columns of those tables, as options of scripts/firmware.
BUILDS = {
    "Portable, stored": ("portable", "--expanded"),
    "Portable": ("portable",),
    "Arithmetic in assembly": ("cortex-m4-arithmetic",),
    "Keccak too": ("cortex-m4",),
}

Operations = dict[str, Row]


def wanted(label: Label) -> bool:
    case = (label.algorithm, label.mode, label.operation)
    in_table = any(case == row[0] for row in TABLE_1.values())
    return in_table or label.operation in MULTIPLICATIONS.get(label.algorithm, ())


def before_and_after(timings: Timings, name: str) -> tuple[float, float]:
    subject, mode, operation = TABLE_1[name][0]
    portable = timings.cycles(subject, PORTABLE, mode, operation)
    return portable, timings.avx2(subject, mode, operation)


def avx2_claims(timings: Timings) -> list[Claim]:
    claims = [
        saving(f"Cycles saved in {name}", 100 * (1 - new / old), *before_and_after(timings, name))
        for name, (_, old, new) in TABLE_1.items()
        if name not in EXCHANGE
    ]
    paper = sum(TABLE_1[op][2] for op in EXCHANGE)
    here = sum(before_and_after(timings, op)[1] for op in EXCHANGE)
    multiplications = (
        sum(timings.avx2(ring, "kernel", kernel) for kernel in kernels)
        for ring, kernels in MULTIPLICATIONS.items()
    )
    return [
        amount("Cycles for an exchange on AVX2", paper, here),
        *claims,
        faster("A multiplication on AVX2 in 7 layers, against 8", *multiplications),
    ]


def cortex_m4_claims(builds: dict[str, Operations]) -> list[Claim]:
    """The paper leaves its hashing alone, so both sides of a saving have the same Keccak."""

    def total(build: str, figure: str) -> float:
        return float(sum(builds[build][op][figure] for op in EXCHANGE))

    after = "Arithmetic in assembly"
    paper_cycles, paper_stack = ([x[i] for x in CORTEX_M4.values()] for i in (1, 3))
    deepest = max(builds[after][op]["stack_bytes"] for op in EXCHANGE)
    portable, arithmetic, both = (total(x, "cycles") for x in ("Portable", after, "Keccak too"))
    keccak_only = portable - (arithmetic - both)
    stack = (total(build, "stack_bytes") for build in ("Portable, stored", after))
    return [
        amount("Cycles for an exchange on the Cortex-M4", sum(paper_cycles), arithmetic),
        saving("Cycles saved there by assembly for the arithmetic", 34.32, portable, arithmetic),
        saving("The same with our Keccak assembly on both sides", 34.32, keccak_only, both),
        saving("Stack saved by using samples as they come", 77.11, *stack),
        amount("The deepest stack, KiB", max(paper_stack), round(deepest / 1024, 1)),
    ]


def avx2_table(timings: Timings) -> str:
    rows = [
        [name.capitalize(), *map(number, (old, new, *before_and_after(timings, name)))]
        for name, (_, old, new) in TABLE_1.items()
    ]
    return table(["Cycles", "Paper, before", "Paper, after", "Our portable code", "Our AVX2"], rows)


def cortex_m4_table(builds: dict[str, Operations]) -> str:
    rows = []
    for op, (old, new, old_stack, new_stack) in CORTEX_M4.items():
        ours = [build[op] for build in builds.values()]
        cycles = (old, new, *(x["cycles"] for x in ours))
        stack = (old_stack, new_stack, *(x["stack_bytes"] / 1024 for x in ours))
        rows.append([f"{op.capitalize()}, cycles", *map(number, cycles)])
        rows.append([f"{op.capitalize()}, KiB of stack", *(number(x, 1) for x in stack)])
    return table(["Operation", "Paper, before", "Paper, after", *builds], rows[::2] + rows[1::2])


def findings(measurements: Measurements) -> dict[str, str]:
    timings = measurements.timings(("kems", "kernels"), wanted)
    builds = {
        name: {
            x["operation"]: x for x in measurements.rows("firmware", AIGIS, "--backend", *options)
        }
        for name, options in BUILDS.items()
    }
    return {
        "setting": timings.setting,
        "claims": claims_table(avx2_claims(timings) + cortex_m4_claims(builds)),
        "avx2": avx2_table(timings),
        "cortex_m4": cortex_m4_table(builds),
        **errata.aigis(),
    }

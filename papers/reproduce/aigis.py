"""Shen, He and Zhao's Aigis-enc on AVX2 and the Cortex-M4."""

from __future__ import annotations

from driver.common import Label
from driver.table import number

from . import errata
from .akcn import FULL, TRUNCATED
from .claims import Claim, amount, claims_table, saving, table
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

Operations = dict[str, Row]


def wanted(label: Label) -> bool:
    case = (label.algorithm, label.mode, label.operation)
    return any(case == row[0] for row in TABLE_1.values())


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
    twiddles = (timings.fact(ring, "fleetkem", "bytes", "twiddles") for ring in (FULL, TRUNCATED))
    return [
        amount("Cycles for an exchange on AVX2", paper, here),
        *claims,
        saving("Twiddles saved by stopping at 7 layers", 47.34, *twiddles),
    ]


def cortex_m4_claims(portable: Operations, assembly: Operations) -> list[Claim]:
    before, after = (sum(x[op]["cycles"] for op in EXCHANGE) for x in (portable, assembly))
    deepest = max(assembly[op]["stack_bytes"] for op in EXCHANGE)
    return [
        amount(
            "Cycles for an exchange on the Cortex-M4", sum(x[1] for x in CORTEX_M4.values()), after
        ),
        saving("Cycles saved there by assembly", 34.32, before, after),
        amount(
            "Its deepest stack, KiB",
            max(x[3] for x in CORTEX_M4.values()),
            round(deepest / 1024, 1),
        ),
    ]


def avx2_table(timings: Timings) -> str:
    rows = [
        [name.capitalize(), *map(number, (old, new, *before_and_after(timings, name)))]
        for name, (_, old, new) in TABLE_1.items()
    ]
    return table(["Cycles", "Paper, before", "Paper, after", "Our portable code", "Our AVX2"], rows)


def cortex_m4_table(portable: Operations, assembly: Operations) -> str:
    rows = []
    for op, (old, new, old_stack, new_stack) in CORTEX_M4.items():
        ours = portable[op], assembly[op]
        cycles = (old, new, *(x["cycles"] for x in ours))
        stack = (old_stack, new_stack, *(x["stack_bytes"] / 1024 for x in ours))
        rows.append([f"{op.capitalize()}, cycles", *map(number, cycles)])
        rows.append([f"{op.capitalize()}, KiB of stack", *(number(x, 1) for x in stack)])
    header = ["Operation", "Paper, before", "Paper, after", "Our portable code", "Our assembly"]
    return table(header, rows[::2] + rows[1::2])


def findings(measurements: Measurements) -> dict[str, str]:
    timings = measurements.timings(("kems", "kernels"), wanted)
    portable, assembly = (
        {row["operation"]: row for row in measurements.rows("firmware", "--backend", name, AIGIS)}
        for name in ("portable", "cortex-m4")
    )
    return {
        "setting": timings.setting,
        "claims": claims_table(avx2_claims(timings) + cortex_m4_claims(portable, assembly)),
        "avx2": avx2_table(timings),
        "cortex_m4": cortex_m4_table(portable, assembly),
        **errata.aigis(),
    }

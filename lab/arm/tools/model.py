"""Models each Keccak function with llvm-mca, on several cores."""

from __future__ import annotations

import json
import subprocess

from driver.table import ABSENT, Table, number

from .keccak import FUNCTIONS, Function

# By LLVM's name, whether the core has the SHA-3 instructions.
CORES = {"neoverse-n1": False, "neoverse-v1": True, "neoverse-v2": True, "apple-m1": True}
TURNS = 24


def cycles(function: Function, core: str) -> int:
    """Of its loop, which is all but a few percent of it."""
    command = ["llvm-mca-19", "-mtriple=aarch64", f"-mcpu={core}", "-mattr=+sha3", "-json"]
    command += [f"-iterations={TURNS}"]
    text = "\n".join(function.loop)
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return int(json.loads(done.stdout)["CodeRegions"][0]["SummaryView"]["TotalCycles"])


def table() -> Table:
    rows = []
    for name, function in FUNCTIONS.items():
        row = [f"`{name}`", str(function.states), number(TURNS * (len(function.loop) + 1))]
        for core, has_sha3 in CORES.items():
            row.append(
                number(cycles(function, core)) if has_sha3 or not function.needs_sha3 else ABSENT
            )
        rows.append(row)
    header = ["Function", "States", "Instructions", *CORES]
    return Table("", "Keccak-f's rounds: instructions, and modelled cycles", header, rows)

"""Measures the FPGA multipliers: area on xc7, simulated cycles, and routed speed on ECP5."""

from __future__ import annotations

import argparse
import json
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .designs import ALL, Design
from .simulation import simulate
from .synthesis import ecp5_mhz, xc7_area
from .tools import ToolError

Row = dict[str, object]


def measure(design: Design, seeds: int) -> Row:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        simulate(design, "flow.bench_cycles", folder)
        area = xc7_area(design, folder)
        clocks = ecp5_mhz(design, seeds, folder)
        cycles = int((folder / "cycles").read_text())
    print(f"== {design}: {', '.join(f'{mhz:.1f}' for mhz in clocks)} MHz", file=sys.stderr)
    return {
        "design": design.name,
        "reducer": design.reducer,
        "depth": design.butterfly_depth,
        "q": design.q,
        "n": design.n,
        **area,
        "cycles": cycles,
        "ecp5_mhz": round(statistics.median(clocks), 1),
    }


def table(rows: list[Row]) -> str:
    lines = [list(rows[0]), *([str(value) for value in row.values()] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/hardware", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="DESIGN",
        help="a name such as paper-12289-1024-kred-8 or stream-3329-256, or its beginning "
        "(default: all)",
    )
    parser.add_argument("--json", action="store_true", help="print a list of rows, not a table")
    parser.add_argument("--seeds", type=int, default=3, help="placements to take the median of (3)")
    parser.add_argument("--jobs", type=int, default=2, help="designs to measure at once (2)")
    arguments = parser.parse_args()
    if arguments.seeds < 1 or arguments.jobs < 1:
        parser.error("--seeds and --jobs must be at least 1")
    for name in arguments.names:
        if not any(str(design).startswith(name) for design in ALL):
            parser.error(f"no design begins with {name}: there are {', '.join(map(str, ALL))}")

    designs = [design for design in ALL if str(design).startswith(tuple(arguments.names) or "")]
    try:
        with ThreadPoolExecutor(arguments.jobs) as pool:
            rows = list(pool.map(lambda design: measure(design, arguments.seeds), designs))
    except ToolError as error:
        sys.exit(f"error: {error}")
    print(json.dumps(rows, indent=2) if arguments.json else table(rows))


if __name__ == "__main__":
    main()

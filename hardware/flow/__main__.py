"""Measures the FPGA cores: area on xc7, simulated cycles, and routed speed on ECP5."""

from __future__ import annotations

import argparse
import json
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .cache import cached
from .designs import ALL, Design
from .kem_simulation import exchange_cycles
from .simulation import simulate
from .synthesis import ecp5_mhz, xc7_area
from .tools import ToolError

Row = dict[str, object]


def simulated_cycles(design: Design, folder: Path) -> int:
    if design.is_kem:
        return exchange_cycles(design, folder)
    bench = "flow.bench_butterfly" if design.name == "butterfly" else "flow.bench_cycles"
    simulate(design, bench, folder)
    return int((folder / "cycles").read_text())


def measure(design: Design, seeds: int, fresh: bool) -> Row:
    """The 7-series primitives cannot be routed on an ECP5, so a design with them has no clock."""
    clocks = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cycles = simulated_cycles(design, folder)
        area = cached("area", design, lambda: xc7_area(design, folder), fresh)
        if seeds and not design.xc7_adders:
            step = f"route {seeds}"
            clocks = cached(step, design, lambda: ecp5_mhz(design, seeds, folder), fresh)
    found = [f"{area['lut']} LUTs", *(f"{mhz:.1f} MHz" for mhz in clocks)]
    print(f"== {design}: {', '.join(found)}", file=sys.stderr)
    return {
        "design": design.name,
        "reducer": design.reducer,
        "depth": design.butterfly_depth,
        "q": design.q,
        "n": design.n,
        "xc7_adders": design.xc7_adders,
        **area,
        "cycles": cycles,
        "ecp5_mhz": round(statistics.median(clocks), 1) if clocks else None,
    }


def table(rows: list[Row]) -> str:
    lines = [list(rows[0])]
    lines += [["-" if value is None else str(value) for value in row.values()] for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join("  ".join(map(str.rjust, line, widths)) for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/hardware", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="DESIGN",
        help="a name such as kem-3329, stream-3329-256, paper-12289-1024-kred-8 or "
        "butterfly-kred-8-xc7, or its beginning (default: all)",
    )
    parser.add_argument("--json", action="store_true", help="print a list of rows, not a table")
    parser.add_argument(
        "--seeds",
        type=int,
        default=3,
        help="placements to take the median of (3), or 0 for none",
    )
    parser.add_argument("--fresh", action="store_true", help="use no result of an earlier run")
    parser.add_argument("--jobs", type=int, default=2, help="designs to measure at once (2)")
    arguments = parser.parse_args()
    if arguments.seeds < 0 or arguments.jobs < 1:
        parser.error("--seeds must be at least 0, and --jobs at least 1")
    for name in arguments.names:
        if not any(str(design).startswith(name) for design in ALL):
            parser.error(f"no design begins with {name}: there are {', '.join(map(str, ALL))}")

    designs = [design for design in ALL if str(design).startswith(tuple(arguments.names) or "")]
    try:
        with ThreadPoolExecutor(arguments.jobs) as pool:
            rows = list(pool.map(lambda d: measure(d, arguments.seeds, arguments.fresh), designs))
    except ToolError as error:
        sys.exit(f"error: {error}")
    print(json.dumps(rows, indent=2) if arguments.json else table(rows))


if __name__ == "__main__":
    main()

"""Prints modelled Cortex-M4 cycles, painted stack and code size. No board is involved."""

from __future__ import annotations

import argparse
import json
import subprocess

from . import measure
from .image import ARITHMETIC_ONLY, HARD_FLOAT, SOFT_FLOAT, Build

BACKENDS = ("cortex-m4", "portable")


def _print_operations(build: Build, algorithms: list[str], *, profile: bool) -> None:
    print(f"\n{build.backend}: modelled cycles (median of {measure.SEEDS} seeds), stack bytes")
    print(f"{'':24}", *(f"{name:>19}" for name in measure.OPERATIONS), f"{'flash':>7}")
    for algorithm in algorithms:
        costs = measure.operations(build, algorithm)
        cells = (f"{cost.cycles:11,} {cost.stack_bytes:7,}" for cost in costs.values())
        print(f"{algorithm:24}", *cells, f"{measure.flash_bytes(build, algorithm):7,}", flush=True)
        if profile:
            for operation, cost in costs.items():
                ranked = cost.cycles_by_function.most_common()
                lines = "".join(f"    {cycles:11,} {name}\n" for name, cycles in ranked)
                print(f"  {operation}", flush=True)
                subprocess.run(["arm-none-eabi-c++filt", "-i"], input=lines.encode(), check=True)


def _print_kernels(builds: list[Build]) -> None:
    columns = [measure.kernels(build) for build in builds]
    print(f"\n{'kernels: modelled cycles':34}", *(f"{build.backend:>10}" for build in builds))
    for name in columns[0]:
        print(f"{name:34}", *(f"{column[name]:10,}" for column in columns))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/firmware", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ALG", help="names, or their beginnings")
    parser.add_argument(
        "--backend",
        choices=(*BACKENDS, ARITHMETIC_ONLY),
        help="default: the first two; with --json, the first. The third has the portable Keccak",
    )
    parser.add_argument("--expanded", action="store_true", help="store the matrix and the noise")
    parser.add_argument("--small", action="store_true", help="soft-float, at opt-level z")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print only a list of rows")
    output.add_argument("--profile", action="store_true", help="add the cycles of each function")
    options = parser.parse_args()

    backends = [options.backend] if options.backend else BACKENDS
    target, profile = (SOFT_FLOAT, "small") if options.small else (HARD_FLOAT, "release")
    builds = [Build(backend, target, profile, options.expanded) for backend in backends]
    known = builds[0].groups("kem")
    algorithms = [] if options.names else known
    for name in options.names:
        matches = [each for each in known if each.lower().startswith(name.lower())]
        if not matches:
            parser.error(f"no algorithm begins with {name}; there are {', '.join(known)}")
        algorithms += matches

    if options.json:
        rows = [
            {
                "algorithm": algorithm,
                "operation": operation,
                "cycles": cost.cycles,
                "stack_bytes": cost.stack_bytes,
            }
            for algorithm in algorithms
            for operation, cost in measure.operations(builds[0], algorithm).items()
        ]
        print(json.dumps(rows, indent=1))
        return
    for build in builds:
        _print_operations(build, algorithms, profile=options.profile)
    _print_kernels(builds)


main()

"""The command line of scripts/arm."""

from __future__ import annotations

import argparse
import json
import sys

from driver.common import BenchError

from . import count, model

USUAL = ["ML-KEM", "AKCN-MLWE-768-1", "Aigis-enc-2", "HQC-1"]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/arm", description="Counts instructions on an emulated AArch64 core."
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"part of an algorithm's name (default: {USUAL})")
    add("--cpu", default="neoverse-n1", help="QEMU's core; max has SHA-3 (default: neoverse-n1)")
    add("--ours", action="store_true", help="build and run no peers")
    output = parser.add_mutually_exclusive_group().add_argument
    output("--json", action="store_true", help="print only the counts, as JSON")
    output("--keccak", action="store_true", help="print only the model of Keccak")
    options = parser.parse_args()

    tables = []
    if not options.keccak:
        figures = count.counts(options.cpu, options.names or USUAL, not options.ours)
        if not figures:
            raise BenchError(f"no algorithm is called {' or '.join(options.names)}")
        if options.json:
            rows = [{**label._asdict(), "instructions": round(n)} for label, n in figures.items()]
            print(json.dumps(rows, indent=1))
            return
        tables.append(count.table(figures, options.cpu))
    print("\n\n".join(f"{x.title}\n\n{x.markdown()}" for x in [*tables, model.table()]))


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")

"""The command line of scripts/bench."""

from __future__ import annotations

import argparse
import contextlib
import json
import sys

from . import kem_tables, measure, targets
from .common import BenchError, Figures, Label, letters, say
from .workers import WORKERS

SECTIONS = ["kems"]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Measures fleetkem and its peers in one run."
    )
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help="only algorithms or kernels with this in their name",
    )
    add("-s", "--section", action="append", choices=SECTIONS, help="only this; may be repeated")
    add("--ours", action="store_true", help="build and run no peers")
    add("--main", action="store_true", help="leave out variants, such as those for plain AVX2")
    add("--quick", action="store_true", help="take fewer samples")
    add("--json", action="store_true", help="print the main rows of the section kems, as JSON")
    options = parser.parse_args()
    options.main |= options.json
    options.section = options.section or (["kems"] if options.names or options.json else SECTIONS)
    return options


def selected(label: Label, options: argparse.Namespace) -> bool:
    text = letters(f"{label.algorithm} {label.operation}")
    named = not options.names or any(letters(name) in text for name in options.names)
    return named and not (options.main and "/" in label.implementation)


def take_figures(options: argparse.Namespace) -> Figures:
    workers = [
        worker
        for worker in WORKERS
        if worker.wanted(options.section, options.names)
        and not (options.ours and worker.package == "peers")
        and not (options.main and worker.build.variant)
    ]
    commands = [(worker.command(), worker.build.variant) for worker in workers]
    with contextlib.ExitStack() as stack:
        processes = [stack.enter_context(measure.started(*command)) for command in commands]
        cases = [case for p in processes for case in p.cases if selected(case.label, options)]
        figures = {
            x: value for p in processes for x, value in p.facts.items() if selected(x, options)
        }
        if not cases and not figures:
            raise BenchError(f"nothing is called {' or '.join(options.names)}")
        say(f"checking and timing {len(cases)} cases")
        measure.check_answers(cases)
        figures.update(measure.medians(cases, *((41, 10) if options.quick else (301, 75))))
    return figures


def main() -> None:
    options = arguments()
    figures = take_figures(options)
    if options.json:
        print(json.dumps(kem_tables.json_rows(figures), indent=1))
        return
    makers = [kem_tables.operations, kem_tables.products, kem_tables.back_ends, targets.table]
    for table in (make(figures) for make in makers):
        if table.rows:
            print(f"\n{table.title}\n\n{table.markdown()}")


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)

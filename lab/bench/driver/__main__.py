"""The command line of scripts/bench."""

from __future__ import annotations

import argparse
import contextlib
import json
import sys

from . import chart, docs, front_ends, jobs, kem_tables, machine, measure, pqmagic, profile, report
from .common import BenchError, Figures, Label, letters, say
from .workers import WORKERS, Worker, of_commit

SECTIONS = ["kems", "kernels", "hashing", "threads", "stack", *front_ends.SECTIONS, "jobs"]
# The most rounds, the most seconds for them, and the profiler's samples of each case.
FULL, QUICK = (101, 900, 2000), (21, 10, 1000)


def arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Measures fleetkem and its peers in one run.",
        epilog="With a NAME or --json, the default section is kems; otherwise it is all of them.",
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="part of an algorithm's or an operation's name")
    add("-s", "--section", action="append", choices=SECTIONS, help="only this; may be repeated")
    add("--ours", action="store_true", help="build and run no peers")
    add("--main", action="store_true", help="leave out variants, such as those for plain AVX2")
    add("--against", metavar="COMMIT", help="also run that commit's build, as fleetkem@COMMIT")
    add("--quick", action="store_true", help="take fewer samples")
    add("--busy", action="store_true", help="on a busy machine: the first decile, not the median")
    output = parser.add_mutually_exclusive_group().add_argument
    output(
        "--json",
        action="store_true",
        help="print only the main rows of kems or handshakes, as JSON",
    )
    output("--profile", action="store_true", help="also list each of our operations' functions")
    output("--write-docs", action="store_true", help="refresh the manual's tables and chart")
    options = parser.parse_args(words)
    narrowed = options.names or options.section or options.ours or options.main or options.quick
    if options.write_docs and (narrowed or options.busy or options.against):
        parser.error("--write-docs takes a whole run's medians")
    if options.json and options.section not in (None, ["kems"], ["handshakes"]):
        parser.error("--json has only the section kems, or handshakes")
    options.main |= options.json
    options.section = options.section or (["kems"] if options.names or options.json else SECTIONS)
    if "jobs" in options.section and "handshakes" not in options.section and not options.names:
        options.section += ["handshakes", "rustls"]
    return options


def selected(label: Label, options: argparse.Namespace) -> bool:
    if options.main and "/" in label.implementation and not label.is_job:
        return False
    if label.mode == "kernel" and "kernels" not in options.section:
        # The worker is there for the hashing floor alone.
        return label.algorithm in ("Keccak", "SM3") and label.implementation == "fleetkem"
    text = letters(f"{label.algorithm} {label.operation}")
    return not options.names or any(letters(name) in text for name in options.names)


def wanted(worker: Worker, options: argparse.Namespace) -> bool:
    if "hashing" in options.section and worker.name in ("kems", "kernels"):
        return True
    left_out = (options.ours and worker.package == "peers") or (
        options.main and "/" in worker.build.variant
    )
    return not left_out and worker.wanted(options.section, options.names)


def profiled(label: Label, options: argparse.Namespace) -> bool:
    if options.profile:
        return label.implementation.startswith("fleetkem") and label.mode in kem_tables.MODES
    return "hashing" in options.section and label[1:3] == ("fleetkem", "cold")


def take_figures(options: argparse.Namespace) -> tuple[Figures, profile.Profiles]:
    rounds, seconds, samples = QUICK if options.quick else FULL
    workers = WORKERS + jobs.WORKERS + front_ends.WORKERS
    workers += of_commit(options.against) if options.against else []
    commands = [(w.command(), w.build.variant) for w in workers if wanted(w, options)]
    with contextlib.ExitStack() as stack:
        processes = [stack.enter_context(measure.started(*command)) for command in commands]
        cases = [case for p in processes for case in p.cases if selected(case.label, options)]
        figures = {x: n for p in processes for x, n in p.facts.items() if selected(x, options)}
        if not cases and not figures:
            raise BenchError(f"nothing in these sections is called {' or '.join(options.names)}")
        say(f"checking and timing {len(cases)} cases")
        measure.check_answers(cases)
        figures.update(measure.times(cases, rounds, seconds, 0.1 if options.busy else 0.5))
        profiles = {c.label: profile.take(c, samples) for c in cases if profiled(c.label, options)}
    return {**figures, **profile.shares(profiles)}, profiles


def setting(figures: Figures) -> str:
    """The hardware, the compilers, and the versions of the peers that ran."""
    # The table of jobs names its own peers.
    names = sorted({x.implementation.split("/")[0] for x in figures if not x.is_job})
    peers = [
        f"`{name}` {pqmagic.VERSION if name == 'pqmagic' else machine.peer_version(name)}"
        for name in names
        if not name.startswith("fleetkem") and name != front_ends.OPENSSLS_OWN
    ]
    lines = [machine.description()]
    if peers:
        lines.append(f"Peers: {', '.join(peers)}.")
    if machine.is_busy():
        lines.append("The machine was busy with other work, so the times are noisy.")
    return "\n".join(lines)


def main() -> None:
    options = arguments(sys.argv[1:])
    figures, profiles = take_figures(options)
    if options.json:
        print(json.dumps(kem_tables.json_rows(figures) + front_ends.json_rows(figures), indent=1))
        return
    tables = report.tables(figures)
    if options.against:
        tables.append(kem_tables.against_commit(figures))
    if options.profile:
        tables += [profile.table(x, counts, figures[x]) for x, counts in profiles.items()]
    print(setting(figures))
    for table in tables:
        if table.rows:
            print(f"\n{table.title}\n\n{table.markdown()}")
    if options.write_docs:
        docs.write(report.blocks(tables, setting(figures)), chart.svg(figures))
        say(f"wrote {', '.join(map(str, docs.PAGES))} and {docs.CHART}")


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)

"""Reruns the papers' main tables, and writes lab/papers.md."""

from __future__ import annotations

import argparse
import sys

from driver.common import ROOT, BenchError, say
from driver.docs import replace

from .measurements import Measurements
from .page import PAPERS, section, updated

PAGE = ROOT / "lab/papers.md"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/papers", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="PAPER", help=f"only these, of {', '.join(PAPERS)}")
    add("--print", action="store_true", help="print the sections, and leave the page alone")
    add("--quick", action="store_true", help="take fewer samples of each time")
    options = parser.parse_args()
    for name in options.names:
        if name not in PAPERS:
            parser.error(f"no paper is called {name!r}: there are {', '.join(PAPERS)}")

    for name in options.names or PAPERS:
        written = section(name, Measurements(options.quick))
        if options.print:
            print(written)
        else:
            page = PAGE.read_text(encoding="utf-8") if PAGE.exists() else ""
            replace(PAGE, updated(page, {name: written}))
            say(f"wrote the section {name} of {PAGE}")


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError, UnicodeError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)

"""Rewrites what stands between the markers of docs/performance.md and lab/measurements.md."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from .common import ROOT, BenchError

PAGES = [ROOT / "docs/performance.md", ROOT / "lab/measurements.md"]
CHART = ROOT / "docs/performance.svg"
BLOCK = re.compile(r"<!-- bench:([\w-]+) -->\n.*?<!-- /bench -->", re.DOTALL)


def read_pages() -> list[str]:
    return [page.read_text(encoding="utf-8") for page in PAGES]


def filled(pages: Sequence[str], blocks: Mapping[str, str]) -> list[str]:
    """The pages with each block replaced. They must have a place for each, and no other."""
    if strays := set(BLOCK.findall("".join(pages))) ^ set(blocks):
        raise BenchError(
            f"the pages' markers and the tables differ in: {', '.join(sorted(strays))}"
        )
    return [
        BLOCK.sub(lambda m: f"<!-- bench:{m[1]} -->\n\n{blocks[m[1]]}\n\n<!-- /bench -->", page)
        for page in pages
    ]


def replace(path: Path, content: str) -> None:
    """Writes the whole file or nothing."""
    partial = path.with_name(f"{path.name}.partial")
    partial.write_text(content, encoding="utf-8")
    partial.replace(path)


def write(blocks: Mapping[str, str], chart: str) -> None:
    for path, page in zip(PAGES, filled(read_pages(), blocks)):
        replace(path, page)
    replace(CHART, chart)

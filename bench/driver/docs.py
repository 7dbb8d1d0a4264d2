"""Rewrites what stands between the markers of docs/performance.md."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from .common import ROOT, BenchError

PAGE = ROOT / "docs/performance.md"
CHART = ROOT / "docs/performance.svg"
BLOCK = re.compile(r"<!-- bench:([\w-]+) -->\n.*?<!-- /bench -->", re.DOTALL)


def filled(page: str, blocks: Mapping[str, str]) -> str:
    """The page with each block replaced. It must have a place for each, and no other."""
    if strays := set(BLOCK.findall(page)) ^ set(blocks):
        raise BenchError(
            f"the page's markers and the tables differ in: {', '.join(sorted(strays))}"
        )
    return BLOCK.sub(lambda m: f"<!-- bench:{m[1]} -->\n\n{blocks[m[1]]}\n\n<!-- /bench -->", page)


def replace(path: Path, content: str) -> None:
    """Writes the whole file or nothing."""
    partial = path.with_name(f"{path.name}.partial")
    partial.write_text(content, encoding="utf-8")
    partial.replace(path)


def write(blocks: Mapping[str, str], chart: str) -> None:
    replace(PAGE, filled(PAGE.read_text(encoding="utf-8"), blocks))
    replace(CHART, chart)

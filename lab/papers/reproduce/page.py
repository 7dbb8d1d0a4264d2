"""Puts lab/papers.md together from each paper's text and findings."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from string import Template

from . import aigis, akcn, fpga, hqc
from .measurements import Measurements

PAPERS: dict[str, Callable[[Measurements], dict[str, str]]] = {
    "akcn": akcn.findings,
    "aigis": aigis.findings,
    "hqc": hqc.findings,
    "fpga": fpga.findings,
}


def text(name: str) -> str:
    return (Path(__file__).parent / "text" / f"{name}.md").read_text(encoding="utf-8")


def heading(section: str) -> str:
    return section.partition("\n")[0]


def section(name: str, measurements: Measurements) -> str:
    return Template(text(name)).substitute(PAPERS[name](measurements))


def updated(page: str, sections: Mapping[str, str]) -> str:
    """The page with these papers' sections replaced, and the other papers' as they were."""
    kept = {heading(part): part for part in re.split(r"^(?=## )", page, flags=re.MULTILINE)}
    parts = [text("introduction")]
    for name in PAPERS:
        title = heading(text(name))
        absent = f"{title}\n\n`scripts/papers {name}` writes this section."
        parts.append(sections.get(name) or kept.get(title, absent))
    return "\n\n".join(part.strip() for part in parts) + "\n"

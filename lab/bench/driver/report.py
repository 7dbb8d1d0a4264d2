"""Every table of a run, in the order printed."""

from __future__ import annotations

from collections.abc import Iterable

from . import comparisons, detail_tables, floor, front_ends, jobs, kem_tables
from .common import Figures
from .table import Table


def tables(figures: Figures) -> list[Table]:
    makers = [
        kem_tables.operations,
        kem_tables.modes,
        kem_tables.products,
        detail_tables.transforms,
        detail_tables.other_kernels,
        detail_tables.hashes,
        floor.table,
        detail_tables.threads,
        detail_tables.stack,
        front_ends.handshakes,
        front_ends.rustls,
        front_ends.python,
        jobs.details,
        jobs.summary,
        comparisons.table,
    ]
    return [make(figures) for make in makers]


def blocks(all_tables: Iterable[Table], setting: str) -> dict[str, str]:
    """What goes between each pair of the documentation's markers."""
    contents = {t.key: t.markdown() or "Not measured in this run." for t in all_tables if t.key}
    return {"setting": setting, **contents}

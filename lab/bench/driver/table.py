"""Tables, as Markdown that also lines up in a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tabulate import tabulate

ABSENT = "-"


@dataclass
class Table:
    # The name of its markers in the documentation, if it stands there.
    key: str | None
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    # How many columns hold words, before those that hold numbers.
    words: int = 1

    def markdown(self) -> str:
        """The table, without the columns in which nothing was measured."""
        columns = list(zip(self.header, *self.rows))
        kept = [index for index, column in enumerate(columns) if set(column[1:]) - {ABSENT}]
        rows = list(zip(*(columns[index] for index in kept)))
        sides = ["left" if index < self.words else "right" for index in kept]
        return tabulate(rows, "firstrow", "pipe", disable_numparse=True, colalign=sides)


def distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def number(value: float | None, digits: int = 0) -> str:
    return ABSENT if value is None else f"{value:,.{digits}f}"


def microseconds(ns: float | None) -> str:
    return number(None if ns is None else ns / 1000, 2)


def duration(ns: float | None) -> str:
    """Three digits, in the unit that suits them."""
    if ns is None:
        return ABSENT
    scale, unit = (1e9, "s") if ns >= 1e9 else (1e6, "ms") if ns >= 1e6 else (1e3, "µs")
    return f"{number(ns / scale, (ns < 100 * scale) + (ns < 10 * scale))} {unit}"


def quotient(top: float | None, bottom: float | None) -> float | None:
    return None if top is None or bottom is None else top / bottom


def total(parts: Iterable[float | None]) -> float | None:
    """The sum, if every part was measured."""
    values = list(parts)
    known = [value for value in values if value is not None]
    return sum(known) if len(known) == len(values) else None

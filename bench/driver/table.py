"""Tables, as Markdown that also lines up in a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

ABSENT = "-"


@dataclass
class Table:
    # The name of its markers in the documentation.
    key: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    # How many columns hold words, before those that hold numbers.
    words: int = 1

    def markdown(self) -> str:
        """The table, without the columns in which nothing was measured."""
        columns = []
        for index, (head, *cells) in enumerate(zip(self.header, *self.rows)):
            if any(cell != ABSENT for cell in cells):
                width, left = max(3, len(head), *map(len, cells)), index < self.words
                rule = "-" * width if left else "-" * (width - 1) + ":"
                pad = str.ljust if left else str.rjust
                columns.append([pad(cell, width) for cell in (head, rule, *cells)])
        return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns))


def distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))


def number(value: float | None, digits: int = 0) -> str:
    return ABSENT if value is None else f"{value:,.{digits}f}"


def microseconds(ns: float | None) -> str:
    return number(None if ns is None else ns / 1000, 2)


def quotient(top: float | None, bottom: float | None) -> float | None:
    return None if top is None or bottom is None else top / bottom


def total(parts: Iterable[float | None]) -> float | None:
    """The sum, if every part was measured."""
    values = list(parts)
    known = [value for value in values if value is not None]
    return sum(known) if len(known) == len(values) else None

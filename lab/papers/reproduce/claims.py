"""A paper's claim beside our measurement, and the rules that give the verdict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from driver.table import Table

# Timings and routed clocks move by about this much from one run to the next.
NOISE = 0.03
# What we allow where a paper calls two times about the same.
LEVEL = 0.1


class Claim(NamedTuple):
    subject: str
    paper: str
    here: str
    verdict: str


def table(header: Sequence[str], rows: Sequence[Sequence[str]], words: int = 1) -> str:
    return Table("", "", header, rows, words).markdown()


def claims_table(claims: Sequence[Claim]) -> str:
    return table(["Claim", "The paper", "Here", "Verdict"], claims, words=4)


def holds(condition: bool) -> str:
    return "holds" if condition else "**does not hold**"


def is_less(one: float, other: float) -> str:
    """The verdict on a claim that one time is less than another."""
    return "a tie" if abs(one / other - 1) < NOISE else holds(one < other)


def faster(subject: str, one: float, other: float) -> Claim:
    return Claim(subject, "faster", f"{one:,.0f} cycles to {other:,.0f}", is_less(one, other))


def about_level(subject: str, one: float, other: float) -> Claim:
    verdict = holds(max(one, other) / min(one, other) <= 1 + LEVEL)
    return Claim(subject, "about level", f"{one:,.0f} cycles to {other:,.0f}", verdict)


def amount(subject: str, paper: float, here: float) -> Claim:
    """An amount of time or room, of which less is better."""
    change = here / paper - 1
    verdict = f"{abs(change):.0%} {'more' if change > 0 else 'less'} here"
    if abs(change) < 0.005:
        verdict = "within 0.5%" if change else "the same"
    shown = (f"{x:,.0f}" if x >= 10 else f"{x:g}" for x in (paper, here))
    return Claim(subject, next(shown), next(shown), verdict)


def saving(subject: str, paper: float, before: float, after: float) -> Claim:
    """The share of `before` that a method saves. The paper's is in per cent."""
    here = 100 * (1 - after / before)
    if here >= paper * (1 - NOISE):
        verdict = "holds"
    else:
        verdict = "smaller here" if here > 0 else holds(False)
    return Claim(subject, f"{paper:.1f}%", f"{here:.1f}%", verdict)

"""The chart: a cold exchange of each algorithm, ours beside the fastest peer's."""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

from .common import Figures
from .comparisons import COMPARISONS, Side, times

OURS, PLAIN, PEER = "#0b5cad", "#7fb5e6", "#a3a9b0"


class Group(NamedTuple):
    algorithm: str
    peer: str
    ours: float
    plain: float | None
    theirs: float


def groups(figures: Figures) -> Iterator[Group]:
    for comparison in COMPARISONS:
        side = comparison.ours
        ours, theirs = side.time(figures), comparison.peer_time(figures)
        if ours and theirs and side == Side(side.algorithm, ("fleetkem",)):
            peer = comparison.against.replace("`", "")
            yield Group(side.algorithm, peer, ours, side.time(figures, ("/avx2",)), theirs)


def figure(figures: Figures) -> Figure:
    """Each algorithm's bars are fractions of its peer's time."""
    shown = list(groups(figures))
    ours = [(x.ours, f", {times(x.theirs / x.ours)} times as fast") for x in shown]
    series = [
        ("fleetkem", OURS, ours),
        ("fleetkem, plain AVX2", PLAIN, [(x.plain, "") for x in shown if x.plain]),
        ("peer, in its best build", PEER, [(x.theirs, f", {x.peer}") for x in shown]),
    ]
    series = [each for each in series if len(each[2]) == len(shown)]
    step = len(series) + 1

    chart = Figure((9, 1 + 0.15 * step * len(shown)), layout="constrained")
    chart.suptitle("A cold key exchange: keygen + encaps + decaps. Shorter is faster")
    axes = chart.subplots()
    for row, (name, colour, bars) in enumerate(series):
        lengths = [ns / group.theirs for (ns, _), group in zip(bars, shown)]
        drawn = axes.barh(
            range(row, step * len(shown), step), lengths, 0.9, color=colour, label=name
        )
        notes = [f"{ns / 1000:,.1f} µs{note}" for ns, note in bars]
        axes.bar_label(drawn, notes, padding=4, fontsize=8)
    middles = [step * index + (len(series) - 1) / 2 for index in range(len(shown))]
    axes.set_yticks(middles, [group.algorithm for group in shown])
    axes.set(xticks=[], ylim=(step * len(shown) - 1, -1), frame_on=False)
    axes.tick_params(left=False)
    chart.legend(loc="outside lower center", ncols=len(series), frameon=False)
    return chart


def svg(figures: Figures) -> str:
    text = io.StringIO()
    # Words stay words, and the same figures give the same file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "fleetkem"}):
        figure(figures).savefig(text, format="svg", metadata={"Date": None})
    return text.getvalue()

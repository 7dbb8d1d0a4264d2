"""The chart: a cold exchange of each algorithm, ours beside the fastest peer's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple
from xml.sax.saxutils import escape

from .common import Figures
from .comparisons import COMPARISONS, Side, times

WIDTH, LEFT, BAR_LENGTH, BAR_HEIGHT, TOP = 920, 200, 470, 13, 84
OURS, PLAIN, PEER = "#0b5cad", "#7fb5e6", "#a3a9b0"
INK, FAINT = "#1f2328", "#59636e"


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


def text(x: float, y: float, words: str, style: str = f'fill="{FAINT}"') -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, colour: str) -> str:
    size = f'width="{width:.1f}" height="{BAR_HEIGHT - 1}"'
    return f'<rect x="{x:.0f}" y="{y:.0f}" {size} rx="2" fill="{colour}"/>'


def svg(figures: Figures) -> str:
    title = "A cold key exchange: keygen + encaps + decaps"
    bold = f'fill="{INK}" font-weight="bold"'
    shown = list(groups(figures))
    parts = [text(20, 28, title, f'{bold} font-size="16"')]
    parts += [text(20, 46, "Shorter is faster. Each algorithm has its own scale.")]
    legend = [(OURS, "fleetkem"), (PEER, "peer, in its best build")]
    if any(group.plain for group in shown):
        legend.insert(1, (PLAIN, "fleetkem, plain AVX2"))
    for index, (colour, name) in enumerate(legend):
        x = LEFT + 170 * index
        parts += [box(x, 58, 12, colour), text(x + 18, 68, name)]

    y = TOP
    for group in shown:
        lead = f"{times(group.theirs / group.ours)} times as fast"
        bars = [(group.ours, OURS, lead), (group.theirs, PEER, group.peer)]
        if group.plain:
            bars.insert(1, (group.plain, PLAIN, ""))
        middle = y + len(bars) * BAR_HEIGHT / 2 + 4
        parts += [text(LEFT - 10, middle, group.algorithm, f'fill="{INK}" text-anchor="end"')]
        longest = max(ns for ns, _, _ in bars)
        for ns, colour, note in bars:
            length = BAR_LENGTH * ns / longest
            words = f"{ns / 1000:,.1f} µs" + (f", {note}" if note else "")
            style = bold if colour == OURS else f'fill="{FAINT}"'
            parts += [box(LEFT, y, length, colour)]
            parts += [text(LEFT + length + 6, y + 10, words, f'{style} font-size="11"')]
            y += BAR_HEIGHT
        y += 12

    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 4}" width="{WIDTH}"'
    head += ' font-family="Helvetica, Arial, sans-serif" font-size="12" role="img">'
    background = '<rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([head, f"<title>{title}</title>", background, *parts, "</svg>\n"])

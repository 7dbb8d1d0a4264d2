"""What the searched trees gain over the official shape, here and in the paper."""

from __future__ import annotations

from .common import Figures, Label
from .table import ABSENT, Table

# Jang, Lee, Kim, Seo and Hong (2024), against the official AVX2 code of 2024-02-23.
REPORTED = {"HQC-1-v5.1": "4.5%", "HQC-3-v5.1": "2.5%", "HQC-5-v5.1": "30.3%"}
TREES = ("fleetkem-paper", "fleetkem-paper/other-tree", "fleetkem")


def table(figures: Figures) -> Table:
    rows = []
    for algorithm, reported in REPORTED.items():
        names = ("fleetkem-paper/official-shape", *TREES)
        official, *times = (figures.get(Label(algorithm, x, "cold", "multiply")) for x in names)
        if official is not None:
            gains = [ABSENT if ns is None else f"{1 - ns / official:.1%}" for ns in times]
            rows.append([algorithm, reported, *gains])
    header = ["Algorithm", "The paper reports", "Its winning tree", "Its other tree", "fleetkem"]
    return Table("tree-gains", "Time saved against the official shape", header, rows)

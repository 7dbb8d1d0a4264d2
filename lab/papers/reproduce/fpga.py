"""Chen, Ma and Jing's NTT multiplier."""

from __future__ import annotations

from driver.table import number

from . import errata
from .claims import NOISE, Claim, amount, claims_table, holds, saving, table
from .measurements import Measurements, Row

NAMES = {
    "kred": "K-RED",
    "adps": "ADPS",
    "montgomery": "Montgomery",
    "barrett": "Barrett",
    "division": "long division",
}
# The paper's Table 1 as stages, LUTs, flip-flops and MHz, under the depth that we build for it.
TABLE_1 = {
    "kred": {3: (3, 83, 93, 157), 5: (5, 80, 174, 250), 8: (8, 89, 189, 359)},
    "adps": {3: (3, 114, 84, 154), 5: (5, 113, 162, 243), 8: (8, 124, 240, 359)},
    "montgomery": {3: (3, 130, 84, 120), 5: (5, 142, 134, 231), 8: (9, 159, 274, 274)},
    "barrett": {3: (3, 255, 84, 103), 5: (5, 264, 99, 179), 8: (9, 229, 235, 208)},
    "division": {3: (3, 333, 84, 26), 5: (5, 363, 113, 73), 8: (19, 326, 295, 209)},
}
DEPTHS = (3, 5, 8)
# The paper's Table 2. Its 56.62 µs at 307 MHz give the cycles.
TABLE_2 = {"lut": 389, "ff": 346, "dsp": 1, "bram": 3.5, "cycles": 56.62 * 307}


class Designs:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = {(x["design"], x["reducer"], x["depth"], x["xc7_adders"]): x for x in rows}

    def luts(self, reducer: str, depth: int, adders: bool = True) -> int:
        return int(self.rows["butterfly", reducer, depth, adders]["lut"])

    def mhz(self, reducer: str, depth: int) -> float:
        return float(self.rows["butterfly", reducer, depth, False]["ecp5_mhz"])

    def whole(self, design: str, reducer: str, adders: bool = True) -> Row:
        """At depth 8. Long division has no three-input adder, and so only one design."""
        return self.rows[design, reducer, 8, adders and reducer != "division"]

    def ranking(self, depth: int) -> list[str]:
        return sorted(NAMES, key=lambda reducer: self.luts(reducer, depth))


def named(by_depth: list[list[str]]) -> str:
    names = [" tied with ".join(NAMES[reducer] for reducer in best) for best in by_depth]
    return names[0] if len(set(names)) == 1 else " / ".join(names)


def butterfly_claims(designs: Designs) -> list[Claim]:
    def winners(subject: str, paper: str, here: list[list[str]]) -> Claim:
        return Claim(subject, NAMES[paper], named(here), holds(all(x == [paper] for x in here)))

    def smallest(among: tuple[str, ...], adders: bool = True) -> list[list[str]]:
        least = {d: min(designs.luts(x, d, adders) for x in among) for d in DEPTHS}
        return [[x for x in among if designs.luts(x, d, adders) == least[d]] for d in DEPTHS]

    def fastest(depth: int) -> str:
        best = max(NAMES, key=lambda reducer: designs.mhz(reducer, depth))
        return (
            "kred" if designs.mhz("kred", depth) > (1 - NOISE) * designs.mhz(best, depth) else best
        )

    exact = ("montgomery", "barrett", "division")
    return [
        winners("The smallest butterfly at depths 3 / 5 / 8", "kred", smallest(tuple(NAMES))),
        Claim("The same with neutral adders", "no claim", named(smallest(tuple(NAMES), False)), ""),
        winners("The smallest that reduces fully", "montgomery", smallest(exact)),
        winners("The smallest after K-RED", "adps", smallest(("adps", *exact))),
        winners("The fastest, or within 3% of it, on ECP5", "kred", [[fastest(d)] for d in DEPTHS]),
        *(
            amount(f"K-RED's LUTs at depth {d}", TABLE_1["kred"][d][1], designs.luts("kred", d))
            for d in DEPTHS
        ),
        saving(
            "LUTs that three-input adders save, at depth 5",
            32.2,
            designs.luts("kred", 5, adders=False),
            designs.luts("kred", 5),
        ),
    ]


def multiplier_claims(designs: Designs) -> list[Claim]:
    here = designs.whole("paper", "kred")
    smallest = min(NAMES, key=lambda reducer: designs.whole("paper", reducer)["lut"])
    units = {"lut": "LUTs", "ff": "flip-flops", "dsp": "DSPs", "bram": "BRAMs", "cycles": "cycles"}
    return [
        *(amount(f"The multiplier's {units[key]}", TABLE_2[key], here[key]) for key in units),
        Claim("The reducer of the smallest whole multiplier", "no claim", NAMES[smallest], ""),
    ]


def butterflies(designs: Designs) -> str:
    rows = []
    for depth in DEPTHS:
        for reducer in designs.ranking(depth):
            stages, luts, flip_flops, mhz = TABLE_1[reducer][depth]
            figures = [luts, designs.luts(reducer, depth), designs.luts(reducer, depth, False)]
            figures += [flip_flops, designs.rows["butterfly", reducer, depth, True]["ff"], mhz]
            shown = f"{depth}" if stages == depth else f"{depth} (paper: {stages})"
            clock = number(designs.mhz(reducer, depth), 1)
            rows.append([NAMES[reducer], shown, *map(number, figures), clock])
    header = ["Reducer", "Depth", "Paper's LUTs", "LUTs", "Neutral LUTs", "Paper's FFs", "FFs"]
    return table([*header, "Paper's MHz", "ECP5 MHz"], rows, words=2)


def multipliers(designs: Designs) -> str:
    def area_time(row: Row) -> float:
        return float(row["lut"] * row["cycles"] / row["ecp5_mhz"])

    rows, unit = [], area_time(designs.whole("paper", "kred", adders=False))
    for design, reducer in [*(("paper", reducer) for reducer in NAMES), ("compact", "kred")]:
        packed, neutral = (designs.whole(design, reducer, adders) for adders in (True, False))
        cells = [*map(number, (packed["lut"], neutral["lut"], packed["ff"])), f"{packed['bram']:g}"]
        cells += [number(packed["cycles"]), number(neutral["ecp5_mhz"], 1)]
        rows.append([f"`{design}`", NAMES[reducer], *cells, number(area_time(neutral) / unit, 2)])
    header = ["Design", "Reducer", "LUTs", "Neutral LUTs", "FFs", "BRAMs", "Cycles", "ECP5 MHz"]
    return table([*header, "Neutral LUTs × time"], rows, words=2)


def findings(measurements: Measurements) -> dict[str, str]:
    names = ["butterfly", "compact-12289-1024", *(f"paper-12289-1024-{x}-8" for x in NAMES)]
    designs = Designs(measurements.rows("hardware", *names))
    return {
        "claims": claims_table(butterfly_claims(designs) + multiplier_claims(designs)),
        "butterflies": butterflies(designs),
        "multipliers": multipliers(designs),
        **errata.fpga(),
    }

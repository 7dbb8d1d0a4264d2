"""The designs, their parameters and their source files."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

HARDWARE = Path(__file__).resolve().parent.parent

RINGS = ((12289, 1024), (12289, 512), (7681, 256), (3329, 256))
REDUCERS = ("kred", "adps", "montgomery", "barrett", "division")
DEPTHS = (3, 5, 8)

FOLDERS = {
    "butterfly": ("common", "paper"),
    "paper": ("common", "paper"),
    "compact": ("common", "compact"),
    "stream": ("common", "compact", "stream"),
    "kem": ("common", "compact", "kem"),
    "kem_axi_lite": ("common", "compact", "kem"),
}


@dataclass(frozen=True)
class Design:
    """A top-level module with its parameters.

    Only `paper` and `butterfly`, which is its butterfly alone, have a choice of reducer and depth.
    """

    name: str
    q: int
    n: int
    reducer: str = "kred"
    depth: int = 8
    xc7_adders: bool = False

    def __str__(self) -> str:
        parts = {
            "butterfly": [self.reducer, self.depth],
            "paper": [self.q, self.n, self.reducer, self.depth],
        }.get(self.name, [self.q] if self.is_kem else [self.q, self.n])
        return "-".join(map(str, [self.name, *parts])) + ("-xc7" if self.xc7_adders else "")

    @property
    def is_kem(self) -> bool:
        return self.name.startswith("kem")

    @property
    def top(self) -> str:
        return {
            "butterfly": "polymul_paper_butterfly",
            "kem": "kem_stream",
            "kem_axi_lite": "kem_axi_lite",
        }.get(self.name, f"polymul_{self.name}")

    @property
    def parameters(self) -> dict[str, str]:
        """Each parameter as a SystemVerilog literal."""
        choices = {"REDUCER": f'"{self.reducer}"', "DEPTH": str(self.depth)}
        parameters = {
            "butterfly": choices,
            "paper": {"N": str(self.n), **choices},
        }.get(self.name, {"Q": str(self.q)} | ({} if self.is_kem else {"N": str(self.n)}))
        return parameters | ({"XC7_ADDERS": "1'b1"} if self.xc7_adders else {})

    @property
    def sources(self) -> list[Path]:
        """Its files, packages first."""
        folders = (HARDWARE / "rtl" / folder for folder in FOLDERS[self.name])
        files = [file for folder in folders for file in sorted(folder.glob("*.sv"))]
        return sorted(files, key=lambda file: not file.stem.endswith("_pkg"))

    @property
    def butterfly_depth(self) -> int:
        """Registers in the butterfly. Summing products takes one more."""
        sums = self.name == "stream" or (self.q - 1) % (2 * self.n) != 0
        return self.depth + (sums and not self.is_kem)


def with_xc7_adders(designs: list[Design]) -> list[Design]:
    return [replace(design, xc7_adders=True) for design in designs]


BUTTERFLY = [Design("butterfly", 12289, 1024, r, depth) for r in REDUCERS for depth in DEPTHS]
PAPER = [
    *(Design("paper", 12289, 1024, reducer, depth) for reducer in REDUCERS for depth in DEPTHS),
    Design("paper", 12289, 512),
]
COMPACT = [Design("compact", q, n) for q, n in RINGS]
STREAM = [Design("stream", q, n) for q, n in RINGS]
KEM = [Design("kem", q, 256) for q in (3329, 7681)]
KEM_AXI_LITE = [replace(design, name="kem_axi_lite") for design in KEM]
NEUTRAL = BUTTERFLY + PAPER + COMPACT + STREAM + KEM
# The butterflies show each depth, and that long division has no three-input adder.
DEEPEST = [design for design in PAPER if design.depth == 8 and design.reducer != "division"]
XC7 = with_xc7_adders(BUTTERFLY + DEEPEST + COMPACT + STREAM + KEM)
ALL = NEUTRAL + XC7

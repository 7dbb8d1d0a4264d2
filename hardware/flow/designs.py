"""The designs, their parameters and their source files."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

HARDWARE = Path(__file__).resolve().parent.parent

RINGS = ((12289, 1024), (12289, 512), (7681, 256), (3329, 256))
REDUCERS = ("kred", "adps", "montgomery", "barrett")
DEPTHS = (3, 5, 8)

FOLDERS = {
    "paper": ("common", "paper"),
    "compact": ("common", "compact"),
    "stream": ("common", "compact", "stream"),
}


@dataclass(frozen=True)
class Design:
    """A top-level module with its parameters. Only `paper` has a choice of reducer and depth."""

    name: str
    q: int
    n: int
    reducer: str = "kred"
    depth: int = 8

    def __str__(self) -> str:
        choices = f"-{self.reducer}-{self.depth}" if self.name == "paper" else ""
        return f"{self.name}-{self.q}-{self.n}{choices}"

    @property
    def top(self) -> str:
        return f"polymul_{self.name}"

    @property
    def parameters(self) -> dict[str, str]:
        """Each parameter as a SystemVerilog literal."""
        if self.name == "paper":
            return {"N": str(self.n), "REDUCER": f'"{self.reducer}"', "DEPTH": str(self.depth)}
        return {"Q": str(self.q), "N": str(self.n)}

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
        return self.depth + sums


PAPER = [
    *(Design("paper", 12289, 1024, reducer, depth) for reducer in REDUCERS for depth in DEPTHS),
    Design("paper", 12289, 512),
]
COMPACT = [Design("compact", q, n) for q, n in RINGS]
STREAM = [Design("stream", q, n) for q, n in RINGS]
ALL = PAPER + COMPACT + STREAM

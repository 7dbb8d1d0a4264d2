"""Builds the probe library, and links groups of its functions into images."""

from __future__ import annotations

import bisect
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

ROOT = Path(__file__).resolve().parents[3]
# The probe and the monitor are built in the example's workspace, with its settings.
FIRMWARE = ROOT / "examples/firmware"
TARGET_DIR = FIRMWARE / "target"
HARD_FLOAT = "thumbv7em-none-eabihf"
SOFT_FLOAT = "thumbv7em-none-eabi"
CORTEX_M33 = "thumbv8m.main-none-eabihf"
# The Cortex-M4 back end with the portable Keccak.
ARITHMETIC_ONLY = "cortex-m4-arithmetic"
# Where image.ld puts the code: above the monitor.
CODE = 0x0010_0000


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A name to write `path` under, so that a run beside this one never reads half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    yield partial
    partial.replace(path)


@dataclass(frozen=True)
class Listed:
    """An instruction in an image's listing."""

    address: int
    size: int
    name: str


@dataclass(frozen=True)
class Image:
    """Code and constants for the address `CODE`, and where each function starts."""

    path: Path
    flash: bytes
    functions: dict[str, int]
    """The exported functions, by their names within the group."""
    symbols: dict[int, str]
    """Every function, in order of address."""

    def function_at(self, address: int) -> str:
        starts = list(self.symbols)
        return self.symbols[starts[bisect.bisect(starts, address) - 1]]

    @cached_property
    def listing(self) -> list[Listed]:
        """Every instruction, whether or not it ever runs."""
        command = ["arm-none-eabi-objdump", "-d", str(self.path)]
        text = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        lines = re.findall(r"^ *(\w+):\t\w{4}( \w{4})? *\t([a-z]\S*)", text, re.MULTILINE)
        return [Listed(int(address, 16), 4 if wide else 2, name) for address, wide, name in lines]


@dataclass(frozen=True)
class Build:
    """One way to compile the firmware."""

    backend: str = "cortex-m4"
    target: str = HARD_FLOAT
    profile: str = "release"
    expanded: bool = False
    """Whether the matrix and the noise are stored, as on a PC."""

    @property
    def board(self) -> str:
        """The QEMU machine with this target's core."""
        return "mps2-an505" if self.target == CORTEX_M33 else "mps2-an386"

    def cargo(self, package: str, *options: str) -> Path:
        """Builds a package, and returns the folder of its products."""
        name = self.backend + ("-expanded" if self.expanded else "")
        folder = TARGET_DIR if name == "cortex-m4" else TARGET_DIR / name
        command = ["cargo", "build", "-q", "--locked", "-p", package, *options]
        if self.backend == ARITHMETIC_ONLY:
            flags = '["--cfg=fleetkem_portable_keccak"]'
            command += ["--config", f"target.'cfg(target_os = \"none\")'.rustflags = {flags}"]
        where = ["--target", self.target, "--profile", self.profile, "--target-dir", str(folder)]
        subprocess.run(command + where, cwd=FIRMWARE, check=True)
        return folder / self.target / ("debug" if self.profile == "dev" else self.profile)

    def groups(self, kind: str) -> list[str]:
        """What follows `kind:` in the names of the probe's groups."""
        groups = {symbol.split("/")[0] for symbol in _exports(self)}
        return sorted(group.split(":", 1)[1] for group in groups if group.startswith(kind + ":"))

    def image(self, group: str) -> Image:
        return _link(self, group)


@cache
def _library(build: Build) -> Path:
    features = ["--features", "portable"] if build.backend == "portable" else []
    if build.expanded:
        features += ["--features", "expanded"]
    if build.target == CORTEX_M33:
        features += ["--features", "fleetkem/cortex-m33-dsp"]
    return build.cargo("probe", *features) / "libprobe.a"


@cache
def _exports(build: Build) -> list[str]:
    command = ["arm-none-eabi-readelf", "--archive-index", str(_library(build))]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    return [line.strip() for line in lines if line.startswith("\t") and "/" in line]


@cache
def _link(build: Build, group: str) -> Image:
    library = _library(build)
    roots = [f"--undefined={name}" for name in _exports(build) if name.startswith(group + "/")]
    if not roots:
        raise KeyError(f"the probe has no group {group}")
    path = library.parent / "images" / f"{group}.elf"
    options = [
        "--gc-sections",
        "-z",
        "noexecstack",
        "-T",
        str(Path(__file__).with_name("image.ld")),
    ]
    with written_whole(path) as output:
        subprocess.run(["arm-none-eabi-ld", *options, *roots, "-o", output, library], check=True)

    with path.open("rb") as file:
        elf = ELFFile(file)
        flash = elf.get_section_by_name(".flash")
        table = elf.get_section_by_name(".symtab")
        assert isinstance(table, SymbolTableSection)
        named = [
            (symbol.name, symbol["st_value"] & ~1)
            for symbol in table.iter_symbols()
            if symbol["st_info"]["type"] == "STT_FUNC"
        ]
        functions = {name.split("/")[1]: at for name, at in named if name.startswith(group + "/")}
        return Image(path, flash.data(), functions, dict(sorted((at, name) for name, at in named)))

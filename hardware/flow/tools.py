"""Running outside programs."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path


class ToolError(Exception):
    """A tool failed, or gave something that cannot be used."""


def run(command: list[str], folder: Path) -> str:
    """Returns what the command printed."""
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    output = result.stdout + result.stderr
    if result.returncode != 0:
        raise ToolError(f"{command[0]} failed:\n{output[-6000:]}")
    return output


def xc7_models() -> Path:
    """Yosys's simulation models of the 7-series primitives."""
    yosys = shutil.which("yosys")
    if yosys is None:
        raise ToolError("yosys is not on PATH")
    return Path(yosys).resolve().parents[1] / "share/yosys/xilinx/cells_sim.v"

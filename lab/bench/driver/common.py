"""Locations, messages and the labels that every figure carries."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parents[1]
TARGET = BENCH / "target"


class BenchError(Exception):
    """Something that stops the run, told to the user in one line."""


class Label(NamedTuple):
    """What a figure is of. `name/variant` is a build or setting besides `name`'s main one."""

    algorithm: str
    implementation: str
    mode: str
    operation: str

    @property
    def is_job(self) -> bool:
        return self.mode.startswith("from ")

    def __str__(self) -> str:
        return " ".join(self)


# Nanoseconds for a timed case, and its own unit for a fact.
Figures = dict[Label, float]


def letters(name: str) -> str:
    """The part of a name that filters compare."""
    return "".join(c for c in name.lower() if c not in "-_. ")


def say(message: str) -> None:
    print(f"== {message}", file=sys.stderr, flush=True)


def run(command: Sequence[str | Path], env: Mapping[str, str] | None = None) -> str:
    """Runs a command in the benchmark's folder, and returns what it prints."""
    done = subprocess.run(command, cwd=BENCH, env=env, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise BenchError(f"failed: {' '.join(map(str, command))}")
    return done.stdout

"""Keeps what synthesis and routing found, as both are slow and repeat exactly."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from .designs import HARDWARE, Design

Result = TypeVar("Result")

# With the design's own sources, these decide a result. tools.sh pins the tools' versions.
METHOD = ("tools.sh", "flow/synthesis.py", "flow/registered_butterfly.sv")


def cached(step: str, design: Design, compute: Callable[[], Result], fresh: bool) -> Result:
    """What `compute` gave for this step, design and method. `fresh` computes it again."""
    files = [*design.sources, *(HARDWARE / name for name in METHOD)]
    inputs = [step, design.top, design.parameters, [file.read_text() for file in files]]
    digest = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
    entry = Path(os.environ["CACHE"], "hardware-results", digest)
    if fresh or not entry.exists():
        entry.parent.mkdir(exist_ok=True)
        unfinished = entry.with_suffix(f".{os.getpid()}")
        unfinished.write_text(json.dumps(compute()))
        unfinished.replace(entry)
    return cast(Result, json.loads(entry.read_text()))

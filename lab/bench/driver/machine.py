"""What the figures were taken on."""

from __future__ import annotations

import os
import platform
import re
from pathlib import Path

from .common import BENCH, BenchError, run

EXTENSIONS = ("avx2", "avx512vl", "vpclmulqdq")


def cpu_field(name: str) -> str:
    info = Path("/proc/cpuinfo")
    found = info.exists() and re.search(rf"^{name}\s*: (.*)$", info.read_text(), re.MULTILINE)
    return found[1] if found else ""


def has(flag: str) -> bool:
    return flag in cpu_field("flags").split()


def is_busy() -> bool:
    """The benchmark's own load is about 1."""
    return os.getloadavg()[0] > 2


def peer_version(name: str) -> str:
    """As Cargo's lock file pins it."""
    pins = (BENCH / "peers/Cargo.lock").read_text()
    found = re.search(rf'"{re.escape(name)}"\nversion = "([\d.]+)', pins)
    if not found:
        raise BenchError(f"no version of {name} is pinned")
    return found[1]


def description() -> str:
    cpu = cpu_field("model name") or platform.machine()
    if cpu_field("cpu family"):
        cpu += f" (family {cpu_field('cpu family')}, model {cpu_field('model')})"
    cpus = f"{os.cpu_count()} {'virtual ' if has('hypervisor') else ''}CPUs"
    extensions = ", ".join(flag.upper() for flag in EXTENSIONS if has(flag)) or "no AVX2"
    rust = " ".join(run(["rustc", "-V"]).split()[:2])
    c_compiler = run(["cc", "--version"]).splitlines()[0]
    return f"{cpu}, {cpus}, with {extensions}. {platform.system()}, {rust}, {c_compiler}."

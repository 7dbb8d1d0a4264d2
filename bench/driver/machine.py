"""What the figures were taken on."""

from __future__ import annotations

import os
import platform
import re
from pathlib import Path

from .common import BENCH, run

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


def crate_version(name: str) -> str | None:
    lock = (BENCH / "Cargo.lock").read_text()
    found = re.search(rf'^name = "{re.escape(name)}"\nversion = "(.*)"$', lock, re.MULTILINE)
    return found[1] if found else None


def description() -> str:
    cpu = cpu_field("model name") or platform.machine()
    if cpu_field("cpu family"):
        cpu += f" (family {cpu_field('cpu family')}, model {cpu_field('model')})"
    cpus = f"{os.cpu_count()} {'virtual ' if has('hypervisor') else ''}CPUs"
    extensions = ", ".join(flag.upper() for flag in EXTENSIONS if has(flag)) or "no AVX2"
    rust = " ".join(run(["rustc", "-V"]).split()[:2])
    c_compiler = run(["cc", "--version"]).splitlines()[0]
    return f"{cpu}, {cpus}, with {extensions}. {platform.system()}, {rust}, {c_compiler}."

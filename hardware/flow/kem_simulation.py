"""Runs whole commands on the KEM core under Verilator, as Icarus Verilog is too slow for them."""

from __future__ import annotations

import struct
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from .designs import HARDWARE, Design
from .tools import ToolError, run, xc7_models

KEYGEN, ENCAPS, DECAPS, KEEP = 1, 2, 3, 0x10000
# The set whose exchange `scripts/hardware` times, and the lengths of its public key and ciphertext.
RANK_3 = {3329: (2, 1184, 1088), 7681: (5, 896, 992)}


class Pulse(NamedTuple):
    """A pin that is high for some cycles, counted from the request's beginning."""

    pin: Literal["rst", "zeroise"]
    start: int
    cycles: int = 1


class Outcome(NamedTuple):
    error: int  # or 0
    cycles: int  # from the last word in to the first word out
    total_cycles: int  # with both transfers
    wiping_cycles: int  # from then until the core is ready
    state: int  # a digest of every register and RAM word, once it is
    data: bytes


def build(
    design: Design,
    folder: Path,
    sources: Sequence[Path | str] = (),
    bench: Sequence[Path | str] = (HARDWARE / "flow/kem_bench.cpp",),
    runtime: Sequence[Path] = (),
) -> Path:
    """Compiles the design, or other sources for its top module, with the files of a bench.

    `runtime` is an earlier build's objects of Verilator's library, which is half of the work.
    """
    settings = [f"-G{name}={value}" for name, value in design.parameters.items()]
    arguments = [*(sources or ["-Wall", *settings, *design.sources]), *bench, *runtime]
    if design.xc7_adders:
        arguments += ["-Wno-fatal", "-v", xc7_models()]
    # Flattened, the model's whole state is one C++ object.
    options = "--cc --exe --build --flatten --prefix Vkem --x-initial unique --output-split 0"
    make = "OPT_FAST=-Og OPT_GLOBAL=-O0" + (" VM_GLOBAL_FAST=" if runtime else "")
    arguments += ["--top", design.top, "-CFLAGS", "-fPIC", "-MAKEFLAGS", make]
    run(["verilator", *options.split(), *map(str, arguments)], folder)
    return folder / "obj_dir/Vkem"


class Core:
    """A simulated core, which keeps its state from one request to the next."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def send(self, packet: bytes, stalls: int = 0, pulse: Pulse | None = None) -> Outcome:
        """Either side pauses in `stalls` per cent of the cycles. The packet may be empty."""
        assert self.process.stdin and self.process.stdout and self.process.stderr
        words = struct.unpack(f"<{len(packet) // 4}I", packet)
        pin, start, cycles = pulse or ("none", 0, 0)
        line = [stalls, pin[0], start, start + cycles, len(words), *words]
        print(*line, file=self.process.stdin, flush=True)
        numbers = [int(word) for word in self.process.stdout.readline().split()]
        if not numbers:
            raise ToolError(f"the simulation ended: {self.process.stderr.read()}")
        error, cycles, total_cycles, wiping_cycles, state, *response = numbers
        data = struct.pack(f"<{len(response)}I", *response)
        return Outcome(error, cycles, total_cycles, wiping_cycles, state, data)


@contextmanager
def started(program: Path) -> Iterator[Core]:
    pipe = subprocess.PIPE
    with subprocess.Popen(program, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        yield Core(process)


def command(operation: int, number: int) -> bytes:
    return struct.pack("<I", operation | number << 8)


def exchange_cycles(design: Design, folder: Path) -> int:
    """The mean over 16 keys, as the time to sample a matrix depends on its public seed."""
    number, public_key, ciphertext = RANK_3[design.q]
    total = 0
    with started(build(design, folder)) as core:
        for seed in range(16):
            keys = core.send(command(KEYGEN, number) + bytes([seed]) * 64)
            sk, pk = keys.data[:-public_key], keys.data[-public_key:]
            sent = core.send(command(ENCAPS, number) + pk + bytes(32))
            ct, secret = sent.data[:ciphertext], sent.data[ciphertext:]
            opened = core.send(command(DECAPS, number) + sk + ct)
            if not secret or opened.data != secret:
                raise ToolError(f"an exchange failed on {design}")
            total += keys.cycles + sent.cycles + opened.cycles
    return round(total / 16)

"""Modelled cycles, painted stack and code size."""

from __future__ import annotations

import statistics
from collections import Counter
from dataclasses import dataclass

from .image import Build
from .kem import Kem, fixed_bytes
from .machine import Argument
from .tracer import Tracer

SEEDS = 10
# `decaps` takes a key that has passed `check`.
OPERATIONS = ("keygen", "encaps", "decaps", "check")
PAINTS = (0xA7, 0x58)


@dataclass(frozen=True)
class Cost:
    cycles: int
    """The median over the seeds."""
    stack_bytes: int
    """The most over the seeds."""
    cycles_by_function: Counter[str]
    """For the first seed."""


def operations(build: Build, algorithm: str, seeds: int = SEEDS) -> dict[str, Cost]:
    """Runs an exchange for each seed, and checks that both sides agree."""
    tracer = Tracer(build.image("kem:" + algorithm))
    kem = Kem(tracer)
    runs: dict[str, list[Cost]] = {operation: [] for operation in OPERATIONS}

    def record(operation: str, paint: int) -> None:
        functions = tracer.cycles_by_function
        stack = len(tracer.used_stack(paint))
        runs[operation].append(Cost(sum(functions.values()), stack, functions))
        tracer.paint_stack(paint)

    for number in range(seeds):
        # The deepest word could equal one paint, but not both.
        paint = PAINTS[number % 2]
        tracer.paint_stack(paint)
        pk, sk = kem.keygen(kem.seed(number))
        record("keygen", paint)
        ct, sent = kem.encaps(pk, kem.coins(number))
        record("encaps", paint)
        kem.check(sk)
        record("check", paint)
        received = kem.decaps(sk, ct)
        record("decaps", paint)
        if sent != received:
            raise AssertionError(f"{algorithm}: the two sides disagree")

    return {
        operation: Cost(
            round(statistics.median(run.cycles for run in costs)),
            max(run.stack_bytes for run in costs),
            costs[0].cycles_by_function,
        )
        for operation, costs in runs.items()
    }


def flash_bytes(build: Build, algorithm: str) -> int:
    """Code and constants of all the algorithm's operations, with its hashes."""
    return len(build.image("kem:" + algorithm).flash)


def kernels(build: Build) -> dict[str, int]:
    """The cycles of the main kernels. Only rejection sampling's depend on the input."""
    poly = bytearray(512)
    stream = fixed_bytes("stream", 504)
    calls: dict[str, tuple[str, str, list[Argument]]] = {
        "Keccak-f[1600]": ("hash", "permute", [bytearray(200)]),
        "SM3 compression": ("hash", "sm3_compress", [bytearray(32), bytes(64)]),
    }
    for ring in build.groups("ring"):
        where = ", q = {}, {} layers".format(*ring.split(":"))
        calls["NTT" + where] = ("ring:" + ring, "ntt", [poly])
        calls["inverse NTT" + where] = ("ring:" + ring, "inverse_ntt", [poly])
        calls["product" + where] = ("ring:" + ring, "multiply_add", [poly, poly, poly, 1])
    calls |= {
        "reduction": ("ring:7681:8", "reduce", [poly]),
        "compress and pack, 9 bits": ("coding:7681:rounded:9", "encode", [poly, poly]),
        "unpack and decompress, 9 bits": ("coding:7681:rounded:9", "decode", [poly, poly]),
        "add message and pack, 4 bits": ("message:7681:4", "con", [poly, poly, 3841, poly]),
        "unpack and decode message, 4 bits": ("message:7681:4", "rec", [poly, poly, poly]),
        "add noise, eta = 2": ("noise:2", "add_noise", [poly, poly]),
        "rejection sampling, q = 3329": ("uniform:3329:12", "accept", [stream, 504, poly, 256]),
    }
    for n in build.groups("cyclic"):
        element = bytearray(-(-int(n) // 1024) * 128)
        arguments: list[Argument] = [element + bytes(128), element, 0]
        calls[f"rotate and add, n = {n}"] = ("cyclic:" + n, "rotate_add", arguments)
    cycles = {}
    for name, (group, function, arguments) in calls.items():
        tracer = Tracer(build.image(group))
        poly[:] = bytes(len(poly))
        tracer.call(function, *arguments)
        cycles[name] = tracer.cycles
    return cycles

"""Runs the papers' formulas as printed and as corrected, for the tables of errata."""

from __future__ import annotations

import random

import numpy as np
from driver.common import BenchError

from .failure_rates import Residues, compress, decompress

Q = 7681


def barrett_range(multiplier: int) -> str:
    x = np.arange(-(1 << 15), 1 << 15)
    reduced = x - (x * multiplier >> 27) * Q
    return f"[{reduced.min()}, {reduced.max()}]".replace("-", "−")


def compression_errors(bits: int, multiplier: int, shift: int) -> str:
    """When the division by q is a multiplication and a shift."""
    x = np.arange(Q)
    return differences((((x << bits) + Q // 2) * multiplier >> shift) % (1 << bits), bits)


def differences(compressed: Residues, bits: int) -> str:
    return f"{np.count_nonzero(compressed != compress(np.arange(Q), bits, Q)):,}"


def akcn() -> dict[str, str]:
    x, y = np.arange(Q), np.arange(1024)
    return {
        "barrett_printed": barrett_range(17473),
        "barrett": barrett_range(17474),
        "no_modulus": differences(((x << 3) + Q // 2) // Q, 3),
        "shift_printed": compression_errors(3, 8737, 29),
        "shift": compression_errors(3, 8737, 26),
        "lift": str(np.count_nonzero((y * Q >> 10) + 1 != decompress(y, 10, Q))),
    }


def aigis() -> dict[str, str]:
    x = np.arange(Q)
    return {
        "barrett_printed": barrett_range(17473),
        "barrett": barrett_range(17474),
        "floor": differences((x << 4) // Q, 4),
        "floor_4": compression_errors(4, (1 << 26) // Q, 26),
        "floor_9": compression_errors(9, (1 << 38) // Q, 38),
        "ceiling_4": compression_errors(4, 8737, 26),
        "ceiling_9": compression_errors(9, 35786735, 38),
        "overflow": str(x[16 * x + Q // 2 >= 1 << 16].min()),
    }


def fpga_product(a: list[int], b: list[int], as_printed: str) -> list[int]:
    """The FPGA paper's Algorithm 5 for n = 1024, corrected except at the place named."""
    q, n, layers, psi = 12289, 1024, 10, 7
    reversal = [int(f"{i:0{layers}b}"[::-1], 2) for i in range(n)]

    def butterfly(x: int, product: int) -> tuple[int, int]:
        u = 3 * (x & 4095) - (x >> 12)
        v = 9 * (product & 4095) - 3 * (product >> 12 & 4095) + (product >> 24)
        second = u + v if as_printed == "sign" else u - v
        return (u + v, second + 4 * q) if product >> 11 & 1 else (u + v + 2 * q, second + 2 * q)

    def transform(f: list[int], inverse: bool) -> list[int]:
        f = [f[i] for i in reversal] if inverse or as_printed == "reversal" else list(f)
        for m in (1 << layer for layer in range(layers)):
            t = n // (2 * m)
            for i in range(m):
                w = pow(psi, -reversal[i] if inverse else reversal[m + i], q) * pow(3, -1, q) % q
                for j in range(2 * i * t, 2 * i * t + t):
                    f[j], f[j + t] = butterfly(f[j], f[j + t] * w)
        return [f[i] for i in reversal] if inverse and as_printed != "reversal" else f

    pairs = zip(transform(a, False), transform(b, False))
    c = transform([butterfly(0, x * y)[0] for x, y in pairs], True)
    scale = pow(3, -4 - (2 if as_printed == "scale" else 3) * layers, q) * pow(n, -1, q)
    return [butterfly(0, x * (scale * pow(psi, -i, q) % q))[0] for i, x in enumerate(c)]


def fpga() -> dict[str, str]:
    q, n, draw = 12289, 1024, random.Random(0)
    a, b = (draw.choices(range(q), k=n) for _ in range(2))
    whole = np.append(np.convolve(a, b), 0)

    def wrong(product: list[int]) -> int:
        return int(np.count_nonzero((whole[:n] - whole[n:] - product) % q))

    corrected = fpga_product(a, b, as_printed="")
    if wrong(corrected):
        raise BenchError("the corrected Algorithm 5 differs from schoolbook multiplication")
    found = {x: f"{wrong(fpga_product(a, b, x)):,}" for x in ("sign", "reversal", "scale")}
    return {**found, "largest": f"{max(corrected):,}"}

"""The tables of kernels, threads and stack."""

from __future__ import annotations

from .common import Figures, Label
from .comparisons import EXCHANGE
from .table import ABSENT, Table, distinct, number, quotient

HASHES = ("Keccak", "SM3")
CHOICES = [("q = 7681, 8 layers", "pointwise"), ("q = 3329, 7 layers", "schoolbook")]


def kernels_of(figures: Figures) -> list[Label]:
    return [x for x in figures if (x.implementation, x.mode) == ("fleetkem", "kernel")]


def on(figures: Figures, label: Label, implementation: str) -> float | None:
    return figures.get(label._replace(implementation=implementation))


def transforms(figures: Figures) -> Table:
    rows = []
    for name in ("fleetkem", "fleetkem-portable"):
        for ring, product in CHOICES:
            steps = ["NTT", "inverse NTT", f"{product} product", f"sum of 3 {product} products"]
            steps += [f"{product} encapsulation"]
            cells = [number(figures.get(Label(ring, name, "kernel", step))) for step in steps]
            if any(cell != ABSENT for cell in cells):
                size = figures.get(Label(ring, "fleetkem", "bytes", "twiddles"))
                rows.append([f"`{name}`", ring, product, number(size), *cells])
    header = ["Implementation", "Transform", "Product", "Twiddles, bytes", "NTT", "Inverse"]
    header += ["One product", "Sum of three", "Encapsulation"]
    return Table(None, "Transforms and products, ns", header, rows, words=3)


def other_kernels(figures: Figures) -> Table:
    rows = []
    for x in kernels_of(figures):
        if x.algorithm not in HASHES and not x.algorithm.endswith("layers"):
            slow, fast = on(figures, x, "fleetkem-portable"), figures[x]
            gain = number(quotient(slow, fast), 1)
            rows.append([x.algorithm, x.operation, number(slow, 1), number(fast, 1), gain])
    header = ["Modulus", "Kernel", "Portable", "Default", "Gain"]
    return Table("kernels", "Other kernels, ns", header, rows, words=2)


def hashes(figures: Figures) -> Table:
    names = ("fleetkem-portable", "fleetkem/avx2", "fleetkem")
    rows = [
        [x.algorithm, x.operation.split()[0], *(number(on(figures, x, name)) for name in names)]
        for x in kernels_of(figures)
        if x.algorithm in HASHES
    ]
    header = ["Function", "Lanes", "Portable", "Plain AVX2", "Default"]
    return Table("hashes", "Keccak-f and SM3's compression, ns for all lanes", header, rows)


def threads(figures: Figures) -> Table:
    rows = []
    for x, one in figures.items():
        if x.mode == "1 thread":
            two = figures[x._replace(mode="2 threads")]
            rates = [number(1e6 / ns) for ns in (one, two)]
            rows.append([x.algorithm, x.operation, *rates, number(one / two, 2)])
    header = ["Algorithm", "Operation", "One thread", "Two threads", "Gain"]
    return Table("threads", "Thousands of operations a second", header, rows, words=2)


def stack(figures: Figures) -> Table:
    def cell(algorithm: str, schedule: str) -> str:
        sizes = [figures.get(Label(algorithm, "fleetkem", schedule, op)) for op in EXCHANGE]
        return " / ".join(number(quotient(size, 1024), 1) for size in sizes)

    rows = [
        [algorithm, cell(algorithm, "expanded"), cell(algorithm, "streamed")]
        for algorithm in distinct(x.algorithm for x in figures if x.mode == "streamed")
    ]
    header = ["Algorithm", "Expanded", "Streamed"]
    return Table("stack", "Stack, KiB: keygen / encaps / decaps", header, rows)

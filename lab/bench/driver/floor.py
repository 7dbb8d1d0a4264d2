"""The hashing floor: the least time in which the measured hash kernels could do an operation."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from .common import Figures, Label
from .comparisons import EXCHANGE
from .table import Table, microseconds, number


class Calls(NamedTuple):
    """Calls of Keccak-f or of SM3's compression: in all, and in the longest dependent chain."""

    total: int
    chain: int


def in_turn(*parts: Calls) -> Calls:
    return Calls(sum(part.total for part in parts), sum(part.chain for part in parts))


def together(*parts: Calls) -> Calls:
    return Calls(sum(part.total for part in parts), max(part.chain for part in parts))


class Set(NamedTuple):
    rank: int
    # η of the secrets, of the key's errors and of the ciphertext's errors.
    widths: tuple[int, int, int]
    public_key: int
    ciphertext: int
    # The blocks that nearly every matrix entry needs.
    entry_blocks: int
    # Whether the secret hashes the ciphertext, as in round-1 Kyber and unlike FIPS 203.
    hashes_ciphertext: bool
    hash: str = "Keccak"

    def h(self, length: int) -> Calls:
        """SM3 adds a counter of 4 bytes and at least 9 of padding."""
        blocks = math.ceil((length + 13) / 64) if self.hash == "SM3" else length // 136 + 1
        return Calls(blocks, blocks)

    def stream(self, blocks: int) -> Calls:
        """SM3's blocks are independent, being numbered by a counter."""
        return Calls(blocks, 1 if self.hash == "SM3" else blocks)

    def noise(self, eta: int) -> Calls:
        return self.stream(math.ceil(64 * eta / (32 if self.hash == "SM3" else 136)))

    def calls(self) -> tuple[Calls, Calls, Calls]:
        """Of key generation, encapsulation, and decapsulation with its check of H(pk)."""
        secret, key_error, error = map(self.noise, self.widths)
        matrix = together(*[self.stream(self.entry_blocks)] * self.rank**2)
        h_pk, g = self.h(self.public_key), self.stream(2 if self.hash == "SM3" else 1)
        keygen = in_turn(g, together(matrix, *[secret, key_error] * self.rank), h_pk)
        # The hash that makes the coins, then the noise drawn from them.
        noise = in_turn(self.h(64), together(*[secret, error] * self.rank, error))
        if not self.hashes_ciphertext:
            rejection = self.h(32 + self.ciphertext)
            encaps = together(matrix, in_turn(h_pk, noise))
            return keygen, encaps, together(matrix, noise, h_pk, rejection)
        h_ct, last = self.h(self.ciphertext), self.h(96)
        encaps = in_turn(together(matrix, in_turn(together(self.h(32), h_pk), noise)), h_ct, last)
        return keygen, encaps, together(in_turn(together(matrix, noise, h_ct), last), h_pk)


AIGIS = [
    (2, (4, 8, 8), 672, 736),
    (3, (1, 4, 4), 896, 992),
    (3, (2, 4, 4), 992, 1056),
    (4, (3, 8, 8), 1440, 1568),
]
SETS = {
    "ML-KEM-512": Set(2, (3, 3, 2), 800, 768, 3, False),
    "ML-KEM-768": Set(3, (2, 2, 2), 1184, 1088, 3, False),
    "ML-KEM-1024": Set(4, (2, 2, 2), 1568, 1568, 3, False),
    "AKCN-MLWE-768-1": Set(3, (2, 2, 2), 992, 1056, 4, True),
    "AKCN-MLWE-768-2": Set(3, (2, 2, 2), 1280, 992, 4, False),
    **{f"Aigis-enc-{n}-SHAKE": Set(*row, 3, True) for n, row in enumerate(AIGIS, 1)},
    **{f"Aigis-enc-{n}-SM3": Set(*row, 14, True, "SM3") for n, row in enumerate(AIGIS, 1)},
    "Aigis-enc-768-2019-SHAKE": Set(*AIGIS[1], 4, True),
}


def least_time(calls: Calls, cost: Mapping[int, float]) -> float:
    """The cheapest steps that give each call a lane, with a step for each link of the chain."""
    best = {0: 0.0}

    def cheapest_step(done: int, before: Mapping[int, float]) -> float:
        return min(before.get(max(done - lanes, 0), math.inf) + ns for lanes, ns in cost.items())

    for _ in range(calls.chain):
        best = {done: cheapest_step(done, best) for done in range(calls.total + 1)}
    for done in range(1, calls.total + 1):
        best[done] = min(best[done], cheapest_step(done, best))
    return best[calls.total]


def lane_costs(figures: Figures, name: str) -> dict[int, float]:
    return {
        int(label.operation.split()[0]): ns
        for label, ns in figures.items()
        if label[:3] == (name, "fleetkem", "kernel")
    }


def table(figures: Figures) -> Table:
    rows = []
    for algorithm, parameters in SETS.items():
        labels = [Label(algorithm, "fleetkem", "cold", operation) for operation in EXCHANGE]
        cost = lane_costs(figures, parameters.hash)
        if not cost or not all(x._replace(mode="in hashing") in figures for x in labels):
            continue
        calls, spent = parameters.calls(), sum(figures[x] for x in labels)
        floor = sum(least_time(each, cost) for each in calls)
        percents = [
            number(100 * sum(figures[x] * figures[x._replace(mode=share)] for x in labels) / spent)
            for share in ("in hash kernels", "in hashing")
        ]
        counts = [" + ".join(map(str, column)) for column in zip(*calls)]
        times = [microseconds(floor), microseconds(spent), number(spent / floor, 2)]
        rows.append([algorithm, *counts, *times, *percents])
    header = ["Algorithm", "Calls", "Longest chain", "Floor, µs", "Exchange, µs", "Times the floor"]
    return Table("hashing", "Hashing", [*header, "In the kernel, %", "In all hashing, %"], rows)

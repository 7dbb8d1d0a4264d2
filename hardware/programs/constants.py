"""The ring's numbers, the bounds of its reduction, and the table that the butterflies read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from flow.model import ROOTS, bit_reversed, residue_words

Word = list[int]


@dataclass
class Ring:
    """q = k * 2^p + 1. A butterfly's product comes out multiplied by k^2."""

    q: int
    scalars: list[int] = field(default_factory=list)
    largest_product: int = 0

    def __post_init__(self) -> None:
        self.digit = (self.q - 1) & (1 - self.q)
        self.k_squared = ((self.q - 1) // self.digit) ** 2
        self.degree = residue_words(self.q, 256)
        self.layers = 9 - self.degree

    def inverse(self, x: int) -> int:
        return pow(x, -1, self.q)

    def scalar(self, factor: int) -> int:
        """The number of the table's constant that multiplies by `factor`."""
        if factor % self.q not in self.scalars:
            self.scalars.append(factor % self.q)
        return self.scalars.index(factor % self.q)

    def reduced(self, bound: int, other_bound: int | None = None) -> int:
        """Bounds a reduced product, by default with a constant, as polymul_bounds_pkg does."""
        bound *= self.q // 2 if other_bound is None else other_bound
        self.largest_product = max(self.largest_product, bound)
        for _ in range(2):
            bound = self.q // 2 + (bound + self.digit // 2) // self.digit
        return bound

    def table(self) -> list[Word]:
        """512 words of four centred constants, laid out as kem_back addresses them."""
        q, layers, degree = self.q, self.layers, self.degree
        reverse = bit_reversed(1 << layers)

        def psi(exponent: int) -> int:
            return pow(ROOTS[q, 256], exponent, q)

        def section(words: int, factors: Iterable[int]) -> list[int]:
            values = list(factors)
            assert len(values) <= 4 * words
            return values + [0] * (4 * words - len(values))

        # The residue that each butterfly of a layer works on.
        residues = [i // degree for i in range(128)]
        forward = (psi(reverse[(1 << n) + j % (1 << n)]) for n in range(layers) for j in residues)
        inverse = (
            psi(-(j >> (layers - 1 - n) << (layers - n)))
            for n in range(5, layers)
            for j in residues
        )
        untwist = (psi(-(i // degree)) * self.inverse(1 << layers) for i in range(256))
        times_x = (x for i in reverse if degree == 2 for x in (psi(2 * i + 1), 1))
        factors = [
            *section(256, forward),
            *section(96, inverse),
            *section(32, (x for x in self.scalars for _ in range(4))),
            *section(64, untwist),
            *section(64, times_x),
        ]
        centred = [(x * self.inverse(self.k_squared) + q // 2) % q - q // 2 for x in factors]
        return [centred[i : i + 4] for i in range(0, len(centred), 4)]

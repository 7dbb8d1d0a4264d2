"""The ring's arithmetic straight from its definitions, sharing no method with the hardware."""

from __future__ import annotations

from functools import cache
from operator import mul

Polynomial = list[int]

ROOTS = {(12289, 1024): 7, (12289, 512): 10968, (7681, 256): 62, (3329, 256): 17}


def schoolbook(a: Polynomial, b: Polynomial, q: int) -> Polynomial:
    """a * b modulo q and X^n + 1."""
    n = len(a)
    wrapped = b[::-1] + [-x for x in b[::-1]]
    return [sum(map(mul, a, wrapped[n - 1 - i : 2 * n - 1 - i])) % q for i in range(n)]


def add(polynomials: list[Polynomial], q: int) -> Polynomial:
    return [sum(column) % q for column in zip(*polynomials)]


def residue_words(q: int, n: int) -> int:
    return 1 if (q - 1) % (2 * n) == 0 else 2


def bit_reversed(count: int) -> list[int]:
    """0 to count - 1, each with its bits reversed."""
    return [int(f"{i:0{count.bit_length() - 1}b}"[::-1], 2) for i in range(count)]


@cache
def _powers_of_points(q: int, n: int) -> list[list[int]]:
    count = n // residue_words(q, n)
    powers = [pow(ROOTS[q, n], e, q) for e in range(2 * count)]
    return [
        [powers[(2 * i + 1) * e % (2 * count)] for e in range(count)] for i in bit_reversed(count)
    ]


def ntt(f: Polynomial, q: int) -> Polynomial:
    """Residue i is f modulo X^d - psi^(2 brv(i) + 1), where d is `residue_words`."""
    d = residue_words(q, len(f))
    parts = [f[j::d] for j in range(d)]
    return [sum(map(mul, part, row)) % q for row in _powers_of_points(q, len(f)) for part in parts]

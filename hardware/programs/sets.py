"""The parameter sets that the core runs, and the ways in which they write coefficients."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple


class Kind(IntEnum):
    """What a field means. The numbers are kem_pkg's."""

    EXACT = 0
    ROUNDED = 1
    LIFTED = 2
    BINOMIAL = 3


class Coding(NamedTuple):
    kind: Kind
    bits: int

    @property
    def lanes(self) -> int:
        """The length of one polynomial, in lanes of 64 bits."""
        return 4 * self.bits

    def __str__(self) -> str:
        return f"{self.kind.name.lower()} {self.bits}"


def exact(bits: int) -> Coding:
    return Coding(Kind.EXACT, bits)


def rounded(bits: int) -> Coding:
    return Coding(Kind.ROUNDED, bits)


def binomial(eta: int) -> Coding:
    return Coding(Kind.BINOMIAL, 2 * eta)


class Transform(Enum):
    """How encryption becomes a KEM. crates/fleetkem/src/lattice/schemes.md has the three."""

    FIPS_203 = auto()
    ROUND_1_KYBER = auto()
    AIGIS = auto()


@dataclass(frozen=True)
class Set:
    name: str
    q: int
    rank: int
    etas: tuple[int, int, int]  # of s and r, of the key's error, and of the ciphertext's errors
    t: Coding
    u: Coding
    v: Coding
    candidates: Coding
    transform: Transform
    row_index_first: bool = False
    message_sign: int = 1

    @property
    def s(self) -> Coding:
        return exact(self.q.bit_length())

    @property
    def t_is_transformed(self) -> bool:
        return self.q == 3329

    @property
    def public_key_lanes(self) -> int:
        return self.rank * self.t.lanes + 4

    @property
    def private_key_lanes(self) -> int:
        return self.rank * self.s.lanes + self.public_key_lanes + 8

    @property
    def ciphertext_lanes(self) -> int:
        return self.rank * self.u.lanes + self.v.lanes


def ml_kem(rank: int, eta: int, d_u: int, d_v: int) -> Set:
    codings = exact(12), rounded(d_u), rounded(d_v), exact(12)
    return Set(f"ML-KEM-{256 * rank}", 3329, rank, (eta, eta, 2), *codings, Transform.FIPS_203)


def aigis(number: int, rank: int, eta_s: int, eta_e: int, d: int, d_v: int) -> Set:
    name, etas = f"Aigis-enc-{number}-SHAKE", (eta_s, eta_e, eta_e)
    codings = rounded(d), rounded(d), rounded(d_v), exact(13)
    return Set(
        name, 7681, rank, etas, *codings, Transform.AIGIS, row_index_first=True, message_sign=-1
    )


def akcn(number: int, t: Coding, u: Coding, d_v: int, transform: Transform) -> Set:
    name = f"AKCN-MLWE-768-{number}"
    return Set(name, 7681, 3, (2, 2, 2), t, u, rounded(d_v), exact(16), transform)


# By the number in a command word, which must never change.
SETS = {
    1: ml_kem(2, 3, 10, 4),
    2: ml_kem(3, 2, 10, 4),
    3: ml_kem(4, 2, 11, 5),
    4: aigis(1, 2, 4, 8, 10, 3),
    5: aigis(2, 3, 1, 4, 9, 4),
    6: aigis(3, 3, 2, 4, 10, 3),
    7: aigis(4, 4, 3, 8, 11, 5),
    8: akcn(1, Coding(Kind.LIFTED, 10), Coding(Kind.LIFTED, 10), 3, Transform.ROUND_1_KYBER),
    9: akcn(2, exact(13), rounded(9), 4, Transform.FIPS_203),
}
MESSAGE = rounded(1)


def codings(q: int) -> list[Coding]:
    """Those that the core for q needs, by their numbers in instructions."""
    used = {MESSAGE}
    for each in SETS.values():
        if each.q == q:
            used |= {each.s, each.t, each.u, each.v, each.candidates, *map(binomial, each.etas)}
    return sorted(used)

"""The instructions of rtl/kem/kem_pkg.sv, which says what each does, and their encodings."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

FrontOperation = IntEnum(
    "FrontOperation",
    "RECEIVE SEND ABSORB HASH SQUEEZE EQUAL SELECT NOISE ENTRY DECODE SYNC",
    start=0,
)
BackOperation = IntEnum(
    "BackOperation", "HALT LOAD NTT INVERSE UNTWIST MAC STORE TIMES_X PRODUCT SCALE", start=0
)
Hash = IntEnum("Hash", "SHA3_256 SHA3_512 SHAKE256 SHAKE128", start=0)

# Bits of a front instruction's option.
LAST, PRIVATE, IF_REJECTED = 1, 2, 1


class Span(NamedTuple):
    """Some lanes of the byte RAM, with a name for the listing."""

    name: str
    address: int
    lanes: int

    def part(self, name: str, start: int, lanes: int) -> Span:
        assert start + lanes <= self.lanes
        return Span(name, self.address + start, lanes)


NOWHERE = Span("", 0, 0)


def packed(*fields: tuple[int, int]) -> int:
    """Joins (value, bits) pairs, the first highest."""
    word = 0
    for value, bits in fields:
        assert 0 <= value < 1 << bits
        word = word << bits | value
    return word


class Front(NamedTuple):
    operation: FrontOperation
    span: Span = NOWHERE
    hash: Hash = Hash.SHA3_256
    indices: tuple[int, ...] = ()
    option: int = 0

    def word(self) -> int:
        assert len(self.indices) in (0, 2 if self.hash == Hash.SHAKE128 else 1)
        first, second = (*self.indices, 0, 0)[:2]
        return packed(
            (self.operation, 4),
            (self.span.address, 10),
            (self.span.lanes, 9),
            (self.hash, 2),
            (bool(self.indices), 1),
            (first, 4),
            (second, 2),
            (self.option, 4),
        )

    def __str__(self) -> str:
        details = [self.span.name or self.option, *self.indices]
        return " ".join(map(str, [self.operation.name, *details]))


class Back(NamedTuple):
    operation: BackOperation
    target: int = 0
    source: int = 0
    add: bool = False
    constant: int = 0
    span: Span = NOWHERE
    coding: int = 0
    compare: bool = False

    def word(self) -> int:
        return packed(
            (self.operation, 4),
            (self.target, 4),
            (self.source, 4),
            (self.add, 1),
            (self.constant, 5),
            (self.span.address, 10),
            (self.coding, 4),
            (self.compare, 1),
        )

    def __str__(self) -> str:
        if self.operation == BackOperation.HALT:
            return "HALT"
        source = "queue" if self.operation == BackOperation.LOAD else self.source
        sign = "==" if self.compare else "+=" if self.add else "="
        return f"{self.operation.name} {self.span.name or self.target} {sign} {source}"

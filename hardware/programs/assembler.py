"""Builds one command's two programs side by side, and checks what the hardware takes on trust."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from .constants import Ring
from .instructions import IF_REJECTED, LAST, PRIVATE, Back, Front, Hash, Span
from .instructions import BackOperation as B
from .instructions import FrontOperation as F
from .sets import Coding, Kind, codings, rounded

WORD_BOUND = 1 << 16  # the banks hold signed 17-bit coefficients
PIPELINE = 13  # steps from a read until its result can be read
TIMES_X_OFFSET = 8  # MAC finds X * b this many slots above b

Place = tuple[int, int]  # a slot and a word


def bank(place: Place) -> int:
    return (bin(place[1]).count("1") + place[0]) % 2


def accesses(instruction: Back, ring: Ring) -> Iterator[tuple[list[Place], list[Place]]]:
    """What each step reads and writes."""
    operation, target, source = instruction[:3]
    if operation in (B.NTT, B.INVERSE):
        for _ in range(ring.layers):
            for j in range(32):
                halves, neighbours = (j, j + 32), (2 * j, 2 * j + 1)
                read, written = (halves, neighbours) if operation == B.NTT else (neighbours, halves)
                yield [(source, word) for word in read], [(target, word) for word in written]
            source, target = target, source
        return
    for i in range(ring.degree if operation == B.MAC else 1):
        for j in range(64):
            reads = [] if operation == B.LOAD else [(source + i * TIMES_X_OFFSET, j)]
            if instruction.add or i > 0 or operation == B.PRODUCT:
                reads.append((target, j))
            yield reads, [] if operation == B.STORE else [(target, j)]


class Assembler:
    """Each method that queues a polynomial must be matched, in order, by one that takes it."""

    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.front: list[Front] = []
        self.back: list[Back] = []
        self.stores = 0
        self.queued: list[int] = []  # the bound of each polynomial in the queue
        self.bounds: dict[int, int] = {}  # of each slot
        self.written: dict[Place, int] = {}
        self.steps = count()

    def transfer(self, operation: F, *spans: Span, private: Span | None = None) -> None:
        """A whole request or response. A kept key leaves out `private`, which comes first."""
        if private:
            self.front.append(Front(operation, private, option=PRIVATE))
        for span in spans:
            self.front.append(Front(operation, span, option=LAST * (span is spans[-1])))

    def absorb(self, function: Hash, span: Span) -> None:
        """Begins a hash. Only `sync` may come between this and its `hash`."""
        self.front.append(Front(F.ABSORB, span, function))

    def hash(
        self, function: Hash, inputs: list[Span], *outputs: Span, indices: tuple[int, ...] = ()
    ) -> None:
        for span in inputs[:-1]:
            self.absorb(function, span)
        self.front.append(Front(F.HASH, inputs[-1], function, indices))
        for span in outputs:
            self.front.append(Front(F.SQUEEZE, span, function, option=LAST * (span is outputs[-1])))

    def check_hash(self, function: Hash, span: Span, digest: Span) -> None:
        self.hash(function, [span])
        self.front.append(Front(F.EQUAL, digest, function))

    def select(self, output: Span, if_accepted: Span, if_rejected: Span) -> None:
        self.sync()
        self.front.append(Front(F.SELECT, if_accepted, Hash.SHAKE128))
        self.front.append(Front(F.SELECT, if_rejected, Hash.SHAKE128, option=IF_REJECTED))
        self.front.append(Front(F.SQUEEZE, output, Hash.SHAKE128, option=LAST))

    def sync(self, stores: int | None = None) -> None:
        """Waits for that many stores, or for all so far."""
        self.front.append(Front(F.SYNC, option=self.stores if stores is None else stores))

    def _queue(self, instruction: Front, coding: Coding) -> None:
        self.front.append(instruction._replace(option=codings(self.ring.q).index(coding)))
        bounds = {Kind.EXACT: self.ring.q - 1, Kind.BINOMIAL: coding.bits // 2}
        self.queued.append(bounds.get(coding.kind, 1 << coding.bits))

    def noise(self, seed: Span, nonce: int, coding: Coding) -> None:
        self._queue(Front(F.NOISE, seed, Hash.SHAKE256, (nonce,)), coding)

    def entry(self, seed: Span, indices: tuple[int, int], coding: Coding) -> None:
        self._queue(Front(F.ENTRY, seed, Hash.SHAKE128, indices), coding)

    def scale(self, coding: Coding) -> int:
        """The factor that takes what `decode` queues to the polynomial: see kem_field."""
        return 1 if coding.kind == Kind.EXACT else -self.ring.inverse(1 << coding.bits)

    def decode(self, span: Span, coding: Coding) -> int:
        """Returns the coding's `scale`."""
        self._queue(Front(F.DECODE, span), coding)
        return self.scale(coding)

    def _run(self, instruction: Back, result: int | None, bound: int) -> None:
        for reads, writes in accesses(instruction, self.ring):
            step = next(self.steps)
            assert len({*map(bank, reads)}) == len(reads), f"{instruction} reads a bank twice"
            waited = (step - self.written[place] for place in reads)
            assert all(steps >= PIPELINE for steps in waited), f"{instruction} reads too soon"
            self.written.update(dict.fromkeys(writes, step))
        if result is not None:
            self.bounds[result] = bound + (self.bounds[result] if instruction.add else 0)
            assert self.bounds[result] < WORD_BOUND, f"{instruction} can overflow"
        self.back.append(instruction)

    def load(self, target: int, factor: int = 1, add: bool = False) -> None:
        # The source is not read, but the target's bank is found as the other one.
        instruction = Back(B.LOAD, target, target ^ 1, add, self.ring.scalar(factor))
        self._run(instruction, target, self.ring.reduced(self.queued.pop(0)))

    def _transform(self, operation: B, source: int, other: int) -> int:
        bound = self.bounds[source]
        for _ in range(self.ring.layers):
            bound += self.ring.reduced(bound)
        result = other if self.ring.layers % 2 else source
        self._run(Back(operation, other, source), result, bound)
        return result

    def load_ntt(self, target: int, scratch: int, factor: int = 1) -> None:
        """target = NTT(queue * factor)"""
        start, other = (scratch, target) if self.ring.layers % 2 else (target, scratch)
        self.load(start, factor)
        self._transform(B.NTT, start, other)

    def inverse_ntt_and_add(self, slot: int, scratch: int) -> None:
        """slot = NTT^-1(slot) + queue"""
        twisted = self._transform(B.INVERSE, slot, scratch)
        bound = self.ring.reduced(self.bounds[twisted]) + self.queued.pop(0)
        self._run(Back(B.UNTWIST, slot, twisted), slot, bound)

    def prepare_factor(self, slot: int, scratch: int, factor: int = 1) -> None:
        """Makes NTT(queue * factor) ready for `mac`, dividing by the k^2 that a product adds."""
        self.load_ntt(slot, scratch, factor * self.ring.inverse(self.ring.k_squared))
        if self.ring.degree == 2:
            above = slot + TIMES_X_OFFSET
            self._run(Back(B.TIMES_X, above, slot), above, self.ring.reduced(self.bounds[slot]))

    def mac(self, target: int, factor: int, add: bool) -> None:
        queued = self.queued.pop(0)
        slots = (factor + i * TIMES_X_OFFSET for i in range(self.ring.degree))
        bound = sum(self.ring.reduced(self.bounds[slot], queued) for slot in slots)
        self._run(Back(B.MAC, target, factor, add), target, bound)

    def product(self, target: int, source: int) -> None:
        bound = self.ring.reduced(self.bounds[target], self.bounds[source])
        self._run(Back(B.PRODUCT, target, source), target, bound)

    def add(self, target: int, source: int) -> None:
        instruction = Back(B.SCALE, target, source, True, self.ring.scalar(1))
        self._run(instruction, target, self.ring.reduced(self.bounds[source]))

    def store(
        self, span: Span, source: int, coding: Coding, factor: int = 1, compare: bool = False
    ) -> None:
        if coding.kind != Kind.EXACT:
            coding, factor = rounded(coding.bits), -factor << coding.bits  # see kem_compressor
        assert self.ring.reduced(self.bounds[source]) < self.ring.q
        assert self.back[-1].operation != B.STORE, "the packer holds one instruction"
        number, constant = codings(self.ring.q).index(coding), self.ring.scalar(factor)
        self._run(Back(B.STORE, 0, source, False, constant, span, number, compare), None, 0)
        self.stores += 1

    def finish(self) -> None:
        assert not self.queued
        self.back.append(Back(B.HALT))

"""HQC's product and decoder at their edges, against integer arithmetic, each with one trace.

A polynomial is an integer whose bits are its coefficients.
"""

import hashlib
import random
import struct

import pytest
from conftest import FAST
from model.kem import Kem
from model.tracer import Tracer

GRID = 1024
MARGIN = b"\x5a" * 128
POSITIONS = 160
# By n: the weight of r₂, the bytes of a message, the wrong blocks corrected, and a block's bytes.
SETS = {17669: (76, 16, 15, 48), 35851: (114, 24, 16, 80), 57637: (150, 32, 29, 80)}


def element(polynomial, n):
    return polynomial.to_bytes(-(-n // 1024) * 128, "little")


def rotated(polynomial, by, n):
    return (polynomial << by | polynomial >> (n - by)) & (1 << n) - 1


class OneTrace(Tracer):
    """Fails when a call divides, or differs in its trace from the first."""

    first = None

    def __init__(self, build, n):
        super().__init__(build.image(f"cyclic:{n}"), accesses=True)

    def call(self, *arguments):
        super().call(*arguments)
        self.first = self.first or self.digest
        assert (self.digest, self.dividing_functions) == (self.first, set())


def test_a_rotation_takes_every_gap(cyclic):
    n, rng = int(cyclic), random.Random(1)
    machine = Tracer(FAST.image("cyclic:" + cyclic))
    start, dense = rng.getrandbits(n), rng.getrandbits(n)
    # What lies above the sum must not matter.
    junk = rng.getrandbits(-n % 1024) << n
    for gap in range(GRID + 1):
        buffer = bytearray(MARGIN + element(start | junk, n))
        machine.call("rotate_add", buffer, element(dense, n), gap)
        result = int.from_bytes(buffer[len(MARGIN) :], "little") & (1 << n) - 1
        assert result == rotated(start, gap, n) ^ dense, gap


def factors(n, weight, rng):
    """Random; clustered, so that most gaps are whole; on and beside the grid; and repeated."""
    yield rng.sample(range(n), weight)
    yield list(range(weight))
    yield list(range(n - weight, n))
    for offsets in [0], [1, -1]:
        near = [(point + offset) % n for offset in offsets for point in range(0, n, GRID)]
        yield near + rng.sample(range(n), weight - len(near))
    yield rng.choices([0, 77, 960, 5000, n - 1], k=weight)


def test_products(build, cyclic):
    n, rng = int(cyclic), random.Random(2)
    machine, weight = OneTrace(build, n), SETS[n][0]
    sparse = list(factors(n, weight, rng))
    denses = [rng.getrandbits(n) for _ in sparse[2:]]
    denses[1:1] = [(1 << n) - 1, 1 << n - 1]
    for dense, factor, addend in zip(denses, sparse, sparse[1:] + sparse):
        expected = 0
        for shift, position in zip(factor, addend):
            expected ^= rotated(dense, shift, n) ^ 1 << position
        padding = [0] * (POSITIONS - weight)
        both = struct.pack(f"<{2 * POSITIONS}H", *factor, *padding, *addend, *padding)
        out = bytearray(element(0, n))
        machine.call("multiply_add", element(dense, n), both, weight, out)
        assert out == element(expected, n), factor


def test_decoding_up_to_the_capacity(build, cyclic):
    n, rng = int(cyclic), random.Random(3)
    _, message_len, capacity, block = SETS[n]
    blocks = message_len + 2 * capacity
    encoder, decoder = Tracer(build.image("cyclic:" + cyclic)), OneTrace(build, n)
    for wrong in (
        [],
        range(capacity),
        range(blocks - capacity, blocks),
        rng.sample(range(blocks), capacity),
    ):
        message, codeword = rng.randbytes(message_len), bytearray(element(0, n))
        encoder.call("add_codeword", message, codeword)
        received = int.from_bytes(codeword, "little")
        for index in range(blocks):
            # A block survives any errors in less than a quarter of its bits.
            errors = 7 * block if index in wrong else 2 * block - 1
            received ^= sum(1 << bit for bit in rng.sample(range(8 * block), errors)) << (
                8 * block * index
            )
        decoded = bytearray(message_len)
        decoder.call("decode", element(received, n), decoded)
        assert decoded == message


def sparse_forms(positions, n):
    """The ways in which the library holds a sparse polynomial."""
    points = sorted([*positions, *range(0, n, GRID), n])
    gaps = [above - below for below, above in zip(points, points[1:])][::-1]
    forms = [(positions, "H"), (sorted(positions), "I"), (points, "I"), (gaps, "H")]
    return [struct.pack(f"<{len(values)}{size}", *values) for values, size in forms]


def private_secrets(seed, n, weight):
    first = hashlib.shake_256(seed + b"\x10").digest(48)
    private_seed = hashlib.sha3_512(first[:32] + b"\x02").digest()[:32]
    stream = hashlib.shake_256(private_seed).digest(6 * weight)
    draws = [int.from_bytes(stream[i : i + 3], "little") % n for i in range(0, len(stream), 3)]
    y, x = draws[:weight], draws[weight:]
    return [seed, first, private_seed, stream, *sparse_forms(y, n), *sparse_forms(x, n)]


def message_secrets(pk, coins, n, weight):
    derived = hashlib.sha3_512(hashlib.sha3_256(pk + b"\x01").digest() + coins + b"\0").digest()
    stream = hashlib.shake_256(derived[32:]).digest(12 * weight)
    secrets = [coins[:16], derived, stream]
    for draws in struct.iter_unpack(f"<{weight}I", stream):
        secrets += sparse_forms([i + (z * (n - i) >> 32) for i, z in enumerate(draws)], n)
    return secrets


def leftovers(stack, secrets):
    pieces = {secret[i : i + 8] for secret in secrets for i in range(0, len(secret) - 7, 8)}
    return [piece for piece in pieces if piece in stack]


def test_no_secret_is_left_on_the_stack(build):
    """Seed 1 drops no draw."""
    kem = Kem(tracer := Tracer(build.image("kem:HQC-1-v5.1")))

    def left(secrets):
        stack = tracer.used_stack(0)
        tracer.paint_stack(0)
        return leftovers(stack, secrets)

    pk, sk = kem.keygen(kem.seed(1))
    assert not left(private := private_secrets(sk, 17669, 67))
    ct, ss = kem.encaps(pk, kem.coins(0))
    assert not left(of_message := message_secrets(pk, kem.coins(0), 17669, 76))
    assert kem.decaps(sk, ct) == ss == of_message[1][:32]
    assert not left(private + of_message)


@pytest.mark.parametrize("build", ["hard-float-O3"], indirect=True)
def test_gaps_that_are_not_wiped_are_found(build):
    """The probe's `multiply_add` leaves its factor on the stack."""
    n, positions = 17669, random.Random(4).sample(range(17669), 76)
    tracer, dense = Tracer(build.image(f"cyclic:{n}")), element(1, n)
    both = struct.pack("<76H", *positions).ljust(4 * POSITIONS, b"\0")
    tracer.call("multiply_add", dense, both, 76, bytearray(dense))
    assert leftovers(tracer.used_stack(0), sparse_forms(positions, n)[-1:])

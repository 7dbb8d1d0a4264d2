"""Each assembly kernel against plain integer arithmetic, at the limits of its stated range."""

import hashlib
import random
import struct

import pytest
from conftest import FAST
from model.tracer import Tracer

EVERY_INT16 = [range(start, start + 256) for start in range(-32768, 32768, 256)]


def machine(group):
    return Tracer(FAST.image(group))


def poly(values):
    return bytearray(struct.pack(f"<{len(values)}h", *values))


def values(buffer):
    return list(struct.unpack(f"<{len(buffer) // 2}h", buffer))


def pack(fields, bits):
    number = sum(field << bits * i for i, field in enumerate(fields))
    return number.to_bytes(len(fields) * bits // 8, "little")


def unpack(data, bits):
    number = int.from_bytes(data, "little")
    return [number >> i & (1 << bits) - 1 for i in range(0, 8 * len(data) - bits + 1, bits)]


def extremes(bound):
    """Constant and alternating at every distance, then random signs, then random values."""
    rng = random.Random(bound)
    for distance in [1, 2, 4, 8, 16, 32, 64, 128, 256]:
        for sign in (1, -1):
            yield [sign * (-bound if i & distance else bound) for i in range(256)]
    for _ in range(40):
        yield [rng.choice((bound, -bound)) for _ in range(256)]
        yield [rng.randint(-bound, bound) for _ in range(256)]


class Ring:
    def __init__(self, name):
        self.q, self.layers = map(int, name.split(":"))
        self.root = {"3329:7": 17, "7681:7": 62 * 62, "7681:8": 62}[name]
        self.factor = -pow(2, -32, self.q)

    def zeta(self, index):
        return pow(self.root, int(f"{index:0{self.layers}b}"[::-1], 2), self.q)

    def mod(self, f, times=1):
        return [x * times % self.q for x in f]

    def ntt(self, f, node=1):
        if node >> self.layers:
            return self.mod(f)
        half, zeta = len(f) // 2, self.zeta(node)
        low, high = ([a + z * b for a, b in zip(f, f[half:])] for z in (zeta, -zeta))
        return self.ntt(low, 2 * node) + self.ntt(high, 2 * node + 1)

    def product(self, a, b):
        if self.layers == 8:
            return [x * y for x, y in zip(a, b)]
        result = []
        for i in range(0, 256, 2):
            gamma = self.zeta(64 + i // 4) * (-1 if i & 2 else 1)
            result += [a[i] * b[i] + a[i + 1] * b[i + 1] * gamma, a[i] * b[i + 1] + a[i + 1] * b[i]]
        return result


def test_ntt(ring):
    m, r = machine("ring:" + ring), Ring(ring)
    bound = r.q + 7 * (r.q // 2) if r.q == 3329 else 3 * (r.q // 2)
    for f in extremes(r.q):
        m.call("ntt", buffer := poly(f))
        assert r.mod(values(buffer)) == r.ntt(f)
        assert max(map(abs, values(buffer))) <= bound


def test_inverse_ntt(ring):
    m, r = machine("ring:" + ring), Ring(ring)
    # Transforms of constants near q/2 drive the later layers' sums to their bounds.
    rng = random.Random(0)
    steered = [r.ntt([rng.choice((1, -1)) * c] * 2 + [0] * 254) for c in range(0, r.q, 37)]
    for f in [*extremes(16383), *steered]:
        m.call("inverse_ntt", buffer := poly(f))
        assert r.mod(r.ntt(values(buffer)), r.factor) == r.mod(f)
        assert max(map(abs, values(buffer))) <= r.q // 2


@pytest.mark.parametrize("terms", [1, 4, 5])
def test_multiply_add(ring, terms):
    m, r = machine("ring:" + ring), Ring(ring)
    rng = random.Random(terms)
    lazy = list(extremes(32767))
    for a in extremes(8191):
        b, start = rng.choice(lazy), [rng.choice((16383, -16383)) for _ in range(256)]
        m.call("multiply_add", total := poly(start), poly(a * 5), poly(b * 5), terms)
        growth = [after - before for after, before in zip(values(total), start)]
        assert r.mod(growth) == r.mod(r.product(a, b), terms * r.factor)
        assert max(map(abs, values(total))) <= 16383 + min(terms * (r.q // 2), 16383)


def test_scaling_of_every_value(ring):
    m, r = machine("ring:" + ring), Ring(ring)
    for function, times in [("reduce", 1), ("cancel_factor", pow(r.factor, -1, r.q))]:
        for f in EVERY_INT16:
            m.call(function, buffer := poly(f))
            assert values(buffer) == [(x * times + r.q // 2) % r.q - r.q // 2 for x in f]


def compress(x, q, bits):
    return ((x % q << bits) + q // 2) // q % (1 << bits)


def decompress(y, q, bits):
    return (y * q + (1 << bits - 1)) >> bits


def test_coding_of_every_value(coding):
    m = machine("coding:" + coding)
    q, rule, bits = (int(word) if word.isdigit() else word for word in coding.split(":"))
    to_field, from_field = {
        "exact": (lambda x: x % q, lambda y: y),
        "rounded": (lambda x: compress(x, q, bits), lambda y: decompress(y, q, bits)),
        "lifted": (lambda x: compress(x, q, bits), lambda y: (y * q >> bits) + 1),
        "ternary": (lambda x: 1 - x, lambda y: 1 - y),
    }[rule]
    rng = random.Random(0)

    ternary = [rng.choices((-1, 0, 1), k=256) for _ in range(20)]
    for f in ternary if rule == "ternary" else EVERY_INT16:
        m.call("encode", poly(f), out := bytearray(32 * bits))
        assert out == pack([to_field(x) for x in f], bits)

    fields = list(range(1 << bits)) * max(1, 2048 >> bits)
    rng.shuffle(fields)
    for start in range(0, len(fields), 256):
        m.call("decode", pack(fields[start : start + 256], bits), buffer := bytearray(512))
        assert values(buffer) == [from_field(y) for y in fields[start : start + 256]]

    largest = min(q - 1, (1 << bits) - 2)
    assert m.call("exceeds", pack([largest] * 256, bits), largest) == 0
    for position in range(256):
        fields = [largest + (i == position) for i in range(256)]
        assert m.call("exceeds", pack(fields, bits), largest) == 1


def test_message_coding_of_every_value(message):
    m, (q, bits) = machine("message:" + message), map(int, message.split(":"))
    rng = random.Random(0)
    for start in range(-2 * q, 2 * q, 256):
        sigma = [min(x, 2 * q) for x in range(start, start + 256)]
        text = rng.randbytes(32)
        for bits_sent in (text, bytes(byte ^ 255 for byte in text)):
            one = rng.choice((q // 2, q // 2 + 1))
            m.call("con", poly(sigma), bits_sent, one, out := bytearray(32 * bits))
            sent = zip(sigma, unpack(bits_sent, 1))
            assert out == pack([compress(x + one * bit, q, bits) for x, bit in sent], bits)

    for start in range(-q, q, 256):
        sigma = [min(x, q) for x in range(start, start + 256)]
        for shift in range(1 << bits):
            fields = [(i + shift) % (1 << bits) for i in range(256)]
            m.call("rec", poly(sigma), pack(fields, bits), out := bytearray(32))
            received = [compress(decompress(y, q, bits) - x, q, 1) for x, y in zip(sigma, fields)]
            assert out == pack(received, 1)


def test_noise(noise):
    m, eta, sign = machine("noise:" + noise), abs(int(noise)), -1 if int(noise) < 0 else 1
    rng, full = random.Random(0), (1 << eta) - 1
    for choices in [(0, full), range(full + 1)] * 10:
        halves, start = rng.choices(choices, k=512), rng.choices(range(-30000, 30000), k=256)
        m.call("add_noise", pack(halves, eta), buffer := poly(start))
        ones = [bin(half).count("1") for half in halves]
        assert values(buffer) == [
            x + sign * (a - b) for x, a, b in zip(start, ones[::2], ones[1::2])
        ]


def test_rejection_sampling(uniform):
    m, (q, bits) = machine("uniform:" + uniform), map(int, uniform.split(":"))
    rng, mask = random.Random(0), (1 << q.bit_length()) - 1
    for length in range(100):
        for room in (0, 1, 7, 8, 9, 15, 16, 17, 33, 256):
            choices = [0, q - 1, q, (1 << bits) - 1, *rng.choices(range(1 << bits), k=4)]
            data = pack(rng.choices(choices, k=72), bits)[:length]
            count = m.call("accept", data, length, out := bytearray(2 * room), room)
            expected = [x & mask for x in unpack(data, bits) if x & mask < q][:room]
            assert values(out)[:count] == expected


def test_sponge_at_every_offset():
    m, rng = machine("hash"), random.Random(0)
    for cut in range(137):
        text, state = rng.randbytes(135), bytearray(200)
        padded = text + b"\x9f"
        m.call("xor_in", state, 0, padded[:cut].ljust(200), cut)
        m.call("xor_in", state, cut, padded[cut:].ljust(200), 136 - cut)
        stream = hashlib.shake_256(text).digest(272)
        for block in (stream[:136], stream[136:]):
            m.call("permute", state)
            length = rng.randint(0, 136 - cut)
            m.call("read_out", state, cut, out := bytearray(200), length)
            assert out == block[cut : cut + length].ljust(200, b"\0")


def test_sm3():
    """The standard's second example: a whole block, then a block of padding."""
    m = machine("hash")
    m.misalignment = 1
    chain = bytearray.fromhex("7380166f4914b2b9172442d7da8a0600a96f30bc163138aae38dee4db0fb0e4e")
    m.call("sm3_compress", chain, b"abcd" * 16)
    m.call("sm3_compress", chain, b"\x80" + (512).to_bytes(63, "big"))
    assert chain.hex() == "debe9ff92275b8a138604889c18e5a4d6fdb70e5387e5765293dcba39c0c5732"


def test_every_lane_reads_back():
    m, data, state = machine("hash"), random.Random(0).randbytes(200), bytearray(200)
    m.call("xor_in", state, 0, data, 200)
    m.call("read_out", state, 0, out := bytearray(200), 200)
    assert out == data

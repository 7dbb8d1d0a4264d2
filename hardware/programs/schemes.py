"""The schemes' algorithms, as programs. The numbers of algorithms are those of FIPS 203."""

from __future__ import annotations

from collections.abc import Iterator

from .assembler import Assembler
from .instructions import FrontOperation, Hash, Span
from .sets import MESSAGE, Coding, Set, Transform, binomial

H, G, J = Hash.SHA3_256, Hash.SHA3_512, Hash.SHAKE256
RECEIVE, SEND = FrontOperation.RECEIVE, FrontOperation.SEND

# Slots. A sum and its factors are read together, so one is even and the others are odd.
SUM, SCRATCH, TERM = 0, 2, 4
FACTORS = (1, 3, 5, 7)

# The byte RAM. Only the private key is in the upper half, which outlasts a command if it is kept.
THEIR_KEY, CIPHERTEXT, SEEDS, PRIVATE_KEY = 0, 196, 392, 512
NAMES = ("d", "sigma", "x", "m", "K", "coins", "H(pk)", "H(ct)", "rejection", "secret")
D, SIGMA, X, M, K, COINS, KEY_HASH, CT_HASH, REJECTION, SECRET = (
    Span(name, SEEDS + 4 * i, 4) for i, name in enumerate(NAMES)
)


def polynomials(name: str, span: Span, coding: Coding, count: int) -> list[Span]:
    return [span.part(f"{name}[{i}]", i * coding.lanes, coding.lanes) for i in range(count)]


def seed_of_matrix(pk: Span) -> Span:
    return pk.part("rho", pk.lanes - 4, 4)


class Scheme:
    """Writes one command of a set."""

    def __init__(self, parameters: Set, assembler: Assembler) -> None:
        self.set, self.a = parameters, assembler
        self.k = k = parameters.rank
        self.factors = FACTORS[:k]
        self.sk = sk = Span("sk", PRIVATE_KEY, parameters.private_key_lanes)
        self.s = polynomials("s", sk, parameters.s, k)
        self.pk = sk.part("pk", k * parameters.s.lanes, parameters.public_key_lanes)
        self.h, self.z = sk.part("h", sk.lanes - 8, 4), sk.part("z", sk.lanes - 4, 4)
        self.ct = ct = Span("ct", CIPHERTEXT, parameters.ciphertext_lanes)
        self.u = polynomials("u", ct, parameters.u, k)
        self.v = ct.part("v", k * parameters.u.lanes, parameters.v.lanes)

    def sample_factors(self, seed: Span) -> Iterator[int]:
        """The NTT of the secret vector s or r. Yields each slot once it is made."""
        for nonce, slot in enumerate(self.factors):
            self.a.noise(seed, nonce, binomial(self.set.etas[0]))
            self.a.prepare_factor(slot, SCRATCH)
            yield slot

    def row_times_factors(self, pk: Span, i: int, transposed: bool, add: bool = False) -> None:
        for j, slot in enumerate(self.factors):
            indices = (i, j) if transposed != self.set.row_index_first else (j, i)
            self.a.entry(seed_of_matrix(pk), indices, self.set.candidates)
            self.a.mac(SUM, slot, add or j > 0)

    def hash_as_stored(self, span: Span, last_stored: Span, digest: Span) -> None:
        """H(span), begun while the back still works on the last polynomial of it."""
        ready = last_stored.address - span.address
        self.a.sync(self.a.stores - 1)
        self.a.absorb(H, span.part(span.name, 0, ready))
        self.a.sync()
        self.a.hash(H, [span.part(f"rest of {span.name}", ready, span.lanes - ready)], digest)

    def keygen(self) -> None:
        """Algorithms 13 and 16."""
        a, p = self.a, self.set
        a.transfer(RECEIVE, D, self.z)
        rank = (self.k,) if p.transform == Transform.FIPS_203 else ()
        a.hash(G, [D], seed_of_matrix(self.pk), SIGMA, indices=rank)
        for span, slot in zip(self.s, self.sample_factors(SIGMA)):
            a.store(span, slot, p.s, a.ring.k_squared)
        t = polynomials("t", self.pk, p.t, self.k)
        for i, span in enumerate(t):
            if p.t_is_transformed:
                a.noise(SIGMA, self.k + i, binomial(p.etas[1]))
                a.load_ntt(SUM, SCRATCH)
                self.row_times_factors(self.pk, i, transposed=False, add=True)
            else:
                self.row_times_factors(self.pk, i, transposed=False)
                a.noise(SIGMA, self.k + i, binomial(p.etas[1]))
                a.inverse_ntt_and_add(SUM, SCRATCH)
            a.store(span, SUM, p.t)
        self.hash_as_stored(self.pk, t[-1], self.h)
        a.transfer(SEND, self.pk, private=self.sk)

    def t_times_factors(self, pk: Span) -> None:
        """The last use of the factors, which it may overwrite."""
        a = self.a
        for j, span in enumerate(polynomials("t", pk, self.set.t, self.k)):
            scale, factor = a.decode(span, self.set.t), self.factors[j]
            if self.set.t_is_transformed:
                a.mac(SUM, factor, add=j > 0)
            elif j == 0:
                a.load_ntt(SUM, SCRATCH, scale)
                a.product(SUM, factor)
            else:
                a.load_ntt(TERM, SCRATCH, scale)
                a.product(factor, TERM)
                a.add(SUM, factor)

    def encrypt(self, pk: Span, m: Span, compare: bool) -> None:
        """Algorithm 14, with COINS."""
        a, p = self.a, self.set
        list(self.sample_factors(COINS))
        for i, span in enumerate(self.u):
            self.row_times_factors(pk, i, transposed=True)
            a.noise(COINS, self.k + i, binomial(p.etas[2]))
            a.inverse_ntt_and_add(SUM, SCRATCH)
            a.store(span, SUM, p.u, compare=compare)
        self.t_times_factors(pk)
        a.noise(COINS, 2 * self.k, binomial(p.etas[2]))
        a.inverse_ntt_and_add(SUM, SCRATCH)
        a.load(SUM, p.message_sign * a.decode(m, MESSAGE), add=True)
        a.store(self.v, SUM, p.v, compare=compare)

    def decrypt(self) -> None:
        """Algorithm 15, into M. It works in multiples of v's scale, so v is added as it comes."""
        a, p = self.a, self.set
        v_scale = a.scale(p.v)
        for span, slot in zip(self.u, self.factors):
            a.prepare_factor(slot, SCRATCH, -a.decode(span, p.u) * a.ring.inverse(v_scale))
        for j, span in enumerate(self.s):
            a.decode(span, p.s)
            a.mac(SUM, self.factors[j], add=j > 0)
        a.decode(self.v, p.v)
        a.inverse_ntt_and_add(SUM, SCRATCH)
        a.store(M, SUM, MESSAGE, v_scale)

    def derive_coins(self, m: Span, key_hash: Span) -> None:
        if self.set.transform == Transform.AIGIS:
            self.a.hash(H, [m, key_hash], COINS)
        else:
            self.a.hash(G, [m, key_hash], K, COINS)

    def encaps(self) -> None:
        """Algorithm 17. Decoding t makes the check of section 7.2."""
        a, transform = self.a, self.set.transform
        pk = Span("pk", THEIR_KEY, self.pk.lanes)
        a.transfer(RECEIVE, pk, M if transform == Transform.FIPS_203 else X)
        if transform != Transform.FIPS_203:
            a.hash(H, [X], M)
        a.hash(H, [pk], KEY_HASH)
        self.derive_coins(M, KEY_HASH)
        self.encrypt(pk, M, compare=False)
        if transform == Transform.FIPS_203:
            a.sync()
            a.transfer(SEND, self.ct, K)
        else:
            self.hash_as_stored(self.ct, self.v, CT_HASH)
            prefix = [M, KEY_HASH] if transform == Transform.AIGIS else [K]
            a.hash(H, [*prefix, CT_HASH], SECRET)
            a.transfer(SEND, self.ct, SECRET)

    def decaps(self) -> None:
        """Algorithm 18, and the check of section 7.3. The long hashes run during decryption."""
        a, transform = self.a, self.set.transform
        a.transfer(RECEIVE, self.ct, private=self.sk)
        self.decrypt()
        a.check_hash(H, self.pk, self.h)
        if transform == Transform.FIPS_203:
            a.hash(J, [self.z, self.ct], REJECTION)
        else:
            a.hash(H, [self.ct], CT_HASH)
        a.sync()
        self.derive_coins(M, self.h)
        self.encrypt(self.pk, M, compare=True)
        if transform == Transform.FIPS_203:
            a.select(SECRET, K, REJECTION)
        else:
            prefix = [M, self.h] if transform == Transform.AIGIS else [K]
            a.select(prefix[0], prefix[0], self.z)
            a.hash(H, [*prefix, CT_HASH], SECRET)
        a.transfer(SEND, SECRET)


# By the number in a command word.
COMMANDS = {1: Scheme.keygen, 2: Scheme.encaps, 3: Scheme.decaps}

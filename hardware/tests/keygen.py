"""The parts of three schemes' key generation that surround the matrix-vector product."""

from dataclasses import dataclass
from hashlib import sha3_512, shake_128, shake_256

N = 256
RANK = 3


def unpack(data, bits):
    number = int.from_bytes(data, "little")
    return [number >> at & (1 << bits) - 1 for at in range(0, 8 * len(data) - bits + 1, bits)]


def pack(values, bits):
    number = sum(value << bits * i for i, value in enumerate(values))
    return number.to_bytes(len(values) * bits // 8, "little")


@dataclass(frozen=True)
class Scheme:
    name: str
    q: int
    seed_suffix: bytes  # hashed after d
    row_first: bool  # the order of a matrix entry's indices in its seed
    candidate_bits: int  # that each candidate for a matrix coefficient takes from the stream
    secret_eta: int
    error_eta: int
    key_bits: int  # of a coefficient of t
    key_in_ntt_domain: bool  # and so not compressed
    d: str
    z: str
    digest: str  # SHA-256 of the known public key

    def seeds(self):
        both = sha3_512(bytes.fromhex(self.d) + self.seed_suffix).digest()
        return both[:32], both[32:]

    def matrix_entry(self, rho, row, column):
        # This leaves out Aigis-enc's rule for refilling, which the known seed does not reach.
        indices = [row, column] if self.row_first else [column, row]
        fields = unpack(shake_128(rho + bytes(indices)).digest(1024), self.candidate_bits)
        candidates = [field % (1 << self.q.bit_length()) for field in fields]
        return [value for value in candidates if value < self.q][:N]

    def noise(self, sigma, nonce, eta):
        fields = unpack(shake_256(sigma + bytes([nonce])).digest(64 * eta), eta)
        ones = [bin(field).count("1") for field in fields]
        return [(plus - minus) % self.q for plus, minus in zip(ones[::2], ones[1::2])]

    def encode(self, t):
        if not self.key_in_ntt_domain:
            t = [((x << self.key_bits) + self.q // 2) // self.q % (1 << self.key_bits) for x in t]
        return pack(t, self.key_bits)


SCHEMES = [
    # From NIST's ACVP vectors for FIPS 203, release 1.1.0.40.
    Scheme(
        name="ML-KEM-768",
        q=3329,
        seed_suffix=bytes([RANK]),
        row_first=False,
        candidate_bits=12,
        secret_eta=2,
        error_eta=2,
        key_bits=12,
        key_in_ntt_domain=True,
        d="a2b4bca315a6ea4600b4a316e09a2578aa1e8bce919c8df3a96c71c843f5b38b",
        z="d6bf055cb7b375e3271ed131f1ba31f83fef533a239878a71074578b891265d1",
        digest="ed2430c8bd81af5cb02a8968db7319bf6e62d0a9a0c9492015610c209b5b3b15",
    ),
    # From PQMagic (pqcrypto-cn/PQMagic, 0e24e67).
    Scheme(
        name="Aigis-enc-2-SHAKE",
        q=7681,
        seed_suffix=b"",
        row_first=True,
        candidate_bits=13,
        secret_eta=1,
        error_eta=4,
        key_bits=9,
        key_in_ntt_domain=False,
        d="ef9f6d74acbc007460e61101776826b08a2d38892274fd471f6633e623603334",
        z="fbbaad6edc1cfc6c150015fbb378aa7945a300cdd8b1c46ea61ebad9033fecaf",
        digest="ea417d2e1cc6a0208d8d532bf628bb7ba9d0d8227563a1cd5971901d6be673bf",
    ),
    # From a copy of the 2019 competition's code (gudengxia/akcn-mlwe, 26ada7a).
    Scheme(
        name="AKCN-MLWE-768-1",
        q=7681,
        seed_suffix=b"",
        row_first=False,
        candidate_bits=16,
        secret_eta=2,
        error_eta=2,
        key_bits=10,
        key_in_ntt_domain=False,
        d="eebb9e5a425c0a3615e550f8d0bb56684297a553f5b5e8c9ea84a1434d05a4e6",
        z="6460c9eaf827aae6be4197a58cc96bd6e2dd2fd95aba9374ab7ec8c89d2f8400",
        digest="f0549c87782e8c1004469608ec6bc50f53bf851e0ad29d36195ce275196c4cbf",
    ),
]

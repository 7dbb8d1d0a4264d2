"""The probability that a lattice scheme decrypts an honest ciphertext wrongly.

Each coefficient of the message arrives with the error

    (e + c_t) r  -  (e1 + c_u) s  +  e2  +  c_v

where c_t, c_u and c_v are what rounding adds to t, u and v. Its distribution is convolved in full
and run through the decoder, and the result is a union bound over the 256 coefficients. As usual,
rounding errors are taken to be independent, and to come from uniform values.
"""

from __future__ import annotations

import argparse
import json
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

N = 256
# Dropping probabilities this small keeps their products clear of slow subnormal numbers.
NEGLIGIBLE = 2.0**-500

# The probability of each residue modulo q.
Law = NDArray[np.float64]
Residues = NDArray[np.int64]


@dataclass(frozen=True)
class Scheme:
    q: int
    rank: int
    # The binomial noise of s and r, of e, and of e1 and e2.
    eta: tuple[int, int, int]
    # Of t, u and v. With enough bits for every residue, rounding changes nothing.
    bits: tuple[int, int, int]
    # What a message bit of 1 adds.
    one: int
    # Whether t and u are read back as floor(y q / 2^bits) + 1, and not as the nearest residue.
    lifted: bool = False


SCHEMES = {
    "ML-KEM-512": Scheme(3329, 2, (3, 3, 2), (12, 10, 4), 1665),
    "ML-KEM-768": Scheme(3329, 3, (2, 2, 2), (12, 10, 4), 1665),
    "ML-KEM-1024": Scheme(3329, 4, (2, 2, 2), (12, 11, 5), 1665),
    "AKCN-MLWE-768-1": Scheme(7681, 3, (2, 2, 2), (10, 10, 3), 3841, lifted=True),
    "AKCN-MLWE-768-2": Scheme(7681, 3, (2, 2, 2), (13, 9, 4), 3841),
    "Aigis-enc-1": Scheme(7681, 2, (4, 8, 8), (10, 10, 3), -3841),
    "Aigis-enc-2": Scheme(7681, 3, (1, 4, 4), (9, 9, 4), -3841),
    "Aigis-enc-3": Scheme(7681, 3, (2, 4, 4), (10, 10, 3), -3841),
    "Aigis-enc-4": Scheme(7681, 4, (3, 8, 8), (11, 11, 5), -3841),
    "Aigis-enc-768-2019": Scheme(7681, 3, (1, 4, 4), (9, 9, 4), 3841),
}


def compress(x: Residues, bits: int, q: int) -> Residues:
    nearest: Residues = ((x << bits) + q // 2) // q
    return nearest & ((1 << bits) - 1)


def decompress(y: Residues, bits: int, q: int) -> Residues:
    return (y * q + (1 << bits) // 2) >> bits


def law(values: Residues, weights: Law, q: int) -> Law:
    total = np.bincount(values.ravel() % q, weights.ravel(), q)
    return np.where(total < NEGLIGIBLE, 0.0, total)


def binomial(eta: int, q: int) -> Law:
    ways = np.array([math.comb(2 * eta, ones) for ones in range(2 * eta + 1)], np.float64)
    return law(np.arange(-eta, eta + 1), ways / 4.0**eta, q)


def rounding(bits: int, q: int, lifted: bool = False) -> Law:
    x = np.arange(q)
    y = compress(x, bits, q)
    return law(((y * q >> bits) + 1 if lifted else decompress(y, bits, q)) - x, np.ones(q) / q, q)


def add(a: Law, b: Law) -> Law:
    """Convolves directly, as an FFT would lose the tails in its rounding errors."""
    sums = np.convolve(a, b).astype(np.float64)
    return law(np.arange(len(sums)), sums, len(a))


def multiply(a: Law, b: Law) -> Law:
    x, y = np.flatnonzero(a), np.flatnonzero(b)
    return law(np.outer(x, y), np.outer(a[x], b[y]), len(a))


def sum_of(count: int, term: Law) -> Law:
    if count == 1:
        return term
    half = sum_of(count // 2, term)
    return add(add(half, half), term) if count % 2 else add(half, half)


def error(scheme: Scheme) -> Law:
    """The secrets are symmetric about 0, so the products' signs do not matter."""
    q, (t_bits, u_bits, v_bits) = scheme.q, scheme.bits
    secret, key_noise, noise = (binomial(eta, q) for eta in scheme.eta)
    from_t = multiply(add(key_noise, rounding(t_bits, q, scheme.lifted)), secret)
    from_u = multiply(add(noise, rounding(u_bits, q, scheme.lifted)), secret)
    return add(sum_of(scheme.rank * N, add(from_t, from_u)), add(noise, rounding(v_bits, q)))


def log2_rate(scheme: Scheme) -> float:
    """For a uniformly random message."""
    q, errors = scheme.q, error(scheme)
    wrong = [compress((np.arange(q) + bit * scheme.one) % q, 1, q) != bit for bit in (0, 1)]
    return math.log2(N * sum(errors[where].sum() for where in wrong) / 2)


def log2_rate_beyond(size: int, scheme: Scheme) -> float:
    """With no decoder: the simpler estimate, in which any error of this size or more fails."""
    return math.log2(N * error(scheme)[size : scheme.q - size + 1].sum())


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/failure-rates",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="ALG", help="names, or their beginnings")
    parser.add_argument("--json", action="store_true", help="print only a list of rows")
    options = parser.parse_args()

    chosen = {} if options.names else SCHEMES
    for name in options.names:
        # The hash mode plays no part.
        start = name.lower().removesuffix("-shake").removesuffix("-sm3")
        matches = {key: value for key, value in SCHEMES.items() if key.lower().startswith(start)}
        if not matches:
            parser.error(f"no lattice scheme begins with {name!r}: there are {', '.join(SCHEMES)}")
        chosen |= matches
    rates = {name: round(log2_rate(scheme), 1) for name, scheme in chosen.items()}
    if options.json:
        rows = [{"algorithm": name, "log2_failure_rate": rate} for name, rate in rates.items()]
        print(json.dumps(rows, indent=1))
    else:
        print("\n".join(f"{name:20}2^{rate}" for name, rate in rates.items()))


if __name__ == "__main__":
    main()

"""Operands that drive the unreduced words of `compact` and `stream` towards their bounds."""

from flow.model import ROOTS, residue_words


def kred_twice(x, q):
    radix = (q - 1) & (1 - q)
    for _ in range(2):
        high = (x + radix // 2) // radix
        x = q // radix * (x - high * radix) - high
    return x


def worst_addend(root, q, sign):
    """The coefficient that moves a butterfly's sum furthest when it meets this twiddle."""
    k = q // ((q - 1) & (1 - q))
    constant = (root * pow(k, -2, q) + q // 2) % q - q // 2
    return max(range(q), key=lambda x: sign * kred_twice(x * constant, q))


def for_forward(q, n, sign):
    """Residue 0 meets coefficient n/2, then n/4 and so on, untouched if the rest are zero."""
    d = residue_words(q, n)
    f = [q - 1 if sign > 0 else 0] * d + [0] * (n - d)
    for layer in range((n // d).bit_length() - 1):
        worst = worst_addend(pow(ROOTS[q, n], 1 << layer, q), q, sign)
        f[d << layer : (d << layer) + d] = [worst] * d
    return f


def worst_cofactor(q):
    """The word whose product with q - 1 is largest after reduction."""
    return max(range(q), key=lambda x: kred_twice(x * (q - 1), q))

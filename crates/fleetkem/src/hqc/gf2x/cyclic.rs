//! Reduction modulo xⁿ − 1.

use crate::backend::limbs::word_from;

/// The bits of a polynomial's last word that are below `bits`.
#[inline(always)]
pub const fn last_word_mask(bits: usize) -> u64 {
    u64::MAX >> (bits.wrapping_neg() % 64)
}

/// Reduces a product of two polynomials of `n` bits modulo xⁿ − 1, in place, and returns the words
/// of the result.
#[inline(always)]
pub fn fold(product: &mut [u64], n: usize) -> &mut [u64] {
    let last = (n - 1) / 64;
    let (low, high) = product.split_at_mut(last + 1);
    let high = &high[..=last];
    let first = word_from(n, low[last], high[0]);
    low[last] &= last_word_mask(n);
    low[0] ^= first;
    for ((word, &below), &above) in low[1..].iter_mut().zip(high).zip(&high[1..]) {
        *word ^= word_from(n, below, above);
    }
    low
}

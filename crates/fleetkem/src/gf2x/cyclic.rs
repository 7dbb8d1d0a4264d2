//! Reduction modulo xⁿ − 1.

/// The bits of a polynomial's last word that are below `bits`.
#[inline(always)]
pub const fn last_word_mask(bits: usize) -> u64 {
    u64::MAX >> (bits.wrapping_neg() % 64)
}

/// Reduces a product of two polynomials of `n` bits modulo xⁿ − 1, in place, and returns the words
/// of the result.
#[inline(always)]
pub fn fold(product: &mut [u64], n: usize) -> &mut [u64] {
    let (last, shift) = ((n - 1) / 64, (n - 1) % 64);
    let (low, high) = product.split_at_mut(last + 1);
    let high = &high[..=last];
    // The word that starts at bit n of `below`'s polynomial. Two shifts, as one could be by 64.
    let straddle = |below: u64, above: u64| below >> shift >> 1 | above << (63 - shift);
    let first = straddle(low[last], high[0]);
    low[last] &= last_word_mask(n);
    low[0] ^= first;
    for ((word, &below), &above) in low[1..].iter_mut().zip(high).zip(&high[1..]) {
        *word ^= straddle(below, above);
    }
    low
}

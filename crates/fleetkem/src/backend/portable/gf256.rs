//! GF(2⁸) modulo z⁸ + z⁴ + z³ + z + 1, four elements to a word.

use crate::backend::opaque;

const LOW_BITS: u32 = 0x0101_0101;

/// The product of public elements, for tables.
pub const fn multiply_public(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        a = a << 1 ^ ((a >> 7) * 0x1b);
        b >>= 1;
    }
    product
}

/// All ones in each byte whose lowest bit is set.
#[inline(always)]
fn byte_masks(word: u32) -> u32 {
    let bits = word & LOW_BITS;
    // The barrier also keeps this from becoming a multiplication.
    opaque(bits << 8).wrapping_sub(bits)
}

#[inline(always)]
fn times_z(word: u32) -> u32 {
    (word << 1 & !LOW_BITS) ^ (byte_masks(word >> 7) & (0x1b * LOW_BITS))
}

#[inline]
pub fn combine<'a, const N: usize>(
    terms: impl Iterator<Item = (u8, &'a [u8; N])>,
    sum: &mut [u8; N],
) {
    sum.fill(0);
    terms.for_each(|(scalar, row)| add_multiple(sum, scalar, row));
}

/// An integer product puts the scalar's multiple of z^bit in each byte that has the bit.
#[inline(never)]
fn add_multiple(sum: &mut [u8], scalar: u8, row: &[u8]) {
    let mut multiples = [u32::from(scalar); 8];
    for bit in 1..8 {
        multiples[bit] = times_z(multiples[bit - 1]);
    }
    for (sum, row) in sum.as_chunks_mut().0.iter_mut().zip(row.as_chunks().0) {
        let (mut word, row) = (u32::from_ne_bytes(*sum), u32::from_ne_bytes(*row));
        for (bit, multiple) in multiples.iter().enumerate() {
            word ^= (row >> bit & LOW_BITS).wrapping_mul(*multiple);
        }
        *sum = word.to_ne_bytes();
    }
}

pub fn multiply_bytes(a: &[u8; 32], b: &[u8; 32]) -> [u8; 32] {
    let mut products = [0; 32];
    for ((product, a), b) in
        products.as_chunks_mut().0.iter_mut().zip(a.as_chunks().0).zip(b.as_chunks().0)
    {
        let (a, b) = (u32::from_ne_bytes(*a), u32::from_ne_bytes(*b));
        *product =
            (0..8).rfold(0, |high, bit| times_z(high) ^ a & byte_masks(b >> bit)).to_ne_bytes();
    }
    products
}

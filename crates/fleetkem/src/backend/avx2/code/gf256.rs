//! GF(2⁸), 32 elements to a register.

use core::arch::x86_64::*;

use super::{load, opaque, store};
use crate::backend::avx2::vector::table;
use crate::backend::portable::gf256::multiply_public;

/// For each power of z, its products with the 16 low nibbles, then with the 16 high nibbles.
const NIBBLE_PRODUCTS: [u8; 8 * 32] =
    table!(|i| multiply_public(1 << (i / 32), (i as u8 & 15) << (i / 16 % 2 * 4)));

/// `value` in the bytes where `selector`'s top bit is set, and zero elsewhere.
#[inline]
#[target_feature(enable = "avx2")]
fn where_top_bit(selector: __m256i, value: __m256i) -> __m256i {
    _mm256_and_si256(_mm256_cmpgt_epi8(_mm256_setzero_si256(), selector), value)
}

/// Builds each scalar's products with every nibble in a register, and looks the row up there.
#[target_feature(enable = "avx2")]
pub fn combine<'a, const N: usize>(
    terms: impl Iterator<Item = (u8, &'a [u8; N])>,
    sum: &mut [u8; N],
) {
    let nibble = _mm256_set1_epi8(15);
    let mut sums = [_mm256_setzero_si256(); 3];
    for (scalar, row) in terms {
        let scalar = opaque(_mm256_set1_epi8(scalar as i8));
        let mut products = _mm256_setzero_si256();
        for (bit, part) in (0..8).zip(NIBBLE_PRODUCTS.as_chunks::<32>().0) {
            let selector = _mm256_sll_epi16(scalar, _mm_cvtsi32_si128(7 - bit));
            products = _mm256_xor_si256(products, where_top_bit(selector, load(part)));
        }
        let of_low = _mm256_permute2x128_si256::<0x00>(products, products);
        let of_high = _mm256_permute2x128_si256::<0x11>(products, products);
        for (sum, row) in sums.iter_mut().zip(row.as_chunks::<32>().0) {
            let row = load(row);
            let low = _mm256_shuffle_epi8(of_low, _mm256_and_si256(row, nibble));
            let high =
                _mm256_shuffle_epi8(of_high, _mm256_and_si256(_mm256_srli_epi16::<4>(row), nibble));
            *sum = _mm256_xor_si256(*sum, _mm256_xor_si256(low, high));
        }
    }
    for (out, sum) in sum.as_chunks_mut::<32>().0.iter_mut().zip(sums) {
        store(out, sum);
    }
}

#[target_feature(enable = "avx2")]
pub fn multiply_bytes(a: &[u8; 32], b: &[u8; 32]) -> [u8; 32] {
    let (a, mut b) = (load(a), load(b));
    let mut product = _mm256_setzero_si256();
    for _ in 0..8 {
        let overflow = where_top_bit(product, _mm256_set1_epi8(0x1b));
        let doubled = _mm256_xor_si256(_mm256_add_epi8(product, product), where_top_bit(b, a));
        product = _mm256_xor_si256(doubled, overflow);
        b = _mm256_add_epi8(b, b);
    }
    let mut bytes = [0u8; 32];
    store(&mut bytes, product);
    bytes
}

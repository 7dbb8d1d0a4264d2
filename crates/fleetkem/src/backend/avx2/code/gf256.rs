//! GF(2⁸), 32 elements to a register.

use crate::backend::avx2::Base;
use crate::backend::avx2::ymm::{Operand, Ymm};
use crate::backend::portable::gf256::multiply_public;
use crate::backend::vector::tables::table;

/// For each power of z, its products with the 16 low nibbles, then with the 16 high nibbles.
const NIBBLE_PRODUCTS: [u8; 8 * 32] =
    table!(|i| multiply_public(1 << (i / 32), (i as u8 & 15) << (i / 16 % 2 * 4)));

/// `value` in the bytes where `selector`'s top bit is set, and zero elsewhere.
#[inline(always)]
fn where_top_bit(selector: Ymm, value: impl Operand) -> Ymm {
    0u8.beside(selector).greater8(selector) & value
}

/// Builds each scalar's products with every nibble in a register, and looks the row up there.
#[target_feature(enable = "avx2")]
pub fn combine<'a, const N: usize>(
    cpu: Base,
    terms: impl Iterator<Item = (u8, &'a [u8; N])>,
    sum: &mut [u8; N],
) {
    let mut sums = [cpu.splat(0); 3];
    for (scalar, row) in terms {
        let scalar = cpu.splat8(scalar).opaque();
        let mut products = cpu.splat(0);
        for (bit, part) in (0..8).zip(NIBBLE_PRODUCTS.as_chunks::<32>().0) {
            products = products ^ where_top_bit(scalar.shl16(7 - bit), part);
        }
        let (of_low, of_high) = products.interleave128(products);
        for (sum, row) in sums.iter_mut().zip(row.as_chunks::<32>().0) {
            let row = cpu.load(row);
            *sum = *sum
                ^ (of_low.shuffle_bytes(row & 15u8) ^ of_high.shuffle_bytes(row.shr16(4) & 15u8));
        }
    }
    for (out, sum) in sum.as_chunks_mut::<32>().0.iter_mut().zip(sums) {
        *out = sum.get();
    }
}

#[target_feature(enable = "avx2")]
pub fn multiply_bytes(cpu: Base, a: &[u8; 32], b: &[u8; 32]) -> [u8; 32] {
    let (a, mut b, mut product) = (cpu.load(a), cpu.load(b), cpu.splat(0));
    for _ in 0..8 {
        product = product.add8(product) ^ where_top_bit(b, a) ^ where_top_bit(product, 0x1bu8);
        b = b.add8(b);
    }
    product.get()
}

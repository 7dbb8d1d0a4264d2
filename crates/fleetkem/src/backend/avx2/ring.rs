//! The arithmetic of the shared ring kernels, sixteen lanes at a time. Its reductions give the
//! results of `arithmetic::modular`.

use super::ymm::Ymm;
use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::modular::Modulus;
use crate::arithmetic::twiddles::LaneOrder;
use crate::backend::vector::Register;
use crate::backend::vector::tables::table;

impl Residues for Ymm {
    #[inline(always)]
    fn splat(self, value: i16) -> Self {
        self.cpu().splat(value)
    }

    #[inline(always)]
    fn multiply(self, modulus: Modulus, [value, over_q]: [Self; 2]) -> Self {
        self.mul_high(value) - self.mul_low(over_q).mul_high(modulus.q)
    }

    #[inline(always)]
    fn reduce(self, modulus: Modulus) -> Self {
        let quotient =
            self.mul_high(modulus.barrett).mul_rounded(1i16 << (15 - modulus.barrett_shift));
        self - quotient.mul_low(modulus.q)
    }
}

impl Register for Ymm {
    const LANES: usize = 16;
    /// The top bit, which half of the register, stays put once it has been set.
    const ORDERS: &[LaneOrder] = &[&[1, 2, 3, 4], &[0, 2, 3, 4], &[0, 3, 1, 4], &[0, 1, 2, 4]];
    /// The even lanes' products, and the odd ones'. `products` leaves the first added to the second,
    /// which saves a mask in each term.
    type Wide = [Self; 2];

    #[inline(always)]
    fn load(self, values: &[i16], index: usize) -> Self {
        self.cpu().load(&values.as_chunks::<16>().0[index])
    }

    #[inline(always)]
    fn store(self, values: &mut [i16], index: usize) {
        values.as_chunks_mut::<16>().0[index] = self.get();
    }

    #[inline(always)]
    fn regroup((a, b): (Self, Self), from: usize, to: usize) -> (Self, Self) {
        let (a, b) = if from == 16 { a.interleave128(b) } else { (a, b) };
        let (a, b) = match (from, to) {
            (16, 8) | (8, 16) => (a, b),
            (8, 4) | (4, 2) | (2, 16) => a.interleave32(b),
            (4, 8) | (2, 4) | (16, 2) => a.deinterleave32(b),
            (2, 1) | (1, 2) => a.transpose_pairs(b),
            (1, 16) => a.interleave16(b),
            (16, 1) => {
                let evens_first: &[u8; 32] =
                    &table!(|i| (i % 8 / 2 * 4 + i % 16 / 8 * 2 + i % 2) as u8);
                let b = b.shuffle_bytes_verbatim(evens_first);
                a.shuffle_bytes_verbatim(evens_first).interleave64(b)
            }
            _ => unreachable!("no layer follows the other"),
        };
        if to == 16 { a.interleave128(b) } else { (a, b) }
    }

    #[inline(always)]
    fn products(self, b: Self) -> [Self; 2] {
        [(self & 0xffffu32).mul_pairs(b), self.mul_pairs(b)]
    }

    #[inline(always)]
    fn slot_products(self, b: Self, twisted: Self) -> [Self; 2] {
        let swap: &[u8; 32] = &table!(|i| ((i % 16) ^ 2) as u8);
        [self.mul_pairs(twisted), self.mul_pairs(b.shuffle_bytes_verbatim(swap))]
    }

    #[inline(always)]
    fn add_wide(a: [Self; 2], b: [Self; 2]) -> [Self; 2] {
        [a[0].add32(b[0]), a[1].add32(b[1])]
    }

    #[inline(always)]
    fn montgomery([even, other]: [Self; 2], modulus: Modulus, of_slots: bool) -> Self {
        let (low, high) = even.transpose_pairs(if of_slots { other } else { other.sub32(even) });
        high - low.mul_low(modulus.inverse).mul_high(modulus.q)
    }
}

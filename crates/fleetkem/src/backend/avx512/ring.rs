//! The arithmetic of the shared ring kernels, thirty-two lanes at a time. Its reductions give the
//! results of `arithmetic::modular`.

use super::zmm::Zmm;
use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::modular::Modulus;
use crate::arithmetic::twiddles::{LaneOrder, lower_partner};
use crate::backend::vector::tables::table;
use crate::backend::vector::{Register, one_liners};

const LANES: usize = 32;
const LOW_HALVES: u32 = 0xffff;

impl Residues for Zmm {
    one_liners! {
        fn splat(self, value: i16) -> Self = self.splat16(value);
    }

    #[inline(always)]
    fn multiply(self, modulus: Modulus, [value, over_q]: [Self; 2]) -> Self {
        self.high_product(value) - self.low_product(over_q).high_product(self.splat(modulus.q))
    }

    #[inline(always)]
    fn reduce(self, modulus: Modulus) -> Self {
        let estimate = self.high_product(self.splat(modulus.barrett));
        let quotient = estimate.rounded_product(self.splat(1 << (15 - modulus.barrett_shift)));
        self - quotient.low_product(self.splat(modulus.q))
    }
}

/// The permutation of two registers that leads from each distance to each other, by their
/// logarithms. LLVM turns it into the cheapest shuffle that does the same.
const REGROUPINGS: [[[[i16; LANES]; 2]; 6]; 6] = {
    /// The index of the coefficient that is in each of the 64 lanes.
    const fn index(step: usize, lane: usize) -> usize {
        match step < Zmm::ORDERS.len() {
            true => lower_partner(Zmm::ORDERS[step], lane % LANES) + ((lane / LANES) << step),
            false => lane,
        }
    }
    let (mut tables, mut i) = ([[[[0; LANES]; 2]; 6]; 6], 0);
    while i < 6 * 6 {
        let (from, to, mut lane_of, mut lane) = (i / 6, i % 6, [0; 2 * LANES], 0);
        while lane < 2 * LANES {
            (lane_of[index(from, lane)], lane) = (lane as i16, lane + 1);
        }
        while lane > 0 {
            lane -= 1;
            tables[from][to][lane / LANES][lane % LANES] = lane_of[index(to, lane)];
        }
        i += 1;
    }
    tables
};

impl Register for Zmm {
    const LANES: usize = LANES;
    /// Each step exchanges one bit of the lane's number with the choice of register.
    const ORDERS: &[LaneOrder] =
        &[&[1, 2, 3, 4, 5], &[0, 2, 3, 4, 5], &[0, 1, 3, 4, 5], &[0, 1, 2, 4, 5], &[0, 1, 2, 3, 5]];
    /// The even lanes' products, and the odd ones'. `products` leaves the first added to the second.
    type Wide = [Self; 2];

    one_liners! {
        fn load(self, values: &[i16], index: usize) -> Self =
            self.read(&values.as_chunks::<LANES>().0[index]);
        fn products(self, b: Self) -> [Self; 2] =
            [(self & self.splat32(LOW_HALVES)).mul_pairs(b), self.mul_pairs(b)];
        fn add_wide(a: [Self; 2], b: [Self; 2]) -> [Self; 2] = [a[0].add32(b[0]), a[1].add32(b[1])];
    }

    #[inline(always)]
    fn store(self, values: &mut [i16], index: usize) {
        values.as_chunks_mut::<LANES>().0[index] = self.get();
    }

    #[inline(always)]
    fn regroup((a, b): (Self, Self), from: usize, to: usize) -> (Self, Self) {
        let [first, second] = &const { &REGROUPINGS }[from.ilog2() as usize][to.ilog2() as usize];
        (a.permute_two(b, a.read(first)), a.permute_two(b, a.read(second)))
    }

    #[inline(always)]
    fn slot_products(self, b: Self, twisted: Self) -> [Self; 2] {
        let swap: &[u8; 64] = &table!(|i| ((i % 16) ^ 2) as u8);
        [self.mul_pairs(twisted), self.mul_pairs(b.shuffle_bytes(b.read(swap)))]
    }

    #[inline(always)]
    fn montgomery([even, other]: [Self; 2], modulus: Modulus, of_slots: bool) -> Self {
        let (odd, low_halves) =
            (if of_slots { other } else { other.sub32(even) }, even.splat32(LOW_HALVES));
        let (low, high) =
            (even & low_halves | odd.shl32(16), even.shr32(16) | low_halves.not_and(odd));
        high - low.low_product(low.splat(modulus.inverse)).high_product(low.splat(modulus.q))
    }
}

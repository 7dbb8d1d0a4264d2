//! The arithmetic of the shared ring kernels, eight lanes at a time. Its reductions give the results
//! of `arithmetic::modular`, so one set of bounds holds for every back end.

use super::q::Q;
use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::modular::Modulus;
use crate::arithmetic::twiddles::LaneOrder;
use crate::backend::vector::{Register, one_liners};

impl Residues for Q {
    one_liners! {
        fn splat(self, value: i16) -> Self = Self::of(&[value; 8]);
    }

    /// The two products have equal low halves, so halving their doubled difference loses nothing.
    #[inline(always)]
    fn multiply(self, modulus: Modulus, [value, over_q]: [Self; 2]) -> Self {
        let multiple = self.low_product(over_q).doubled_high_product(self.splat(modulus.q));
        self.doubled_high_product(value).half_difference(multiple)
    }

    #[inline(always)]
    fn reduce(self, modulus: Modulus) -> Self {
        let estimate = self.doubled_high_product(self.splat(modulus.barrett));
        let quotient = estimate.shift_rounded(-1 - modulus.barrett_shift as i32);
        self.minus_product(quotient, self.splat(modulus.q))
    }
}

impl Register for Q {
    const LANES: usize = 8;
    /// Each step exchanges one bit of the lane's number with the choice of register.
    const ORDERS: &[LaneOrder] = &[&[1, 2, 3], &[0, 2, 3], &[0, 1, 3]];
    /// The first four lanes' products, and the last four's.
    type Wide = (Self, Self);

    one_liners! {
        fn load(self, values: &[i16], index: usize) -> Self =
            Self::of(&values.as_chunks::<8>().0[index]);
        fn store(self, values: &mut [i16], index: usize) =
            values.as_chunks_mut::<8>().0[index] = self.get();
        fn products(self, b: Self) -> Self::Wide = self.wide_products(b);
        fn add_wide(a: Self::Wide, b: Self::Wide) -> Self::Wide = (a.0.add32(b.0), a.1.add32(b.1));
    }

    #[inline(always)]
    fn regroup((a, b): (Self, Self), from: usize, to: usize) -> (Self, Self) {
        match (from, to) {
            (8, 4) | (4, 8) => a.transpose64(b),
            (4, 2) | (2, 4) => a.transpose32(b),
            (2, 1) | (1, 2) => a.transpose16(b),
            (2, 8) => a.interleave32(b),
            (8, 2) => a.deinterleave32(b),
            (1, 8) => a.interleave16(b),
            (8, 1) => a.deinterleave16(b),
            _ => unreachable!("no layer follows the other"),
        }
    }

    /// (a₀, a₁)·(t₀, b₀) + (a₁, a₀)·(t₁, b₁).
    #[inline(always)]
    fn slot_products(self, b: Self, twisted: Self) -> Self::Wide {
        let (evens, odds) = twisted.transpose16(b);
        Self::add_wide(self.wide_products(evens), self.swap_neighbours().wide_products(odds))
    }

    /// Adding a multiple of q clears the low halves.
    #[inline(always)]
    fn montgomery(sum: Self::Wide, modulus: Modulus, _: bool) -> Self {
        let low = sum.0.deinterleave16(sum.1).0;
        let multiple =
            low.low_product(low.splat(modulus.inverse)).wide_products(low.splat(-modulus.q));
        let (first, last) = Self::add_wide(sum, multiple);
        first.deinterleave16(last).1
    }
}

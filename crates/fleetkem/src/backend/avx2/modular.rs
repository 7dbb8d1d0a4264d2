//! The reductions of `arithmetic::modular`, sixteen at a time, with the same results.

use super::vector::{Operand, Vector};
use crate::arithmetic::modular::Modulus;

impl Vector {
    /// Montgomery multiplication by a twiddle's two parts.
    #[inline(always)]
    pub fn multiply(self, modulus: Modulus, value: impl Operand, over_q: impl Operand) -> Self {
        self.mul_high(value) - self.mul_low(over_q).mul_high(modulus.q)
    }

    /// Montgomery reduction of the 32-bit lanes of `even` and `odd`, into the even and odd lanes.
    #[inline(always)]
    pub fn montgomery(modulus: Modulus, even: Self, odd: Self) -> Self {
        let (low, high) = even.transpose_pairs(odd);
        high - low.mul_low(modulus.inverse).mul_high(modulus.q)
    }

    /// Barrett reduction.
    #[inline(always)]
    pub fn reduce(self, modulus: Modulus) -> Self {
        let quotient =
            self.mul_high(modulus.barrett).mul_rounded(1i16 << (15 - modulus.barrett_shift));
        self - quotient.mul_low(modulus.q)
    }

    /// Any values, brought to [0, q).
    #[inline(always)]
    pub fn canonical(self, modulus: Modulus) -> Self {
        let centred = self.reduce(modulus);
        centred + (centred.sar16(15) & modulus.q)
    }
}

//! Polynomials in memory.

use crate::secret::Zero;

/// Coefficients of a polynomial in the KEMs.
pub const N: usize = 256;

/// Coefficients that the streamed schedule multiplies at a time.
pub const BLOCK: usize = 32;

/// Coefficients, or NTT slots in the specifications' order, as any representatives modulo q.
#[derive(Clone)]
#[cfg_attr(vectors, repr(C, align(64)))]
#[cfg_attr(not(vectors), repr(C, align(4)))]
pub struct Poly<const LEN: usize = N>(pub [i16; LEN]);

impl<const LEN: usize> Zero for Poly<LEN> {
    const ZERO: Self = Self([0; LEN]);
}

/// In a debug build, asserts that no value is larger than `bound` in size.
#[inline(always)]
#[track_caller]
pub fn debug_assert_within(values: &[i16], bound: i32) {
    debug_assert!(
        i32::from(values.iter().fold(0, |most, x| x.unsigned_abs().max(most))) <= bound,
        "a coefficient exceeds its bound of {bound}"
    );
}

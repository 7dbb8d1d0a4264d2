//! The limb of the paper that the planner comes from: 256 bits, multiplied by PCLMULQDQ.

use core::arch::x86_64::*;
use core::ops::BitXor;

use super::Pclmul;
use super::clmul::OneLane;
use crate::backend::limbs::{Job, Limb, LimbKernel, enter_with};

#[derive(Clone, Copy)]
pub struct PaperKernel(pub Pclmul);

/// A value proves AVX2 and PCLMULQDQ.
#[derive(Clone, Copy)]
#[repr(C, packed(8))]
pub struct PaperLimb(__m256i);

impl BitXor for PaperLimb {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
}

impl Limb for PaperLimb {}

impl PaperLimb {
    #[inline(always)]
    pub fn split(self) -> [OneLane; 2] {
        // SAFETY: `self` proves AVX2, and PCLMULQDQ for the halves.
        unsafe {
            [
                OneLane(_mm256_castsi256_si128(self.0)),
                OneLane(_mm256_extracti128_si256::<1>(self.0)),
            ]
        }
    }

    #[inline(always)]
    pub fn join(low: OneLane, high: OneLane) -> Self {
        // SAFETY: `low` proves AVX2 and PCLMULQDQ.
        Self(unsafe { _mm256_set_m128i(high.0, low.0) })
    }
}

// SAFETY: the limb is plain bits aligned to 8 bytes, and the proof covers its instructions.
unsafe impl LimbKernel for PaperKernel {
    type Limb = PaperLimb;

    enter_with!("avx2,bmi1,bmi2,pclmulqdq");
}

//! The limb of the paper that the planner comes from: 256 bits, multiplied by PCLMULQDQ.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::BitXor;

use fleetkem::internals::avx2::Pclmul;
use fleetkem::internals::avx2::clmul::OneLane;
use fleetkem::internals::limbs::{Job, Limb, LimbKernel};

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
        // SAFETY: `self` proves AVX2, and PCLMULQDQ for the halves. A `OneLane` is a `__m128i`.
        unsafe {
            transmute([_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)])
        }
    }

    #[inline(always)]
    pub fn join(low: OneLane, high: OneLane) -> Self {
        // SAFETY: `low` proves AVX2 and PCLMULQDQ. A `OneLane` is a `__m128i`.
        unsafe {
            let [low, high] = transmute::<[OneLane; 2], [__m128i; 2]>([low, high]);
            Self(_mm256_set_m128i(high, low))
        }
    }
}

// SAFETY: the limb is plain bits aligned to 8 bytes, and the proof covers its instructions.
unsafe impl LimbKernel for PaperKernel {
    type Limb = PaperLimb;

    #[inline(always)]
    fn enter<T>(self, job: Job<T>, scratch: &mut [T], work: impl FnOnce(Job<T>, &mut [T])) {
        self.0.enter(job, scratch, work);
    }
}

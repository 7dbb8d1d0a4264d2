//! Limbs in vector registers, multiplied by `pmull`.
//!
//! The limb's field is private, so a value can only come from the kernel's proof.

use core::ops::BitXor;

use super::Pmull;
use super::q::Q;
use crate::backend::limbs::{Job, LaneKernel, LaneLimb, Limb, LimbKernel, enter_with};
use crate::backend::vector::one_liners;

/// Aligned as words are, so any words can be limbs.
#[derive(Clone, Copy)]
#[repr(C, packed(8))]
pub struct OneLane(Q);

impl BitXor for OneLane {
    type Output = Self;
    one_liners! {
        fn bitxor(self, other: Self) -> Self = Self(self.0 ^ other.0);
    }
}

impl Limb for OneLane {}

impl LaneLimb for OneLane {
    one_liners! {
        fn lows(self, other: Self) -> Self = Self(self.0.transpose64(other.0).0);
        fn highs(self, other: Self) -> Self = Self(self.0.transpose64(other.0).1);
        fn straddle(self, next: Self) -> Self = Self(self.0.straddle(next.0));
    }

    #[inline(always)]
    fn multiply_words(self) -> Self {
        // SAFETY: `self` proves the instruction.
        Self(unsafe { multiply_low_words(self.0, self.0.straddle(self.0)) })
    }
}

/// As an intrinsic it takes integers, and LLVM moves their sums to general registers.
#[inline]
#[target_feature(enable = "aes")]
fn multiply_low_words(a: Q, b: Q) -> Q {
    let product;
    // SAFETY: one instruction, on registers alone.
    unsafe {
        core::arch::asm!(
            "pmull {:v}.1q, {:v}.1d, {:v}.1d", lateout(vreg) product, in(vreg) a.0, in(vreg) b.0,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    Q(product)
}

// SAFETY: the limb is plain bits aligned to 8 bytes, and the proof covers its instructions.
unsafe impl LimbKernel for Pmull {
    type Limb = OneLane;

    enter_with!("aes");
}

impl LaneKernel for Pmull {
    const LONGEST_LEAF: usize = 10;
}

//! Limbs in vector registers, multiplied by PCLMULQDQ and VPCLMULQDQ.
//!
//! The types' fields are private, so a value can only come from a kernel's proof. That is what makes
//! each intrinsic here sound. They are aligned as words are, so any words can be limbs.

use core::arch::x86_64::*;
use core::ops::BitXor;

use super::ymm::Ymm;
use super::{Avx2, Pclmul, Vpclmul, VpclmulVl};
use crate::backend::carryless::Carryless;
use crate::backend::limbs::{Job, LaneKernel, LaneLimb, Limb, LimbKernel, PairKernel, enter_with};

macro_rules! lanes {
    (
        $(#[$doc:meta])* $Limb:ident($Register:ty) by $Proof:ty, $features:literal,
        $xor:ident, $clmul:ident, $lows:ident, $highs:ident, $align:ident
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(C, packed(8))]
        pub struct $Limb($Register);

        impl BitXor for $Limb {
            type Output = Self;
            #[inline(always)]
            fn bitxor(self, other: Self) -> Self {
                // SAFETY: `self` proves the instruction.
                Self(unsafe { $xor(self.0, other.0) })
            }
        }

        impl Limb for $Limb {}

        impl LaneLimb for $Limb {
            #[inline(always)]
            fn multiply_words(self) -> Self {
                // SAFETY: `self` proves the instruction.
                Self(unsafe { $clmul::<0x01>(self.0, self.0) })
            }

            #[inline(always)]
            fn lows(self, other: Self) -> Self {
                // SAFETY: `self` proves the instruction.
                Self(unsafe { $lows(self.0, other.0) })
            }

            #[inline(always)]
            fn highs(self, other: Self) -> Self {
                // SAFETY: `self` proves the instruction.
                Self(unsafe { $highs(self.0, other.0) })
            }

            #[inline(always)]
            fn straddle(self, next: Self) -> Self {
                // SAFETY: `self` proves the instruction.
                Self(unsafe { $align::<8>(next.0, self.0) })
            }
        }

        // SAFETY: the limb is plain bits aligned to 8 bytes, and the proof covers its instructions.
        unsafe impl LimbKernel for $Proof {
            type Limb = $Limb;

            enter_with!($features);
        }

        impl LaneKernel for $Proof {
            const LONGEST_LEAF: usize = 10;
        }
    };
}
pub(crate) use lanes;

lanes! {
    /// A limb of one product.
    OneLane(__m128i) by Pclmul, "avx2,bmi1,bmi2,pclmulqdq",
    _mm_xor_si128, _mm_clmulepi64_si128, _mm_unpacklo_epi64, _mm_unpackhi_epi64, _mm_alignr_epi8
}

lanes! {
    /// A limb of each of two products.
    TwoLanes(__m256i) by Vpclmul, "avx2,bmi1,bmi2,pclmulqdq,vpclmulqdq",
    _mm256_xor_si256, _mm256_clmulepi64_epi128, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64,
    _mm256_alignr_epi8
}

// SAFETY: as for `Vpclmul`, which it holds.
unsafe impl LimbKernel for VpclmulVl {
    type Limb = TwoLanes;

    enter_with!("avx2,bmi1,bmi2,pclmulqdq,vpclmulqdq,avx512f,avx512vl");
}

impl LaneKernel for VpclmulVl {
    const LONGEST_LEAF: usize = Vpclmul::LONGEST_LEAF;
}

macro_rules! pair_kernels {
    ($($Proof:ty),*) => {$(
        // SAFETY: a `TwoLanes` is laid out as two `OneLane`s.
        unsafe impl PairKernel for $Proof {
            type Narrow = Pclmul;

            #[inline(always)]
            fn narrow(self) -> Pclmul {
                Pclmul(())
            }

            #[inline(always)]
            fn join(self, low: OneLane, high: OneLane) -> TwoLanes {
                // SAFETY: `self` proves AVX2.
                let joined = Ymm(unsafe { _mm256_set_m128i(high.0, low.0) });
                // Without the barrier, LLVM stores the halves apart, and stores are the bottleneck.
                TwoLanes(joined.opaque().0)
            }
        }
    )*};
}
pair_kernels!(Vpclmul, VpclmulVl);

impl Avx2 {
    /// The fastest kernel that it has the proofs for.
    #[inline]
    pub(super) fn fastest_carryless(self) -> Option<Carryless> {
        match (self.vpclmul, self.avx512) {
            (Some(kernel), Some(avx512)) => Some(Carryless::VpclmulVl(VpclmulVl(kernel, avx512))),
            (Some(kernel), None) => Some(Carryless::Vpclmul(kernel)),
            (None, _) => self.pclmul.map(Carryless::Pclmul),
        }
    }
}

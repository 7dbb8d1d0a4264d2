//! Limbs of four products in a register, multiplied by VPCLMULQDQ.

use core::arch::x86_64::*;
use core::ops::BitXor;

use super::Avx512;
use crate::backend::avx2::VpclmulVl;
use crate::backend::avx2::clmul::{TwoLanes, lanes};
use crate::backend::limbs::{Job, LaneKernel, LaneLimb, Limb, LimbKernel, PairKernel, enter_with};

lanes! {
    /// A limb of each of four products.
    FourLanes(__m512i) by Avx512, "avx2,bmi1,bmi2,pclmulqdq,vpclmulqdq,avx512f,avx512vl,avx512bw",
    _mm512_xor_si512, _mm512_clmulepi64_epi128, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64,
    _mm512_alignr_epi8
}

// SAFETY: a `FourLanes` is laid out as two `TwoLanes`.
unsafe impl PairKernel for Avx512 {
    type Narrow = VpclmulVl;

    #[inline(always)]
    fn narrow(self) -> VpclmulVl {
        self.0
    }

    #[inline(always)]
    fn join(self, low: TwoLanes, high: TwoLanes) -> FourLanes {
        // SAFETY: `self` proves the limb's instructions, and it is laid out so.
        unsafe { core::mem::transmute([low, high]) }
    }
}

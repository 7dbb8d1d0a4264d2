//! What the codes need of a register besides the lattices' operations: mostly, work on bytes.

use core::arch::x86_64::*;

use crate::backend::avx2::Base;
use crate::backend::avx2::ymm::{Operand, Ymm};
use crate::backend::vector::one_liners;
use crate::backend::vector::sparse::Bytes;
use crate::backend::vector::tables::table;

impl Base {
    #[inline(always)]
    pub fn splat8(self, value: u8) -> Ymm {
        value.beside(self.splat(0))
    }

    /// The same eight lanes in each half.
    #[inline(always)]
    pub fn load_twice(self, lanes: &[u16; 8]) -> Ymm {
        // SAFETY: `self` proves AVX2, and the lanes are 16 readable bytes.
        Ymm(unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(lanes.as_ptr().cast())) })
    }
}

impl Bytes for Ymm {
    one_liners! {
        fn repeat(self, byte: u8) -> Self = self.cpu().splat8(byte);
        fn load_bytes(self, bytes: &[u8], index: usize) -> Self =
            self.cpu().load(&bytes.as_chunks::<32>().0[index]);
        fn store_bytes(self, bytes: &mut [u8], index: usize) =
            bytes.as_chunks_mut::<32>().0[index] = self.get();
        fn push_equality(self, a: Self, b: Self) -> Self = self.add8(self).sub8(a.equal8(b));
        fn look_up(self, indices: Self) -> Self = self.shuffle_bytes(indices);
        fn hidden(self) -> Self = self.opaque();
    }
}

macro_rules! binary {
    ($($(#[$doc:meta])* $name:ident = $intrinsic:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, other: impl Operand) -> Self {
            let other = other.beside(self);
            // SAFETY: `self` proves AVX2.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl Ymm {
    binary! {
        add8 = _mm256_add_epi8;
        sub8 = _mm256_sub_epi8;
        /// All ones in the bytes that are equal.
        equal8 = _mm256_cmpeq_epi8;
        /// All ones in the signed bytes where `self` is greater.
        greater8 = _mm256_cmpgt_epi8;
        /// Each byte, times the sign of the other's.
        times_sign8 = _mm256_sign_epi8;
        /// Each lane, times the sign of the other's.
        times_sign = _mm256_sign_epi16;
        min = _mm256_min_epi16;
    }

    /// The bytes of `other` where `mask` is all ones, and elsewhere its own.
    #[inline(always)]
    pub fn replace_where(self, mask: Self, other: Self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_blendv_epi8(self.0, other.0, mask.0) })
    }

    /// Within each half, the 32-bit lanes that the four fields of `ORDER` name.
    #[inline(always)]
    pub fn shuffle32<const ORDER: i32>(self) -> Self {
        // SAFETY: `self` proves AVX2.
        Self(unsafe { _mm256_shuffle_epi32::<ORDER>(self.0) })
    }

    /// Exchanges each even lane with the next.
    #[inline(always)]
    pub fn swap_neighbours(self) -> Self {
        const ORDER: [u8; 32] = table!(|i| (i as u8 ^ 2) & 15);
        self.shuffle_bytes(&ORDER)
    }
}

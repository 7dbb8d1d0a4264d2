//! A `v128` as a safe type. Its intrinsics are safe already.

use core::arch::wasm32::*;
use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use crate::backend::plain::copies;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct V(pub v128);

macro_rules! operators {
    ($($Trait:ident::$method:ident = $intrinsic:ident),*) => {$(
        impl $Trait for V {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($intrinsic(self.0, other.0))
            }
        }
    )*};
}
operators!(
    Add::add = i16x8_add,
    Sub::sub = i16x8_sub,
    BitAnd::bitand = v128_and,
    BitOr::bitor = v128_or,
    BitXor::bitxor = v128_xor
);

/// Two shuffles of two registers. Engines know these patterns as single instructions.
macro_rules! pairs {
    ($(fn $name:ident = $shuffle:ident [$($first:literal)*] [$($second:literal)*];)*) => {$(
        #[inline(always)]
        pub fn $name(self, other: Self) -> (Self, Self) {
            let (a, b) = (self.0, other.0);
            (Self($shuffle::<$($first),*>(a, b)), Self($shuffle::<$($second),*>(a, b)))
        }
    )*};
}

copies!(V);

impl V {
    /// A load that the optimiser keeps.
    #[inline(always)]
    pub fn read(&self) -> Self {
        // SAFETY: it is a reference.
        unsafe { core::ptr::read_volatile(self) }
    }

    /// A store that the optimiser keeps.
    #[inline(always)]
    pub fn write(self, place: &mut Self) {
        // SAFETY: it is a reference.
        unsafe { core::ptr::write_volatile(place, self) }
    }

    pairs! {
        fn interleave8 = u8x16_shuffle
            [0 16 1 17 2 18 3 19 4 20 5 21 6 22 7 23] [8 24 9 25 10 26 11 27 12 28 13 29 14 30 15 31];
        fn interleave16 = u16x8_shuffle [0 8 1 9 2 10 3 11] [4 12 5 13 6 14 7 15];
        fn interleave32 = u32x4_shuffle [0 4 1 5] [2 6 3 7];
        fn interleave64 = u64x2_shuffle [0 2] [1 3];
        fn deinterleave16 = u16x8_shuffle [0 2 4 6 8 10 12 14] [1 3 5 7 9 11 13 15];
        fn deinterleave32 = u32x4_shuffle [0 2 4 6] [1 3 5 7];
        fn transpose16 = u16x8_shuffle [0 8 2 10 4 12 6 14] [1 9 3 11 5 13 7 15];
    }

    /// The bytes at these indices; zero for an index of 16 or more.
    #[inline(always)]
    pub fn shuffle_bytes(self, indices: &[u8; 16]) -> Self {
        Self(u8x16_swizzle(self.0, Self::of(indices).0))
    }

    /// The sum of the products of each two lanes, in 32 bits.
    #[inline(always)]
    pub fn dot(self, other: Self) -> Self {
        Self(i32x4_dot_i16x8(self.0, other.0))
    }

    /// The bits of `self` where `mask` has ones, and elsewhere those of `other`.
    #[inline(always)]
    pub fn where_set(self, mask: Self, other: Self) -> Self {
        Self(v128_bitselect(self.0, other.0, mask.0))
    }

    /// The second word of `self`, and the first of `next`.
    #[inline(always)]
    pub fn straddle(self, next: Self) -> Self {
        Self(u64x2_shuffle::<1, 2>(self.0, next.0))
    }

    /// round(self·other / 2¹⁵), which saturates if both are −2¹⁵.
    #[inline(always)]
    pub fn rounded_product(self, other: Self) -> Self {
        Self(i16x8_q15mulr_sat(self.0, other.0))
    }

    /// The high halves of 32-bit words: `self`'s in the even lanes, and `odd`'s in the odd ones.
    #[inline(always)]
    pub fn high_halves(self, odd: Self) -> Self {
        Self(u16x8_shuffle::<0, 9, 2, 11, 4, 13, 6, 15>(u32x4_shr(self.0, 16), odd.0))
    }

    #[inline(always)]
    pub fn low_halves(self, odd: Self) -> Self {
        Self(u16x8_shuffle::<0, 9, 2, 11, 4, 13, 6, 15>(self.0, u32x4_shl(odd.0, 16)))
    }
}

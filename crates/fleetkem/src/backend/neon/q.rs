//! A 128-bit register as a safe type, whose lanes each operation reads as it needs.

use core::arch::aarch64::*;
use core::mem::transmute_copy;
use core::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use crate::backend::plain::copies;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Q(pub(super) uint8x16_t);

/// The types that intrinsics take and give, which are a register seen as lanes.
trait Lanes: Copy {}

macro_rules! lanes {
    ($($Type:ty)*) => {$(impl Lanes for $Type {})*};
}
lanes!(uint8x16_t int8x16_t uint16x8_t int16x8_t uint32x4_t int32x4_t uint64x2_t int64x2_t);
lanes!(poly8x16_t poly16x8_t);

copies!(Q);

impl Q {
    #[inline(always)]
    fn lanes<T: Lanes>(self) -> T {
        // SAFETY: each such type is any 16 bytes.
        unsafe { transmute_copy(&self) }
    }

    #[inline(always)]
    fn from_lanes(lanes: impl Lanes) -> Self {
        // SAFETY: as for `lanes`.
        unsafe { transmute_copy(&lanes) }
    }
}

/// Runs NEON intrinsics that touch no memory.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this back end is only compiled for targets that have NEON.
        unsafe { $intrinsics }
    };
}

macro_rules! operators {
    ($($Trait:ident::$method:ident = $intrinsic:ident),*) => {$(
        impl $Trait for Q {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_lanes(neon!($intrinsic(self.lanes(), other.lanes())))
            }
        }
    )*};
}
operators!(
    Add::add = vaddq_s16,
    Sub::sub = vsubq_s16,
    BitAnd::bitand = vandq_u8,
    BitOr::bitor = vorrq_u8,
    BitXor::bitxor = veorq_u8
);

/// Methods that are one intrinsic, of `self` and other registers.
macro_rules! methods {
    ($($(#[$doc:meta])* fn $name:ident($($other:ident),*) = $intrinsic:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, $($other: Self),*) -> Self {
            Self::from_lanes(neon!($intrinsic(self.lanes(), $($other.lanes()),*)))
        }
    )*};
}

/// Methods of two registers that give two.
macro_rules! pairs {
    ($($(#[$doc:meta])* fn $name:ident = $first:expr, $second:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, other: Self) -> (Self, Self) {
            let (a, b) = (self.lanes(), other.lanes());
            neon!((Self::from_lanes($first(a, b)), Self::from_lanes($second(a, b))))
        }
    )*};
}

/// Shifts left, or right by a negative count. A constant count folds into its instruction.
macro_rules! shifts {
    ($($(#[$doc:meta])* fn $name:ident = $shift:ident $repeat:ident;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, bits: i32) -> Self {
            Self::from_lanes(neon!($shift(self.lanes(), $repeat(bits as _))))
        }
    )*};
}

// Lanes have 16 bits unless a name says otherwise.
impl Q {
    methods! {
        fn add8(other) = vaddq_u8;
        fn sub8(other) = vsubq_u8;
        fn add32(other) = vaddq_u32;
        fn max16(other) = vmaxq_s16;
        fn max_unsigned(other) = vmaxq_u16;
        fn abs16() = vabsq_s16;
        /// The ones in each byte.
        fn count_ones8() = vcntq_u8;

        /// All ones where `self` is greater.
        fn greater16(other) = vcgtq_s16;
        fn equal16(other) = vceqq_u16;
        fn equal8(other) = vceqq_u8;
        /// All ones where they have a bit in common.
        fn meets16(other) = vtstq_u16;
        fn meets8(other) = vtstq_u8;
        /// The bits of `set` where `self` has ones, and of `clear` elsewhere.
        fn choose(set, clear) = vbslq_u8;

        fn low_product(other) = vmulq_s16;
        /// self − a·b.
        fn minus_product(a, b) = vmlsq_s16;
        /// ⌊self·other / 2¹⁵⌋.
        fn doubled_high_product(other) = vqdmulhq_s16;
        /// round(self·other / 2¹⁵).
        fn rounded_product(other) = vqrdmulhq_s16;
        /// ⌊(self − other) / 2⌋, with no overflow.
        fn half_difference(other) = vhsubq_s16;
        /// The low bytes of the carry-less products of bytes.
        fn low_carryless8(other) = vmulq_p8;

        /// Left by each lane's count, or right by a negative one.
        fn shift_each16(bits) = vshlq_u16;
        /// The bytes at these indices; zero for an index of 16 or more.
        fn shuffle_bytes(indices) = vqtbl1q_u8;
        /// Exchanges each even lane with the next.
        fn swap_neighbours() = vrev32q_u16;
        fn swap_bytes32() = vrev32q_u8;
        /// The high half of `self`, and the low half of `next`.
        fn straddle(next) = vextq_u64::<1>;
    }

    pairs! {
        /// The two registers' even elements, alternating, then their odd ones. It is its own inverse.
        fn transpose16 = vtrn1q_u16, vtrn2q_u16;
        fn transpose32 = vtrn1q_u32, vtrn2q_u32;
        fn transpose64 = vtrn1q_u64, vtrn2q_u64;
        /// Alternates the two registers' elements: their first ones, then their last.
        fn interleave8 = vzip1q_u8, vzip2q_u8;
        fn interleave16 = vzip1q_u16, vzip2q_u16;
        fn interleave32 = vzip1q_u32, vzip2q_u32;
        /// The inverse: the even elements of both, then the odd ones.
        fn deinterleave8 = vuzp1q_u8, vuzp2q_u8;
        fn deinterleave16 = vuzp1q_u16, vuzp2q_u16;
        fn deinterleave32 = vuzp1q_u32, vuzp2q_u32;

        /// The whole products of the first half of the lanes, and of the second.
        fn wide_products = (|a, b| vmull_s16(vget_low_s16(a), vget_low_s16(b))), vmull_high_s16;
        fn wide_unsigned_products =
            (|a, b| vmull_u16(vget_low_u16(a), vget_low_u16(b))), vmull_high_u16;
        fn wide_carryless8 = (|a, b| vmull_p8(vget_low_p8(a), vget_low_p8(b))), vmull_high_p8;
    }

    shifts! {
        fn shift8 = vshlq_u8 vdupq_n_s8;
        fn shift16 = vshlq_u16 vdupq_n_s16;
        fn shift32 = vshlq_u32 vdupq_n_s32;
        fn shift64 = vshlq_u64 vdupq_n_s64;
        fn shift_signed = vshlq_s16 vdupq_n_s16;
        /// Signed, and rounded to the nearest.
        fn shift_rounded = vrshlq_s16 vdupq_n_s16;
    }

    /// The signed bytes of the low half and of the high half, one in each lane.
    #[inline(always)]
    pub fn widen(self) -> [Self; 2] {
        neon!([vmovl_s8(vget_low_s8(self.lanes())), vmovl_high_s8(self.lanes())])
            .map(Self::from_lanes)
    }

    /// The sum of the lanes.
    #[inline(always)]
    pub fn total(self) -> u16 {
        neon!(vaddvq_u16(self.lanes()))
    }

    #[inline(always)]
    pub fn greatest_unsigned(self) -> u16 {
        neon!(vmaxvq_u16(self.lanes()))
    }

    /// Hides from the optimiser what the lanes hold.
    #[inline(always)]
    pub fn opaque(mut self) -> Self {
        // SAFETY: the template is only a comment.
        unsafe {
            core::arch::asm!("/* {:v} */", inout(vreg) self.0, options(pure, nomem, nostack, preserves_flags));
        }
        self
    }
}

//! What the shared kernels ask of a register of 16-bit lanes.
//!
//! Having a register proves that the CPU has its instructions. So a method that makes one takes
//! another as `self`, whatever its value.

use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::coding::{Candidates, Noise, Width};
use crate::arithmetic::modular::Modulus;
use crate::arithmetic::rings::NttRing;
use crate::arithmetic::twiddles::LaneOrder;

/// The arithmetic of the ring kernels.
pub trait Register: Residues {
    /// 8, 16 or 32.
    const LANES: usize;
    /// Where `regroup` leaves each coefficient, for the distances 1, 2, 4 … below `LANES`.
    const ORDERS: &[LaneOrder];
    /// A product of two registers, or a sum of such, in 32 bits for each lane.
    type Wide: Copy;

    /// Register number `index` of `values`.
    fn load(self, values: &[i16], index: usize) -> Self;
    fn store(self, values: &mut [i16], index: usize);

    /// Shuffles two registers in which coefficients `from` apart face each other, so that those `to`
    /// apart do. `LANES` stands for the order in memory. The steps asked for go between neighbouring
    /// distances, and between `LANES` and 1 or 2.
    fn regroup(pair: (Self, Self), from: usize, to: usize) -> (Self, Self);

    /// The products, lane by lane.
    fn products(self, b: Self) -> Self::Wide;
    /// For each pair of lanes, a₀·t₀ + a₁·t₁ and a₀·b₁ + a₁·b₀.
    fn slot_products(self, b: Self, twisted: Self) -> Self::Wide;
    fn add_wide(a: Self::Wide, b: Self::Wide) -> Self::Wide;
    /// `Modulus::montgomery`, of a sum of `slot_products` or else of `products`.
    fn montgomery(sum: Self::Wide, modulus: Modulus, of_slots: bool) -> Self;
}

/// Between registers and bytes. The operations on words wrap.
pub trait Packing: Register {
    fn and(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn abs(self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    /// All ones where it is negative.
    fn signs(self) -> Self;
    /// All ones where it is greater. The difference must fit in a word.
    fn greater(self, value: i16) -> Self;
    fn mul_low(self, factor: i16) -> Self;
    fn mul_high_unsigned(self, factor: i16) -> Self;
    /// round(self·factor / 2¹⁵).
    fn mul_rounded(self, factor: i16) -> Self;

    /// All ones in each lane whose bit is set, for register number `index` of a string of bits.
    fn mask_of(self, bits: &[u8], index: usize) -> Self;
    /// A bit for each lane of two masks, from bit 0.
    fn bits_of(masks: [Self; 2]) -> u64;

    /// Register number `index` of the fields in `bytes`.
    fn unpack<W: Width>(self, bytes: &[u8], index: usize) -> Self;
    /// The inverse, for fields with no higher bits set. It may also write to later registers' bytes.
    fn pack<W: Width>(self, out: &mut [u8], index: usize);

    /// `CodingKernels::add_noise`.
    fn add_noise<D: Noise>(self, bytes: &[u8], values: &mut [i16]);
    /// `CodingKernels::accept`.
    fn accept<R: NttRing, C: Candidates>(self, bytes: &[u8], out: &mut [i16]) -> usize;
}

/// Methods of one expression each, which are always inlined.
macro_rules! one_liners {
    ($(fn $name:ident $arguments:tt $(-> $Output:ty)? = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name $arguments $(-> $Output)? {
            $body
        }
    )*};
}
pub(crate) use one_liners;

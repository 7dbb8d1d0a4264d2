//! Eight d-bit fields to and from d bytes. No shift differs by lane, so products stand in for them.

use core::arch::wasm32::*;

use super::sample;
use super::v::V;
use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::coding::{Candidates, Noise, Width};
use crate::arithmetic::rings::NttRing;
use crate::backend::vector::eight_lanes::{NOTHING, joining, store_packed};
use crate::backend::vector::tables::table;
use crate::backend::vector::{Packing, one_liners};

const OWN_BIT: V = V::of::<[i16; 8]>(&table!(|lane| 1 << lane));

impl Packing for V {
    one_liners! {
        fn and(self, other: Self) -> Self = self & other;
        fn max(self, other: Self) -> Self = Self(i16x8_max(self.0, other.0));
        fn abs(self) -> Self = Self(i16x8_abs(self.0));
        fn shift_left(self, bits: u32) -> Self = Self(i16x8_shl(self.0, bits));
        fn signs(self) -> Self = Self(i16x8_shr(self.0, 15));
        fn greater(self, value: i16) -> Self = Self(i16x8_gt(self.0, i16x8_splat(value)));
        fn mul_low(self, factor: i16) -> Self = Self(i16x8_mul(self.0, i16x8_splat(factor)));
        fn mul_rounded(self, factor: i16) -> Self = self.rounded_product(self.splat(factor));
        fn mask_of(self, bits: &[u8], index: usize) -> Self =
            Self(i16x8_eq((self.splat(bits[index].into()) & OWN_BIT).0, OWN_BIT.0));
        fn bits_of(masks: [Self; 2]) -> u64 =
            i8x16_bitmask(i8x16_narrow_i16x8(masks[0].0, masks[1].0)).into();
    }

    #[inline(always)]
    fn mul_high_unsigned(self, factor: i16) -> Self {
        let (a, b) = (self.0, i16x8_splat(factor));
        Self(u32x4_extmul_low_u16x8(a, b)).deinterleave16(Self(u32x4_extmul_high_u16x8(a, b))).1
    }

    /// There are at least 16 bytes.
    #[inline(always)]
    fn unpack<W: Width>(self, bytes: &[u8], index: usize) -> Self {
        let at = W::BITS * index;
        fields::<W>(match bytes[at..].first_chunk::<16>() {
            Some(window) => Self::of(window),
            None => {
                let last = Self::of(bytes.last_chunk::<16>().expect("there are 16 bytes"));
                let skipped = u8x16_splat((at + 16 - bytes.len()) as u8);
                let places = Self::of::<[u8; 16]>(&table!(|i| i as u8));
                Self(u8x16_swizzle(last.0, u8x16_add(places.0, skipped)))
            }
        })
    }

    #[inline(always)]
    fn pack<W: Width>(self, out: &mut [u8], index: usize) {
        const { assert!(W::BITS < 15) };
        let bits = W::BITS as u32;
        let twos = self.dot(Self::of(&[1u32 | 1 << (16 + bits); 4])).0;
        let low = u64x2_splat((1 << (2 * bits)) - 1);
        let fours = Self(v128_bitselect(twos, u64x2_shr(twos, 32 - 2 * bits), low));
        let [first, second] = &const { joining::<W>() };
        let mut packed = fours.shuffle_bytes(first);
        if bits % 2 == 1 {
            packed = packed | Self(u64x2_shl(fours.0, 4)).shuffle_bytes(second);
        }
        store_packed::<W>(packed.get(), out, index);
    }

    #[inline(always)]
    fn add_noise<D: Noise>(self, bytes: &[u8], values: &mut [i16]) {
        sample::add_noise::<D>(bytes, values);
    }

    #[inline(always)]
    fn accept<R: NttRing, C: Candidates>(self, bytes: &[u8], out: &mut [i16]) -> usize {
        sample::accept::<R, C>(bytes, out)
    }
}

/// The eight fields at the start of a window.
#[inline(always)]
pub fn fields<W: Width>(window: V) -> V {
    if const { W::BITS == 11 || W::BITS > 12 && W::BITS < 16 } {
        // A field may touch three bytes: the rest of its first, and the next two.
        let first = window.shuffle_bytes(&table!(|i| match i % 2 {
            0 => (i / 2 * W::BITS / 8) as u8,
            _ => NOTHING,
        }));
        let next = window.shuffle_bytes(&table!(|i| (i / 2 * W::BITS / 8 + 1 + i % 2) as u8));
        let up = V::of::<[u16; 8]>(&table!(|lane| 256 >> (lane * W::BITS % 8))).0;
        let both = V(u16x8_shr(i16x8_mul(first.0, up), 8)) | V(i16x8_mul(next.0, up));
        return both & both.splat(W::MASK);
    }
    // Each goes to the top of its lane, and then all go down together.
    let pairs = window.shuffle_bytes(&table!(|i| (i / 2 * W::BITS / 8 + i % 2) as u8));
    let up = V::of::<[u16; 8]>(&table!(|lane| {
        1 << (16 - W::BITS).saturating_sub(lane * W::BITS % 8)
    }));
    V(u16x8_shr(i16x8_mul(pairs.0, up.0), 16 - W::BITS as u32))
}

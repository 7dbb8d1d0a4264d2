//! Eight d-bit fields to and from d bytes, for any width. No access leaves the caller's buffer.

use super::q::Q;
use super::sample;
use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::coding::{Candidates, Noise, Width};
use crate::arithmetic::rings::NttRing;
use crate::backend::vector::eight_lanes::{joining, store_packed};
use crate::backend::vector::tables::table;
use crate::backend::vector::{Packing, one_liners};

pub const OWN_BIT: Q = Q::of::<[i16; 8]>(&table!(|lane| 1 << lane));

impl Packing for Q {
    one_liners! {
        fn and(self, other: Self) -> Self = self & other;
        fn max(self, other: Self) -> Self = self.max16(other);
        fn abs(self) -> Self = self.abs16();
        fn shift_left(self, bits: u32) -> Self = self.shift16(bits as i32);
        fn signs(self) -> Self = self.shift_signed(-15);
        fn greater(self, value: i16) -> Self = self.greater16(self.splat(value));
        fn mul_low(self, factor: i16) -> Self = self.low_product(self.splat(factor));
        fn mul_rounded(self, factor: i16) -> Self = self.rounded_product(self.splat(factor));
        fn mask_of(self, bits: &[u8], index: usize) -> Self =
            Self::of(&[bits[index]; 16]).meets16(OWN_BIT);
        fn bits_of(masks: [Self; 2]) -> u64 =
            (masks[0] & OWN_BIT | masks[1] & OWN_BIT.shift16(8)).total().into();
    }

    #[inline(always)]
    fn mul_high_unsigned(self, factor: i16) -> Self {
        let (first, last) = self.wide_unsigned_products(self.splat(factor));
        first.deinterleave16(last).1
    }

    /// There are at least 16 bytes.
    #[inline(always)]
    fn unpack<W: Width>(self, bytes: &[u8], index: usize) -> Self {
        // The last registers come from a window that starts early, and so ends with the bytes.
        let start = (W::BITS * index).min(bytes.len() - 16);
        let window = bytes[start..].first_chunk().expect("it starts early enough");
        fields::<W>(window, (W::BITS * index - start) as u8)
    }

    #[inline(always)]
    fn pack<W: Width>(self, out: &mut [u8], index: usize) {
        let bits = W::BITS as i32;
        let twos = Self::of(&[W::MASK as u32; 4]).choose(self, self.shift32(bits - 16));
        let fours =
            Self::of(&[(1u64 << (2 * bits)) - 1; 2]).choose(twos, twos.shift64(2 * bits - 32));
        let [first, second] = &const { joining::<W>() };
        let mut packed = fours.shuffle_bytes(Self::of(first));
        if bits % 2 == 1 {
            packed = packed | fours.shift64(4).shuffle_bytes(Self::of(second));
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

/// The eight fields that follow the `skipped` bytes of a window.
#[inline(always)]
pub fn fields<W: Width>(window: &[u8; 16], skipped: u8) -> Q {
    // Each field begins in the first of two bytes.
    let pairs: &[u8; 16] = &table!(|i| (i / 2 * W::BITS / 8 + i % 2) as u8);
    let down: &[i16; 8] = &table!(|lane| -((lane * W::BITS % 8) as i16));
    let (window, pairs) = (Q::of(window), Q::of(pairs).add8(Q::of(&[skipped; 16])));
    let mut fields = window.shuffle_bytes(pairs).shift_each16(Q::of(down));
    if const { W::BITS == 11 || W::BITS > 12 && W::BITS < 16 } {
        // It may reach a third.
        let next = window.shuffle_bytes(pairs.add8(Q::of(&[2u8; 16])));
        fields = fields | next.shift_each16(Q::of(down) + next.splat(16));
    }
    fields & fields.splat(W::MASK)
}

//! Sixteen d-bit fields to and from 2d bytes, for any width. Each half of a register does eight
//! fields, which are d whole bytes. No access leaves the caller's buffer.

use super::ymm::Ymm;
use super::{Base, sample};
use crate::arithmetic::coding::{Candidates, Noise, Width};
use crate::arithmetic::rings::NttRing;
use crate::backend::vector::tables::table;
use crate::backend::vector::{Packing, one_liners};

impl Packing for Ymm {
    one_liners! {
        fn and(self, other: Self) -> Self = self & other;
        fn max(self, other: Self) -> Self = self.max(other);
        fn abs(self) -> Self = self.abs();
        fn shift_left(self, bits: u32) -> Self = self.shl16(bits);
        fn signs(self) -> Self = self.sar16(15);
        fn greater(self, value: i16) -> Self = self.greater(value);
        fn mul_low(self, factor: i16) -> Self = self.mul_low(factor);
        fn mul_high_unsigned(self, factor: i16) -> Self = self.mul_high_unsigned(factor);
        fn mul_rounded(self, factor: i16) -> Self = self.mul_rounded(factor);
    }

    #[inline(always)]
    fn mask_of(self, bits: &[u8], index: usize) -> Self {
        let own_bit: &[i16; 16] = &table!(|lane| 1 << lane);
        (self.cpu().splat(i16::from_le_bytes(bits.as_chunks().0[index])) & own_bit).equal(own_bit)
    }

    #[inline(always)]
    fn bits_of([first, second]: [Self; 2]) -> u64 {
        first.narrow(second).swap_middle64().byte_signs().into()
    }

    #[inline(always)]
    fn unpack<W: Width>(self, bytes: &[u8], index: usize) -> Self {
        unpack::<W>(self.cpu(), bytes, index)
    }

    #[inline(always)]
    fn pack<W: Width>(self, out: &mut [u8], index: usize) {
        pack::<W>(self, out, index);
    }

    #[inline(always)]
    fn add_noise<D: Noise>(self, bytes: &[u8], values: &mut [i16]) {
        sample::add_noise::<D>(self.cpu(), bytes, values);
    }

    #[inline(always)]
    fn accept<R: NttRing, C: Candidates>(self, bytes: &[u8], out: &mut [i16]) -> usize {
        sample::accept::<R, C>(self.cpu(), bytes, out)
    }
}

/// A shuffle index that gives zero.
const NOTHING: u8 = 0x80;

/// Bytes loaded for each half: the most that one load can take without leaving the group.
const fn load_len(bits: usize) -> usize {
    if bits >= 8 { 16 } else { 1 << (2 * bits).ilog2() }
}

/// The shuffle index of byte number `byte` of a lane's field, whose half was loaded by `unpack`.
const fn source(bits: usize, lane: usize, byte: usize) -> u8 {
    let skipped = if lane < 8 { 0 } else { load_len(bits) - bits };
    let index = skipped + lane % 8 * bits / 8 + byte;
    if index < load_len(bits) { index as u8 } else { NOTHING }
}

/// Reads the fields of group `index`.
#[inline(always)]
pub fn unpack<W: Width>(cpu: Base, bytes: &[u8], index: usize) -> Ymm {
    let (bits, len) = (W::BITS, const { load_len(W::BITS) });
    let group = &bytes[2 * bits * index..][..2 * bits];
    let (mut low, mut high) = ([0; 16], [0; 16]);
    low[..len].copy_from_slice(&group[..len]);
    high[..len].copy_from_slice(&group[2 * bits - len..]);
    let v = cpu.load_halves(&low, &high);

    if const { W::BITS != 11 && W::BITS < 13 || W::BITS == 16 } {
        // Each field lies in two bytes. Multiplying moves it to the top of its lane.
        let pairs: &[u8; 32] = &table!(|i| source(W::BITS, i / 2, i % 2));
        let to_top: &[i16; 16] = &table!(|i| 1 << (16 - W::BITS).saturating_sub(i * W::BITS % 8));
        v.shuffle_bytes(pairs).mul_low(to_top).shr16(16 - bits as u32)
    } else {
        // A field may touch three bytes. One multiplier moves the first down and the others up.
        let first: &[u8; 32] =
            &table!(|i| if i & 1 == 0 { NOTHING } else { source(W::BITS, i / 2, 0) });
        let others: &[u8; 32] = &table!(|i| source(W::BITS, i / 2, 1 + i % 2));
        let factor: &[i16; 16] = &table!(|i| 1 << (8 - i * W::BITS % 8));
        (v.shuffle_bytes(first).mul_high_unsigned(factor) | v.shuffle_bytes(others).mul_low(factor))
            & W::MASK
    }
}

/// Writes group `index`, from fields with no higher bits set. It may also write to later groups.
#[inline(always)]
fn pack<W: Width>(fields: Ymm, out: &mut [u8], index: usize) {
    let bits = W::BITS;
    let twos = fields.mul_pairs(1u32 | 1 << (16 + bits));
    let gap = 32 - 2 * bits as u32;
    let fours = twos.shl32_each(u64::from(gap)).shr64(gap);
    // The second four begin at bit 4d, which for an odd d is the middle of a byte.
    let from_first: &[u8; 32] = &table!(|i| if i % 16 < 8 { (i % 16) as u8 } else { NOTHING });
    let eights = if bits % 2 == 0 {
        let joined: &[u8; 32] =
            &table!(|i| if i % 16 < W::BITS / 2 { i % 16 } else { i % 16 + 8 - W::BITS / 2 } as u8);
        fours.shuffle_bytes(joined)
    } else {
        let from_second: &[u8; 32] = &table!(|i| match (i % 16).checked_sub(W::BITS / 2) {
            Some(byte @ ..8) => 8 + byte as u8,
            _ => NOTHING,
        });
        fours.shuffle_bytes(from_first) | fours.shl64_each(4u64).shuffle_bytes(from_second)
    };

    let store_len = const { W::BITS.next_power_of_two() };
    for (half, bytes) in eights.halves::<[u8; 16]>().iter().enumerate() {
        let rest = &mut out[(2 * index + half) * bits..];
        if rest.len() >= store_len {
            rest[..store_len].copy_from_slice(&bytes[..store_len]);
        } else {
            rest[..bits].copy_from_slice(&bytes[..bits]);
        }
    }
}

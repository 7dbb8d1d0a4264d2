//! Carry-less multiplication from integer multiplication, with no table.
//!
//! An operand is cut into four combs, each of every fourth bit. In the integer product of two combs
//! a tooth sums fewer than 16 terms, so its carries stay in the gap above it, and its lowest bit is
//! the carry-less sum. This is constant-time wherever the CPU's multiplier is.

use core::array;
use core::ops::BitXor;

use super::Portable;
use crate::backend::limbs::{LaneKernel, LaneLimb, Limb};

const COMB: u64 = 0x1111_1111_1111_1111;

/// For CPUs with a 64 × 64 → 128-bit multiplier.
#[inline(always)]
fn multiply_wide(a: u64, b: u64) -> [u64; 2] {
    // 16 teeth could sum to 16, so the top four bits of `a` go separately. They carry nowhere.
    let a_combs: [u64; 4] = array::from_fn(|i| a & ((COMB >> 4) << i));
    let b_combs: [u64; 4] = array::from_fn(|i| b & (COMB << i));
    let times = |x: u64, y: u64| u128::from(x) * u128::from(y);
    let mut product = 0;
    for i in 0..4 {
        let teeth = (0..4).fold(0, |sum, j| sum ^ times(a_combs[j], b_combs[(i + 4 - j) & 3]));
        product ^= teeth & ((u128::from(COMB) << 64 | u128::from(COMB)) << i);
        product ^= times(a & (0xf << 60), b_combs[i]);
    }
    [product as u64, (product >> 64) as u64]
}

/// For CPUs with a 32 × 32 → 64-bit multiplier: one step of Karatsuba.
#[inline(always)]
fn multiply_narrow(a: u64, b: u64) -> [u64; 2] {
    let [low, high, sums] = [(a, b), (a >> 32, b >> 32), (a ^ a >> 32, b ^ b >> 32)]
        .map(|(a, b)| multiply_32(a as u32, b as u32));
    let middle = sums ^ low ^ high;
    [low ^ middle << 32, high ^ middle >> 32]
}

#[inline(never)]
fn multiply_32(a: u32, b: u32) -> u64 {
    let comb = |x: u32, i: usize| u64::from(x & ((COMB as u32) << (i & 3)));
    let mut product = 0;
    for i in 0..4 {
        let term = |j| comb(a, j) * comb(b, i + 4 - j);
        product |= (term(0) ^ term(1) ^ term(2) ^ term(3)) & (COMB << i);
    }
    product
}

/// One lane, in general registers.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct WordPair([u64; 2]);

impl BitXor for WordPair {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self([self.0[0] ^ other.0[0], self.0[1] ^ other.0[1]])
    }
}

impl Limb for WordPair {}

impl LaneLimb for WordPair {
    #[inline(always)]
    fn multiply_words(self) -> Self {
        let Self([a, b]) = self;
        Self(if usize::BITS >= 64 { multiply_wide(a, b) } else { multiply_narrow(a, b) })
    }

    #[inline(always)]
    fn lows(self, other: Self) -> Self {
        Self([self.0[0], other.0[0]])
    }

    #[inline(always)]
    fn highs(self, other: Self) -> Self {
        Self([self.0[1], other.0[1]])
    }

    #[inline(always)]
    fn straddle(self, next: Self) -> Self {
        Self([self.0[1], next.0[0]])
    }
}

impl LaneKernel for Portable {
    const LONGEST_LEAF: usize = 1;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_word_sizes_match_shift_and_add() {
        let dense = (1..40u64).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let words = [0, 1, 1 << 63, !0, !0 >> 4, COMB, COMB << 3].into_iter().chain(dense);
        for (a, b) in words.clone().flat_map(|a| words.clone().map(move |b| (a, b))) {
            let sum = (0..64).fold(0, |sum, i| sum ^ (u128::from(a) * u128::from(b & 1 << i)));
            let expected = [sum as u64, (sum >> 64) as u64];
            assert_eq!(multiply_wide(a, b), expected);
            assert_eq!(multiply_narrow(a, b), expected);
        }
    }
}

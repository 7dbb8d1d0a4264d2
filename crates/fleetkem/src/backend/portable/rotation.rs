//! Rotating a polynomial in place by a secret distance, which is never an address.
//!
//! The top of the polynomial is copied below it, which makes the rotation a shift: the words are
//! delayed by 8, 4, 2 and 1 as the distance says, and then shifted by its last six bits.

use core::array;
use core::mem::replace;

use super::keep_apart;
use crate::backend::code_kernels::{MARGIN_WORDS, equal_mask, word_mask};
use crate::backend::limbs::word_from;
use crate::backend::opaque;

/// The four delays together.
pub const GRID_WORDS: usize = 15;

/// Words that a pass takes at once.
const GROUP: usize = 8;

pub fn rotate_add(margin_and_sum: &mut [u64], dense: &[u64], n: usize, gap: u16) {
    let (gap, dense) = (u32::from(gap), &dense[..n.div_ceil(64).next_multiple_of(GROUP)]);
    let words = &mut margin_and_sum[..MARGIN_WORDS + dense.len()];

    let (margin, sum) = words.split_at_mut(MARGIN_WORDS);
    let top = &sum[(n - 1) / 64 - MARGIN_WORDS..][..=MARGIN_WORDS];
    for (word, &[below, above]) in margin.iter_mut().zip(top.array_windows()) {
        *word = word_from(n, below, above);
    }

    // These delays vectorise, which they would not in one pass with the rest.
    let (mut by_8, mut by_4) = (Delay::<8>::new(gap), Delay::<4>::new(gap));
    let mut by_2 = Delay::<2>::new(gap);
    for group in words.as_chunks_mut::<GROUP>().0 {
        *group = by_2.pass(by_4.pass(by_8.pass(*group)));
        keep_apart(group);
    }

    let (margin, sum) = words.split_at_mut(MARGIN_WORDS);
    let (mut by_1, mut by_bits) = (Delay::<1>::new(gap), Shift::new(gap & 63));
    let mut finish = |word| by_bits.pass(by_1.pass([word])[0]);
    for &word in &margin[MARGIN_WORDS - 2..] {
        finish(word);
    }
    for (sum, dense) in sum.as_chunks_mut::<GROUP>().0.iter_mut().zip(dense.as_chunks::<GROUP>().0)
    {
        for (word, dense) in sum.iter_mut().zip(dense) {
            *word = finish(*word) ^ dense;
        }
        keep_apart(sum);
    }
}

/// Delays a stream by `WORDS` words, or not at all.
struct Delay<const WORDS: usize> {
    waiting: [u64; WORDS],
    mask: u64,
}

impl<const WORDS: usize> Delay<WORDS> {
    /// It delays if its length is among the bits of `gap`.
    #[inline(always)]
    fn new(gap: u32) -> Self {
        let bit = 64 * WORDS as u32;
        Self { waiting: [0; WORDS], mask: word_mask(equal_mask(gap & bit, bit)) }
    }

    #[inline(always)]
    fn pass<const N: usize>(&mut self, group: [u64; N]) -> [u64; N] {
        let earlier = |i: usize| if i < WORDS { self.waiting[i] } else { group[i - WORDS] };
        let chosen = array::from_fn(|i| group[i] ^ self.mask & (group[i] ^ earlier(i)));
        self.waiting = array::from_fn(|i| group[N - WORDS + i]);
        chosen
    }
}

/// Shifts a stream up by less than a word.
struct Shift {
    count: u32,
    /// 2^count, unknown to the compiler.
    factor: u64,
    /// All ones if the count is 32 or more.
    past_half: u32,
    /// What was shifted out of the last word.
    carry: u64,
}

impl Shift {
    #[inline(always)]
    fn new(count: u32) -> Self {
        let past_half = equal_mask(count >> 5, 1);
        let bit = opaque(1u32.wrapping_shl(count));
        let factor = u64::from(bit & past_half) << 32 | u64::from(bit & !past_half);
        Self { count, factor, past_half, carry: 0 }
    }

    #[inline(always)]
    fn pass(&mut self, word: u64) -> u64 {
        let [low, high] =
            if usize::BITS >= 64 { self.widen_whole(word) } else { self.widen_halves(word) };
        low | replace(&mut self.carry, high)
    }

    /// A product, as plain shifts would become SSE2's, whose count Valgrind wants to be public.
    #[inline(always)]
    fn widen_whole(&self, word: u64) -> [u64; 2] {
        let product = u128::from(word).wrapping_mul(self.factor.into());
        [product as u64, (product >> 64) as u64]
    }

    /// For 32-bit CPUs, which would branch on the count in a 64-bit shift.
    #[inline(always)]
    fn widen_halves(&self, word: u64) -> [u64; 2] {
        let (low, high) = (word as u32, (word >> 32) as u32);
        let kept = |half: u32| half.wrapping_shl(self.count);
        let lost = |half: u32| (half >> 1).wrapping_shr(!self.count);
        let (first, second, third) = (kept(low), kept(high) | lost(low), lost(high));
        let moved = |here: u32, below: u32| u64::from(here ^ self.past_half & (here ^ below));
        [moved(first, 0) | moved(second, first) << 32, moved(third, second) | moved(0, third) << 32]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_word_sizes_shift_alike() {
        let word = 0xd1b5_4a32_d192_ed03;
        for shift in (0..64).map(Shift::new) {
            let shifted = u128::from(word) << shift.count;
            let expected = [shifted as u64, (shifted >> 64) as u64];
            assert_eq!([shift.widen_whole(word), shift.widen_halves(word)], [expected; 2]);
        }
    }
}

//! Rotating a polynomial in place by a secret distance, which is never an address.
//!
//! The top of the polynomial is copied below it, which makes the rotation a shift. That is by a
//! multiple of four words, by up to three words, and by bits. Each pass works from the top down.

use core::array;

use super::keep_apart;
use crate::backend::code_kernels::{MARGIN_WORDS, equal_mask, word_mask};
use crate::backend::limbs::word_from;

/// The most that two choices of four can shift by.
pub const GRID_WORDS: usize = 15;

/// Words that a pass takes together.
const GROUP: usize = 4;

pub fn rotate_add(margin_and_sum: &mut [u64], dense: &[u64], n: usize, gap: u16) {
    let (gap, dense) = (u32::from(gap), &dense.as_chunks::<GROUP>().0[..n.div_ceil(64 * GROUP)]);
    let words = &mut margin_and_sum[..MARGIN_WORDS + GROUP * dense.len()];

    let (margin, sum) = words.split_at_mut(MARGIN_WORDS);
    let top = &sum[(n - 1) / 64 - MARGIN_WORDS..][..=MARGIN_WORDS];
    for (word, &[below, above]) in margin.iter_mut().zip(top.array_windows()) {
        *word = word_from(n, below, above);
    }

    shift_words::<4>(words, gap >> 8);
    shift_words::<1>(words, gap >> 6 & 3);
    let bits = Bits::new(gap & 63);
    for (index, dense) in dense.iter().enumerate().rev() {
        let window = &mut words[MARGIN_WORDS + GROUP * index - 1..][..=GROUP];
        let group: [u64; GROUP] =
            array::from_fn(|i| bits.shift(window[i], window[i + 1]) ^ dense[i]);
        window[1..].copy_from_slice(&group);
        keep_apart(&window[0]);
    }
}

/// Shifts by `count` times `STRIDE` words, for a count below 4. The lowest words stay as they are.
#[inline(always)]
fn shift_words<const STRIDE: usize>(words: &mut [u64], count: u32) {
    let masks: [u64; 4] = array::from_fn(|choice| word_mask(equal_mask(count, choice as u32)));
    let reach = 3 * STRIDE;
    for index in (3..words.len() / GROUP).rev() {
        let window = &mut words[GROUP * index - reach..][..reach + GROUP];
        let group: [u64; GROUP] = array::from_fn(|i| {
            (0..4)
                .fold(0, |word, choice| word | window[reach + i - choice * STRIDE] & masks[choice])
        });
        window[reach..].copy_from_slice(&group);
        keep_apart(&window[0]);
    }
}

/// A shift by less than a word.
#[derive(Clone, Copy)]
struct Bits {
    count: u32,
    /// All ones if the count is 32 or more.
    past_half: u32,
}

impl Bits {
    #[inline(always)]
    fn new(count: u32) -> Self {
        Self { count, past_half: equal_mask(count >> 5, 1) }
    }

    /// `word` shifted up, over the top of the word `below` it.
    #[inline(always)]
    fn shift(self, below: u64, word: u64) -> u64 {
        if usize::BITS >= 64 {
            self.shift_whole(below, word)
        } else {
            self.shift_halves(below, word)
        }
    }

    #[inline(always)]
    fn shift_whole(self, below: u64, word: u64) -> u64 {
        word.wrapping_shl(self.count) | (below >> 1).wrapping_shr(!self.count)
    }

    /// For 32-bit CPUs, which would branch on the count in a 64-bit shift.
    #[inline(always)]
    fn shift_halves(self, below: u64, word: u64) -> u64 {
        let halves = [below as u32, (below >> 32) as u32, word as u32, (word >> 32) as u32];
        let moved = |i: usize| halves[i] ^ self.past_half & (halves[i] ^ halves[i - 1]);
        let shifted =
            |i| moved(i).wrapping_shl(self.count) | (moved(i - 1) >> 1).wrapping_shr(!self.count);
        u64::from(shifted(2)) | u64::from(shifted(3)) << 32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_word_sizes_shift_alike() {
        let (below, word) = (0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03);
        for bits in (0..64).map(Bits::new) {
            let expected =
                ((u128::from(word) << 64 | u128::from(below)) << bits.count >> 64) as u64;
            assert_eq!(
                [bits.shift_whole(below, word), bits.shift_halves(below, word)],
                [expected; 2]
            );
        }
    }
}

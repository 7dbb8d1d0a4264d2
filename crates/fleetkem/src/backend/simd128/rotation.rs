//! `CodeKernels::rotate_add`, by the portable kernel's stages, but all in one pass.
//!
//! The pass runs from the top down, so that it reads only registers that it has not yet written, and
//! the longest delay is a second load.

use core::arch::wasm32::*;
use core::mem::replace;

use super::v::V;
use crate::backend::code_kernels::{MARGIN_WORDS, equal_mask};
use crate::backend::limbs::word_from;
use crate::backend::opaque;

/// Registers that a step of the pass takes.
const STEP: usize = 4;
type Step = [[u64; 2]; STEP];

#[inline(never)]
pub fn rotate_add(margin_and_sum: &mut [u64], dense: &[u64], n: usize, gap: u16) {
    let top = (n - 1) / 64;
    for i in 0..MARGIN_WORDS {
        margin_and_sum[i] = word_from(n, margin_and_sum[top + i], margin_and_sum[top + i + 1]);
    }

    let dense: &[Step] = &dense.as_chunks().0.as_chunks().0[..n.div_ceil(128 * STEP)];
    let steps: &mut [Step] = margin_and_sum.as_chunks_mut().0.as_chunks_mut().0;
    // The margin is two steps, so step i + 2 is the sum's step i.
    const { assert!(MARGIN_WORDS == 2 * 2 * STEP) };
    let steps = &mut steps[..dense.len() + 2];

    let mut stages = Stages::new(gap.into());
    stages.pass(&steps[dense.len() + 1], &steps[dense.len()]);
    for i in (0..dense.len()).rev() {
        let shifted = stages.pass(&steps[i + 1], &steps[i]);
        for j in 0..STEP {
            steps[i + 2][j] = (shifted[j] ^ V::of(&dense[i][j])).get();
        }
    }
}

/// Shifts a stream of registers, given from the top down, up by a secret number of bits.
struct Stages {
    /// All ones where the gap has the bit of 8, 4, 2 and 1 words.
    masks: [V; 4],
    bits: u32,
    /// What the stages after the first got last, from above.
    above_by_4: [V; 2],
    above_by_2: V,
    above_by_1: V,
}

impl Stages {
    #[inline(always)]
    fn new(gap: u32) -> Self {
        Self {
            masks: [512, 256, 128, 64].map(|bit| V(u32x4_splat(equal_mask(gap & bit, bit)))),
            bits: opaque(gap & 63),
            above_by_4: [V::ZERO; 2],
            above_by_2: V::ZERO,
            above_by_1: V::ZERO,
        }
    }

    /// Takes a step and the one below it, and gives the shifted step above them.
    #[inline(always)]
    fn pass(&mut self, here: &Step, below: &Step) -> [V; STEP] {
        let [by_8, by_4, by_2, by_1] = self.masks;
        let mut shifted = [V::ZERO; STEP];
        for j in (0..STEP).rev() {
            // Each stage's result belongs as many registers higher as the stage looks down.
            let x = V::of(&below[j]).where_set(by_8, V::of(&here[j]));
            let x = x.where_set(by_4, replace(&mut self.above_by_4[j % 2], x));
            let x = x.where_set(by_2, replace(&mut self.above_by_2, x));
            let above = replace(&mut self.above_by_1, x);
            let between = x.straddle(above);
            let (high, low) = (between.where_set(by_1, above), x.where_set(by_1, between));
            let lost = u64x2_shr(u64x2_shr(low.0, 1), 63 ^ self.bits);
            shifted[j] = V(u64x2_shl(high.0, self.bits)) | V(lost);
        }
        shifted
    }
}

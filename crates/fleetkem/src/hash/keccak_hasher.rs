//! A hash in progress, which lays out its next passes as a [`Chain`].

use super::each::items_in;
use super::keccak::{Function, SHAKE256, Sponge};
use super::{
    Each, EachMut, Hasher, Rider, Role, each, for_each_part, len_of_each, of_one, total_len,
};
use crate::backend::passes::{BLOCK_LEN, Block, Blocks, Chain};
use crate::backend::{KeccakKernels, KeccakState, Kernels, with_lanes};
use crate::secret::{Secret, Zero};

/// The hashes of `W` operations in lockstep, with any function but SHAKE128, whose rate is larger
/// than a [`Block`]. It advances by `passes_ready`, `chain` and `read_last_block`, in that order.
///
/// An `input` is always given from its start, but its end may still be missing.
pub struct KeccakHasher<const W: usize = 1> {
    states: Secret<[KeccakState; W]>,
    /// The first and the last block that its chain absorbs.
    ends: Secret<[[Block; W]; 2]>,
    function: Function,
    /// Of the whole input.
    len: usize,
    /// In whole blocks, so that it is more than `len` once the padding is in.
    absorbed: usize,
    squeezed: usize,
    /// Whether the states hold output that is not yet counted in `squeezed`.
    has_output: bool,
}

impl KeccakHasher {
    /// For an input as long as this one.
    #[inline]
    pub fn new(function: Function, input: &[&[u8]]) -> Self {
        Self::of_len(function, total_len(input))
    }

    /// Does what is left as a plain sponge, which saves the work of laying out chains.
    #[inline(never)]
    pub(super) fn finish_as_sponge(
        &self,
        backend: impl KeccakKernels,
        input: &[&[u8]],
        output: &mut [u8],
    ) {
        if self.squeezed == output.len() {
            return;
        }
        let mut sponge = Sponge::new(self.function);
        sponge.state.0 = self.states[0].0;
        if self.absorbed > self.len {
            sponge.end_block();
        } else {
            let rest = (self.absorbed, self.len - self.absorbed);
            for_each_part(of_one(input), rest, |_, [part]| sponge.absorb(backend, part));
            sponge.pad(backend);
        }
        sponge.squeeze(backend, &mut output[self.squeezed..]);
    }
}

impl<const W: usize> KeccakHasher<W> {
    #[inline]
    pub(super) const fn of_len(function: Function, len: usize) -> Self {
        debug_assert!(function.rate() <= BLOCK_LEN);
        Self {
            states: Zero::ZERO,
            ends: Zero::ZERO,
            function,
            len,
            absorbed: 0,
            squeezed: 0,
            has_output: false,
        }
    }

    #[inline]
    pub(super) fn function(&self) -> Function {
        self.function
    }

    /// The most passes that its next chain can have, for an output of `wanted` bytes. None are
    /// ready when it has finished, or waits for its input.
    #[cfg_attr(simd128, inline(never))]
    pub(super) fn passes_ready(&self, input: &[Each<W>], wanted: usize) -> usize {
        let rate = self.function.rate();
        if self.absorbed > self.len {
            let blocks = items_in(wanted - self.squeezed + BLOCK_LEN - 1, BLOCK_LEN);
            return if rate == BLOCK_LEN { blocks } else { blocks.min(1) };
        }
        let known = len_of_each(input);
        let has_block = |start: usize| start <= self.len && known >= self.len.min(start + rate);
        if !has_block(self.absorbed) {
            return 0;
        }
        let before_last = 1 + self.middle(input, usize::MAX).0;
        before_last + usize::from(has_block(self.absorbed + before_last * rate))
    }

    /// Lays out so many of the passes that are ready, at least one, and counts them as run.
    #[inline]
    pub(super) fn chain<'a>(
        &'a mut self,
        passes: usize,
        input: &[Each<'a, W>],
        mut output: EachMut<'a, W>,
    ) -> Chain<'a, W> {
        let is_blank = self.absorbed == 0;
        let blocks = if self.absorbed > self.len {
            each::take(&mut output, self.squeezed);
            let whole = each::take(&mut output, (passes - 1) * BLOCK_LEN);
            (self.squeezed, self.has_output) = (self.squeezed + whole[0].len(), true);
            Blocks::Squeeze(whole)
        } else {
            if !is_blank {
                *self.ends = Zero::ZERO;
            }
            let (count, middle) = self.middle(input, passes - 1);
            self.copy_next_block(input, 0);
            self.absorbed += count * BLOCK_LEN;
            if passes > 1 + count {
                self.copy_next_block(input, 1);
            }
            self.has_output = self.absorbed > self.len;
            Blocks::Absorb { ends: &self.ends, middle }
        };
        Chain { states: &mut *self.states, is_blank, passes, blocks }
    }

    /// Copies out what the last pass of its chain has squeezed, if anything.
    #[inline]
    pub(super) fn read_last_block(&mut self, backend: impl KeccakKernels, output: &mut EachMut<W>) {
        if core::mem::take(&mut self.has_output) {
            let start = self.squeezed;
            self.squeezed = output[0].len().min(start + self.function.rate());
            for (state, output) in self.states.iter().zip(output) {
                backend.read_out(state, 0, &mut output[start..self.squeezed]);
            }
        }
    }

    /// The number and the bytes of up to `most` blocks after the next, as far as they lie in one piece
    /// of the input. Only those of the full rate can be absorbed from where they lie.
    #[inline(always)]
    fn middle<'a>(&self, input: &[Each<'a, W>], most: usize) -> (usize, Each<'a, W>) {
        let mut start = self.absorbed + BLOCK_LEN;
        if self.function.rate() == BLOCK_LEN {
            for &piece in input {
                if start < piece[0].len() {
                    let count = most.min(items_in(piece[0].len() - start, BLOCK_LEN));
                    return (count, each::part(piece, start..start + count * BLOCK_LEN));
                }
                start -= piece[0].len();
            }
        }
        (0, [&[]; W])
    }

    /// Copies the next block of the padded input over the zeros of one of the `ends`.
    #[inline(never)]
    fn copy_next_block(&mut self, input: &[Each<W>], end: usize) {
        let (blocks, rate) = (&mut self.ends[end], self.function.rate());
        for_each_part(input, (self.absorbed, rate), |at, part| {
            (0..W).for_each(|op| blocks[op][at..][..part[op].len()].copy_from_slice(part[op]));
        });
        if self.len - self.absorbed < rate {
            for block in blocks {
                block[self.len - self.absorbed] = self.function.suffix;
                block[rate - 1] |= 0x80;
            }
        }
        self.absorbed += rate;
    }
}

impl Zero for KeccakHasher {
    const ZERO: Self = Self::of_len(SHAKE256, 0);
}

impl Hasher for KeccakHasher {
    #[inline]
    fn start(&mut self, role: Role, len: usize) {
        (self.function, self.len) = (Function::of(role), len);
    }

    #[inline]
    fn finish(&mut self, backend: impl Kernels, input: &[&[u8]], output: &mut [u8]) {
        let rider = &mut Rider { hasher: self, input, output };
        with_lanes!(|backend| rider.finish(backend));
    }
}

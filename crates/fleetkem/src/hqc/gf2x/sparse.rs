//! Sparse times dense modulo xⁿ − 1, where the sparse factor's positions are secret.
//!
//! With a carry-less multiplier it is fastest to multiply both as dense, and with GFNI to do so by
//! their spectra. Without either, Horner's rule runs over the positions in descending order:
//! sum = x^gap · sum + dense. A grid of public points is sorted in among them, so that no gap is long
//! and a rotation takes few stages; what the grid adds to the product is then taken away. The gaps
//! add up to n, so whatever the sum held at the start has gone round exactly once, and is added for
//! nothing.

use core::iter::repeat_n;

use super::cyclic::{fold, last_word_mask};
use super::lengths::scratch_limbs;
use super::tree::LIMB_WORDS;
use crate::backend::carryless::Carryless;
use crate::backend::code_kernels::{CodeKernels, MARGIN_WORDS, SPARSE_BLOCK_WORDS, spectrum_words};
use crate::backend::limbs::{with_bytes, word_from};
use crate::backend::portable::network::sort;
use crate::order::max;
use crate::secret::Secret;

/// Room for a factor's positions, the grid's points and n.
const MAX_POINTS: usize = 216;
const GAPS_TO_A_WORD: usize = 4;

/// Words of a polynomial of `n` bits in memory. Its bits from n up are zero.
pub const fn element_words(n: usize) -> usize {
    n.div_ceil(64).next_multiple_of(SPARSE_BLOCK_WORDS)
}

/// Words of it that a carry-less kernel reads.
const fn operand_words(n: usize) -> usize {
    n.div_ceil(64).next_multiple_of(LIMB_WORDS)
}

/// Words of a [`Factor`], on any back end of this target.
pub const fn factor_words(n: usize) -> usize {
    let as_dense = if Carryless::NATIVE_TABLES.is_empty() { 0 } else { element_words(n) };
    max(as_dense, MAX_POINTS / GAPS_TO_A_WORD)
}

/// Words of a [`SparseMultiplier`]'s workspace, likewise. It is for constants.
#[cfg(feature = "internals")]
pub const fn workspace_words(n: usize) -> usize {
    max(words_with_spectra(n), words_without_spectra(n))
}

/// Those that a back end with spectra uses.
pub const fn words_with_spectra(n: usize) -> usize {
    2 * spectrum_words(n)
}

/// Those that any other uses.
pub const fn words_without_spectra(n: usize) -> usize {
    let (mut words, mut kernels) = (MARGIN_WORDS + element_words(n), Carryless::NATIVE_TABLES);
    while let [tables, rest @ ..] = kernels {
        let scratch = LIMB_WORDS * scratch_limbs(*tables, operand_words(n) / LIMB_WORDS);
        (words, kernels) = (max(words, 2 * element_words(n) + scratch), rest);
    }
    words
}

/// A sparse polynomial, as the back end that prepared it multiplies by it: its bits, or its gaps.
#[derive(Clone, Copy)]
pub struct Factor<'a> {
    weight: usize,
    words: &'a [u64],
    /// Which of its multiplier's spectra was made from it, if any.
    serial: Option<usize>,
}

impl<'a> Factor<'a> {
    /// One that an earlier multiplier prepared in `words`.
    pub fn stored(weight: usize, words: &'a [u64]) -> Self {
        Self { weight, words, serial: None }
    }
}

/// Multiplies modulo xⁿ − 1, for n from 1,025 to 65,535, in a workspace that its caller wipes.
pub struct SparseMultiplier<'a, B> {
    backend: B,
    n: usize,
    workspace: &'a mut [u64],
    /// How many factors it has transformed. The workspace keeps the last one's spectrum.
    serial: usize,
}

impl<'a, B: CodeKernels> SparseMultiplier<'a, B> {
    const GRID_BITS: usize = 64 * B::GRID_WORDS;

    pub fn new(backend: B, n: usize, workspace: &'a mut [u64]) -> Self {
        Self { backend, n, workspace, serial: 0 }
    }

    /// Prepares the polynomial with these positions in `storage`, for any number of products. With
    /// spectra the storage may be empty, and the factor then lasts until another is used.
    pub fn prepare<'f>(&mut self, positions: &[u16], storage: &'f mut [u64]) -> Factor<'f> {
        if self.uses_spectra() && storage.is_empty() {
            let (spare, spectrum) = self.workspace.split_at_mut(spectrum_words(self.n));
            let bits = &mut spare[..element_words(self.n)];
            self.backend.set_positions(bits, positions);
            self.backend.transform(&mut spectrum[..spectrum_words(self.n)], bits);
            self.serial += 1;
            return Factor { weight: positions.len(), words: storage, serial: Some(self.serial) };
        } else if self.backend.carryless().is_some() {
            self.backend.set_positions(&mut storage[..element_words(self.n)], positions);
        } else {
            self.write_gaps(positions, storage);
        }
        self.take_up(Factor::stored(positions.len(), storage))
    }

    /// Readies a stored factor for several products in a row.
    pub fn take_up<'f>(&mut self, factor: Factor<'f>) -> Factor<'f> {
        Factor {
            serial: self.uses_spectra().then(|| self.transform_factor(factor.words)),
            ..factor
        }
    }

    /// `storage`, for a dense element. With spectra it may be empty, here and in `multiply_add`: the
    /// workspace then holds the element, until the next product.
    pub fn room_for<'e>(&'e mut self, storage: &'e mut [u64]) -> &'e mut [u64] {
        if !storage.is_empty() {
            return storage;
        }
        let quarter = spectrum_words(self.n) / 4;
        let (element, padding) =
            self.workspace[2 * quarter..][..quarter].split_at_mut(element_words(self.n));
        padding.fill(0);
        element
    }

    /// Copies the last result to `room_for(storage)`.
    pub fn keep_result(&mut self, storage: &mut [u64]) {
        // Horner's rule leaves it after a margin.
        let start = if self.backend.carryless().is_some() { 0 } else { MARGIN_WORDS };
        let result = start..start + element_words(self.n);
        if storage.is_empty() {
            self.room_for(storage);
            self.workspace.copy_within(result, spectrum_words(self.n) / 2);
        } else {
            storage.copy_from_slice(&self.workspace[result]);
        }
    }

    fn uses_spectra(&self) -> bool {
        B::HAS_SPECTRA && spectrum_words(self.n) > 0
    }

    fn transform_factor(&mut self, factor: &[u64]) -> usize {
        let words = spectrum_words(self.n);
        self.backend
            .transform(&mut self.workspace[words..][..words], &factor[..element_words(self.n)]);
        self.serial += 1;
        self.serial
    }

    /// Returns `dense` · `factor`, plus the sparse polynomial whose positions are `addend`.
    pub fn multiply_add(&mut self, dense: &[u64], factor: Factor, addend: &[u16]) -> &mut [u64] {
        match self.backend.carryless() {
            Some(kernel) => self.multiply_as_dense(kernel, dense, factor, addend),
            None => self.multiply_by_horner(dense, factor, addend),
        }
    }

    fn multiply_as_dense(
        &mut self,
        kernel: Carryless,
        dense: &[u64],
        factor: Factor,
        addend: &[u16],
    ) -> &mut [u64] {
        let (n, words) = (self.n, operand_words(self.n));
        if self.uses_spectra() {
            if factor.serial != Some(self.serial) {
                self.transform_factor(factor.words);
            }
            let (spectrum, of_factor) = self.workspace.split_at_mut(spectrum_words(n));
            self.backend.transform(spectrum, dense);
            self.backend.multiply_spectra(spectrum, of_factor);
        } else {
            let (product, scratch) = self.workspace.split_at_mut(2 * element_words(n));
            let job = (&mut product[..2 * words], &dense[..words], &factor.words[..words]);
            kernel.multiply(job, scratch);
        }
        let product = &mut self.workspace[..2 * element_words(n)];
        self.backend.vectorized(
            #[inline(always)]
            || _ = fold(product, n),
        );
        let (sum, spare) = product.split_at_mut(element_words(n));
        sum[n.div_ceil(64)..].fill(0);
        if !addend.is_empty() {
            self.backend.add_positions(sum, addend, spare);
        }
        sum
    }

    fn multiply_by_horner(&mut self, dense: &[u64], factor: Factor, addend: &[u16]) -> &mut [u64] {
        let (n, grid_points) = (self.n, self.grid().count());
        let with_margin = &mut self.workspace[..MARGIN_WORDS + element_words(n)];
        self.backend.set_positions(&mut with_margin[MARGIN_WORDS..], addend);
        for step in 0..factor.weight + grid_points {
            let gap = (factor.words[step / GAPS_TO_A_WORD] >> (step % GAPS_TO_A_WORD * 16)) as u16;
            self.backend.rotate_add(with_margin, dense, n, gap);
        }
        let sum = &mut with_margin[MARGIN_WORDS..];
        let (used, unused) = sum.split_at_mut(n.div_ceil(64));
        Self::add_grid_product(used, &dense[..used.len()], n, grid_points);
        used[used.len() - 1] &= last_word_mask(n);
        unused.fill(0);
        sum
    }

    /// The multiples of `GRID_BITS` below n. Counting them takes no divide instruction.
    fn grid(&self) -> impl Iterator<Item = usize> + use<B> {
        let n = self.n;
        (0..).map(|index| index * Self::GRID_BITS).take_while(move |&point| point < n)
    }

    /// Sorts the positions and the grid, and writes each point's distance from the one above it,
    /// starting from n.
    fn write_gaps(&self, positions: &[u16], storage: &mut [u64]) {
        let mut points = Secret::<[u32; MAX_POINTS]>::default();
        let public = self.grid().chain([self.n]).map(|point| point as u32);
        let mut count = 0;
        for point in positions.iter().map(|&position| position.into()).chain(public) {
            (points[count], count) = (point, count + 1);
        }
        sort(&mut points[..count]);
        with_bytes(storage, |bytes| {
            let pairs = points[..count].array_windows().rev();
            for (gap, &[below, above]) in bytes.as_chunks_mut().0.iter_mut().zip(pairs) {
                *gap = (above.wrapping_sub(below) as u16).to_le_bytes();
            }
        });
    }

    /// Adds `dense` times the sum of the grid's points, leaving anything in the bits from n up. Word
    /// j of that product is a running sum of the words of `dense` that are whole grids below j.
    fn add_grid_product(sum: &mut [u64], dense: &[u64], n: usize, grid_points: usize) {
        let (mut columns, mut column) = ([0; MARGIN_WORDS], 0);
        let mut next_word = |change: u64| {
            columns[column] ^= change;
            let word = columns[column];
            column = if column + 1 == B::GRID_WORDS { 0 } else { column + 1 };
            word
        };
        let mut below = 0;
        for (sum, &entering) in sum.iter_mut().zip(dense) {
            below = next_word(entering);
            *sum ^= below;
        }
        // The words from bit n up wrap round. Past the last point, words leave the running sums.
        let leaving = repeat_n(&0, grid_points * B::GRID_WORDS - dense.len()).chain(dense);
        for (sum, &leaving) in sum.iter_mut().zip(leaving) {
            let above = next_word(leaving);
            *sum ^= word_from(n, below, above);
            below = above;
        }
    }
}

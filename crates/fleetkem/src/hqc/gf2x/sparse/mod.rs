//! Sparse times dense modulo xⁿ − 1, where the sparse factor's positions are secret.
//!
//! A back end multiplies in one of three ways:
//!
//! | With | It multiplies | A factor is its |
//! |---|---|---|
//! | GFNI and AVX-512 | both as dense, by their spectra | spectrum |
//! | A carry-less multiplier | both as dense, by a tree | bits |
//! | Neither | by [`horner`] | gaps |
//!
//! A spectrum is four times as long as its polynomial, and the stack has room for only two. So the
//! multiplier itself *holds* one factor and one dense element, in whichever form it multiplies.

mod horner;

use super::cyclic::{fold, last_word_mask};
use super::lengths::scratch_limbs;
use super::tree::LIMB_WORDS;
use crate::backend::carryless::Carryless;
use crate::backend::code_kernels::{
    CodeKernels, Input, MARGIN_WORDS, SPARSE_BLOCK_WORDS, spectrum_words,
};
use crate::backend::limbs::with_bytes;
use crate::order::max;

/// Words of a polynomial of `n` bits in memory. Its bits from n up are zero.
pub const fn element_words(n: usize) -> usize {
    n.div_ceil(64).next_multiple_of(SPARSE_BLOCK_WORDS)
}

/// Words of it that a carry-less kernel reads.
const fn operand_words(n: usize) -> usize {
    n.div_ceil(64).next_multiple_of(LIMB_WORDS)
}

/// Words of a factor's bits or gaps, on any back end of this target.
pub const fn factor_words(n: usize) -> usize {
    let as_dense = if Carryless::NATIVE_TABLES.is_empty() { 0 } else { element_words(n) };
    max(as_dense, horner::GAP_WORDS)
}

/// Words that a product takes on any back end of this target without spectra. It is for constants.
pub const fn product_words(n: usize) -> usize {
    let (mut words, mut kernels) = (MARGIN_WORDS + element_words(n), Carryless::NATIVE_TABLES);
    while let [tables, rest @ ..] = kernels {
        // The back end with four lanes has spectra.
        if tables.fours.is_none() {
            let scratch = LIMB_WORDS * scratch_limbs(*tables, operand_words(n) / LIMB_WORDS);
            words = max(words, 2 * element_words(n) + scratch);
        }
        kernels = rest;
    }
    words
}

/// Sets an element from the beginning of `bytes`, ignoring the padding bits.
pub fn read_element(n: usize, element: &mut [u64], bytes: &[u8]) {
    let len = n.div_ceil(8);
    with_bytes(element, |own| own[..len].copy_from_slice(&bytes[..len]));
    clear_padding(n, element);
}

/// Clears the bits from n up.
pub fn clear_padding(n: usize, element: &mut [u64]) {
    let (used, unused) = element.split_at_mut(n.div_ceil(64));
    used[used.len() - 1] &= last_word_mask(n);
    unused.fill(0);
}

/// Where a dense element is.
#[derive(Clone, Copy)]
pub enum Dense<'a> {
    /// At the beginning of these bytes, as in a key or a ciphertext.
    Encoded(&'a [u8]),
    Words(&'a [u64]),
    Spectrum(&'a [u64]),
    /// In the multiplier, until its next product.
    Held,
}

/// Where a sparse factor is.
#[derive(Clone, Copy)]
pub enum Factor<'a> {
    /// Where [`SparseMultiplier::store_factor`] wrote its bits or its gaps.
    Stored {
        words: &'a [u64],
        weight: usize,
    },
    Spectrum(&'a [u64]),
    /// In the multiplier, until it is given a factor in another way.
    Held {
        weight: usize,
    },
}

/// A multiplier's memory. It may hold anything at first, and its owner wipes `factor` and `product`.
pub struct Workspace<'a> {
    /// The held factor: `spectrum_words`, or without spectra `factor_words`. It is not used unless a
    /// factor is held or needs a transform.
    pub factor: &'a mut [u64],
    /// `spectrum_words`, where the held element is too. Without spectra, `product_words`.
    pub product: &'a mut [u64],
    /// The held element of a back end without spectra: `element_words`. It is not used unless an
    /// element is held or comes encoded.
    pub element: &'a mut [u64],
}

/// Words of a [`Workspace`] that suits every back end of this target.
#[cfg(feature = "internals")]
pub const fn workspace_words(n: usize) -> usize {
    let spectrum = spectrum_words(n);
    max(spectrum, factor_words(n)) + element_words(n) + max(spectrum, product_words(n))
}

#[cfg(feature = "internals")]
impl<'a> Workspace<'a> {
    /// Cuts one out of `workspace_words`.
    pub fn within(words: &'a mut [u64], n: usize) -> Self {
        let (factor, rest) = words.split_at_mut(max(spectrum_words(n), factor_words(n)));
        let (element, product) = rest.split_at_mut(element_words(n));
        Self { factor, product, element }
    }
}

/// Multiplies modulo xⁿ − 1, for n from 1,025 to 58,368.
pub struct SparseMultiplier<'a, B> {
    backend: B,
    n: usize,
    room: Workspace<'a>,
}

impl<'a, B: CodeKernels> SparseMultiplier<'a, B> {
    pub fn new(backend: B, n: usize, mut room: Workspace<'a>) -> Self {
        if B::HAS_SPECTRA {
            room.product = &mut room.product[..spectrum_words(n)];
        }
        Self { backend, n, room }
    }

    /// Writes the polynomial with these positions to `factor_words`, for any later multiplier on the
    /// same back end.
    pub fn store_factor(&self, positions: &[u16], words: &mut [u64]) {
        write_factor(self.backend, self.n, positions, words);
    }

    /// Holds the polynomial with these positions, for any number of products.
    pub fn hold_factor(&mut self, positions: &[u16]) -> Factor<'static> {
        let Self { backend, n, ref mut room } = *self;
        if B::HAS_SPECTRA {
            backend.set_positions(Input::room_in(room.factor, element_words(n)), positions);
            backend.transform(room.factor, Input::InPlace);
        } else {
            write_factor(backend, n, positions, room.factor);
        }
        Factor::Held { weight: positions.len() }
    }

    /// Gives a factor back in the form that products take. Doing this first saves doing it in each.
    pub fn ready<'f>(&mut self, factor: Factor<'f>) -> Factor<'f> {
        match factor {
            Factor::Stored { words, weight } if B::HAS_SPECTRA => {
                self.backend.transform(self.room.factor, Input::Apart(words));
                Factor::Held { weight }
            }
            _ => factor,
        }
    }

    /// Takes in an element that is encoded or in words, whose place is then free.
    pub fn hold(&mut self, dense: Dense) -> Dense<'static> {
        let Self { backend, n, ref mut room } = *self;
        match dense {
            Dense::Encoded(bytes) if B::HAS_SPECTRA => {
                read_element(n, Input::room_in(room.product, element_words(n)), bytes);
                backend.transform(room.product, Input::InPlace);
            }
            Dense::Words(words) if B::HAS_SPECTRA => {
                backend.transform(room.product, Input::Apart(words));
            }
            Dense::Encoded(bytes) => read_element(n, room.element, bytes),
            Dense::Words(words) => room.element.copy_from_slice(words),
            Dense::Spectrum(_) => unreachable!("a spectrum is multiplied where it lies"),
            Dense::Held => {}
        }
        Dense::Held
    }

    /// Returns `dense` · `factor`, plus the sparse polynomial whose positions are `addend`.
    pub fn multiply_add(&mut self, dense: Dense, factor: Factor, addend: &[u16]) -> &mut [u64] {
        if const { B::HAS_SPECTRA } {
            self.by_spectra(dense, factor, addend)
        } else {
            self.without_spectra(dense, factor, addend)
        }
    }

    /// The same for the held element and the held factor. This product spends the factor instead, and
    /// the element stays held.
    pub fn multiply_add_keeping_element(
        &mut self,
        dense: Dense,
        factor: Factor,
        addend: &[u16],
    ) -> &mut [u64] {
        debug_assert!(matches!((dense, factor), (Dense::Held, Factor::Held { .. })));
        if const { B::HAS_SPECTRA } {
            self.backend.multiply_spectra(self.room.factor, Input::InPlace, self.room.product);
            reduce_and_add(self.backend, self.n, self.room.factor, addend)
        } else {
            self.without_spectra(dense, factor, addend)
        }
    }

    #[inline(never)]
    fn by_spectra(&mut self, dense: Dense, factor: Factor, addend: &[u16]) -> &mut [u64] {
        let dense = match dense {
            Dense::Spectrum(spectrum) => Input::Apart(spectrum),
            _ => {
                self.hold(dense);
                Input::InPlace
            }
        };
        let factor = match self.ready(factor) {
            Factor::Spectrum(spectrum) => spectrum,
            _ => self.room.factor,
        };
        self.backend.multiply_spectra(self.room.product, dense, factor);
        reduce_and_add(self.backend, self.n, self.room.product, addend)
    }

    #[inline(never)]
    fn without_spectra(&mut self, dense: Dense, factor: Factor, addend: &[u16]) -> &mut [u64] {
        let dense = match dense {
            Dense::Words(words) => words,
            _ => {
                self.hold(dense);
                &*self.room.element
            }
        };
        let (factor, weight) = match factor {
            Factor::Stored { words, weight } => (words, weight),
            Factor::Held { weight } => (&*self.room.factor, weight),
            Factor::Spectrum(_) => unreachable!("the back end has no spectra"),
        };
        let (backend, n, room) = (self.backend, self.n, &mut *self.room.product);
        let Some(kernel) = backend.carryless() else {
            return horner::multiply_add(backend, n, dense, factor, weight, addend, room);
        };
        let ((product, scratch), words) =
            (room.split_at_mut(2 * element_words(n)), operand_words(n));
        kernel.multiply((&mut product[..2 * words], &dense[..words], &factor[..words]), scratch);
        reduce_and_add(backend, n, product, addend)
    }
}

/// Writes a factor's bits, or its gaps.
fn write_factor<B: CodeKernels>(backend: B, n: usize, positions: &[u16], words: &mut [u64]) {
    match backend.carryless() {
        Some(_) => backend.set_positions(&mut words[..element_words(n)], positions),
        None => horner::write_gaps::<B>(n, positions, words),
    }
}

/// Reduces a plain product modulo xⁿ − 1 where it lies, and adds a sparse polynomial.
fn reduce_and_add<'a>(
    backend: impl CodeKernels,
    n: usize,
    product: &'a mut [u64],
    addend: &[u16],
) -> &'a mut [u64] {
    let product = &mut product[..2 * element_words(n)];
    backend.vectorized(
        #[inline(always)]
        || _ = fold(product, n),
    );
    let (sum, spare) = product.split_at_mut(element_words(n));
    sum[n.div_ceil(64)..].fill(0);
    if !addend.is_empty() {
        backend.add_positions(sum, addend, spare);
    }
    sum
}

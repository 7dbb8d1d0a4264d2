//! Constant-time multiplication in GF(2)\[x\], plain and modulo xⁿ − 1.
//!
//! A polynomial is a slice of words: the coefficient of xⁱ is bit `i % 64` of word `i / 64`. Time
//! and memory accesses depend only on lengths. The caller owns the scratch, which may hold anything
//! before a call and is wiped by it.
//!
//! ```
//! use fleetkem::gf2x;
//!
//! let mut scratch = [0; gf2x::scratch_len(1)];
//! // (x + 1)(x⁶³ + 1) = x⁶⁴ + x⁶³ + x + 1
//! let mut product = [0; 2];
//! gf2x::multiply(&mut product, &[0b11], &[1 << 63 | 1], &mut scratch)?;
//! assert_eq!(product, [1 << 63 | 0b11, 1]);
//!
//! // x³ · (x⁴ + 1) = x³ + x² modulo x⁵ − 1
//! let mut product = [0];
//! gf2x::multiply_cyclic(&mut product, &[0b1000], &[0b10001], 5, &mut scratch)?;
//! assert_eq!(product, [0b1100]);
//! # Ok::<(), fleetkem::Error>(())
//! ```

pub(crate) mod cyclic;
mod leaf;
mod lengths;
mod shapes;
pub(crate) mod sparse;
mod split;
mod toom;
mod tree;

/// The parts that tests and benchmarks reach, and from which they build other multipliers.
#[cfg(feature = "internals")]
pub(crate) mod internals {
    pub use super::cyclic::fold;
    pub use super::leaf::unrolled;
    pub use super::lengths::scratch_limbs;
    pub use super::shapes::Leaf2;
    pub use super::sparse::*;
    pub use super::split::{Multiplier, add, karatsuba2, step};
    pub use super::toom::toom3;
    pub use super::tree::{Tree, on_words};
}

use cyclic::{fold, last_word_mask};
use tree::LIMB_WORDS;

use crate::backend::Cpu;
use crate::backend::carryless::Carryless;
use crate::secret::stack::wiping_unless_release;
use crate::{Backend, Error, Item};

/// The words of scratch that operands of at most `words` words need.
pub const fn scratch_len(words: usize) -> usize {
    // Both operands in whole limbs, their product, the tree's own, and room to align them.
    words.saturating_mul(12).saturating_add(256)
}

/// Writes `a · b` to `product`, which has as many words as `a` and `b` together.
///
/// # Errors
///
/// [`Error::Length`] if `product` has another length, or `scratch` is shorter than
/// [`scratch_len`] of the longer operand.
pub fn multiply(
    product: &mut [u64],
    a: &[u64],
    b: &[u64],
    scratch: &mut [u64],
) -> Result<(), Error> {
    wiping_unless_release(|| Carryless::on(Cpu::fastest()).multiply_any(product, a, b, scratch))
}

/// Writes `a · b` modulo xⁿ − 1 to `product`. All three have `n.div_ceil(64)` words. Bits from n up
/// in the last word are ignored in the operands, and written as zero.
///
/// # Errors
///
/// [`Error::Length`] if one of the three has another length, or `scratch` is shorter than
/// [`scratch_len`] of that length.
pub fn multiply_cyclic(
    product: &mut [u64],
    a: &[u64],
    b: &[u64],
    n: usize,
    scratch: &mut [u64],
) -> Result<(), Error> {
    wiping_unless_release(|| {
        Carryless::on(Cpu::fastest()).multiply_cyclic(product, a, b, n, scratch)
    })
}

/// The base kernel that `backend` multiplies with on this CPU: `vpclmulqdq-512`, `vpclmulqdq`,
/// `pclmulqdq`, `pmull` or `portable`. This module's functions use [`Backend::fastest`].
///
/// # Errors
///
/// [`Error::BackendUnavailable`] if the CPU cannot run it.
pub fn kernel_name(backend: Backend) -> Result<&'static str, Error> {
    let cpu = Cpu::for_backend(backend).ok_or(Error::BackendUnavailable(backend))?;
    Ok(Carryless::on(cpu).name())
}

/// The caller's scratch, cut up for operands of one length. It is wiped on drop.
struct Workspace<'a> {
    /// The operands' length, rounded up to whole limbs.
    words: usize,
    all: &'a mut [u64],
}

impl<'a> Workspace<'a> {
    fn new(scratch: &'a mut [u64], longer: usize, words: usize) -> Result<Self, Error> {
        let expected = scratch_len(longer);
        Item::Scratch.expect_len(expected, scratch.len().min(expected))?;
        let misaligned = (scratch.as_ptr().addr().wrapping_neg() / size_of::<u64>()) & 3;
        Ok(Self {
            words: words.next_multiple_of(LIMB_WORDS),
            all: &mut scratch[misaligned..scratch_len(words)],
        })
    }

    /// The product of the low `bits` bits of each operand, in `2 * self.words` words.
    fn multiply(&mut self, kernel: Carryless, operands: [&[u64]; 2], bits: usize) -> &mut [u64] {
        let (product, rest) = self.all.split_at_mut(2 * self.words);
        let (copies, scratch) = rest.split_at_mut(2 * self.words);
        let (a, b) = copies.split_at_mut(self.words);
        for (copy, operand) in [&mut *a, &mut *b].into_iter().zip(operands) {
            copy[..operand.len()].copy_from_slice(operand);
            copy[operand.len()..].fill(0);
            copy[(bits - 1) / 64] &= last_word_mask(bits);
        }
        kernel.multiply((product, a, b), scratch);
        product
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        self.all.fill(0);
        zeroize::optimization_barrier(self.all);
    }
}

impl Carryless {
    /// [`multiply`] on this kernel.
    pub fn multiply_any(
        self,
        product: &mut [u64],
        a: &[u64],
        b: &[u64],
        scratch: &mut [u64],
    ) -> Result<(), Error> {
        Item::Polynomial.expect_len(a.len() + b.len(), product.len())?;
        let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
        let mut workspace = Workspace::new(scratch, long.len(), short.len())?;
        product.fill(0);
        // The longer operand goes in pieces as long as the shorter. So does what is left of it then,
        // with the roles exchanged.
        let (mut long, mut short, mut product) = (long, short, product);
        while !short.is_empty() {
            workspace.words = short.len().next_multiple_of(LIMB_WORDS);
            let (piece, rest) = long.split_at(short.len());
            let part = workspace.multiply(self, [piece, short], 64 * workspace.words);
            product.iter_mut().zip(part).for_each(|(sum, word)| *sum ^= *word);
            product = &mut product[piece.len()..];
            (long, short) = if rest.len() < short.len() { (short, rest) } else { (rest, short) };
        }
        Ok(())
    }

    /// [`multiply_cyclic`] on this kernel.
    pub fn multiply_cyclic(
        self,
        product: &mut [u64],
        a: &[u64],
        b: &[u64],
        n: usize,
        scratch: &mut [u64],
    ) -> Result<(), Error> {
        let words = n.div_ceil(64);
        for len in [product.len(), a.len(), b.len()] {
            Item::Polynomial.expect_len(words, len)?;
        }
        let mut workspace = Workspace::new(scratch, words, words)?;
        if n > 0 {
            product.copy_from_slice(fold(workspace.multiply(self, [a, b], n), n));
        }
        Ok(())
    }
}

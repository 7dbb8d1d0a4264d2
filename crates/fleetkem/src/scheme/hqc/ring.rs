//! The ring GF(2)\[X\]/(Xⁿ + 1), as a small machine with an operand and an accumulator.
//!
//! An element is `Parameters::element_words` words, of which the bits from n up are zero.

use super::parameters::Parameters;
use crate::backend::code_kernels::CodeKernels;
use crate::backend::limbs::with_bytes;
use crate::gf2x::cyclic::{fold, last_word_mask};
use crate::gf2x::kernel::Kernel;

/// One operation's arithmetic, in storage that its caller wipes.
pub struct Ring<'a, B> {
    pub parameters: &'a Parameters,
    pub backend: B,
    kernel: Kernel,
    /// The element that `multiply` multiplies by.
    pub operand: &'a mut [u64],
    /// A whole product, whose first half is the accumulator.
    product: &'a mut [u64],
    scratch: &'a mut [u64],
}

impl<'a, B: CodeKernels> Ring<'a, B> {
    pub fn new(
        parameters: &'a Parameters,
        backend: B,
        kernel: Kernel,
        workspace: &'a mut [u64],
    ) -> Self {
        let (operand, rest) = workspace.split_at_mut(parameters.element_words());
        let (product, scratch) = rest.split_at_mut(2 * parameters.element_words());
        Self { parameters, backend, kernel, operand, product, scratch }
    }

    /// Makes the operand the sparse element with these positions.
    pub fn set_operand(&mut self, positions: &[u16]) {
        self.operand.fill(0);
        self.backend.add_positions(self.operand.as_chunks_mut().0, positions);
    }

    /// Sets the accumulator to `element` times the operand. The sparse one of the two is secret, so
    /// both are multiplied as dense.
    pub fn multiply(&mut self, element: &[u64]) {
        let (n, words) = (self.parameters.n, self.parameters.operand_words());
        let product = &mut self.product[..2 * words];
        self.kernel.multiply((product, &element[..words], &self.operand[..words]), self.scratch);
        self.backend.vectorized(
            #[inline(always)]
            || _ = fold(product, n),
        );
        self.accumulator()[n.div_ceil(64)..].fill(0);
    }

    /// Adds the sparse element with these positions to the accumulator.
    pub fn add_sparse(&mut self, positions: &[u16]) {
        self.backend.add_positions(self.accumulator().as_chunks_mut().0, positions);
    }

    pub fn accumulator(&mut self) -> &mut [u64] {
        &mut self.product[..self.operand.len()]
    }
}

impl Parameters {
    /// Sets an element from the beginning of `bytes`, ignoring the padding bits.
    pub fn read_element(&self, element: &mut [u64], bytes: &[u8]) {
        self.fill_element(element, |own| own.copy_from_slice(&bytes[..own.len()]));
    }

    /// Sets an element from the bytes that `fill` writes, ignoring their padding bits.
    pub fn fill_element(&self, element: &mut [u64], fill: impl FnOnce(&mut [u8])) {
        with_bytes(element, |bytes| fill(&mut bytes[..self.element_len()]));
        let (used, unused) = element.split_at_mut(self.n.div_ceil(64));
        used[used.len() - 1] &= last_word_mask(self.n);
        unused.fill(0);
    }
}

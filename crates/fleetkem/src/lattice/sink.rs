//! Where a ciphertext goes as it is packed.

use crate::arithmetic::coding::MAX_ROUNDED_LEN;
use crate::backend::constant_time::{Difference, declassify_bytes};
use crate::secret::Secret;

pub trait Sink {
    /// Takes the next `len` bytes, which `pack` writes.
    fn put(&mut self, len: usize, pack: &mut dyn FnMut(&mut [u8]));

    /// What is public of the ciphertext so far.
    fn written(&self) -> &[u8];
}

/// Writes the ciphertext.
pub struct Write<'a> {
    ciphertext: &'a mut [u8],
    len: usize,
}

impl<'a> Write<'a> {
    #[inline]
    pub fn to(ciphertext: &'a mut [u8]) -> Self {
        Self { ciphertext, len: 0 }
    }
}

impl Sink for Write<'_> {
    #[inline]
    fn put(&mut self, len: usize, pack: &mut dyn FnMut(&mut [u8])) {
        let out = &mut self.ciphertext[self.len..][..len];
        pack(out);
        // Public: this is the ciphertext.
        declassify_bytes(out);
        self.len += len;
    }

    #[inline]
    fn written(&self) -> &[u8] {
        &self.ciphertext[..self.len]
    }
}

/// Compares the ciphertext with another, a polynomial at a time.
pub struct Compare<'a> {
    rest: &'a [u8],
    difference: Difference,
}

impl<'a> Compare<'a> {
    #[inline]
    pub fn with(ciphertext: &'a [u8]) -> Self {
        Self { rest: ciphertext, difference: Difference::default() }
    }

    #[inline]
    pub fn difference(&self) -> Difference {
        debug_assert!(self.rest.is_empty());
        self.difference
    }
}

impl Sink for Compare<'_> {
    // Out of line, so that its buffer and a sampler's sponge do not add up on the stack.
    #[inline(never)]
    fn put(&mut self, len: usize, pack: &mut dyn FnMut(&mut [u8])) {
        let mut packed = Secret::<[u8; MAX_ROUNDED_LEN]>::default();
        let expected;
        (expected, self.rest) = self.rest.split_at(len);
        pack(&mut packed[..len]);
        self.difference = self.difference.or(Difference::between(&packed[..len], expected));
    }

    #[inline]
    fn written(&self) -> &[u8] {
        &[]
    }
}

//! HQC's error-correcting code, which is Reed-Solomon inside repeated Reed-Muller, and its samplers.

pub mod reed_solomon;
pub mod sample;

use crate::backend::code_kernels::{CODEWORD_BYTES, CodeKernels};
use crate::secret::Secret;
use reed_solomon::{MAX_LENGTH, ReedSolomon};

/// The concatenated code. Each byte of the outer word becomes a block of equal inner words.
pub struct Code {
    pub outer: ReedSolomon,
    pub copies: usize,
}

impl Code {
    /// Bytes of a codeword.
    pub const fn bytes(&self) -> usize {
        self.outer.length() * self.copies * CODEWORD_BYTES
    }

    /// Adds the codeword of `message` to a polynomial.
    pub fn add_codeword(&self, backend: impl CodeKernels, message: &[u8], polynomial: &mut [u64]) {
        let mut outer = Secret::<[u8; MAX_LENGTH]>::default();
        let outer = &mut outer[..self.outer.length()];
        self.outer.encode(backend, message, outer);
        backend.add_blocks(outer, self.copies, polynomial);
    }

    /// Finds the message of a noisy codeword. Beyond the code's capacity, any bytes may come out.
    pub fn decode(&self, backend: impl CodeKernels, received: &[u8], message: &mut [u8]) {
        let mut outer = Secret::<[u8; MAX_LENGTH]>::default();
        let outer = &mut outer[..self.outer.length()];
        backend.decode_blocks(received.as_chunks().0, self.copies, outer);
        self.outer.decode(backend, outer, message);
    }
}

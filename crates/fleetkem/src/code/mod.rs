//! HQC's error-correcting code, which is Reed-Solomon inside repeated Reed-Muller, and its samplers.

pub mod reed_solomon;
pub mod sample;

use core::array;

use crate::backend::code_kernels::{CODEWORD_BYTES, CodeKernels, sign_mask};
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
        let slots = polynomial.as_chunks_mut::<2>().0;
        for (index, &byte) in outer.iter().enumerate() {
            let [low, high] = reed_muller_word(byte);
            for slot in &mut slots[index * self.copies..][..self.copies] {
                *slot = [slot[0] ^ low, slot[1] ^ high];
            }
        }
    }

    /// Finds the message of a noisy codeword. Beyond the code's capacity, any bytes may come out.
    pub fn decode(&self, backend: impl CodeKernels, received: &[u8], message: &mut [u8]) {
        let mut outer = Secret::<[u8; MAX_LENGTH]>::default();
        let outer = &mut outer[..self.outer.length()];
        backend.decode_blocks(received.as_chunks().0, self.copies, outer);
        self.outer.decode(backend, outer, message);
    }
}

/// The 128 bits of which bit q is a₇ + parity(a & (q ^ 7)).
#[inline]
fn reed_muller_word(byte: u8) -> [u64; 2] {
    let a: [u32; 8] = array::from_fn(|bit| sign_mask(u32::from(byte) << (31 - bit)));
    let first = a[0] & 0x5555_5555
        ^ a[1] & 0x3333_3333
        ^ a[2] & 0x0f0f_0f0f
        ^ a[3] & 0xff00_ff00
        ^ a[4] & 0xffff_0000
        ^ a[7];
    [first, first ^ a[6]].map(|low| u64::from(low) | u64::from(low ^ a[5]) << 32)
}

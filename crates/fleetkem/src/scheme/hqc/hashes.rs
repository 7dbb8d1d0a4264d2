//! HQC's hashes and streams. A domain byte ends each hash's input.

use crate::backend::KeccakKernels;
use crate::hash::Input;
use crate::hash::keccak::{self, SHA3_256, SHA3_512, SHAKE256, Sponge};
use crate::hash::keccak_lanes::KeccakTask;

/// Bytes of a stream that one permutation gives.
pub const STREAM_BLOCK: usize = 136;

/// G: the shared secret, then the seed θ of encryption.
pub fn g<'a>(
    key_hash: &'a [u8; 32],
    message: &'a [u8],
    salt: &'a [u8],
    out: &'a mut [u8; 64],
) -> KeccakTask<'a> {
    KeccakTask::new(SHA3_512, Input::whole(&[key_hash, message, salt, &[0]]), out)
}

/// H: the hash of the public key `seed ‖ s`.
pub fn h<'a>(seed: &'a [u8], s: &'a [u8], out: &'a mut [u8; 32]) -> KeccakTask<'a> {
    KeccakTask::new(SHA3_256, Input::whole(&[seed, s, &[1]]), out)
}

/// I: the seed of the private stream, then that of the public one.
pub fn i(backend: impl KeccakKernels, seed: &[u8], out: &mut [u8; 64]) {
    keccak::hash(backend, SHA3_512, &[seed, &[2]], out);
}

/// J: the secret of a rejected ciphertext.
pub fn j<'a>(
    key_hash: &'a [u8; 32],
    sigma: &'a [u8],
    ciphertext: &'a [u8],
    out: &'a mut [u8; 32],
) -> KeccakTask<'a> {
    KeccakTask::new(SHA3_256, Input::whole(&[key_hash, sigma, ciphertext, &[3]]), out)
}

/// The beginning of a seed's stream.
pub fn stream<'a>(seed: &'a [u8], out: &'a mut [u8]) -> KeccakTask<'a> {
    KeccakTask::new(SHAKE256, Input::whole(&[seed]), out)
}

/// A stream without end, in draws of three bytes, of which the first were computed ahead.
pub struct Draws<'a> {
    seed: &'a [u8],
    ahead: &'a [u8],
    /// Bytes drawn from `ahead`.
    taken: usize,
    rest: Option<Sponge>,
}

impl<'a> Draws<'a> {
    pub fn new(seed: &'a [u8], ahead: &'a [u8]) -> Self {
        Self { seed, ahead, taken: 0, rest: None }
    }

    #[inline]
    pub fn next(&mut self, backend: impl KeccakKernels) -> [u8; 3] {
        let Some(&draw) = self.ahead[self.taken..].first_chunk() else {
            return self.next_beyond(backend);
        };
        self.taken += draw.len();
        draw
    }

    /// Few keys get here, so the stream is simply started again.
    #[cold]
    fn next_beyond(&mut self, backend: impl KeccakKernels) -> [u8; 3] {
        let first = self.rest.is_none();
        let sponge = self.rest.get_or_insert_with(|| Sponge::new(SHAKE256));
        let mut draw = [0; 3];
        if first {
            sponge.absorb(backend, self.seed);
            sponge.pad(backend);
            (0..self.taken).for_each(|_| sponge.squeeze(backend, &mut draw[..1]));
        }
        sponge.squeeze(backend, &mut draw);
        draw
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Portable;

    #[test]
    fn draws_go_on_past_what_was_computed_ahead() {
        let (seed, mut whole) = ([7; 32], [0; 900]);
        keccak::hash(Portable, SHAKE256, &[&seed], &mut whole);
        for ahead in [0, 1, 135, 136, 408, 680, 900] {
            let mut draws = Draws::new(&seed, &whole[..ahead]);
            assert!(whole.as_chunks().0.iter().all(|&draw| draws.next(Portable) == draw));
        }
    }
}

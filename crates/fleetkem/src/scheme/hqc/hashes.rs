//! All of HQC's hashing, a function for each step between which there is arithmetic. Hashes that do
//! not depend on each other share their permutations.
//!
//! G and I are SHA3-512, H and J are SHA3-256, and a domain byte ends the input of each. A seed's
//! stream is its SHAKE256.

use super::parameters::{Parameters, SEED_LEN};
use crate::backend::KeccakKernels;
use crate::code::reed_solomon::MAX_MESSAGE;
use crate::hash::Rider;
use crate::hash::keccak::{self, Function, SHA3_256, SHA3_512, SHAKE256, Sponge};
use crate::hash::keccak_lanes::{KeccakHasher, hash_beside};
use crate::scheme::SharedSecretBytes;
use crate::secret::Secret;

const G: &[u8] = &[0];
const H: &[u8] = &[1];
const I: &[u8] = &[2];
const J: &[u8] = &[3];

/// Bytes of a stream that one permutation gives.
pub const STREAM_BLOCK: usize = SHAKE256.rate();

/// Room for the draws of both x and y, and for those of r₂, e and r₁.
const MAX_KEY_DRAWS: usize = 6 * STREAM_BLOCK;
const MAX_NOISE_DRAWS: usize = 1800;

/// H(ek).
pub type KeyHash = [u8; 32];

/// What a private key's seed expands to, besides h.
#[derive(Default)]
pub struct KeyRandomness {
    /// The encryption scheme's seed, then σ.
    first: Secret<[u8; SEED_LEN + MAX_MESSAGE]>,
    /// The seed of the private stream, then that of h.
    seeds: Secret<[u8; 2 * SEED_LEN]>,
    /// The beginning of the private stream.
    ahead: Secret<[u8; MAX_KEY_DRAWS]>,
}

impl KeyRandomness {
    /// The hashing of key generation. It also fills `h`.
    #[inline(never)]
    pub fn derive(
        &mut self,
        parameters: &Parameters,
        backend: impl KeccakKernels,
        seed: &[u8],
        h: &mut [u64],
    ) {
        let level = [parameters.message_len() as u8];
        keccak::hash(backend, SHAKE256, &[seed, &level], &mut *self.first);
        keccak::hash(backend, SHA3_512, &[&self.first[..SEED_LEN], I], &mut *self.seeds);
        let (private_seed, public_seed) = self.seeds.split_at(SEED_LEN);
        let ahead = &mut self.ahead[..parameters.key_draws_ahead];
        parameters.fill_element(h, |h| {
            expand_h_beside(backend, public_seed, h, (SHAKE256, &[private_seed], ahead));
        });
    }

    pub fn sigma(&self, parameters: &Parameters) -> &[u8] {
        &self.first[SEED_LEN..][..parameters.message_len()]
    }

    pub fn public_seed(&self) -> &[u8] {
        &self.seeds[SEED_LEN..]
    }

    /// The private stream.
    pub fn draws(&self, parameters: &Parameters) -> Draws<'_> {
        Draws::new(&self.seeds[..SEED_LEN], &self.ahead[..parameters.key_draws_ahead])
    }
}

/// Computes h and H(ek) from a public key.
#[inline(never)]
pub fn expand_public(
    parameters: &Parameters,
    backend: impl KeccakKernels,
    ek: &[u8],
    h: &mut [u64],
    hash: &mut KeyHash,
) {
    parameters.fill_element(h, |h| {
        expand_h_beside(backend, &ek[..SEED_LEN], h, (SHA3_256, &[ek, H], hash));
    });
}

/// Fills `h` from its seed's stream, and computes another hash in the same passes.
fn expand_h_beside(
    backend: impl KeccakKernels,
    seed: &[u8],
    h: &mut [u8],
    (function, input, output): (Function, &[&[u8]], &mut [u8]),
) {
    let rider = &mut Rider { hasher: &mut KeccakHasher::new(function, input), input, output };
    hash_beside(backend, SHAKE256, &[seed], h, rider);
    rider.finish(backend);
}

/// Computes H(ek) from the key's two parts.
pub fn hash_public(backend: impl KeccakKernels, seed: &[u8], s: &[u8], hash: &mut KeyHash) {
    keccak::hash(backend, SHA3_256, &[seed, s, H], hash);
}

/// What a message and a salt expand to.
#[derive(Default)]
pub struct MessageRandomness {
    /// K ‖ θ = G(H(ek) ‖ m ‖ salt).
    secret_and_theta: Secret<[u8; 64]>,
    /// The stream of θ.
    noise: Secret<[u8; MAX_NOISE_DRAWS]>,
}

impl MessageRandomness {
    /// The hashing of encapsulation.
    pub fn derive(
        &mut self,
        parameters: &Parameters,
        backend: impl KeccakKernels,
        key_hash_message_salt: [&[u8]; 3],
    ) {
        self.derive_by(parameters, key_hash_message_salt, |function, input, output| {
            keccak::hash(backend, function, input, output);
        });
    }

    /// The hashing of decapsulation: `derive`, and `rejection` = J(H(ek) ‖ σ ‖ ct).
    #[inline(never)]
    pub fn derive_with_rejection(
        &mut self,
        parameters: &Parameters,
        backend: impl KeccakKernels,
        [key_hash, message, salt]: [&[u8]; 3],
        [sigma, ct]: [&[u8]; 2],
        rejection: &mut SharedSecretBytes,
    ) {
        let input = &[key_hash, sigma, ct, J];
        let j = &mut Rider {
            hasher: &mut KeccakHasher::new(SHA3_256, input),
            input,
            output: rejection,
        };
        self.derive_by(parameters, [key_hash, message, salt], |function, input, output| {
            hash_beside(backend, function, input, output, j);
        });
        j.finish(backend);
    }

    fn derive_by(
        &mut self,
        parameters: &Parameters,
        [key_hash, message, salt]: [&[u8]; 3],
        mut hash: impl FnMut(Function, &[&[u8]], &mut [u8]),
    ) {
        hash(SHA3_512, &[key_hash, message, salt, G], &mut *self.secret_and_theta);
        let theta = &self.secret_and_theta[size_of::<SharedSecretBytes>()..];
        hash(SHAKE256, &[theta], &mut self.noise[..3 * 4 * parameters.noise_weight]);
    }

    /// K.
    pub fn secret(&mut self) -> &mut [u8] {
        &mut self.secret_and_theta[..size_of::<SharedSecretBytes>()]
    }

    /// Four bytes for each position of r₂, of e and of r₁, and maybe more.
    pub fn noise(&self) -> &[u8] {
        &*self.noise
    }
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
    fn new(seed: &'a [u8], ahead: &'a [u8]) -> Self {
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

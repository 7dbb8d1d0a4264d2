//! All of HQC's hashing, a function for each step between which there is arithmetic. Each serves `W`
//! operations in lockstep. In a single one, hashes that do not depend on each other share passes.
//!
//! G and I are SHA3-512, H and J are SHA3-256, and a domain byte ends the input of each. A seed's
//! stream is its SHAKE256.

use core::slice::from_mut;

use super::parameters::{Parameters, SALT_LEN, SEED_LEN};
use crate::backend::KeccakKernels;
use crate::hash::keccak::{Function, SHA3_256, SHA3_512, SHAKE256, Sponge};
use crate::hash::keccak_lanes::{KeccakHasher, hash_beside, hash_each};
use crate::hash::{Each, EachMut, Rider, each};
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::scheme::lockstep::Secrets;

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

/// A hash for each of `W` operations. Its input comes in parts.
struct Job<'a, const W: usize> {
    function: Function,
    input: &'a [Each<'a, W>],
    output: EachMut<'a, W>,
}

impl<const W: usize> Job<'_, W> {
    #[inline(always)]
    fn run(self, backend: impl KeccakKernels) {
        hash_each(backend, self.function, self.input, self.output);
    }

    /// Runs a lone operation's hash, whose passes also advance `rider`.
    #[inline(always)]
    fn run_beside(self, backend: impl KeccakKernels, rider: &mut Rider<KeccakHasher>) {
        let (input, output) = (self.input.as_flattened(), &mut *self.output[0]);
        hash_beside(backend, self.function, input, output, from_mut(rider));
    }
}

/// Computes two hashes. Those of a single operation share their passes.
fn both<const W: usize>(backend: impl KeccakKernels, first: Job<W>, second: Job<W>) {
    if const { W > 1 } {
        first.run(backend);
        return second.run(backend);
    }
    let (input, output) = (second.input.as_flattened(), &mut *second.output[0]);
    let rider =
        &mut Rider { hasher: &mut KeccakHasher::new(second.function, input), input, output };
    first.run_beside(backend, rider);
    rider.finish(backend);
}

/// What the seeds of private keys expand to, besides h.
pub struct KeyRandomness<const W: usize> {
    /// The encryption scheme's seed, then σ.
    first: Secrets<{ SEED_LEN + MAX_MESSAGE }, W>,
    /// The seed of the private stream, then that of h.
    seeds: Secrets<{ 2 * SEED_LEN }, W>,
    /// The beginning of the private stream.
    ahead: Secrets<MAX_KEY_DRAWS, W>,
}

impl<const W: usize> KeyRandomness<W> {
    pub const BLANK: Self =
        Self { first: Secrets::BLANK, seeds: Secrets::BLANK, ahead: Secrets::BLANK };

    /// The hashing of key generation. It also fills the bytes of `h`.
    #[inline(never)]
    pub fn derive(
        &mut self,
        parameters: &Parameters,
        backend: impl KeccakKernels,
        seed: Each<W>,
        h: EachMut<W>,
    ) {
        let level = &[parameters.message_len() as u8];
        hash_each(backend, SHAKE256, &[seed, [level; W]], self.first.each_mut());
        let pke_seed = each::part(self.first.each(), 0..SEED_LEN);
        hash_each(backend, SHA3_512, &[pke_seed, [I; W]], self.seeds.each_mut());
        let [private_seed, public_seed] = self.seeds.halves();
        let ahead = each::take(&mut self.ahead.each_mut(), parameters.key_draws_ahead);
        both(
            backend,
            Job { function: SHAKE256, input: &[public_seed], output: h },
            Job { function: SHAKE256, input: &[private_seed], output: ahead },
        );
    }

    pub fn sigma(&self, parameters: &Parameters) -> Each<'_, W> {
        each::part(self.first.each(), SEED_LEN..SEED_LEN + parameters.message_len())
    }

    pub fn public_seed(&self) -> Each<'_, W> {
        self.seeds.halves()[1]
    }

    /// An operation's private stream.
    pub fn draws(&self, parameters: &Parameters, op: usize) -> Draws<'_> {
        Draws::new(self.seeds.halves()[0][op], &self.ahead.each()[op][..parameters.key_draws_ahead])
    }
}

/// Computes the bytes of h, and H(ek), from public keys.
#[inline(never)]
pub fn expand_public<const W: usize>(
    backend: impl KeccakKernels,
    ek: Each<W>,
    h: EachMut<W>,
    hash: EachMut<W>,
) {
    both(
        backend,
        Job { function: SHAKE256, input: &[each::part(ek, 0..SEED_LEN)], output: h },
        Job { function: SHA3_256, input: &[ek, [H; W]], output: hash },
    );
}

/// Computes H(ek) from the keys' two parts. Each s may have more bytes than the key has.
pub fn hash_public<const W: usize>(
    parameters: &Parameters,
    backend: impl KeccakKernels,
    seed: Each<W>,
    s: Each<W>,
    hash: EachMut<W>,
) {
    let s = each::part(s, 0..parameters.element_len());
    hash_each(backend, SHA3_256, &[seed, s, [H; W]], hash);
}

/// What decapsulations hash besides their ciphertexts. Of σ and m′, only the first `message_len` bytes
/// count.
pub struct Decrypted<'a, const W: usize> {
    pub key_hash: Each<'a, W>,
    pub sigma: Each<'a, W>,
    pub message: Each<'a, W>,
}

/// What messages and their salts expand to.
pub struct MessageRandomness<const W: usize> {
    /// K ‖ θ = G(H(ek) ‖ m ‖ salt).
    secret_and_theta: Secrets<64, W>,
    /// The stream of θ.
    noise: Secrets<MAX_NOISE_DRAWS, W>,
}

impl<const W: usize> MessageRandomness<W> {
    pub const BLANK: Self = Self { secret_and_theta: Secrets::BLANK, noise: Secrets::BLANK };

    /// The hashing of encapsulation, where `coins` is m ‖ salt.
    #[inline(never)]
    pub fn derive(
        &mut self,
        parameters: &Parameters,
        backend: impl KeccakKernels,
        key_hash: Each<W>,
        coins: Each<W>,
    ) {
        self.derive_by(parameters, &[key_hash, coins, [G; W]], |job| job.run(backend));
    }

    /// The hashing of decapsulation: `derive`, and `rejection` = J(H(ek) ‖ σ ‖ ct).
    #[inline(never)]
    pub fn derive_with_rejection(
        &mut self,
        parameters: &Parameters,
        backend: impl KeccakKernels,
        &Decrypted { key_hash, sigma, message }: &Decrypted<W>,
        ct: Each<W>,
        rejection: EachMut<W>,
    ) {
        let len = parameters.message_len();
        let (sigma, message) = (each::part(sigma, 0..len), each::part(message, 0..len));
        let salt = each::part(ct, ct[0].len() - SALT_LEN..ct[0].len());
        let (for_g, for_j) = (&[key_hash, message, salt, [G; W]], &[key_hash, sigma, ct, [J; W]]);
        if const { W > 1 } {
            self.derive_by(parameters, for_g, |job| job.run(backend));
            return hash_each(backend, SHA3_256, for_j, rejection);
        }
        let (input, output) = (for_j.as_flattened(), &mut *rejection[0]);
        let j = &mut Rider { hasher: &mut KeccakHasher::new(SHA3_256, input), input, output };
        self.derive_by(parameters, for_g, |job| job.run_beside(backend, j));
        j.finish(backend);
    }

    #[inline]
    fn derive_by(
        &mut self,
        parameters: &Parameters,
        for_g: &[Each<W>],
        mut hash: impl FnMut(Job<W>),
    ) {
        hash(Job { function: SHA3_512, input: for_g, output: self.secret_and_theta.each_mut() });
        let noise = each::take(&mut self.noise.each_mut(), 3 * 4 * parameters.noise_weight);
        let [_, theta] = self.secret_and_theta.halves();
        hash(Job { function: SHAKE256, input: &[theta], output: noise });
    }

    /// An operation's K.
    pub fn secret(&self, op: usize) -> &[u8] {
        self.secret_and_theta.halves()[0][op]
    }

    /// Four bytes for each position of an operation's r₂, e and r₁.
    pub fn noise(&self, op: usize) -> &[u8] {
        self.noise.each()[op]
    }
}

/// A stream without end, in draws of three bytes, of which the first were computed ahead.
pub struct Draws<'a> {
    seed: &'a [u8],
    ahead: &'a [u8],
    /// Bytes drawn so far.
    taken: usize,
}

impl<'a> Draws<'a> {
    fn new(seed: &'a [u8], ahead: &'a [u8]) -> Self {
        Self { seed, ahead, taken: 0 }
    }

    #[inline]
    pub fn next(&mut self, backend: impl KeccakKernels) -> [u8; 3] {
        let ready = self.ahead.get(self.taken..).and_then(<[u8]>::first_chunk).copied();
        let draw = ready.unwrap_or_else(|| self.next_beyond(backend));
        self.taken += draw.len();
        draw
    }

    /// Under one key in a hundred gets here, for a draw or two, so the stream is simply started again.
    #[cold]
    fn next_beyond(&self, backend: impl KeccakKernels) -> [u8; 3] {
        let (mut sponge, mut draw) = (Sponge::new(SHAKE256), [0; 3]);
        sponge.absorb(backend, self.seed);
        sponge.pad(backend);
        for _ in (0..).take_while(|number| 3 * number <= self.taken) {
            sponge.squeeze(backend, &mut draw);
        }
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
        crate::hash::keccak::hash(Portable, SHAKE256, &[&seed], &mut whole);
        for ahead in [0, 1, 135, 136, 408, 680, 900] {
            let mut draws = Draws::new(&seed, &whole[..ahead]);
            assert!(whole.as_chunks().0.iter().all(|&draw| draws.next(Portable) == draw));
        }
    }
}

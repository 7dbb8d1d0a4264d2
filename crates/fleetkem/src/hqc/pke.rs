//! The arithmetic of HQC-PKE, in GF(2)\[X\]/(Xⁿ + 1). Its randomness comes ready from `hashes`.

use super::hashes::Draws;
use super::parameters::Parameters;
use crate::backend::code_kernels::{CodeKernels, Positions};
use crate::backend::limbs::with_bytes;
use crate::gf2x::sparse::{Dense, Factor, SparseMultiplier, Workspace};
use crate::secret::Secret;

/// The elements of a public key. Encryption multiplies h first, so only h can be held.
#[derive(Clone, Copy)]
pub struct EncryptionKey<'a> {
    pub h: Dense<'a>,
    pub s: Dense<'a>,
}

/// A parameter set on a back end, with the multiplier of its ring.
pub struct Pke<'a, B> {
    pub parameters: &'a Parameters,
    pub backend: B,
    pub ring: SparseMultiplier<'a, B>,
}

impl<'a, B: CodeKernels> Pke<'a, B> {
    pub fn new(parameters: &'a Parameters, backend: B, workspace: Workspace<'a>) -> Self {
        Self { parameters, backend, ring: SparseMultiplier::new(backend, parameters.n, workspace) }
    }

    /// Keygen's sampling: the next of y and x, which come from one stream in that order.
    #[inline(never)]
    pub fn sample_private<'p>(&self, draws: &mut Draws, room: &'p mut Positions) -> &'p [u16] {
        let (Parameters { range, key_weight, .. }, backend) = (self.parameters, self.backend);
        range.sample_by_rejection(backend, || draws.next(backend), *key_weight, room);
        &room[..*key_weight]
    }

    /// Encrypt, where `noise` is the stream of θ. `emit` gets the offset and the bytes of u, and
    /// then those of v.
    #[inline(never)]
    pub fn encrypt(
        &mut self,
        EncryptionKey { h, s }: EncryptionKey,
        message: &[u8],
        noise: &[u8],
        emit: &mut dyn FnMut(usize, &[u8]),
    ) {
        let (parameters, backend) = (self.parameters, self.backend);
        let weight = parameters.noise_weight;
        let mut sparse = Secret::<[Positions; 3]>::default();
        for (index, positions) in sparse.iter_mut().enumerate() {
            let draws = &noise[index * 4 * weight..][..4 * weight];
            parameters.range.sample_fixed(backend, draws, positions);
        }
        let [r2, e, r1] = sparse.each_ref().map(|positions| &positions[..weight]);
        let r2 = self.ring.hold_factor(r2);

        // u = r₁ + h·r₂
        let u = self.ring.multiply_add(h, r2, r1);
        with_bytes(u, |u| emit(0, &u[..parameters.element_len()]));

        // v = Encode(m) + Truncate(s·r₂ + e)
        let v = self.ring.multiply_add(s, r2, e);
        parameters.code.add_codeword(backend, message, v);
        with_bytes(v, |v| emit(parameters.element_len(), &v[..parameters.code.bytes()]));
    }

    /// Decrypt: m = Decode(v + Truncate(u·y)), where `ct` begins with u ‖ v.
    #[inline(never)]
    pub fn decrypt(&mut self, y: Factor, ct: &[u8], message: &mut [u8]) {
        let (parameters, backend) = (self.parameters, self.backend);
        let (u, v) = ct.split_at(parameters.element_len());
        let v = &v[..parameters.code.bytes()];
        with_bytes(self.ring.multiply_add(Dense::Encoded(u), y, &[]), |noisy| {
            noisy.iter_mut().zip(v).for_each(|(noisy, v)| *noisy ^= v);
            parameters.code.decode(backend, noisy, &mut message[..parameters.message_len()]);
        });
    }
}

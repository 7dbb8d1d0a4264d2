//! The arithmetic of HQC-PKE, in GF(2)\[X\]/(Xⁿ + 1). Its randomness comes ready from `hashes`.

use super::hashes::Draws;
use super::parameters::Parameters;
use crate::backend::code_kernels::{CodeKernels, Positions};
use crate::backend::limbs::with_bytes;
use crate::gf2x::sparse::{Factor, SparseMultiplier};
use crate::secret::Secret;

/// The elements of a public key, as encryption asks for them.
pub enum EncryptionKey<'a> {
    /// s goes first, as the multiplier itself may be holding it.
    Expanded { h: &'a [u64], s: &'a [u64] },
    /// s is read into h's place once that is spent, which saves the stack an element.
    OneUse { h: &'a mut [u64], s_bytes: &'a [u8] },
}

type Emit<'a> = &'a mut dyn FnMut(usize, &[u8]);

/// A parameter set on a back end, with a workspace that the caller wipes.
pub struct Pke<'a, B> {
    pub parameters: &'a Parameters,
    pub backend: B,
    ring: SparseMultiplier<'a, B>,
}

impl<'a, B: CodeKernels> Pke<'a, B> {
    pub fn new(parameters: &'a Parameters, backend: B, workspace: &'a mut [u64]) -> Self {
        Self { parameters, backend, ring: SparseMultiplier::new(backend, parameters.n, workspace) }
    }

    /// Keygen, first half: samples y and then x, from one stream. It returns y, in `y_storage`.
    #[inline(never)]
    pub fn sample_private<'y>(
        &mut self,
        mut draws: Draws,
        x: &mut Positions,
        y_storage: &'y mut [u64],
    ) -> Factor<'y> {
        let (Parameters { range, key_weight, .. }, backend) = (self.parameters, self.backend);
        let mut y = Secret::<Positions>::default();
        for positions in [&mut *y, x] {
            range.sample_by_rejection(backend, || draws.next(backend), *key_weight, positions);
        }
        self.ring.prepare(&y[..*key_weight], y_storage)
    }

    /// Readies a prepared key's y for several decryptions in a row.
    pub fn take_up<'y>(&mut self, y: Factor<'y>) -> Factor<'y> {
        self.ring.take_up(y)
    }

    /// Keygen, second half: s = x + h·y.
    pub fn public_element(&mut self, h: &[u64], x: &Positions, y: Factor) -> &mut [u64] {
        self.ring.multiply_add(h, y, &x[..self.parameters.key_weight])
    }

    /// Where to write a dense element whose storage may be empty.
    pub fn room_for<'e>(&'e mut self, storage: &'e mut [u64]) -> &'e mut [u64] {
        self.ring.room_for(storage)
    }

    /// Copies s, which has just been computed, to its storage.
    pub fn keep_public_element(&mut self, storage: &mut [u64]) {
        self.ring.keep_result(storage);
    }

    /// Encrypt, where `noise` is the stream of θ. `emit` gets the offset and the bytes of u, and
    /// those of v.
    #[inline(never)]
    pub fn encrypt(
        &mut self,
        key: EncryptionKey,
        message: &[u8],
        noise: &[u8],
        r2_storage: &mut [u64],
        emit: Emit,
    ) {
        let (parameters, backend) = (self.parameters, self.backend);
        let weight = parameters.noise_weight;
        let mut sparse = Secret::<[Positions; 3]>::default();
        for (index, positions) in sparse.iter_mut().enumerate() {
            parameters.range.sample_fixed(
                backend,
                &noise[index * 4 * weight..][..4 * weight],
                positions,
            );
        }
        let [r2, e, r1] = sparse.each_ref().map(|positions| &positions[..weight]);
        let r2 = self.ring.prepare(r2, r2_storage);

        // u = r₁ + h·r₂
        let u = |ring: &mut SparseMultiplier<B>, h: &[u64], emit: Emit| {
            with_bytes(ring.multiply_add(h, r2, r1), |u| emit(0, &u[..parameters.element_len()]));
        };
        // v = Encode(m) + Truncate(s·r₂ + e)
        let v = |ring: &mut SparseMultiplier<B>, s: &[u64], emit: Emit| {
            let v = ring.multiply_add(s, r2, e);
            parameters.code.add_codeword(backend, message, v);
            with_bytes(v, |v| emit(parameters.element_len(), &v[..parameters.code.bytes()]));
        };
        match key {
            EncryptionKey::Expanded { h, s } => {
                v(&mut self.ring, s, emit);
                u(&mut self.ring, h, emit);
            }
            EncryptionKey::OneUse { h, s_bytes } => {
                u(&mut self.ring, h, emit);
                parameters.read_element(self.ring.room_for(h), s_bytes);
                v(&mut self.ring, h, emit);
            }
        }
    }

    /// Decrypt: m = Decode(v + Truncate(u·y)), where `ct` begins with u ‖ v.
    #[inline(never)]
    pub fn decrypt(&mut self, y: Factor, ct: &[u8], u_storage: &mut [u64], message: &mut [u8]) {
        let (parameters, backend) = (self.parameters, self.backend);
        parameters.read_element(self.ring.room_for(u_storage), ct);
        let v = &ct[parameters.element_len()..][..parameters.code.bytes()];
        with_bytes(self.ring.multiply_add(u_storage, y, &[]), |noisy| {
            noisy.iter_mut().zip(v).for_each(|(noisy, v)| *noisy ^= v);
            parameters.code.decode(backend, noisy, message);
        });
    }
}

//! A public key, expanded for many uses or for one.

use super::hashes;
use super::kem::SEED_LEN;
use super::parameters::Parameters;
use crate::backend::code_kernels::CodeKernels;
use crate::hash::keccak_lanes::run;

/// An expanded public key, with ring elements held as `E` and the hash as `H`.
#[derive(Clone, Copy)]
pub struct Public<E, H> {
    pub h: E,
    pub s: E,
    /// H(ek).
    pub hash: H,
}

pub type PublicRef<'a> = Public<&'a [u64], &'a [u8; 32]>;
pub type PublicMut<'a> = Public<&'a mut [u64], &'a mut [u8; 32]>;

/// A public key as encryption uses it: h, and then s.
pub trait EncryptionKey {
    /// H(ek).
    fn hash(&self) -> &[u8; 32];
    fn h(&self) -> &[u64];
    fn s(&mut self) -> &[u64];
}

impl EncryptionKey for PublicRef<'_> {
    fn hash(&self) -> &[u8; 32] {
        self.hash
    }
    fn h(&self) -> &[u64] {
        self.h
    }
    fn s(&mut self) -> &[u64] {
        self.s
    }
}

/// A public key that is used once. s takes h's place, which saves the stack an element.
pub struct OneUse<'a> {
    parameters: &'a Parameters,
    ek: &'a [u8],
    element: &'a mut [u64],
    hash: [u8; 32],
}

impl<'a> OneUse<'a> {
    pub fn new(
        parameters: &'a Parameters,
        backend: impl CodeKernels,
        ek: &'a [u8],
        element: &'a mut [u64],
    ) -> Self {
        let mut hash = [0; 32];
        expand_h(parameters, backend, ek, element, &mut hash);
        Self { parameters, ek, element, hash }
    }
}

impl EncryptionKey for OneUse<'_> {
    fn hash(&self) -> &[u8; 32] {
        &self.hash
    }
    fn h(&self) -> &[u64] {
        self.element
    }
    fn s(&mut self) -> &[u64] {
        self.parameters.read_element(self.element, &self.ek[SEED_LEN..]);
        self.element
    }
}

/// Expands a public key's bytes.
pub fn expand_public(
    parameters: &Parameters,
    backend: impl CodeKernels,
    ek: &[u8],
    key: PublicMut,
) {
    expand_h(parameters, backend, ek, key.h, key.hash);
    parameters.read_element(key.s, &ek[SEED_LEN..]);
}

/// Computes h and H(ek), which share their permutations.
fn expand_h(
    parameters: &Parameters,
    backend: impl CodeKernels,
    ek: &[u8],
    h: &mut [u64],
    hash: &mut [u8; 32],
) {
    let (seed, s) = ek.split_at(SEED_LEN);
    parameters.fill_element(h, |h| {
        run(backend, &mut [hashes::stream(seed, h), hashes::h(seed, s, hash)], &mut [])
    });
}

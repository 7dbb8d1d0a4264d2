//! How a hybrid lays its halves out, and makes one secret of their two.

use crate::backend::{Cpu, with_backend};
use crate::hash::keccak::{self, SHA3_256};

/// What one exchange gave the two halves.
pub struct Exchange<'a> {
    pub kem_secret: &'a [u8],
    pub curve_secret: &'a [u8],
    /// The ciphertext's point.
    pub ephemeral: &'a [u8],
    /// The public key's point. Only a combiner that hashes is sure to get it.
    pub recipient: &'a [u8],
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tls"), allow(dead_code, reason = "only TLS concatenates"))]
pub enum Combiner {
    /// X-Wing's hash, with this label. It leaves the KEM's ciphertext out, which is sound for
    /// ML-KEM, whose secret binds it.
    Labelled(&'static [u8]),
    /// The two secrets side by side. That is safe only where the protocol hashes its transcript
    /// with them, as TLS 1.3 does.
    KemFirst,
    /// The same, with the curve's part first in every string.
    CurveFirst,
}

impl Combiner {
    /// Whether the secret is a hash of 32 bytes over the whole exchange.
    pub const fn hashes(self) -> bool {
        matches!(self, Self::Labelled(_))
    }

    #[inline]
    pub fn combine(self, cpu: Cpu, exchange: Exchange, ss: &mut [u8]) {
        let Exchange { kem_secret, curve_secret, ephemeral, recipient } = exchange;
        if let Self::Labelled(label) = self {
            let input = [kem_secret, curve_secret, ephemeral, recipient, label];
            with_backend!(cpu, |backend| keccak::hash(backend, SHA3_256, &input, ss));
        } else {
            let (kem, curve) = self.split_mut(ss, curve_secret.len());
            kem.copy_from_slice(kem_secret);
            curve.copy_from_slice(curve_secret);
        }
    }

    /// The KEM's part of a string, and the curve's, which has `len` bytes.
    #[inline]
    pub fn split(self, string: &[u8], len: usize) -> (&[u8], &[u8]) {
        let Self::CurveFirst = self else { return string.split_at(string.len() - len) };
        let (curve, kem) = string.split_at(len);
        (kem, curve)
    }

    #[inline]
    pub fn split_mut(self, string: &mut [u8], len: usize) -> (&mut [u8], &mut [u8]) {
        let Self::CurveFirst = self else { return string.split_at_mut(string.len() - len) };
        let (curve, kem) = string.split_at_mut(len);
        (kem, curve)
    }
}

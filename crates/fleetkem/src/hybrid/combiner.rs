//! How a hybrid lays its halves out, and makes one secret of their two.

use super::columns::{Column, Halves};
use crate::backend::{Cpu, with_backend};
use crate::hash::keccak::{self, SHA3_256};
use crate::secret::Secret;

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

    /// Completes the shared secret `ss`, whose KEM's part holds the KEM's secret. `points` are the
    /// ciphertext's and the public key's, which only a combiner that hashes reads.
    #[inline]
    pub fn combine(self, cpu: Cpu, curve_secret: &[u8], points: [&[u8]; 2], ss: &mut [u8]) {
        match self {
            Self::Labelled(label) => {
                let mut kem_secret = Secret::<[u8; 32]>::default();
                kem_secret.copy_from_slice(ss);
                let input = [&*kem_secret, curve_secret, points[0], points[1], label];
                with_backend!(cpu, |backend| keccak::hash(backend, SHA3_256, &input, ss));
            }
            Self::KemFirst | Self::CurveFirst => {
                let halves = self.halves(ss.len() - curve_secret.len(), curve_secret.len());
                halves.curve.item_mut(ss, 0).copy_from_slice(curve_secret);
            }
        }
    }

    /// Where the halves lie in strings that have a part of each of these lengths.
    #[inline]
    pub const fn halves(self, kem_len: usize, curve_len: usize) -> Halves {
        let (kem, curve) = if let Self::CurveFirst = self { (curve_len, 0) } else { (0, kem_len) };
        let stride = kem_len + curve_len;
        Halves {
            kem: Column { start: kem, len: kem_len, stride },
            curve: Column { start: curve, len: curve_len, stride },
        }
    }

    /// The KEM's part of one string, and the curve's, which has `len` bytes.
    #[inline]
    pub fn split(self, string: &[u8], len: usize) -> (&[u8], &[u8]) {
        let Halves { kem, curve } = self.halves(string.len() - len, len);
        (kem.item(string, 0), curve.item(string, 0))
    }
}

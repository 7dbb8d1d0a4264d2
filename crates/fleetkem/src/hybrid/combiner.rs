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

pub trait Combiner: 'static {
    /// Whether the secret is a hash of 32 bytes over the whole exchange, and not the two secrets.
    const HASHES: bool;

    /// Whether the curve's part precedes the KEM's, in every string.
    fn curve_first(&self) -> bool;
    fn combine(&self, cpu: Cpu, exchange: Exchange, ss: &mut [u8]);

    /// The KEM's part of a string, and the curve's, which has `len` bytes.
    fn split<'a>(&self, string: &'a [u8], len: usize) -> (&'a [u8], &'a [u8]) {
        if !self.curve_first() {
            return string.split_at(string.len() - len);
        }
        let (curve, kem) = string.split_at(len);
        (kem, curve)
    }

    fn split_mut<'a>(&self, string: &'a mut [u8], len: usize) -> (&'a mut [u8], &'a mut [u8]) {
        if !self.curve_first() {
            return string.split_at_mut(string.len() - len);
        }
        let (curve, kem) = string.split_at_mut(len);
        (kem, curve)
    }
}

/// X-Wing's combiner, with its label. It leaves the KEM's ciphertext out, which is sound for
/// ML-KEM, whose secret binds it.
pub struct Labelled(pub &'static [u8]);

impl Combiner for Labelled {
    const HASHES: bool = true;

    fn curve_first(&self) -> bool {
        false
    }

    fn combine(&self, cpu: Cpu, exchange: Exchange, ss: &mut [u8]) {
        let Exchange { kem_secret, curve_secret, ephemeral, recipient } = exchange;
        let input = [kem_secret, curve_secret, ephemeral, recipient, self.0];
        with_backend!(cpu, |backend| keccak::hash(backend, SHA3_256, &input, ss));
    }
}

/// The two secrets side by side. That is safe only where the protocol hashes its transcript with
/// them, as TLS 1.3 does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "tls"), allow(dead_code, reason = "only the TLS groups use it"))]
pub enum Concatenation {
    KemFirst,
    CurveFirst,
}

impl Combiner for Concatenation {
    const HASHES: bool = false;

    fn curve_first(&self) -> bool {
        *self == Self::CurveFirst
    }

    fn combine(&self, _: Cpu, exchange: Exchange, ss: &mut [u8]) {
        let (first, second) = match self {
            Self::KemFirst => (exchange.kem_secret, exchange.curve_secret),
            Self::CurveFirst => (exchange.curve_secret, exchange.kem_secret),
        };
        ss[..first.len()].copy_from_slice(first);
        ss[first.len()..].copy_from_slice(second);
    }
}

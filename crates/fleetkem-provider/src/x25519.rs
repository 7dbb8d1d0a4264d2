//! The classical half of a hybrid: X25519 (RFC 7748), from curve25519-dalek.

use curve25519_dalek::MontgomeryPoint;
use curve25519_dalek::constants::X25519_LOW_ORDER_POINTS;

use crate::wipe::wiping_stack;

/// Bytes of a private key, of a public key and of a shared secret.
pub const LEN: usize = 32;

/// More than the stack that a scalar multiplication takes.
const STACK: usize = 8 << 10;

/// A peer's public key that cannot make the shared secret zero.
pub struct Peer(MontgomeryPoint);

impl Peer {
    /// Refuses the points of small order, which are exactly those that give the all-zero secret that
    /// RFC 8446, 7.4.2 forbids. Checking the point instead of the secret lets a server refuse a share
    /// as it parses it, where OpenSSL answers with `illegal_parameter`.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let point = MontgomeryPoint(bytes.try_into().ok()?);
        // Points compare as field elements, so every encoding of one is caught.
        (!X25519_LOW_ORDER_POINTS.contains(&point)).then_some(Self(point))
    }

    pub fn agree(&self, private_key: &[u8], secret: &mut [u8]) {
        multiply(private_key, secret, |scalar| self.0.mul_clamped(scalar));
    }
}

pub fn derive_public_key(private_key: &[u8], public_key: &mut [u8]) {
    multiply(private_key, public_key, MontgomeryPoint::mul_base_clamped);
}

fn multiply(private_key: &[u8], product: &mut [u8], by: impl FnOnce([u8; LEN]) -> MontgomeryPoint) {
    wiping_stack::<STACK, _>(|| {
        let mut scalar = [0; LEN];
        scalar.copy_from_slice(private_key);
        product.copy_from_slice(by(scalar).as_bytes());
    });
}

//! A hybrid's classical half: Diffie-Hellman on a curve, by other crates' arithmetic.

use curve25519_dalek::MontgomeryPoint;
use curve25519_dalek::constants::X25519_LOW_ORDER_POINTS;

use super::weierstrass;
use crate::Error;
use crate::backend::Cpu;
use crate::backend::curves::{Multiplier, assembly};

pub const MAX_SCALAR_LEN: usize = 48;
pub const MAX_POINT_LEN: usize = 1 + 2 * MAX_SCALAR_LEN;
pub const MAX_SEED_LEN: usize = 128;

pub struct Curve {
    /// Bytes of a scalar, and of a shared secret.
    pub scalar_len: usize,
    pub point_len: usize,
    /// Bytes of randomness for one scalar: a whole number of candidates.
    pub seed_len: usize,
    /// Its answer is public, and nothing else about the scalar shows.
    pub is_scalar: fn(&[u8]) -> bool,
    pub is_point: fn(&[u8]) -> bool,
    pub portable: Multiplier,
    /// A faster multiplier, where the CPU can run one.
    pub assembly: fn(Cpu) -> Option<Multiplier>,
}

impl Curve {
    /// The first candidate in `seed` that is a scalar. Those passed over are never used, so their
    /// number may show.
    pub fn scalar<'a>(&self, seed: &'a [u8]) -> Result<&'a [u8], Error> {
        seed.chunks(self.scalar_len).find(|bytes| (self.is_scalar)(bytes)).ok_or(Error::NoScalar)
    }

    pub fn multiplier(&self, cpu: Cpu) -> Multiplier {
        (self.assembly)(cpu).unwrap_or(self.portable)
    }
}

/// RFC 7748.
pub static X25519: Curve = Curve {
    scalar_len: 32,
    point_len: 32,
    seed_len: 32,
    is_scalar: |_| true,
    // Those of small order are exactly the points that give the all-zero secret, which RFC 8446 and
    // RFC 9180 forbid. They compare as field elements, so every encoding of one is caught.
    is_point: |point| !X25519_LOW_ORDER_POINTS.contains(&MontgomeryPoint(array(point))),
    portable: Multiplier {
        public: |scalar, point| {
            point.copy_from_slice(MontgomeryPoint::mul_base_clamped(array(scalar)).as_bytes());
        },
        agree: |scalar, point, secret| {
            let product = MontgomeryPoint(array(point)).mul_clamped(array(scalar));
            secret.copy_from_slice(product.as_bytes());
        },
    },
    assembly: assembly::x25519,
};

/// One candidate in 2^32 is no scalar, so a seed has four.
pub static P256: Curve =
    Curve { seed_len: 128, assembly: assembly::p256, ..weierstrass::curve::<p256::NistP256>() };

pub static P384: Curve =
    Curve { assembly: assembly::p384, ..weierstrass::curve::<p384::NistP384>() };

fn array(bytes: &[u8]) -> [u8; 32] {
    bytes.as_chunks().0[0]
}

//! A hybrid's classical half: Diffie-Hellman on a curve.

#[cfg(not(simd128))]
use curve25519_dalek::MontgomeryPoint;
use curve25519_dalek::constants::X25519_LOW_ORDER_POINTS;

use super::weierstrass;
use crate::Error;
use crate::backend::Cpu;
use crate::backend::constant_time::declassify_bytes;
use crate::backend::curves::{Job, Multiplier, assembly};
#[cfg(simd128)]
use crate::backend::simd128::x25519;
use crate::secret::Secret;
use crate::secret::stack::wiping;

pub const MAX_SCALAR_LEN: usize = 48;
pub const MAX_POINT_LEN: usize = 1 + 2 * MAX_SCALAR_LEN;
pub const MAX_SEED_LEN: usize = 128;

/// What the frames of a curve hold; P-384's assembly has the most. Its crates pass secrets by value.
pub type CurveFrames = [u8; 12 << 10];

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
    /// Whether it is the one curve that we also multiply ourselves, in a vector's lanes.
    #[cfg_attr(not(x86_vectors), allow(dead_code))]
    pub is_x25519: bool,
}

impl Curve {
    /// The first candidate in `seed` that is a scalar. Those passed over are never used, so their
    /// number may show.
    pub fn scalar<'a>(&self, seed: &'a [u8]) -> Result<&'a [u8], Error> {
        seed.chunks(self.scalar_len).find(|bytes| (self.is_scalar)(bytes)).ok_or(Error::NoScalar)
    }

    /// Does the job by the fastest means that `cpu` has. It gives `done` each item's number, public
    /// point and secret, or zeros for what is not wanted. The caller wipes [`CurveFrames`].
    // Inlined, so that a target with one multiplier calls just what the job needs.
    #[inline(always)]
    pub fn multiply(&self, cpu: Cpu, job: Job, mut done: impl FnMut(usize, &[u8], &[u8])) {
        debug_assert!(job.peers.is_none_or(|peers| peers.len() == job.scalars.len()));
        let mut done = |item, public: &[u8], secret: &[u8]| {
            // Public: it is part of a public key or of a ciphertext.
            declassify_bytes(public);
            done(item, public, secret);
        };
        #[cfg(x86_vectors)]
        if self.is_x25519 && crate::backend::curves::x25519_in_lanes(cpu, job, &mut done) {
            return;
        }
        let multiplier = (self.assembly)(cpu).unwrap_or(self.portable);
        let public = &mut [0; MAX_POINT_LEN][..self.point_len];
        let mut secret = Secret::<[u8; MAX_SCALAR_LEN]>::default();
        let secret = &mut secret[..self.scalar_len];
        for (item, scalar) in job.scalars.iter().enumerate() {
            if job.wants_public {
                (multiplier.public)(scalar, public);
            }
            if let Some(peers) = job.peers {
                (multiplier.agree)(scalar, peers[item], secret);
            }
            done(item, public, secret);
        }
    }

    /// Writes one scalar's public point.
    pub fn public(&self, cpu: Cpu, scalar: &[u8], point: &mut [u8]) {
        let job = Job { scalars: &[scalar], wants_public: true, peers: None, table: None };
        wiping::<CurveFrames, _>(|| {
            self.multiply(cpu, job, |_, public, _| point.copy_from_slice(public))
        });
    }

    /// Writes the secret of one scalar and a peer's point.
    #[cfg(feature = "tls")]
    pub fn agree(&self, cpu: Cpu, scalar: &[u8], peer: &[u8], out: &mut [u8]) {
        let job =
            Job { scalars: &[scalar], wants_public: false, peers: Some(&[peer]), table: None };
        wiping::<CurveFrames, _>(|| {
            self.multiply(cpu, job, |_, _, secret| out.copy_from_slice(secret))
        });
    }
}

/// RFC 7748.
pub static X25519: Curve = Curve {
    scalar_len: 32,
    point_len: 32,
    seed_len: 32,
    is_scalar: |_| true,
    // Those of small order are exactly the points that give the all-zero secret, which RFC 8446 and
    // RFC 9180 forbid. The list has every encoding of them, but for the top bit, which is ignored.
    is_point: |point| {
        let mut u = array(point);
        u[31] &= 0x7f;
        X25519_LOW_ORDER_POINTS.iter().all(|small| small.0 != u)
    },
    #[cfg(simd128)]
    portable: Multiplier { public: x25519::public, agree: x25519::agree },
    #[cfg(not(simd128))]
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
    is_x25519: true,
};

/// One candidate in 2^32 is no scalar, so a seed has four.
pub static P256: Curve =
    Curve { seed_len: 128, assembly: assembly::p256, ..weierstrass::curve::<p256::NistP256>() };

pub static P384: Curve =
    Curve { assembly: assembly::p384, ..weierstrass::curve::<p384::NistP384>() };

fn array(bytes: &[u8]) -> [u8; 32] {
    bytes.as_chunks().0[0]
}

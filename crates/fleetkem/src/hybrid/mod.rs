//! A post-quantum KEM beside Diffie-Hellman on a curve: secure while either is.
//!
//! Each string is the KEM's and the curve's, side by side:
//!
//! | String | The curve's part |
//! |---|---|
//! | seed, coins | candidates for a scalar |
//! | private key | a scalar |
//! | public key, ciphertext | a point |

pub mod combiner;
pub mod curve;
pub mod seeded;
pub mod weierstrass;

use combiner::{Combiner, Exchange};
use curve::{Curve, MAX_POINT_LEN, MAX_SCALAR_LEN, MAX_SEED_LEN};

use crate::backend::constant_time::declassify_bytes;
use crate::scheme::{Context, Scheme, Sizes};
use crate::secret::stack::wiping;
use crate::secret::{Secret, Zero};
use crate::{Error, KeyFault};

pub struct Hybrid<K, C> {
    pub kem: K,
    pub curve: &'static Curve,
    pub combiner: C,
}

pub struct PreparedPublic<K> {
    kem: K,
    point: [u8; MAX_POINT_LEN],
}

pub struct PreparedPrivate<K> {
    kem: K,
    point: [u8; MAX_POINT_LEN],
    scalar: Secret<[u8; MAX_SCALAR_LEN]>,
}

/// What the frames of a curve hold; P-384's assembly has the most. Its crates pass secrets by value.
pub type CurveFrames = [u8; 12 << 10];

impl<K: Scheme, C: Combiner> Hybrid<K, C> {
    /// The sizes of a KEM beside a curve whose scalar, point and seed have these lengths.
    const fn sizes_of(kem: Sizes, scalar: usize, point: usize, seed: usize) -> Sizes {
        Sizes {
            public_key: kem.public_key + point,
            private_key: kem.private_key + scalar,
            ciphertext: kem.ciphertext + point,
            shared_secret: if C::HASHES { 32 } else { kem.shared_secret + scalar },
            seed: kem.seed + seed,
            coins: kem.coins + seed,
        }
    }

    const fn sizes_beside(kem: Sizes, curve: &Curve) -> Sizes {
        Self::sizes_of(kem, curve.scalar_len, curve.point_len, curve.seed_len)
    }

    fn public_point(&self, cx: Context, scalar: &[u8], point: &mut [u8]) {
        wiping::<CurveFrames, _>(|| (self.curve.multiplier(cx.cpu).public)(scalar, point));
        // Public: it goes into a public key or a ciphertext.
        declassify_bytes(point);
    }

    /// Key generation, where `kem` makes the KEM's pair from its seed.
    fn keygen_by(
        &self,
        cx: Context,
        (seed, pk, sk): (&[u8], &mut [u8], &mut [u8]),
        kem: impl FnOnce(&[u8], &mut [u8], &mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (kem_seed, curve_seed) = self.combiner.split(seed, self.curve.seed_len);
        let (kem_pk, point) = self.combiner.split_mut(pk, self.curve.point_len);
        let (kem_sk, scalar) = self.combiner.split_mut(sk, self.curve.scalar_len);
        let chosen = wiping::<CurveFrames, _>(|| self.curve.scalar(curve_seed))?;
        kem(kem_seed, kem_pk, kem_sk)?;
        scalar.copy_from_slice(chosen);
        self.public_point(cx, scalar, point);
        Ok(())
    }

    /// Encapsulation to the point `recipient`, where `kem` encapsulates with the KEM's coins.
    fn encapsulate_by(
        &self,
        cx: Context,
        recipient: &[u8],
        (coins, ct, ss): (&[u8], &mut [u8], &mut [u8]),
        kem: impl FnOnce(&[u8], &mut [u8], &mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (kem_coins, curve_seed) = self.combiner.split(coins, self.curve.seed_len);
        let (kem_ct, ephemeral) = self.combiner.split_mut(ct, self.curve.point_len);
        let scalar = wiping::<CurveFrames, _>(|| self.curve.scalar(curve_seed))?;
        let mut kem_secret = Secret::<[u8; 32]>::default();
        kem(kem_coins, kem_ct, &mut *kem_secret)?;
        self.public_point(cx, scalar, ephemeral);
        self.combine(cx, &*kem_secret, (scalar, recipient), [ephemeral, recipient], ss);
        Ok(())
    }

    /// Agrees on the curve's secret with the other side's point, and joins it to the KEM's.
    fn combine(
        &self,
        cx: Context,
        kem_secret: &[u8],
        (scalar, peer): (&[u8], &[u8]),
        [ephemeral, recipient]: [&[u8]; 2],
        ss: &mut [u8],
    ) {
        wiping::<CurveFrames, _>(|| {
            let mut curve_secret = Secret::<[u8; MAX_SCALAR_LEN]>::default();
            let curve_secret = &mut curve_secret[..self.curve.scalar_len];
            (self.curve.multiplier(cx.cpu).agree)(scalar, peer, curve_secret);
            let exchange = Exchange { kem_secret, curve_secret, ephemeral, recipient };
            self.combiner.combine(cx.cpu, exchange, ss);
        });
    }
}

impl<K: Scheme, C: Combiner> Scheme for Hybrid<K, C> {
    const SIZES: Sizes = Self::sizes_of(K::SIZES, MAX_SCALAR_LEN, MAX_POINT_LEN, MAX_SEED_LEN);
    type PreparedPublic = PreparedPublic<K::PreparedPublic>;
    type PreparedPrivate = PreparedPrivate<K::PreparedPrivate>;

    fn sizes(&self) -> Sizes {
        Self::sizes_beside(self.kem.sizes(), self.curve)
    }

    fn keygen(&self, cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) -> Result<(), Error> {
        self.keygen_by(cx, (seed, pk, sk), |seed, pk, sk| self.kem.keygen(cx, seed, pk, sk))
    }

    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        let (kem_pk, point) = self.combiner.split(pk, self.curve.point_len);
        self.kem.check_public(cx, kem_pk)?;
        // It is public, but a search for leftovers could not tell its remains from a secret's.
        let is_point = wiping::<(), _>(|| (self.curve.is_point)(point));
        is_point.then_some(()).ok_or(Error::InvalidPublicKey)
    }

    fn check_private(&self, cx: Context, sk: &[u8]) -> Result<(), Error> {
        let (kem_sk, scalar) = self.combiner.split(sk, self.curve.scalar_len);
        let is_scalar = wiping::<CurveFrames, _>(|| (self.curve.is_scalar)(scalar));
        is_scalar.then_some(()).ok_or(Error::InvalidPrivateKey(KeyFault::Range))?;
        self.kem.check_private(cx, kem_sk)
    }

    fn check_ciphertext(&self, ct: &[u8]) -> Result<(), Error> {
        let (_, point) = self.combiner.split(ct, self.curve.point_len);
        (self.curve.is_point)(point).then_some(()).ok_or(Error::InvalidCiphertext)
    }

    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        let (kem_sk, scalar) = self.combiner.split(sk, self.curve.scalar_len);
        let (kem_pk, point) = self.combiner.split_mut(pk, self.curve.point_len);
        self.kem.public_key(cx, kem_sk, kem_pk);
        self.public_point(cx, scalar, point);
    }

    fn encapsulate(
        &self,
        cx: Context,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        let (kem_pk, point) = self.combiner.split(pk, self.curve.point_len);
        self.encapsulate_by(cx, point, (coins, ct, ss), |coins, ct, ss| {
            self.kem.encapsulate(cx, kem_pk, coins, ct, ss)
        })
    }

    fn prepare_public(&self, cx: Context, pk: &[u8], out: &mut Self::PreparedPublic) {
        let (kem_pk, point) = self.combiner.split(pk, self.curve.point_len);
        self.kem.prepare_public(cx, kem_pk, &mut out.kem);
        out.point[..point.len()].copy_from_slice(point);
    }

    fn prepare_private(&self, cx: Context, sk: &[u8], out: &mut Self::PreparedPrivate) {
        let (kem_sk, scalar) = self.combiner.split(sk, self.curve.scalar_len);
        self.kem.prepare_private(cx, kem_sk, &mut out.kem);
        out.scalar[..scalar.len()].copy_from_slice(scalar);
        // Only a combiner that hashes needs it, which saves the others a multiplication.
        if C::HASHES {
            self.public_point(cx, scalar, &mut out.point[..self.curve.point_len]);
        }
    }

    fn keygen_prepared(
        &self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
        out: &mut Self::PreparedPrivate,
    ) -> Result<(), Error> {
        self.keygen_by(cx, (seed, pk, sk), |seed, pk, sk| {
            self.kem.keygen_prepared(cx, seed, pk, sk, &mut out.kem)
        })?;
        let Curve { scalar_len, point_len, .. } = *self.curve;
        out.scalar[..scalar_len].copy_from_slice(self.combiner.split(sk, scalar_len).1);
        out.point[..point_len].copy_from_slice(self.combiner.split(pk, point_len).1);
        Ok(())
    }

    fn encapsulate_prepared(
        &self,
        cx: Context,
        key: &Self::PreparedPublic,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        let point = &key.point[..self.curve.point_len];
        self.encapsulate_by(cx, point, (coins, ct, ss), |coins, ct, ss| {
            self.kem.encapsulate_prepared(cx, &key.kem, coins, ct, ss)
        })
    }

    fn decapsulate_prepared(
        &self,
        cx: Context,
        key: &Self::PreparedPrivate,
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        self.check_ciphertext(ct)?;
        let Curve { scalar_len, point_len, .. } = *self.curve;
        let (kem_ct, ephemeral) = self.combiner.split(ct, point_len);
        let mut kem_secret = Secret::<[u8; 32]>::default();
        self.kem.decapsulate_prepared(cx, &key.kem, kem_ct, &mut *kem_secret)?;
        let (scalar, recipient) = (&key.scalar[..scalar_len], &key.point[..point_len]);
        self.combine(cx, &*kem_secret, (scalar, ephemeral), [ephemeral, recipient], ss);
        Ok(())
    }
}

impl<K: Default> Default for PreparedPublic<K> {
    #[inline]
    fn default() -> Self {
        Self { kem: K::default(), point: Zero::ZERO }
    }
}

impl<K: Default> Default for PreparedPrivate<K> {
    #[inline]
    fn default() -> Self {
        Self { kem: K::default(), point: Zero::ZERO, scalar: Secret::default() }
    }
}

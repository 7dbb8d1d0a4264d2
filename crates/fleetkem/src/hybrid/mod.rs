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

use core::marker::PhantomData;

use combiner::{Combiner, Exchange};
use curve::{Curve, MAX_POINT_LEN, MAX_SCALAR_LEN};

use crate::backend::constant_time::declassify_bytes;
use crate::scheme::groups::{next, next_mut};
use crate::scheme::{
    Context, KeyCheck, Layout, PreparedPrivate, PreparedPublic, Scheme, Sizes, check_each,
};
use crate::secret::stack::wiping;
use crate::secret::{Secret, Zero};
use crate::{Error, KeyFault};

/// What makes one hybrid.
pub trait Set: 'static {
    type Kem: Layout;
    const CURVE: &'static Curve;
    const COMBINER: Combiner;
}

pub struct Hybrid<S>(PhantomData<S>);

pub struct PublicHalves<S: Set> {
    kem: <S::Kem as Layout>::PreparedPublic,
    point: [u8; MAX_POINT_LEN],
}

pub struct PrivateHalves<S: Set> {
    kem: <S::Kem as Layout>::PreparedPrivate,
    point: [u8; MAX_POINT_LEN],
    scalar: Secret<[u8; MAX_SCALAR_LEN]>,
}

/// What the frames of a curve hold; P-384's assembly has the most. Its crates pass secrets by value.
pub type CurveFrames = [u8; 12 << 10];

impl<S: Set> Layout for Hybrid<S> {
    const NEW: Self = Self(PhantomData);
    const SIZES: Sizes = {
        let (kem, curve) = (S::Kem::SIZES, S::CURVE);
        let both_secrets = kem.shared_secret + curve.scalar_len;
        Sizes {
            public_key: kem.public_key + curve.point_len,
            private_key: kem.private_key + curve.scalar_len,
            ciphertext: kem.ciphertext + curve.point_len,
            shared_secret: if S::COMBINER.hashes() { 32 } else { both_secrets },
            seed: kem.seed + curve.seed_len,
            coins: kem.coins + curve.seed_len,
        }
    };
    type PreparedPublic = PublicHalves<S>;
    type PreparedPrivate = PrivateHalves<S>;
}

impl<S: Set> Hybrid<S> {
    const SCALAR_LEN: usize = S::CURVE.scalar_len;
    const POINT_LEN: usize = S::CURVE.point_len;
    const SEED_LEN: usize = S::CURVE.seed_len;

    fn public_point(cx: Context, scalar: &[u8], point: &mut [u8]) {
        wiping::<CurveFrames, _>(|| (S::CURVE.multiplier(cx.cpu).public)(scalar, point));
        // Public: it goes into a public key or a ciphertext.
        declassify_bytes(point);
    }

    /// One key generation, where `kem` makes the KEM's pair from its seed.
    fn keygen_by(
        cx: Context,
        (seed, pk, sk): (&[u8], &mut [u8], &mut [u8]),
        kem: impl FnOnce(&[u8], &mut [u8], &mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (kem_seed, curve_seed) = S::COMBINER.split(seed, Self::SEED_LEN);
        let (kem_pk, point) = S::COMBINER.split_mut(pk, Self::POINT_LEN);
        let (kem_sk, scalar) = S::COMBINER.split_mut(sk, Self::SCALAR_LEN);
        let chosen = wiping::<CurveFrames, _>(|| S::CURVE.scalar(curve_seed))?;
        kem(kem_seed, kem_pk, kem_sk)?;
        scalar.copy_from_slice(chosen);
        Self::public_point(cx, scalar, point);
        Ok(())
    }

    /// One encapsulation to the point `recipient`, where `kem` encapsulates with the KEM's coins.
    fn encapsulate_by(
        cx: Context,
        recipient: &[u8],
        (coins, ct, ss): (&[u8], &mut [u8], &mut [u8]),
        kem: impl FnOnce(&[u8], &mut [u8], &mut [u8; 32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (kem_coins, curve_seed) = S::COMBINER.split(coins, Self::SEED_LEN);
        let (kem_ct, ephemeral) = S::COMBINER.split_mut(ct, Self::POINT_LEN);
        let scalar = wiping::<CurveFrames, _>(|| S::CURVE.scalar(curve_seed))?;
        let mut kem_secret = Secret::<[u8; 32]>::default();
        kem(kem_coins, kem_ct, &mut kem_secret)?;
        Self::public_point(cx, scalar, ephemeral);
        Self::combine(cx, &*kem_secret, (scalar, recipient), [ephemeral, recipient], ss);
        Ok(())
    }

    /// Agrees on the curve's secret with the other side's point, and joins it to the KEM's.
    fn combine(
        cx: Context,
        kem_secret: &[u8],
        (scalar, peer): (&[u8], &[u8]),
        [ephemeral, recipient]: [&[u8]; 2],
        ss: &mut [u8],
    ) {
        wiping::<CurveFrames, _>(|| {
            let mut curve_secret = Secret::<[u8; MAX_SCALAR_LEN]>::default();
            let curve_secret = &mut curve_secret[..Self::SCALAR_LEN];
            (S::CURVE.multiplier(cx.cpu).agree)(scalar, peer, curve_secret);
            let exchange = Exchange { kem_secret, curve_secret, ephemeral, recipient };
            S::COMBINER.combine(cx.cpu, exchange, ss);
        });
    }
}

impl<S: Set> Scheme for Hybrid<S> {
    fn keygen(
        &self,
        cx: Context,
        mut seeds: &[u8],
        mut pks: &mut [u8],
        mut sks: &mut [u8],
    ) -> Result<(), Error> {
        let len = Self::SIZES;
        while !seeds.is_empty() {
            let [seed] = next(&mut seeds, len.seed);
            let ([pk], [sk]) =
                (next_mut(&mut pks, len.public_key), next_mut(&mut sks, len.private_key));
            Self::keygen_by(cx, (seed, pk, sk), |seed, pk, sk| {
                S::Kem::NEW.keygen(cx, seed, pk, sk)
            })?;
        }
        Ok(())
    }

    fn encapsulate(
        &self,
        cx: Context,
        mut pks: &[u8],
        mut coins: &[u8],
        mut cts: &mut [u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        let len = Self::SIZES;
        while !sss.is_empty() {
            let ([pk], [coins]) = (next(&mut pks, len.public_key), next(&mut coins, len.coins));
            let ([ct], [ss]) =
                (next_mut(&mut cts, len.ciphertext), next_mut(&mut sss, len.shared_secret));
            let (kem_pk, point) = S::COMBINER.split(pk, Self::POINT_LEN);
            Self::encapsulate_by(cx, point, (coins, ct, ss), |coins, ct, ss| {
                S::Kem::NEW.encapsulate(cx, kem_pk, coins, ct, ss)
            })?;
        }
        Ok(())
    }

    fn decapsulate(
        &self,
        cx: Context,
        check: KeyCheck,
        sks: &[u8],
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        if check == KeyCheck::Now {
            self.check_private(cx, sks).map_err(|(_, error)| error)?;
        }
        prepare_and_decapsulate::<Self>(cx, sks, cts, sss)
    }

    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        let (kem_sk, scalar) = S::COMBINER.split(sk, Self::SCALAR_LEN);
        let (kem_pk, point) = S::COMBINER.split_mut(pk, Self::POINT_LEN);
        S::Kem::NEW.public_key(cx, kem_sk, kem_pk);
        Self::public_point(cx, scalar, point);
    }

    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        let (kem_pk, point) = S::COMBINER.split(pk, Self::POINT_LEN);
        S::Kem::NEW.check_public(cx, kem_pk)?;
        // It is public, but a search for leftovers could not tell its remains from a secret's.
        let is_point = wiping::<(), _>(|| (S::CURVE.is_point)(point));
        is_point.then_some(()).ok_or(Error::InvalidPublicKey)
    }

    fn check_private(&self, cx: Context, sks: &[u8]) -> Result<(), (usize, Error)> {
        check_each(sks, Self::SIZES.private_key, |sk| {
            let (kem_sk, scalar) = S::COMBINER.split(sk, Self::SCALAR_LEN);
            let is_scalar = wiping::<CurveFrames, _>(|| (S::CURVE.is_scalar)(scalar));
            is_scalar.then_some(()).ok_or(Error::InvalidPrivateKey(KeyFault::Range))?;
            S::Kem::NEW.check_private(cx, kem_sk).map_err(|(_, error)| error)
        })
    }

    fn check_ciphertext(&self, ct: &[u8]) -> Result<(), Error> {
        let (_, point) = S::COMBINER.split(ct, Self::POINT_LEN);
        (S::CURVE.is_point)(point).then_some(()).ok_or(Error::InvalidCiphertext)
    }
}

/// Decapsulates with each key's prepared form.
// Out of line, so that a caller's frame never holds that.
#[inline(never)]
fn prepare_and_decapsulate<L: Layout>(
    cx: Context,
    mut sks: &[u8],
    mut cts: &[u8],
    mut sss: &mut [u8],
) -> Result<(), Error> {
    let len = L::SIZES;
    while !sss.is_empty() {
        let ([sk], [ct]) = (next(&mut sks, len.private_key), next(&mut cts, len.ciphertext));
        let [ss] = next_mut(&mut sss, len.shared_secret);
        let mut key = L::PreparedPrivate::default();
        key.prepare(cx, sk);
        key.decapsulate(cx, ct, ss)?;
    }
    Ok(())
}

impl<S: Set> PreparedPublic for PublicHalves<S> {
    fn prepare(&mut self, cx: Context, pk: &[u8]) {
        let (kem_pk, point) = S::COMBINER.split(pk, Hybrid::<S>::POINT_LEN);
        self.kem.prepare(cx, kem_pk);
        self.point[..point.len()].copy_from_slice(point);
    }

    fn encapsulate(
        &self,
        cx: Context,
        mut coins: &[u8],
        mut cts: &mut [u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        let (len, point) = (Hybrid::<S>::SIZES, &self.point[..Hybrid::<S>::POINT_LEN]);
        while !sss.is_empty() {
            let [coins] = next(&mut coins, len.coins);
            let ([ct], [ss]) =
                (next_mut(&mut cts, len.ciphertext), next_mut(&mut sss, len.shared_secret));
            Hybrid::<S>::encapsulate_by(cx, point, (coins, ct, ss), |coins, ct, ss| {
                self.kem.encapsulate(cx, coins, ct, ss)
            })?;
        }
        Ok(())
    }
}

impl<S: Set> PreparedPrivate for PrivateHalves<S> {
    fn prepare(&mut self, cx: Context, sk: &[u8]) {
        let (kem_sk, scalar) = S::COMBINER.split(sk, Hybrid::<S>::SCALAR_LEN);
        self.kem.prepare(cx, kem_sk);
        self.scalar[..scalar.len()].copy_from_slice(scalar);
        // Only a combiner that hashes needs it, which saves the others a multiplication.
        if S::COMBINER.hashes() {
            Hybrid::<S>::public_point(cx, scalar, &mut self.point[..Hybrid::<S>::POINT_LEN]);
        }
    }

    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        Hybrid::<S>::keygen_by(cx, (seed, pk, sk), |seed, pk, sk| {
            self.kem.keygen(cx, seed, pk, sk)
        })?;
        let (scalar_len, point_len) = (Hybrid::<S>::SCALAR_LEN, Hybrid::<S>::POINT_LEN);
        self.scalar[..scalar_len].copy_from_slice(S::COMBINER.split(sk, scalar_len).1);
        self.point[..point_len].copy_from_slice(S::COMBINER.split(pk, point_len).1);
        Ok(())
    }

    fn decapsulate(&self, cx: Context, mut cts: &[u8], mut sss: &mut [u8]) -> Result<(), Error> {
        let (len, point_len) = (Hybrid::<S>::SIZES, Hybrid::<S>::POINT_LEN);
        let (scalar, recipient) =
            (&self.scalar[..Hybrid::<S>::SCALAR_LEN], &self.point[..point_len]);
        while !sss.is_empty() {
            let ([ct], [ss]) =
                (next(&mut cts, len.ciphertext), next_mut(&mut sss, len.shared_secret));
            Hybrid::<S>::NEW.check_ciphertext(ct)?;
            let (kem_ct, ephemeral) = S::COMBINER.split(ct, point_len);
            let mut kem_secret = Secret::<[u8; 32]>::default();
            self.kem.decapsulate(cx, kem_ct, &mut *kem_secret)?;
            Hybrid::<S>::combine(cx, &*kem_secret, (scalar, ephemeral), [ephemeral, recipient], ss);
        }
        Ok(())
    }
}

impl<S: Set> Default for PublicHalves<S> {
    #[inline]
    fn default() -> Self {
        Self { kem: Default::default(), point: Zero::ZERO }
    }
}

impl<S: Set> Default for PrivateHalves<S> {
    #[inline]
    fn default() -> Self {
        Self { kem: Default::default(), point: Zero::ZERO, scalar: Secret::default() }
    }
}

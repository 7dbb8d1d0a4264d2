//! A post-quantum KEM beside Diffie-Hellman on a curve: secure while either is.
//!
//! Each string is the KEM's and the curve's, side by side:
//!
//! | String | The curve's part |
//! |---|---|
//! | seed, coins | candidates for a scalar |
//! | private key | a scalar |
//! | public key, ciphertext | a point |

mod columns;
pub mod combiner;
pub mod curve;
mod group;
pub mod seeded;
#[cfg(feature = "tls")]
pub mod sm2;
mod weierstrass;

use core::marker::PhantomData;

use columns::GROUP;
use combiner::Combiner;
use curve::{Curve, CurveFrames, MAX_POINT_LEN, MAX_SCALAR_LEN};
use group::{Group, ROOM, Shape};

use crate::backend::curves::KeyTable;
use crate::hash::each::items_in;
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
    /// It follows from the others.
    const SHAPE: &'static Shape = &Shape::new(Self::Kem::SIZES, Self::CURVE, Self::COMBINER);
}

pub struct Hybrid<S>(PhantomData<S>);

pub struct PublicHalves<S: Set> {
    kem: <S::Kem as Layout>::PreparedPublic,
    point: [u8; MAX_POINT_LEN],
    table: KeyTable,
}

pub struct PrivateHalves<S: Set> {
    kem: <S::Kem as Layout>::PreparedPrivate,
    point: [u8; MAX_POINT_LEN],
    scalar: Secret<[u8; MAX_SCALAR_LEN]>,
}

impl<S: Set> Layout for Hybrid<S> {
    const NEW: Self = Self(PhantomData);
    const SIZES: Sizes = S::SHAPE.sizes();
    type PreparedPublic = PublicHalves<S>;
    type PreparedPrivate = PrivateHalves<S>;
}

/// The number of exchanges whose secrets these are.
#[inline]
fn exchanges<S: Set>(sss: &[u8]) -> usize {
    items_in(sss.len(), Hybrid::<S>::SIZES.shared_secret)
}

impl<S: Set> Scheme for Hybrid<S> {
    fn keygen(
        &self,
        cx: Context,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        Group::<S>::each(cx.cpu, items_in(seeds.len(), Self::SIZES.seed), |group| {
            group.keygen(seeds, pks, sks, |seeds, pks, sks| S::Kem::NEW.keygen(cx, seeds, pks, sks))
        })
    }

    fn encapsulate(
        &self,
        cx: Context,
        pks: &[u8],
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let halves = S::SHAPE.public_key;
        Group::<S>::each(cx.cpu, exchanges::<S>(sss), |group| {
            let points = halves.curve.each(pks, &group.items());
            group.encapsulate((points, None), coins, cts, sss, |coins, cts, sss| {
                halves.kem.gather::<{ ROOM.public_key }, _>(pks, &group.items(), |pks| {
                    S::Kem::NEW.encapsulate(cx, pks, coins, cts, sss)
                })
            })
        })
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
        let halves = S::SHAPE.private_key;
        Group::<S>::each(cx.cpu, exchanges::<S>(sss), |group| {
            let scalars = halves.curve.each(sks, &group.items());
            group.decapsulate((scalars, None), cts, sss, |cts, sss| {
                halves.kem.gather::<{ ROOM.private_key }, _>(sks, &group.items(), |sks| {
                    S::Kem::NEW.decapsulate(cx, KeyCheck::Done, sks, cts, sss)
                })
            })
        })
    }

    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        let (kem_sk, scalar) = S::COMBINER.split(sk, S::CURVE.scalar_len);
        S::Kem::NEW.public_key(cx, kem_sk, S::SHAPE.public_key.kem.item_mut(pk, 0));
        S::CURVE.public(cx.cpu, scalar, S::SHAPE.public_key.curve.item_mut(pk, 0));
    }

    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        let (kem_pk, point) = S::COMBINER.split(pk, S::CURVE.point_len);
        S::Kem::NEW.check_public(cx, kem_pk)?;
        // It is public, but a search for leftovers could not tell its remains from a secret's.
        let is_point = wiping::<(), _>(|| (S::CURVE.is_point)(point));
        is_point.then_some(()).ok_or(Error::InvalidPublicKey)
    }

    fn check_private(&self, cx: Context, sks: &[u8]) -> Result<(), (usize, Error)> {
        check_each(sks, Self::SIZES.private_key, |sk| {
            let (kem_sk, scalar) = S::COMBINER.split(sk, S::CURVE.scalar_len);
            let is_scalar = wiping::<CurveFrames, _>(|| (S::CURVE.is_scalar)(scalar));
            is_scalar.then_some(()).ok_or(Error::InvalidPrivateKey(KeyFault::Range))?;
            S::Kem::NEW.check_private(cx, kem_sk).map_err(|(_, error)| error)
        })
    }

    fn check_ciphertext(&self, ct: &[u8]) -> Result<(), Error> {
        let (_, point) = S::COMBINER.split(ct, S::CURVE.point_len);
        (S::CURVE.is_point)(point).then_some(()).ok_or(Error::InvalidCiphertext)
    }
}

impl<S: Set> PreparedPublic for PublicHalves<S> {
    fn prepare(&mut self, cx: Context, pk: &[u8]) {
        let (kem_pk, point) = S::COMBINER.split(pk, S::CURVE.point_len);
        self.kem.prepare(cx, kem_pk);
        self.point[..point.len()].copy_from_slice(point);
        self.table = KeyTable::default();
    }

    fn encapsulate(
        &self,
        cx: Context,
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let key = ([&self.point[..S::CURVE.point_len]; GROUP], Some(&self.table));
        Group::<S>::each(cx.cpu, exchanges::<S>(sss), |group| {
            group.encapsulate(key, coins, cts, sss, |coins, cts, sss| {
                self.kem.encapsulate(cx, coins, cts, sss)
            })
        })
    }
}

impl<S: Set> PreparedPrivate for PrivateHalves<S> {
    fn prepare(&mut self, cx: Context, sk: &[u8]) {
        let (kem_sk, scalar) = S::COMBINER.split(sk, S::CURVE.scalar_len);
        self.kem.prepare(cx, kem_sk);
        self.scalar[..scalar.len()].copy_from_slice(scalar);
        // Only a combiner that hashes needs it, which saves the others a multiplication.
        if S::COMBINER.hashes() {
            S::CURVE.public(cx.cpu, scalar, &mut self.point[..S::CURVE.point_len]);
        }
    }

    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        Group::<S>::each(cx.cpu, 1, |group| {
            group.keygen(seed, pk, sk, |seed, pk, sk| self.kem.keygen(cx, seed, pk, sk))
        })?;
        let Curve { scalar_len, point_len, .. } = *S::CURVE;
        self.scalar[..scalar_len].copy_from_slice(S::COMBINER.split(sk, scalar_len).1);
        self.point[..point_len].copy_from_slice(S::COMBINER.split(pk, point_len).1);
        Ok(())
    }

    fn decapsulate(&self, cx: Context, cts: &[u8], sss: &mut [u8]) -> Result<(), Error> {
        let Curve { scalar_len, point_len, .. } = *S::CURVE;
        let key = ([&self.scalar[..scalar_len]; GROUP], Some(&self.point[..point_len]));
        Group::<S>::each(cx.cpu, exchanges::<S>(sss), |group| {
            group.decapsulate(key, cts, sss, |cts, sss| self.kem.decapsulate(cx, cts, sss))
        })
    }
}

impl<S: Set> Default for PublicHalves<S> {
    #[inline]
    fn default() -> Self {
        Self { kem: Default::default(), point: Zero::ZERO, table: KeyTable::default() }
    }
}

impl<S: Set> Default for PrivateHalves<S> {
    #[inline]
    fn default() -> Self {
        Self { kem: Default::default(), point: Zero::ZERO, scalar: Secret::default() }
    }
}

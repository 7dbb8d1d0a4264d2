//! The constructors of the second and third layers, building on the heap.

use alloc::vec::Vec;
use core::iter::zip;

use super::batch::{GROUP, in_groups};
use super::kem::draw;
use super::table::LARGEST;
use crate::scheme::Scheme;
use crate::{
    Boxed, Error, Kem, PreparedPrivateKey, PreparedPublicKey, PrivateKey, PublicKey, RandomSource,
};

type Pair<K> = (Boxed<PrivateKey<K>>, Boxed<PreparedPrivateKey<K>>);

impl<K: Kem> PublicKey<K> {
    /// [`from_bytes`](Self::from_bytes), on the heap.
    pub fn from_bytes_boxed(kem: K, bytes: &[u8]) -> Result<Boxed<Self>, Error> {
        Boxed::try_build(|| Self::blank(kem), |key| key.fill(bytes))
    }

    /// [`prepare`](Self::prepare), on the heap.
    pub fn prepare_boxed(&self) -> Result<Boxed<PreparedPublicKey<K>>, Error> {
        Boxed::try_build(
            || PreparedPublicKey::blank(self.kem()),
            |prepared| {
                prepared.fill(self);
                Ok(())
            },
        )
    }
}

impl<K: Kem> PrivateKey<K> {
    /// [`generate`](Self::generate), on the heap.
    pub fn generate_boxed(
        kem: K,
        random: &mut (impl RandomSource + ?Sized),
    ) -> Result<Boxed<Self>, Error> {
        draw::<K::SeedBytes, _>(random, kem.algorithm().seed_len(), |seed| {
            Self::from_seed_boxed(kem, seed)
        })
    }

    /// [`from_seed`](Self::from_seed), on the heap.
    pub fn from_seed_boxed(kem: K, seed: &[u8]) -> Result<Boxed<Self>, Error> {
        Boxed::try_build(|| Self::blank(kem), |key| key.fill_from_seed(seed))
    }

    /// [`from_bytes`](Self::from_bytes), on the heap.
    pub fn from_bytes_boxed(kem: K, bytes: &[u8]) -> Result<Boxed<Self>, Error> {
        Boxed::try_build(|| Self::blank(kem), |key| key.fill_from_bytes(bytes))
    }

    /// [`prepare`](Self::prepare), on the heap.
    pub fn prepare_boxed(&self) -> Result<Boxed<PreparedPrivateKey<K>>, Error> {
        Boxed::try_build(
            || PreparedPrivateKey::blank(self.kem()),
            |prepared| {
                prepared.fill(self);
                Ok(())
            },
        )
    }

    /// Makes a new key and its prepared form, on the heap, for about the cost of the key alone.
    pub fn generate_prepared(
        kem: K,
        random: &mut (impl RandomSource + ?Sized),
    ) -> Result<Pair<K>, Error> {
        draw::<K::SeedBytes, _>(random, kem.algorithm().seed_len(), |seed| {
            Self::from_seed_prepared(kem, seed)
        })
    }

    /// [`generate_prepared`](Self::generate_prepared) for the key of a seed.
    pub fn from_seed_prepared(kem: K, seed: &[u8]) -> Result<Pair<K>, Error> {
        let mut key = Boxed::new(|| Self::blank(kem))?;
        let prepared = Boxed::try_build(
            || PreparedPrivateKey::blank(kem),
            |prepared| key.place().fill_by(seed, |pk, sk| prepared.fill_from_seed(seed, pk, sk)),
        )?;
        Ok((key, prepared))
    }

    /// Makes `count` new keys on the heap, as a [batch](Kem#batches).
    pub fn generate_many(
        kem: K,
        random: &mut (impl RandomSource + ?Sized),
        count: usize,
    ) -> Result<Vec<Boxed<Self>>, Error> {
        let (len, mut keys) = (kem.scheme().sizes(), Vec::new());
        keys.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
        let mut pks = Boxed::new(|| [0; GROUP * LARGEST.public_key])?;
        let mut sks = Boxed::new(|| [0; GROUP * LARGEST.private_key])?;
        in_groups(random, count, len.seed, [], |items, seeds, []| {
            let pks = &mut pks.place()[..items.len() * len.public_key];
            let sks = &mut sks.place()[..items.len() * len.private_key];
            kem.scheme().keygen_many(kem.context(), seeds, pks, sks)?;
            let pairs = zip(pks.chunks(len.public_key), sks.chunks(len.private_key));
            for (seed, (made_pk, made_sk)) in zip(seeds.chunks(len.seed), pairs) {
                let copy = |pk: &mut [u8], sk: &mut [u8]| {
                    pk.copy_from_slice(made_pk);
                    sk.copy_from_slice(made_sk);
                    Ok(())
                };
                keys.push(Boxed::try_build(|| Self::blank(kem), |key| key.fill_by(seed, copy))?);
            }
            Ok(())
        })?;
        Ok(keys)
    }
}

impl<K: Kem> PreparedPrivateKey<K> {
    /// [`generate`](Self::generate), on the heap.
    pub fn generate_boxed(
        kem: K,
        random: &mut (impl RandomSource + ?Sized),
        public_key: &mut [u8],
    ) -> Result<Boxed<Self>, Error> {
        Boxed::try_build(|| Self::blank(kem), |key| key.fill_at_random(random, public_key))
    }
}

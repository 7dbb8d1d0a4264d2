//! X-Wing (draft-connolly-cfrg-xwing-kem) and its kin on NIST's curves
//! (draft-irtf-cfrg-concrete-hybrid-kems): hybrids whose private key is a seed of 32 bytes.

use core::marker::PhantomData;

use super::columns::{Column, GROUP, Items, with_room};
use super::combiner::Combiner;
use super::curve::{self, Curve, MAX_SEED_LEN};
use super::group::{Group, ROOM, Shape};
use super::{Hybrid, PrivateHalves, PublicHalves, Set, exchanges};
use crate::Error;
use crate::backend::{Cpu, with_backend};
use crate::hash::keccak::{self, SHAKE256};
use crate::lattice::kem::Lattice;
use crate::lattice::ml_kem;
use crate::scheme::groups::{next, next_mut};
use crate::scheme::{Context, KeyCheck, Layout, PreparedPrivate, Scheme, Sizes};
use crate::secret::stack::wiping;

pub struct XWing;
pub struct P256;
pub struct P384;

impl Set for XWing {
    type Kem = Lattice<ml_kem::Set768>;
    const CURVE: &'static Curve = &curve::X25519;
    const COMBINER: Combiner = Combiner::Labelled(br"\.//^\");
}

impl Set for P256 {
    type Kem = Lattice<ml_kem::Set768>;
    const CURVE: &'static Curve = &curve::P256;
    const COMBINER: Combiner = Combiner::Labelled(b"MLKEM768-P256");
}

impl Set for P384 {
    type Kem = Lattice<ml_kem::Set1024>;
    const CURVE: &'static Curve = &curve::P384;
    const COMBINER: Combiner = Combiner::Labelled(b"MLKEM1024-P384");
}

const SEED_LEN: usize = 32;
/// Room for the strings of any set's inner hybrid.
const INNER: Sizes = Sizes { seed: ROOM.seed + MAX_SEED_LEN, ..Hybrid::<P384>::SIZES };
/// P-256's four candidates all fail once in 2^128, and P-384's one once in 2^194.
const HAS_SCALAR: &str = "nobody can find a seed whose hash holds no scalar";

pub struct Seeded<S>(PhantomData<S>);

/// The prepared key of the inner hybrid, made from a seed.
pub struct FromSeed<S: Set>(PrivateHalves<S>);

impl<S: Set> Layout for Seeded<S> {
    const NEW: Self = Self(PhantomData);
    const SIZES: Sizes = Sizes { private_key: SEED_LEN, seed: SEED_LEN, ..Hybrid::<S>::SIZES };
    type PreparedPublic = PublicHalves<S>;
    type PreparedPrivate = FromSeed<S>;
}

/// Gives `work` the inner hybrid's seeds for these items of `sks`. SHAKE256 stretches each private
/// key to d ‖ z ‖ the curve's seed.
fn stretched<S: Set, T>(
    cx: Context,
    sks: &[u8],
    items: &Items,
    mut work: impl FnMut(&[u8]) -> T,
) -> T {
    let len = Hybrid::<S>::SIZES.seed;
    with_room::<{ INNER.seed }, _>(items.len(), len, |seeds| {
        stretch(cx.cpu, &sks[items.start * SEED_LEN..], len, seeds);
        work(seeds)
    })
}

fn stretch(cpu: Cpu, sks: &[u8], len: usize, seeds: &mut [u8]) {
    wiping::<(), _>(|| {
        for (item, seed) in seeds.chunks_mut(len).enumerate() {
            let sk = Column::whole(SEED_LEN).item(sks, item);
            with_backend!(cpu, |backend| keccak::hash(backend, SHAKE256, &[sk], seed));
        }
    });
}

/// Has `keygen` make the inner hybrid's keys for these items. It gets their seeds, and room for
/// their private keys, which are not kept.
fn expand<S: Set>(
    cx: Context,
    sks: &[u8],
    items: &Items,
    mut keygen: impl FnMut(&[u8], &mut [u8]) -> Result<(), Error>,
) {
    let len = Hybrid::<S>::SIZES.private_key;
    stretched::<S, _>(cx, sks, items, |seeds| {
        with_room::<{ INNER.private_key }, _>(items.len(), len, |sks| keygen(seeds, sks))
    })
    .expect(HAS_SCALAR);
}

/// Decapsulates one item of a batch with its key's prepared form.
// Out of line, so that a caller's frame never holds that.
#[inline(never)]
fn open_prepared<S: Set>(
    cx: Context,
    item: usize,
    sks: &[u8],
    cts: &[u8],
    sss: &mut [u8],
) -> Result<(), Error> {
    let (len, mut key) = (Seeded::<S>::SIZES, FromSeed::<S>::default());
    key.prepare(cx, Column::whole(len.private_key).item(sks, item));
    let ss = Column::whole(len.shared_secret).item_mut(sss, item);
    key.decapsulate(cx, Column::whole(len.ciphertext).item(cts, item), ss)
}

/// The KEM's decapsulation of one ciphertext, from the KEM's seed. Key generation keeps the matrix
/// that decapsulation needs.
// Out of line, so that a caller's frame never holds the key.
#[inline(never)]
fn open_one<K: Layout>(cx: Context, seed: &[u8], ct: &[u8], ss: &mut [u8]) -> Result<(), Error> {
    let mut key = K::PreparedPrivate::default();
    with_key_room::<K>(1, |pk, sk| key.keygen(cx, seed, pk, sk))?;
    key.decapsulate(cx, ct, ss)
}

/// The same for a whole group. The KEM's batches sample each matrix twice, but fill every hash lane.
fn open_group<K: Layout>(
    cx: Context,
    seeds: &[u8],
    cts: &[u8],
    sss: &mut [u8],
) -> Result<(), Error> {
    with_key_room::<K>(GROUP, |pks, sks| {
        K::NEW.keygen(cx, seeds, pks, sks)?;
        K::NEW.decapsulate(cx, KeyCheck::Done, sks, cts, sss)
    })
}

/// Gives `work` room for so many of the KEM's public keys, and for its private keys.
#[inline]
fn with_key_room<K: Layout>(
    count: usize,
    mut work: impl FnMut(&mut [u8], &mut [u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let len = K::SIZES.public_key + K::SIZES.private_key;
    with_room::<{ ROOM.public_key + ROOM.private_key }, _>(count, len, |room| {
        let (pks, sks) = room.split_at_mut(count * K::SIZES.public_key);
        work(pks, sks)
    })
}

impl<S: Set> Scheme for Seeded<S> {
    fn keygen(
        &self,
        cx: Context,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        self.public_key(cx, seeds, pks);
        sks.copy_from_slice(seeds);
        Ok(())
    }

    fn encapsulate(
        &self,
        cx: Context,
        pks: &[u8],
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        Hybrid::<S>::NEW.encapsulate(cx, pks, coins, cts, sss)
    }

    fn decapsulate(
        &self,
        cx: Context,
        _: KeyCheck,
        sks: &[u8],
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let Shape { seed, ciphertext, shared_secret, .. } = S::SHAPE;
        Group::<S>::each(cx.cpu, exchanges::<S>(sss), |group| {
            // A target without groups has no use for a second way to decapsulate.
            if GROUP == 1 {
                return open_prepared::<S>(cx, group.items().start, sks, cts, sss);
            }
            stretched::<S, _>(cx, sks, &group.items(), |seeds| {
                let all = &(0..group.count());
                let scalars = group.scalars(seed.curve.each(seeds, all)).expect(HAS_SCALAR);
                group.decapsulate((scalars, None), cts, sss, |mut cts, mut sss| {
                    if group.count() == GROUP {
                        let open = |seeds: &[u8]| open_group::<S::Kem>(cx, seeds, cts, sss);
                        return seed.kem.gather::<{ ROOM.seed }, _>(seeds, all, open);
                    }
                    all.clone().try_for_each(|item| {
                        let [ct] = next(&mut cts, ciphertext.kem.len);
                        let [ss] = next_mut(&mut sss, shared_secret.kem.len);
                        open_one::<S::Kem>(cx, seed.kem.item(seeds, item), ct, ss)
                    })
                })
            })
        })
    }

    /// It takes any number of keys, for `keygen`.
    fn public_key(&self, cx: Context, sks: &[u8], pks: &mut [u8]) {
        let count = sks.len() / SEED_LEN;
        for items in (0..count).step_by(GROUP).map(|start| start..count.min(start + GROUP)) {
            let pks = Column::whole(Self::SIZES.public_key).front(pks, &items);
            expand::<S>(cx, sks, &items, |seeds, sks| Hybrid::<S>::NEW.keygen(cx, seeds, pks, sks));
        }
    }

    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        Hybrid::<S>::NEW.check_public(cx, pk)
    }

    fn check_ciphertext(&self, ct: &[u8]) -> Result<(), Error> {
        Hybrid::<S>::NEW.check_ciphertext(ct)
    }
}

impl<S: Set> FromSeed<S> {
    fn fill(&mut self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        expand::<S>(cx, sk, &(0..1), |seed, expanded| self.0.keygen(cx, seed, pk, expanded));
    }
}

impl<S: Set> PreparedPrivate for FromSeed<S> {
    #[inline(never)]
    fn prepare(&mut self, cx: Context, sk: &[u8]) {
        self.fill(cx, sk, &mut [0; INNER.public_key][..Hybrid::<S>::SIZES.public_key]);
    }

    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        self.fill(cx, seed, pk);
        sk.copy_from_slice(seed);
        Ok(())
    }

    fn decapsulate(&self, cx: Context, cts: &[u8], sss: &mut [u8]) -> Result<(), Error> {
        self.0.decapsulate(cx, cts, sss)
    }
}

impl<S: Set> Default for FromSeed<S> {
    #[inline]
    fn default() -> Self {
        Self(Default::default())
    }
}

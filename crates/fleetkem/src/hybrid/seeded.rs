//! X-Wing (draft-connolly-cfrg-xwing-kem) and its kin on NIST's curves
//! (draft-irtf-cfrg-concrete-hybrid-kems): hybrids whose private key is a seed of 32 bytes.

use core::marker::PhantomData;

use super::combiner::Combiner;
use super::curve::{self, Curve, MAX_SEED_LEN};
use super::{Hybrid, PrivateHalves, PublicHalves, Set, prepare_and_decapsulate};
use crate::Error;
use crate::backend::{Cpu, with_backend};
use crate::hash::keccak::{self, SHAKE256};
use crate::lattice::kem::Lattice;
use crate::lattice::ml_kem;
use crate::scheme::groups::{next, next_mut};
use crate::scheme::{Context, KeyCheck, Layout, PreparedPrivate, Scheme, Sizes};
use crate::secret::Secret;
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
const ROOM: Sizes = Sizes { seed: 64 + MAX_SEED_LEN, ..Hybrid::<P384>::SIZES };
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

/// Stretches a private key to d ‖ z ‖ the curve's seed, and has `keygen` expand that. The expanded
/// key's bytes, for which `keygen` gets room, are not kept.
// Out of line, so that a caller's frame never holds them.
#[inline(never)]
fn expand<S: Set>(
    cx: Context,
    sk: &[u8],
    keygen: impl FnOnce(&[u8], &mut [u8]) -> Result<(), Error>,
) {
    let mut seed = Secret::<[u8; ROOM.seed]>::default();
    let mut expanded = Secret::<[u8; ROOM.private_key]>::default();
    let seed = &mut seed[..Hybrid::<S>::SIZES.seed];
    wiping::<(), _>(|| {
        with_backend!(cx.cpu, |backend| keccak::hash(backend, SHAKE256, &[sk], seed))
    });
    keygen(seed, &mut expanded[..Hybrid::<S>::SIZES.private_key]).expect(HAS_SCALAR);
}

impl<S: Set> Scheme for Seeded<S> {
    fn keygen(
        &self,
        cx: Context,
        mut seeds: &[u8],
        mut pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        sks.copy_from_slice(seeds);
        while !seeds.is_empty() {
            let ([seed], [pk]) =
                (next(&mut seeds, SEED_LEN), next_mut(&mut pks, Self::SIZES.public_key));
            self.public_key(cx, seed, pk);
        }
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
        prepare_and_decapsulate::<Self>(cx, sks, cts, sss)
    }

    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        expand::<S>(cx, sk, |seed, expanded| Hybrid::<S>::NEW.keygen(cx, seed, pk, expanded));
    }

    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        Hybrid::<S>::NEW.check_public(cx, pk)
    }

    fn check_ciphertext(&self, ct: &[u8]) -> Result<(), Error> {
        Hybrid::<S>::NEW.check_ciphertext(ct)
    }
}

impl<S: Set> PreparedPrivate for FromSeed<S> {
    #[inline(never)]
    fn prepare(&mut self, cx: Context, sk: &[u8]) {
        let pk = &mut [0; ROOM.public_key][..Hybrid::<S>::SIZES.public_key];
        expand::<S>(cx, sk, |seed, expanded| self.0.keygen(cx, seed, pk, expanded));
    }

    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        expand::<S>(cx, seed, |seed, expanded| self.0.keygen(cx, seed, pk, expanded));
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

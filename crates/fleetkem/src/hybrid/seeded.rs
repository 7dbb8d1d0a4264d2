//! X-Wing (draft-connolly-cfrg-xwing-kem) and its kin on NIST's curves
//! (draft-irtf-cfrg-concrete-hybrid-kems): hybrids whose private key is a seed of 32 bytes.

use core::marker::PhantomData;

use super::combiner::Labelled;
use super::{Hybrid, curve};
use crate::Error;
use crate::backend::{Cpu, with_backend};
use crate::hash::keccak::{self, SHAKE256};
use crate::lattice::kem::Lattice;
use crate::lattice::ml_kem;
use crate::scheme::{Context, Scheme, Sizes};
use crate::secret::Secret;
use crate::secret::stack::wiping;

pub trait Set: 'static {
    type Kem: Scheme;
    const HYBRID: &'static Inner<Self>;
}

type Inner<S> = Hybrid<<S as Set>::Kem, Labelled>;

pub struct XWing;
pub struct P256;
pub struct P384;

impl Set for XWing {
    type Kem = Lattice<ml_kem::Set768>;
    const HYBRID: &'static Inner<Self> =
        &Hybrid { kem: Lattice::NEW, curve: &curve::X25519, combiner: Labelled(br"\.//^\") };
}

impl Set for P256 {
    type Kem = Lattice<ml_kem::Set768>;
    const HYBRID: &'static Inner<Self> =
        &Hybrid { kem: Lattice::NEW, curve: &curve::P256, combiner: Labelled(b"MLKEM768-P256") };
}

impl Set for P384 {
    type Kem = Lattice<ml_kem::Set1024>;
    const HYBRID: &'static Inner<Self> =
        &Hybrid { kem: Lattice::NEW, curve: &curve::P384, combiner: Labelled(b"MLKEM1024-P384") };
}

const SEED_LEN: usize = 32;
/// Room for the strings of any set's inner hybrid.
const ROOM: Sizes = Inner::<P384>::SIZES;
/// P-256's four candidates all fail once in 2^128, and P-384's one once in 2^194.
const HAS_SCALAR: &str = "nobody can find a seed whose hash holds no scalar";

pub struct Seeded<S>(PhantomData<S>);

impl<S: Set> Seeded<S> {
    pub const NEW: Self = Self(PhantomData);
    const INNER: Sizes = Inner::<S>::sizes_beside(S::Kem::SIZES, S::HYBRID.curve);

    /// Stretches a private key to d ‖ z ‖ the curve's seed, and has `keygen` expand that. The
    /// expanded key's bytes, for which `keygen` gets room, are not kept.
    fn expand(cx: Context, sk: &[u8], keygen: impl FnOnce(&[u8], &mut [u8]) -> Result<(), Error>) {
        let mut seed = Secret::<[u8; ROOM.seed]>::default();
        let mut expanded = Secret::<[u8; ROOM.private_key]>::default();
        let seed = &mut seed[..Self::INNER.seed];
        wiping::<(), _>(|| {
            with_backend!(cx.cpu, |backend| keccak::hash(backend, SHAKE256, &[sk], seed))
        });
        keygen(seed, &mut expanded[..Self::INNER.private_key]).expect(HAS_SCALAR);
    }
}

// Those with storage are kept out of line, so that a caller's frame never holds it.
impl<S: Set> Scheme for Seeded<S> {
    const SIZES: Sizes = Sizes { private_key: SEED_LEN, seed: SEED_LEN, ..Self::INNER };
    type PreparedPublic = <Inner<S> as Scheme>::PreparedPublic;
    type PreparedPrivate = <Inner<S> as Scheme>::PreparedPrivate;

    fn keygen(&self, cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) -> Result<(), Error> {
        self.public_key(cx, seed, pk);
        sk.copy_from_slice(seed);
        Ok(())
    }

    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        S::HYBRID.check_public(cx, pk)
    }

    /// Every seed is a key.
    fn check_private(&self, _: Context, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    fn check_ciphertext(&self, ct: &[u8]) -> Result<(), Error> {
        S::HYBRID.check_ciphertext(ct)
    }

    #[inline(never)]
    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        Self::expand(cx, sk, |seed, expanded| S::HYBRID.keygen(cx, seed, pk, expanded));
    }

    fn encapsulate(
        &self,
        cx: Context,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        S::HYBRID.encapsulate(cx, pk, coins, ct, ss)
    }

    fn prepare_public(&self, cx: Context, pk: &[u8], out: &mut Self::PreparedPublic) {
        S::HYBRID.prepare_public(cx, pk, out);
    }

    #[inline(never)]
    fn prepare_private(&self, cx: Context, sk: &[u8], out: &mut Self::PreparedPrivate) {
        let pk = &mut [0; ROOM.public_key][..Self::INNER.public_key];
        Self::expand(cx, sk, |seed, expanded| {
            S::HYBRID.keygen_prepared(cx, seed, pk, expanded, out)
        });
    }

    #[inline(never)]
    fn keygen_prepared(
        &self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
        out: &mut Self::PreparedPrivate,
    ) -> Result<(), Error> {
        Self::expand(cx, seed, |seed, expanded| {
            S::HYBRID.keygen_prepared(cx, seed, pk, expanded, out)
        });
        sk.copy_from_slice(seed);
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
        S::HYBRID.encapsulate_prepared(cx, key, coins, ct, ss)
    }

    fn decapsulate_prepared(
        &self,
        cx: Context,
        key: &Self::PreparedPrivate,
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        S::HYBRID.decapsulate_prepared(cx, key, ct, ss)
    }
}

//! HQC, as specified on 2026-11-09 (v5.1).
//!
//! The scheme itself is in `kem` and `pke`. This file cuts a batch into groups, and `operations` gives
//! each group storage of its parameter set's size. `README.md` compares the ways to multiply.

pub mod code;
pub mod gf2x;
mod hashes;
mod kem;
mod kept_spectrum;
mod keys;
mod operations;
pub mod parameters;
mod pke;

use core::marker::PhantomData;

use kem::{Decapsulations, Encapsulations};
use keys::{ExpandedPrivate, ExpandedPublic};
use parameters::{SALT_LEN, SEED_LEN, Set};
pub use parameters::{Set1, Set3, Set5};

use crate::Error;
use crate::backend::code_kernels::CodeKernels;
use crate::backend::{Cpu, with_backend};
use crate::order::min;
use crate::scheme::groups::{in_groups, next, next_mut};
use crate::scheme::{Context, KeyCheck, Layout, PreparedPrivate, PreparedPublic, Scheme, Sizes};

/// The parts of HQC that tests and benchmarks reach.
#[cfg(feature = "internals")]
pub mod internals {
    pub use super::parameters::{Parameters, Set, Set1, Set3, Set5};
    pub use crate::backend::carryless::*;
    pub use crate::backend::every_cpu;
    pub use crate::gf2x::internals::*;
}

pub struct Hqc<S>(PhantomData<S>);

/// The most stack for the h and s of private keys that are expanded together.
const KEY_ROOM: usize = 116 << 10;

const fn lanes<B: CodeKernels>() -> usize {
    B::WIDTHS.wide
}

impl<S: Set> Layout for Hqc<S> {
    const NEW: Self = Self(PhantomData);
    const SIZES: Sizes = Sizes {
        public_key: SEED_LEN + S::PARAMETERS.element_len(),
        private_key: SEED_LEN,
        ciphertext: S::PARAMETERS.element_len() + S::PARAMETERS.code.bytes() + SALT_LEN,
        shared_secret: 32,
        seed: SEED_LEN,
        coins: S::PARAMETERS.message_len() + SALT_LEN,
    };
    type PreparedPublic = ExpandedPublic<S>;
    type PreparedPrivate = ExpandedPrivate<S>;
}

// These are inlined so that a program links only the back end and the groups that it uses.
impl<S: Set> Scheme for Hqc<S> {
    #[inline(always)]
    fn keygen(
        &self,
        cx: Context,
        all_seeds: &[u8],
        mut pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        let mut seeds = all_seeds;
        with_backend!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), seeds / SEED_LEN, |W| {
            let pks = next_mut(&mut pks, Self::SIZES.public_key);
            operations::keygen::<S, B, W>(backend, next(&mut seeds, SEED_LEN), pks)
        }));
        sks.copy_from_slice(all_seeds);
        Ok(())
    }

    #[inline(always)]
    fn encapsulate(
        &self,
        cx: Context,
        mut pks: &[u8],
        mut coins: &[u8],
        mut cts: &mut [u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        let len = Self::SIZES;
        with_backend!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), sss / 32, |W| {
            let (coins, cts) = (next(&mut coins, len.coins), next_mut(&mut cts, len.ciphertext));
            let job = Encapsulations { coins, cts, secrets: next_mut(&mut sss, 32) };
            operations::encapsulate::<S, B, W>(backend, next(&mut pks, len.public_key), job)
        }));
        Ok(())
    }

    #[inline(always)]
    fn decapsulate(
        &self,
        cx: Context,
        _: KeyCheck,
        mut sks: &[u8],
        mut cts: &[u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        const fn most<S: Set, B: CodeKernels>() -> usize {
            min(KEY_ROOM / (2 * size_of::<S::Element>()), lanes::<B>())
        }
        with_backend!(cx.cpu, |backend: B| in_groups!(most::<S, B>(), sss / 32, |W| {
            let (sks, cts) = (next(&mut sks, SEED_LEN), next(&mut cts, Self::SIZES.ciphertext));
            let job = Decapsulations { cts, secrets: next_mut(&mut sss, 32) };
            operations::decapsulate::<S, B, W>(backend, sks, job)
        }));
        Ok(())
    }

    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        with_backend!(cx.cpu, |backend| operations::keygen::<S, _, 1>(backend, [sk], [pk]));
    }

    /// HQC defines no check, but nobody could decapsulate for a key with a padding bit set.
    fn check_public(&self, _: Context, pk: &[u8]) -> Result<(), Error> {
        let padding = pk[pk.len() - 1] >> (S::PARAMETERS.n % 8);
        if padding == 0 { Ok(()) } else { Err(Error::InvalidPublicKey) }
    }
}

impl<S: Set> PreparedPublic for ExpandedPublic<S> {
    fn prepare(&mut self, cx: Context, pk: &[u8]) {
        with_backend!(cx.cpu, |backend| operations::expand_public(backend, pk, self));
    }

    #[inline(always)]
    fn encapsulate(
        &self,
        cx: Context,
        mut coins: &[u8],
        mut cts: &mut [u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        let len = Hqc::<S>::SIZES;
        with_backend!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), sss / 32, |W| {
            let (coins, cts) = (next(&mut coins, len.coins), next_mut(&mut cts, len.ciphertext));
            let job = Encapsulations { coins, cts, secrets: next_mut(&mut sss, 32) };
            operations::encapsulate_prepared::<S, B, W>(backend, self, job)
        }));
        Ok(())
    }
}

impl<S: Set> PreparedPrivate for ExpandedPrivate<S> {
    fn prepare(&mut self, cx: Context, sk: &[u8]) {
        with_backend!(cx.cpu, |backend| operations::expand(backend, sk, self, None));
    }

    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        with_backend!(cx.cpu, |backend| operations::expand(backend, seed, self, Some(pk)));
        sk.copy_from_slice(seed);
        Ok(())
    }

    #[inline(always)]
    fn decapsulate(&self, cx: Context, mut cts: &[u8], mut sss: &mut [u8]) -> Result<(), Error> {
        with_backend!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), sss / 32, |W| {
            let cts = next(&mut cts, Hqc::<S>::SIZES.ciphertext);
            let job = Decapsulations { cts, secrets: next_mut(&mut sss, 32) };
            operations::decapsulate_prepared::<S, B, W>(backend, self, job)
        }));
        Ok(())
    }
}

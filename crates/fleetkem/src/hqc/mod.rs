//! HQC, as specified on 2026-11-09 (v5.1). The scheme itself is in `kem` and `pke`; this file gives
//! it storage of each parameter set's size.

pub mod code;
pub mod gf2x;
mod hashes;
mod kem;
mod operations;
pub mod parameters;
mod pke;

use core::marker::PhantomData;

use hashes::KeyHash;
use kem::{AlsoDo, KeyStorage};
use operations::Keys;
use parameters::{SALT_LEN, SEED_LEN, Set, Storage};
pub use parameters::{Set1, Set3, Set5};
use pke::{EncryptionKey, Pke};

use crate::Error;
use crate::backend::code_kernels::CodeKernels;
use crate::backend::constant_time::declassify_bytes;
use crate::backend::limbs::Words;
use crate::backend::{Cpu, KeccakLanes, with_backend, with_backend_type};
use crate::gf2x::sparse::Factor;
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::order::min;
use crate::scheme::groups::{in_groups, next, next_mut};
use crate::scheme::{Context, KeyCheck, Layout, PreparedPrivate, PreparedPublic, Scheme, Sizes};
use crate::secret::stack::wiping;
use crate::secret::{Secret, Zero};

/// The parts of HQC that tests and benchmarks reach.
#[cfg(feature = "internals")]
pub mod internals {
    pub use super::parameters::{Parameters, Set, Set1, Set3, Set5};
    pub use crate::backend::carryless::*;
    pub use crate::backend::every_cpu;
    pub use crate::gf2x::internals::*;
}

pub struct Hqc<S>(PhantomData<S>);

/// What encapsulation repeats: h, s and H(ek).
pub struct ExpandedPublic<S: Set> {
    h: S::Element,
    s: S::Element,
    hash: KeyHash,
}

/// That, and what decapsulation would otherwise derive from the seed each time.
pub struct ExpandedPrivate<S: Set> {
    public: ExpandedPublic<S>,
    y: Secret<S::Factor>,
    sigma: Secret<[u8; MAX_MESSAGE]>,
}

impl<S: Set> Default for ExpandedPublic<S> {
    #[inline]
    fn default() -> Self {
        Self { h: Zero::ZERO, s: Zero::ZERO, hash: Zero::ZERO }
    }
}

impl<S: Set> Default for ExpandedPrivate<S> {
    #[inline]
    fn default() -> Self {
        Self { public: Default::default(), y: Default::default(), sigma: Default::default() }
    }
}

impl<S: Set> ExpandedPublic<S> {
    fn parts(&self) -> (EncryptionKey<'_>, &KeyHash) {
        (EncryptionKey::Expanded { h: &self.h, s: &self.s }, &self.hash)
    }
}

impl<S: Set> ExpandedPrivate<S> {
    /// y and σ.
    fn secrets(&self) -> (Factor<'_>, &[u8]) {
        let y = Factor::stored(S::PARAMETERS.key_weight, &self.y);
        (y, &self.sigma[..S::PARAMETERS.message_len()])
    }

    fn storage(&mut self) -> KeyStorage<'_> {
        let ExpandedPublic { h, s, hash } = &mut self.public;
        let sigma = &mut self.sigma[..S::PARAMETERS.message_len()];
        KeyStorage { h, s, hash, y: &mut self.y, sigma }
    }
}

/// What the frames of an operation hold: its randomness, and the leaves of a product or the decoder.
type Held = [u8; (7 << 10) + 256];

/// No storage.
type Nothing = Words<0>;

/// Runs `work` with a `Pke`, and the storage for a sparse factor and for a public `Element`. Then it
/// wipes what was secret, and the stack below. With spectra the workspace holds both, and their
/// storage is empty, so that HQC-5 still fits a 128 KiB thread.
#[inline(always)]
fn with_pke<S: Set, B: CodeKernels, Element: Storage>(
    backend: B,
    work: impl FnOnce(&mut Pke<B>, [&mut [u64]; 2]),
) {
    // Out of line where there are several back ends, so that their workspaces do not add up.
    #[cfg_attr(target_os = "none", inline(always))]
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn with_storage<
        S: Set,
        B: CodeKernels,
        Workspace: Storage,
        Factor: Storage,
        Element: Storage,
    >(
        backend: B,
        work: impl FnOnce(&mut Pke<B>, [&mut [u64]; 2]),
    ) {
        let mut workspace = Secret::<Workspace>::default();
        let mut factor = Secret::<Factor>::default();
        let mut element = Element::ZERO;
        let pke = &mut Pke::new(S::PARAMETERS, backend, &mut workspace);
        wiping::<Held, _>(|| work(pke, [&mut factor, &mut element]));
    }
    if const { B::HAS_SPECTRA } {
        with_storage::<S, B, S::Spectra, Nothing, Nothing>(backend, work);
    } else {
        with_storage::<S, B, S::Workspace, S::Factor, Element>(backend, work);
    }
}

/// The most stack for the h and s of private keys that are expanded together.
const KEY_ROOM: usize = 116 << 10;

const fn lanes<B: CodeKernels>() -> usize {
    B::Lanes::WIDTHS.wide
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
        mut seeds: &[u8],
        mut pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        sks.copy_from_slice(seeds);
        with_backend_type!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), seeds / SEED_LEN, |W| {
            let pks = next_mut(&mut pks, Self::SIZES.public_key);
            operations::keygen::<S, B, W>(backend, next(&mut seeds, SEED_LEN), pks)
        }));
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
        with_backend_type!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), sss / 32, |W| {
            let keys = Keys::InBytes(next(&mut pks, len.public_key));
            let (coins, cts) = (next(&mut coins, len.coins), next_mut(&mut cts, len.ciphertext));
            operations::encapsulate::<S, B, W>(backend, keys, coins, cts, next_mut(&mut sss, 32))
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
        with_backend_type!(cx.cpu, |backend: B| in_groups!(most::<S, B>(), sss / 32, |W| {
            let (sks, cts) = (next(&mut sks, SEED_LEN), next(&mut cts, Self::SIZES.ciphertext));
            operations::decapsulate::<S, B, W>(backend, sks, cts, next_mut(&mut sss, 32))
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
        with_backend!(cx.cpu, |backend| {
            S::PARAMETERS.fill_elements([&mut self.h], |h| {
                hashes::expand_public(backend, [pk], h, [&mut self.hash])
            })
        });
        S::PARAMETERS.read_element(&mut self.s, &pk[SEED_LEN..]);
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
        with_backend_type!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), sss / 32, |W| {
            let keys = Keys::Prepared(self);
            let (coins, cts) = (next(&mut coins, len.coins), next_mut(&mut cts, len.ciphertext));
            operations::encapsulate::<S, B, W>(backend, keys, coins, cts, next_mut(&mut sss, 32))
        }));
        Ok(())
    }
}

impl<S: Set> PreparedPrivate for ExpandedPrivate<S> {
    fn prepare(&mut self, cx: Context, sk: &[u8]) {
        with_backend!(cx.cpu, |backend| operations::expand(backend, sk, self, AlsoDo::Nothing));
    }

    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        let also = AlsoDo::WritePublicKey(pk);
        with_backend!(cx.cpu, |backend| operations::expand(backend, seed, self, also));
        // Public: this is the public key.
        declassify_bytes(pk);
        sk.copy_from_slice(seed);
        Ok(())
    }

    #[inline(always)]
    fn decapsulate(&self, cx: Context, mut cts: &[u8], mut sss: &mut [u8]) -> Result<(), Error> {
        with_backend_type!(cx.cpu, |backend: B| in_groups!(lanes::<B>(), sss / 32, |W| {
            let (cts, sss) = (next(&mut cts, Hqc::<S>::SIZES.ciphertext), next_mut(&mut sss, 32));
            operations::decapsulate_prepared::<S, B, W>(backend, self, cts, sss)
        }));
        Ok(())
    }
}

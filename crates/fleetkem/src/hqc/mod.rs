//! HQC, as specified on 2026-11-09 (v5.1). The scheme itself is in `kem` and `pke`; this file gives
//! it storage of each parameter set's size.

mod batch;
pub mod code;
pub mod gf2x;
mod hashes;
mod kem;
pub mod parameters;
mod pke;

use core::marker::PhantomData;

use batch::Keys;
use hashes::KeyHash;
use kem::{AlsoDo, KeyStorage};
use parameters::{SALT_LEN, SEED_LEN, Set, Storage};
pub use parameters::{Set1, Set3, Set5};
use pke::{EncryptionKey, Pke};

use crate::Error;
use crate::backend::code_kernels::CodeKernels;
use crate::backend::constant_time::declassify_bytes;
use crate::backend::limbs::Words;
use crate::backend::{Cpu, with_backend};
use crate::gf2x::sparse::Factor;
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::scheme::{Context, KeyCheck, Scheme, Sizes, singly};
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

/// The same on the context's back end.
macro_rules! with_pke {
    ($cx:expr, $Element:ty, |$pke:ident, $storage:pat_param| $body:expr) => {
        with_backend!($cx.cpu, |backend| with_pke::<S, _, $Element>(backend, |$pke, $storage| {
            $body
        }))
    };
}

impl<S: Set> Hqc<S> {
    pub const NEW: Self = Self(PhantomData);

    #[inline(never)]
    fn expand(cx: Context, seed: &[u8], key: &mut ExpandedPrivate<S>, also: AlsoDo) {
        with_pke!(cx, Nothing, |pke, _| kem::expand(pke, seed, &mut key.storage(), also));
    }
}

// The operations are kept out of line, so that a caller's frame never holds their storage.
impl<S: Set> Scheme for Hqc<S> {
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

    fn keygen(&self, cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) -> Result<(), Error> {
        self.public_key(cx, seed, pk);
        sk.copy_from_slice(seed);
        Ok(())
    }

    /// HQC defines no check, but nobody could decapsulate for a key with a padding bit set.
    fn check_public(&self, _: Context, pk: &[u8]) -> Result<(), Error> {
        let padding = pk[pk.len() - 1] >> (S::PARAMETERS.n % 8);
        if padding == 0 { Ok(()) } else { Err(Error::InvalidPublicKey) }
    }

    /// Every seed is a key.
    fn check_private(&self, _: Context, _: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    #[inline(never)]
    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]) {
        with_pke!(cx, S::Element, |pke, [y, h]| kem::keygen(pke, sk, [h, y], pk));
        // Public: this is the public key.
        declassify_bytes(pk);
    }

    #[inline(never)]
    fn encapsulate(
        &self,
        cx: Context,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_pke!(cx, S::Element, |pke, storage| kem::encapsulate_once(
            pke, pk, coins, storage, ct, ss
        ));
        // Public: this is the ciphertext.
        declassify_bytes(ct);
        Ok(())
    }

    #[inline(never)]
    fn decapsulate(
        &self,
        cx: Context,
        _: KeyCheck,
        sk: &[u8],
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        let mut h = S::Element::ZERO;
        let mut sigma = Secret::<[u8; MAX_MESSAGE]>::default();
        let (hash, sigma) = (&mut KeyHash::default(), &mut sigma[..S::PARAMETERS.message_len()]);
        with_pke!(cx, S::Element, |pke, [y, s]| {
            let key = KeyStorage { h: &mut h, s, hash, y, sigma };
            kem::decapsulate_from_seed(pke, sk, key, ct, ss);
        });
        Ok(())
    }

    fn prepare_public(&self, cx: Context, pk: &[u8], out: &mut ExpandedPublic<S>) {
        with_backend!(cx.cpu, |backend| {
            S::PARAMETERS.fill_elements([&mut out.h], |h| {
                hashes::expand_public(backend, [pk], h, [&mut out.hash])
            })
        });
        S::PARAMETERS.read_element(&mut out.s, &pk[SEED_LEN..]);
    }

    fn prepare_private(&self, cx: Context, sk: &[u8], out: &mut ExpandedPrivate<S>) {
        Self::expand(cx, sk, out, AlsoDo::Nothing);
    }

    fn keygen_prepared(
        &self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
        out: &mut ExpandedPrivate<S>,
    ) -> Result<(), Error> {
        Self::expand(cx, seed, out, AlsoDo::WritePublicKey(pk));
        // Public: this is the public key.
        declassify_bytes(pk);
        sk.copy_from_slice(seed);
        Ok(())
    }

    #[inline(never)]
    fn encapsulate_prepared(
        &self,
        cx: Context,
        key: &ExpandedPublic<S>,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_pke!(cx, Nothing, |pke, [r2, _]| kem::encapsulate(
            pke,
            key.parts(),
            coins,
            r2,
            ct,
            ss
        ));
        // Public: this is the ciphertext.
        declassify_bytes(ct);
        Ok(())
    }

    #[inline(never)]
    fn decapsulate_prepared(
        &self,
        cx: Context,
        key: &ExpandedPrivate<S>,
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_pke!(cx, S::Element, |pke, [r2, u]| {
            kem::decapsulate(pke, key.public.parts(), key.secrets(), ct, [u, r2], ss)
        });
        Ok(())
    }

    fn keygen_many(
        &self,
        cx: Context,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        let done = with_backend!(cx.cpu, |backend| batch::keygen::<S, _>(backend, seeds, pks, sks));
        singly::keygen(self, cx, done, seeds, pks, sks)
    }

    fn encapsulate_many(
        &self,
        cx: Context,
        pks: &[u8],
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done = with_backend!(cx.cpu, |backend| batch::encapsulate::<S, _>(
            backend,
            Keys::InBytes(pks),
            coins,
            cts,
            sss
        ));
        singly::encapsulate(self, cx, done, pks, coins, cts, sss)
    }

    fn decapsulate_many(
        &self,
        cx: Context,
        sks: &[u8],
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done =
            with_backend!(cx.cpu, |backend| batch::decapsulate::<S, _>(backend, sks, cts, sss));
        singly::decapsulate(self, cx, done, sks, cts, sss)
    }

    fn encapsulate_prepared_many(
        &self,
        cx: Context,
        key: &ExpandedPublic<S>,
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done = with_backend!(cx.cpu, |backend| batch::encapsulate(
            backend,
            Keys::Prepared(key),
            coins,
            cts,
            sss
        ));
        singly::encapsulate_prepared(self, cx, done, key, coins, cts, sss)
    }

    fn decapsulate_prepared_many(
        &self,
        cx: Context,
        key: &ExpandedPrivate<S>,
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done =
            with_backend!(cx.cpu, |backend| batch::decapsulate_prepared(backend, key, cts, sss));
        singly::decapsulate_prepared(self, cx, done, key, cts, sss)
    }
}

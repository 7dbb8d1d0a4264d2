//! Storage for the functions of `kem`, in the sizes of a parameter set, and its wiping. Each operation
//! stays out of line, so that a caller's frame never holds that storage.

use super::hashes::{self, MessageRandomness};
use super::kem::{self, Decapsulations, Encapsulations, KeyRoom};
use super::keys::{ExpandedPrivate, ExpandedPublic};
use super::parameters::{SEED_LEN, Set, Storage};
use super::pke::Pke;
use crate::backend::code_kernels::CodeKernels;
use crate::backend::constant_time::declassify_bytes;
use crate::backend::limbs::Words;
use crate::gf2x::sparse::{Factor, Workspace, read_element};
use crate::hash::{Each, EachMut, each};
use crate::scheme::lockstep::declassify_each;
use crate::secret::stack::wiping;
use crate::secret::{Secret, Zero};

/// What the frames of `W` operations hold: their randomness, a hash for each, and the leaves of a
/// product or the decoder.
type Held<const W: usize> = (MessageRandomness<W>, [[u8; 1 << 10]; W], [u8; 5 << 10]);

/// No storage, for a part of the workspace that an operation does not use.
type Unused = Words<0>;

/// Runs `work` with a `Pke`, whose multiplier has room for an `Element`.
#[inline(always)]
fn with_pke<S: Set, B: CodeKernels, Element: Storage, const W: usize>(
    backend: B,
    work: impl FnOnce(&mut Pke<B>),
) {
    if const { B::HAS_SPECTRA } {
        with_storage::<S, B, S::Spectrum, S::Spectrum, Unused, Held<W>>(backend, work);
    } else {
        with_storage::<S, B, S::Factor, S::Product, Element, Held<W>>(backend, work);
    }
}

/// Runs `work` with a `Pke` on this workspace. Then it wipes what was secret, and the `Frames` below.
#[inline(always)]
fn with_storage<
    S: Set,
    B: CodeKernels,
    Factor: Storage,
    Product: Storage,
    Element: Storage,
    Frames,
>(
    backend: B,
    work: impl FnOnce(&mut Pke<B>),
) {
    let mut product = Secret::<Product>::default();
    let mut factor = Secret::<Factor>::default();
    let mut element = Element::ZERO;
    let workspace = Workspace { factor: &mut factor, product: &mut product, element: &mut element };
    let pke = &mut Pke::new(S::PARAMETERS, backend, workspace);
    wiping::<Frames, _>(|| work(pke));
}

#[inline(never)]
pub fn keygen<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    seeds: Each<W>,
    mut pks: EachMut<W>,
) {
    with_pke::<S, B, S::Element, W>(backend, |pke| kem::keygen(pke, seeds, &mut pks));
    // Public: these are the public keys.
    declassify_each(each::view(pks));
}

#[inline(never)]
pub fn expand_public<S: Set>(backend: impl CodeKernels, pk: &[u8], key: &mut ExpandedPublic<S>) {
    key.reserve_spectra(backend);
    key.h.set(backend, |h| {
        S::PARAMETERS
            .fill_elements([h], |h| hashes::expand_public(backend, [pk], h, [&mut key.hash]));
    });
    key.s.set(backend, |s| read_element(S::PARAMETERS.n, s, &pk[SEED_LEN..]));
}

/// Fills a prepared private key, and may write its public key.
#[inline(never)]
pub fn expand<S: Set, B: CodeKernels>(
    backend: B,
    seed: &[u8],
    key: &mut ExpandedPrivate<S>,
    mut pk: Option<&mut [u8]>,
) {
    // Out of line, so that only the chosen workspace is on the stack.
    #[inline(never)]
    fn on<S: Set, B: CodeKernels, Factor: Storage, Product: Storage, Frames>(
        backend: B,
        seed: &[u8],
        key: &mut ExpandedPrivate<S>,
        pk: Option<&mut [u8]>,
    ) {
        with_storage::<S, B, Factor, Product, Unused, Frames>(backend, |pke| {
            kem::expand(pke, seed, key, pk);
        });
    }
    /// Below opt-level 3, the room for spills alone covers the FFT's frames twice over.
    type HeldByFft = [u8; if cfg!(opt_level = "3") { size_of::<Held<1>>() } else { 0 }];

    // The caller's frame may hold the key twice, so the workspace is as small as it can be. It holds
    // y only where that needs a spectrum and the key has none.
    key.reserve_spectra(backend);
    let out = pk.as_deref_mut();
    if const { !B::HAS_SPECTRA } {
        on::<S, B, Unused, S::Product, Held<1>>(backend, seed, key, out);
    } else if let Factor::Spectrum(_) = key.y.factor() {
        on::<S, B, Unused, S::Spectrum, Held<1>>(backend, seed, key, out);
    } else {
        on::<S, B, S::Spectrum, S::Spectrum, HeldByFft>(backend, seed, key, out);
    }
    if let Some(pk) = pk {
        // Public: this is the public key.
        declassify_bytes(pk);
    }
}

#[inline(never)]
pub fn encapsulate<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    pks: Each<W>,
    mut job: Encapsulations<W>,
) {
    with_pke::<S, B, S::Element, W>(backend, |pke| kem::encapsulate(pke, pks, &mut job));
    // Public: these are the ciphertexts.
    declassify_each(each::view(job.cts));
}

#[inline(never)]
pub fn encapsulate_prepared<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    key: &ExpandedPublic<S>,
    mut job: Encapsulations<W>,
) {
    with_pke::<S, B, Unused, W>(backend, |pke| {
        kem::encapsulate_prepared(pke, key.encryption_key(), &key.hash, &mut job);
    });
    // Public: these are the ciphertexts.
    declassify_each(each::view(job.cts));
}

#[inline(never)]
pub fn decapsulate<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    seeds: Each<W>,
    mut job: Decapsulations<W>,
) {
    fn words<E: Storage, const W: usize>(elements: &mut [E; W]) -> [&mut [u64]; W] {
        elements.each_mut().map(|element| &mut **element)
    }
    let mut run = |room: KeyRoom<W>| {
        with_pke::<S, B, S::Element, W>(backend, |pke| {
            kem::decapsulate(pke, seeds, room, &mut job)
        });
    };
    let mut h = <[S::Element; W]>::ZERO;
    if const { W == 1 } {
        run(KeyRoom { h: words(&mut h), s: None });
    } else {
        let mut s = <[S::Element; W]>::ZERO;
        run(KeyRoom { h: words(&mut h), s: Some(words(&mut s)) });
    }
}

#[inline(never)]
pub fn decapsulate_prepared<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    key: &ExpandedPrivate<S>,
    mut job: Decapsulations<W>,
) {
    with_pke::<S, B, S::Element, W>(backend, |pke| {
        kem::decapsulate_prepared(pke, key.decryption_key(), key.public.encryption_key(), &mut job);
    });
}

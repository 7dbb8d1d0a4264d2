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
use crate::gf2x::sparse::{Workspace, read_element};
use crate::hash::{Each, EachMut, each};
use crate::scheme::lockstep::declassify_each;
use crate::secret::stack::wiping;
use crate::secret::{Secret, Zero};

/// What the frames of `W` operations hold: their randomness, and the leaves of a product or the decoder.
type Held<const W: usize> = (MessageRandomness<W>, [u8; 6 << 10]);

/// For an operation whose multiplier never holds a dense element, as it has them all in words.
type NoElement = Words<0>;

/// Runs `work` with a `Pke`, whose multiplier has room for an `Element`. Then it wipes what was
/// secret, and the stack below.
#[inline(always)]
fn with_pke<S: Set, B: CodeKernels, Element: Storage, const W: usize>(
    backend: B,
    work: impl FnOnce(&mut Pke<B>),
) {
    #[inline(always)]
    fn on<Factor: Storage, Product: Storage, Element: Storage>(work: impl FnOnce(Workspace)) {
        let mut product = Secret::<Product>::default();
        let mut factor = Secret::<Factor>::default();
        let mut element = Element::ZERO;
        work(Workspace { factor: &mut factor, product: &mut product, element: &mut element });
    }
    let work = |workspace: Workspace| {
        let pke = &mut Pke::new(S::PARAMETERS, backend, workspace);
        wiping::<Held<W>, _>(|| work(pke));
    };
    if const { B::HAS_SPECTRA } {
        on::<S::Spectrum, S::Spectrum, NoElement>(work);
    } else {
        on::<S::Factor, S::Product, Element>(work);
    }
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
    key.reserve_spectra(backend);
    with_pke::<S, B, NoElement, 1>(backend, |pke| kem::expand(pke, seed, key, pk.as_deref_mut()));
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
    with_pke::<S, B, NoElement, W>(backend, |pke| {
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

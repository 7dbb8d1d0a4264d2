//! Whole operations, `W` at a time. Each makes its storage, and stays out of line so that a caller's
//! frame never holds that.
//!
//! A lone operation is `kem`'s, which fills lanes with its own hashes. A group takes the same steps,
//! with the hashing of its operations in lockstep. An element takes up to 7 KB, so where it can, h
//! waits in the output that will replace it.

use core::array::from_fn;

use super::hashes::{self, KeyHash, KeyRandomness, MessageRandomness};
use super::kem::{self, AlsoDo, KeyStorage, confirm, finish_encapsulation, write_public_key};
use super::parameters::{SEED_LEN, Set};
use super::pke::EncryptionKey;
use super::{ExpandedPrivate, ExpandedPublic, Nothing, with_pke};
use crate::backend::code_kernels::CodeKernels;
use crate::backend::limbs::with_each_bytes;
use crate::hash::{Each, EachMut, each};
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::scheme::lockstep::{Secrets, declassify_each};
use crate::secret::{Secret, Zero};

#[inline(never)]
pub fn keygen<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    seeds: Each<W>,
    mut pks: EachMut<W>,
) {
    if const { W == 1 } {
        with_pke::<S, B, S::Element>(backend, |pke, [y, h]| {
            kem::keygen(pke, seeds[0], [h, y], pks[0])
        });
    } else {
        let mut randomness = KeyRandomness::<W>::BLANK;
        let mut h = S::Element::ZERO;
        with_pke::<S, B, Nothing>(backend, |pke, [factor, _]| {
            let mut h_bytes = each::lend(&mut pks);
            each::take(&mut h_bytes, SEED_LEN);
            randomness.derive(S::PARAMETERS, backend, seeds, h_bytes);
            for (op, pk) in pks.iter_mut().enumerate() {
                let (h, x) =
                    (S::PARAMETERS.read_element(&mut h, &pk[SEED_LEN..]), &mut Secret::default());
                let y = pke.sample_private(randomness.draws(S::PARAMETERS, op), x, factor);
                write_public_key(randomness.public_seed()[op], pke.public_element(h, x, y), pk);
            }
        });
    }
    // Public: these are the public keys.
    declassify_each(each::view(pks));
}

#[inline(never)]
pub fn expand<S: Set, B: CodeKernels>(
    backend: B,
    seed: &[u8],
    key: &mut ExpandedPrivate<S>,
    also: AlsoDo,
) {
    with_pke::<S, B, Nothing>(backend, |pke, _| kem::expand(pke, seed, &mut key.storage(), also));
}

/// The keys to encapsulate to.
pub enum Keys<'a, S: Set, const W: usize> {
    InBytes(Each<'a, W>),
    Prepared(&'a ExpandedPublic<S>),
}

#[inline(always)]
pub fn encapsulate<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    keys: Keys<S, W>,
    coins: Each<W>,
    mut cts: EachMut<W>,
    sss: EachMut<W>,
) {
    if const { W == 1 } {
        match keys {
            Keys::InBytes(pks) => {
                encapsulate_once::<S, B>(backend, pks[0], coins[0], cts[0], sss[0])
            }
            Keys::Prepared(key) => encapsulate_prepared(backend, key, coins[0], cts[0], sss[0]),
        }
    } else {
        encapsulate_group(backend, keys, coins, &mut cts, sss);
    }
    // Public: these are the ciphertexts.
    declassify_each(each::view(cts));
}

#[inline(never)]
fn encapsulate_once<S: Set, B: CodeKernels>(
    backend: B,
    pk: &[u8],
    coins: &[u8],
    ct: &mut [u8],
    ss: &mut [u8],
) {
    with_pke::<S, B, S::Element>(backend, |pke, storage| {
        kem::encapsulate_once(pke, pk, coins, storage, ct, ss)
    });
}

#[inline(never)]
fn encapsulate_prepared<S: Set, B: CodeKernels>(
    backend: B,
    key: &ExpandedPublic<S>,
    coins: &[u8],
    ct: &mut [u8],
    ss: &mut [u8],
) {
    with_pke::<S, B, Nothing>(backend, |pke, [r2, _]| {
        kem::encapsulate(pke, key.parts(), coins, r2, ct, ss)
    });
}

#[inline(never)]
fn encapsulate_group<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    keys: Keys<S, W>,
    coins: Each<W>,
    cts: &mut EachMut<W>,
    sss: EachMut<W>,
) {
    let parameters = S::PARAMETERS;
    let mut key_hashes = Secrets::<32, W>::BLANK;
    match keys {
        Keys::InBytes(pks) => {
            let h = each::take(&mut each::lend(cts), parameters.element_len());
            hashes::expand_public(backend, pks, h, key_hashes.each_mut());
        }
        Keys::Prepared(key) => each::copy([&key.hash; W], key_hashes.each_mut()),
    }
    let mut randomness = MessageRandomness::<W>::BLANK;
    let mut h = S::Element::ZERO;
    with_pke::<S, B, Nothing>(backend, |pke, [factor, _]| {
        randomness.derive(parameters, backend, key_hashes.each(), coins);
        for op in 0..W {
            let key = match keys {
                Keys::InBytes(pks) => {
                    parameters.read_element(&mut h, cts[op]);
                    EncryptionKey::OneUse { h: &mut h, s_bytes: &pks[op][SEED_LEN..] }
                }
                Keys::Prepared(key) => key.parts().0,
            };
            finish_encapsulation(pke, key, coins[op], randomness.of(op), factor, cts[op], sss[op]);
        }
    });
}

#[inline(never)]
pub fn decapsulate<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    seeds: Each<W>,
    cts: Each<W>,
    mut sss: EachMut<W>,
) {
    let parameters = S::PARAMETERS;
    if const { W == 1 } {
        let mut h = S::Element::ZERO;
        let mut sigma = Secret::<[u8; MAX_MESSAGE]>::default();
        let (hash, sigma) = (&mut KeyHash::default(), &mut sigma[..parameters.message_len()]);
        with_pke::<S, B, S::Element>(backend, |pke, [y, s]| {
            let key = KeyStorage { h: &mut h, s, hash, y, sigma };
            kem::decapsulate_from_seed(pke, seeds[0], key, cts[0], sss[0]);
        });
    } else {
        let mut h = <[S::Element; W]>::ZERO;
        let mut s = <[S::Element; W]>::ZERO;
        let mut randomness = KeyRandomness::<W>::BLANK;
        let mut messages = Secrets::<MAX_MESSAGE, W>::BLANK;
        let mut key_hashes = Secrets::<32, W>::BLANK;
        let mut confirmation = MessageRandomness::<W>::BLANK;
        with_pke::<S, B, Nothing>(backend, |pke, [factor, _]| {
            parameters.fill_elements(h.each_mut().map(|h| &mut **h), |h| {
                randomness.derive(parameters, backend, seeds, h);
            });
            for (op, message) in messages.each_mut().into_iter().enumerate() {
                let x = &mut Secret::default();
                let y = pke.sample_private(randomness.draws(parameters, op), x, factor);
                pke.decrypt(y, cts[op], &mut s[op], &mut message[..parameters.message_len()]);
                s[op].copy_from_slice(pke.public_element(&h[op], x, y));
            }
            with_each_bytes(s.each_mut().map(|s| &mut **s), |s| {
                let s = each::part(each::view(s), 0..parameters.element_len());
                hashes::hash_public(backend, randomness.public_seed(), s, key_hashes.each_mut());
            });
            let keys = from_fn(|op| EncryptionKey::Expanded { h: &h[op], s: &s[op] });
            let hashed = [key_hashes.each(), messages.each(), randomness.sigma(parameters), cts];
            confirm(pke, keys, hashed, &mut confirmation, factor, each::lend(&mut sss));
        });
    }
}

#[inline(never)]
pub fn decapsulate_prepared<S: Set, B: CodeKernels, const W: usize>(
    backend: B,
    key: &ExpandedPrivate<S>,
    cts: Each<W>,
    mut sss: EachMut<W>,
) {
    if const { W == 1 } {
        with_pke::<S, B, S::Element>(backend, |pke, [r2, u]| {
            kem::decapsulate(pke, key.public.parts(), key.secrets(), cts[0], [u, r2], sss[0])
        });
    } else {
        let mut u = S::Element::ZERO;
        let mut messages = Secrets::<MAX_MESSAGE, W>::BLANK;
        let mut confirmation = MessageRandomness::<W>::BLANK;
        with_pke::<S, B, Nothing>(backend, |pke, [factor, _]| {
            let (y, sigma) = key.secrets();
            let y = pke.take_up(y);
            for (ct, message) in cts.into_iter().zip(messages.each_mut()) {
                pke.decrypt(y, ct, &mut u, &mut message[..S::PARAMETERS.message_len()]);
            }
            let keys = from_fn(|_| key.public.parts().0);
            let hashed = [[&key.public.hash[..]; W], messages.each(), [sigma; W], cts];
            confirm(pke, keys, hashed, &mut confirmation, factor, each::lend(&mut sss));
        });
    }
}

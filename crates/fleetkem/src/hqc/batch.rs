//! The whole groups of a batch: the steps of `kem`, with the hashing of `W` operations in lockstep.
//! Each function returns how many operations the groups hold.
//!
//! An element takes up to 7 KB, so where it can, h waits in the output that will replace it.

use core::array::from_fn;

use super::hashes::{self, KeyRandomness, MessageRandomness};
use super::kem::{confirm, finish_encapsulation, write_public_key};
use super::parameters::{SEED_LEN, Set};
use super::pke::EncryptionKey;
use super::{ExpandedPrivate, ExpandedPublic, Hqc, Nothing, with_pke};
use crate::backend::KeccakLanes;
use crate::backend::code_kernels::CodeKernels;
use crate::backend::constant_time::declassify_bytes;
use crate::backend::limbs::with_each_bytes;
use crate::hash::each::{self, items, items_mut};
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::order::min;
use crate::scheme::lockstep::{Secrets, in_lockstep};
use crate::scheme::{Scheme, Sizes};
use crate::secret::{Secret, Zero};

/// The most stack for the h and s of private keys that are expanded together.
const KEY_ROOM: usize = 116 << 10;

const fn lanes<B: CodeKernels>() -> usize {
    B::Lanes::WIDTHS.wide
}

const fn sizes<S: Set>() -> Sizes {
    Hqc::<S>::SIZES
}

#[inline(never)]
pub fn keygen<S: Set, B: CodeKernels>(
    backend: B,
    seeds: &[u8],
    pks: &mut [u8],
    sks: &mut [u8],
) -> usize {
    in_lockstep!(lanes::<B>(), seeds.len() / SEED_LEN, |W, first| {
        let seeds = items::<W>(seeds, first, SEED_LEN);
        let mut pks = items_mut::<W>(pks, first, sizes::<S>().public_key);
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
                // Public: this is the public key.
                declassify_bytes(pk);
            }
        });
        each::copy(seeds, items_mut(sks, first, SEED_LEN));
    })
}

/// The keys to encapsulate to.
pub enum Keys<'a, S: Set> {
    InBytes(&'a [u8]),
    Prepared(&'a ExpandedPublic<S>),
}

#[inline(never)]
pub fn encapsulate<S: Set, B: CodeKernels>(
    backend: B,
    keys: Keys<S>,
    coins: &[u8],
    cts: &mut [u8],
    sss: &mut [u8],
) -> usize {
    let (parameters, len) = (S::PARAMETERS, const { sizes::<S>() });
    in_lockstep!(lanes::<B>(), sss.len() / len.shared_secret, |W, first| {
        let coins = items::<W>(coins, first, len.coins);
        let mut cts = items_mut::<W>(cts, first, len.ciphertext);
        let sss = items_mut::<W>(sss, first, len.shared_secret);
        let mut key_hashes = Secrets::<32, W>::BLANK;
        match keys {
            Keys::InBytes(pks) => {
                let h = each::take(&mut each::lend(&mut cts), parameters.element_len());
                hashes::expand_public(
                    backend,
                    items(pks, first, len.public_key),
                    h,
                    key_hashes.each_mut(),
                );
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
                        let [pk] = items(pks, first + op, len.public_key);
                        EncryptionKey::OneUse { h: &mut h, s_bytes: &pk[SEED_LEN..] }
                    }
                    Keys::Prepared(key) => key.parts().0,
                };
                finish_encapsulation(
                    pke,
                    key,
                    coins[op],
                    randomness.of(op),
                    factor,
                    cts[op],
                    sss[op],
                );
                // Public: this is the ciphertext.
                declassify_bytes(cts[op]);
            }
        });
    })
}

#[inline(never)]
pub fn decapsulate<S: Set, B: CodeKernels>(
    backend: B,
    sks: &[u8],
    cts: &[u8],
    sss: &mut [u8],
) -> usize {
    const fn group<S: Set, B: CodeKernels>() -> usize {
        min(KEY_ROOM / (2 * size_of::<S::Element>()), lanes::<B>())
    }
    let (parameters, len) = (S::PARAMETERS, const { sizes::<S>() });
    in_lockstep!(group::<S, B>(), sss.len() / len.shared_secret, |W, first| {
        let (seeds, cts) =
            (items::<W>(sks, first, SEED_LEN), items::<W>(cts, first, len.ciphertext));
        let mut sss = items_mut::<W>(sss, first, len.shared_secret);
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
    })
}

#[inline(never)]
pub fn decapsulate_prepared<S: Set, B: CodeKernels>(
    backend: B,
    key: &ExpandedPrivate<S>,
    cts: &[u8],
    sss: &mut [u8],
) -> usize {
    let (parameters, len) = (S::PARAMETERS, const { sizes::<S>() });
    in_lockstep!(lanes::<B>(), sss.len() / len.shared_secret, |W, first| {
        let cts = items::<W>(cts, first, len.ciphertext);
        let mut sss = items_mut::<W>(sss, first, len.shared_secret);
        let mut u = S::Element::ZERO;
        let mut messages = Secrets::<MAX_MESSAGE, W>::BLANK;
        let mut confirmation = MessageRandomness::<W>::BLANK;
        with_pke::<S, B, Nothing>(backend, |pke, [factor, _]| {
            let (y, sigma) = key.secrets();
            let y = pke.take_up(y);
            for (ct, message) in cts.into_iter().zip(messages.each_mut()) {
                pke.decrypt(y, ct, &mut u, &mut message[..parameters.message_len()]);
            }
            let keys = from_fn(|_| key.public.parts().0);
            let hashed = [[&key.public.hash[..]; W], messages.each(), [sigma; W], cts];
            confirm(pke, keys, hashed, &mut confirmation, factor, each::lend(&mut sss));
        });
    })
}

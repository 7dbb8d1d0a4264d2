//! HQC-KEM v5.1, step by step, for any parameter set and back end. Each step is either hashing,
//! from `hashes`, or arithmetic, from `pke`.
//!
//! A function runs `W` operations: their hashes in lockstep, and their arithmetic one after another.
//! An element takes up to 7 KB, so where it can, h waits in the output that will replace it.

use core::array::from_fn;

use super::hashes::{self, Decrypted, KeyHash, KeyRandomness, MessageRandomness};
use super::keys::ExpandedPrivate;
use super::parameters::{SALT_LEN, SEED_LEN, Set};
use super::pke::{EncryptionKey, Pke};
use crate::backend::code_kernels::{CodeKernels, Positions};
use crate::backend::constant_time::Difference;
use crate::backend::limbs::{with_bytes, with_each_bytes};
use crate::gf2x::sparse::{Dense, Factor};
use crate::hash::{Each, EachMut, each};
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::scheme::lockstep::Secrets;
use crate::secret::Secret;

/// Keygen: ek = the seed of h ‖ s. The private key is the seed itself.
pub fn keygen<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    seeds: Each<W>,
    eks: &mut EachMut<W>,
) {
    let (parameters, mut randomness) = (pke.parameters, KeyRandomness::<W>::BLANK);
    let h = each::take(&mut each::lend(eks), parameters.element_len());
    randomness.derive(parameters, pke.backend, seeds, h);
    for (op, ek) in eks.iter_mut().enumerate() {
        // s = x + h·y
        let mut room = Secret::default();
        let Private { x, y } = sample_private(pke, &randomness, op, &mut room);
        let s = pke.ring.multiply_add(Dense::Encoded(ek), y, x);
        write_public_key(randomness.public_seed()[op], s, ek);
    }
}

/// The sparse elements of a private key.
struct Private<'a> {
    x: &'a [u16],
    y: Factor<'static>,
}

/// Samples y, which the multiplier then holds, and x, which stays in `room`.
#[inline]
fn sample_private<'a, B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    randomness: &KeyRandomness<W>,
    op: usize,
    room: &'a mut Positions,
) -> Private<'a> {
    let draws = &mut randomness.draws(pke.parameters, op);
    let y = pke.sample_private(draws, room);
    Private { y: pke.ring.hold_factor(y), x: pke.sample_private(draws, room) }
}

fn write_public_key(seed: &[u8], s: &mut [u64], ek: &mut [u8]) {
    let (seed_out, s_out) = ek.split_at_mut(SEED_LEN);
    seed_out.copy_from_slice(seed);
    with_bytes(s, |s| s_out.copy_from_slice(&s[..s_out.len()]));
}

/// Keygen for a prepared key, which keeps all that Decaps needs. It may also write `ek`.
pub fn expand<S: Set, B: CodeKernels>(
    pke: &mut Pke<B>,
    seed: &[u8],
    key: &mut ExpandedPrivate<S>,
    ek: Option<&mut [u8]>,
) {
    let (parameters, backend, mut randomness) = (pke.parameters, pke.backend, KeyRandomness::BLANK);
    let ExpandedPrivate { public, y, sigma } = key;
    public.h.set(backend, |h| {
        parameters.fill_elements([h], |h| randomness.derive(parameters, backend, [seed], h));
    });
    sigma[..parameters.message_len()].copy_from_slice(randomness.sigma(parameters)[0]);

    // s = x + h·y
    let (draws, mut room) = (&mut randomness.draws(parameters, 0), Secret::default());
    y.set(backend, |y| pke.ring.store_factor(pke.sample_private(draws, &mut room), y));
    let x = pke.sample_private(draws, &mut room);
    let s = pke.ring.multiply_add(public.h.dense(), y.factor(), x);
    public.s.set(backend, |words| words.copy_from_slice(s));

    let public_seed = randomness.public_seed();
    with_bytes(s, |s| {
        hashes::hash_public(parameters, backend, public_seed, [s], [&mut public.hash])
    });
    if let Some(ek) = ek {
        write_public_key(public_seed[0], s, ek);
    }
}

/// The coins of `W` encapsulations, which are m ‖ salt, and the places of their results.
pub struct Encapsulations<'a, const W: usize> {
    pub coins: Each<'a, W>,
    pub cts: EachMut<'a, W>,
    pub secrets: EachMut<'a, W>,
}

/// Encaps to keys in bytes.
pub fn encapsulate<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    eks: Each<W>,
    job: &mut Encapsulations<W>,
) {
    let (parameters, backend, mut key_hashes) =
        (pke.parameters, pke.backend, Secrets::<32, W>::BLANK);
    let h = each::take(&mut each::lend(&mut job.cts), parameters.element_len());
    hashes::expand_public(backend, eks, h, key_hashes.each_mut());

    // K ‖ θ = G(H(ek) ‖ m ‖ salt)
    let mut randomness = MessageRandomness::BLANK;
    randomness.derive(parameters, backend, key_hashes.each(), job.coins);
    for (op, ek) in eks.into_iter().enumerate() {
        let h = pke.ring.hold(Dense::Encoded(job.cts[op]));
        let key = EncryptionKey { h, s: Dense::Encoded(&ek[SEED_LEN..]) };
        write_results(pke, key, &randomness, job, op);
    }
}

/// Encaps to a prepared key.
pub fn encapsulate_prepared<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    key: EncryptionKey,
    key_hash: &KeyHash,
    job: &mut Encapsulations<W>,
) {
    // K ‖ θ = G(H(ek) ‖ m ‖ salt)
    let mut randomness = MessageRandomness::BLANK;
    randomness.derive(pke.parameters, pke.backend, [key_hash; W], job.coins);
    for op in 0..W {
        write_results(pke, key, &randomness, job, op);
    }
}

/// The end of Encaps: the secret is K, and ct = Encrypt(ek, m, θ) ‖ salt.
#[inline]
fn write_results<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    key: EncryptionKey,
    randomness: &MessageRandomness<W>,
    job: &mut Encapsulations<W>,
    op: usize,
) {
    let (message, salt) = job.coins[op].split_at(pke.parameters.message_len());
    let (u_and_v, sent_salt) = job.cts[op].split_at_mut(job.cts[op].len() - SALT_LEN);
    pke.encrypt(key, message, randomness.noise(op), &mut |offset, part| {
        u_and_v[offset..][..part.len()].copy_from_slice(part);
    });
    sent_salt.copy_from_slice(salt);
    job.secrets[op].copy_from_slice(randomness.secret(op));
}

/// The ciphertexts of `W` decapsulations, and the places of their secrets.
pub struct Decapsulations<'a, const W: usize> {
    pub cts: Each<'a, W>,
    pub secrets: EachMut<'a, W>,
}

/// What a private key gives Decaps besides its public elements.
pub struct DecryptionKey<'a> {
    pub y: Factor<'a>,
    pub sigma: &'a [u8],
    pub hash: &'a KeyHash,
}

/// Decaps with a prepared key.
pub fn decapsulate_prepared<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    private: DecryptionKey,
    public: EncryptionKey,
    job: &mut Decapsulations<W>,
) {
    // m′ = Decrypt(y, u ‖ v)
    let (y, mut messages) = (pke.ring.ready(private.y), Secrets::<MAX_MESSAGE, W>::BLANK);
    for (ct, message) in job.cts.into_iter().zip(messages.each_mut()) {
        pke.decrypt(y, ct, message);
    }
    let (key_hash, sigma) = ([&private.hash[..]; W], [private.sigma; W]);
    confirm(pke, &[public; W], Decrypted { key_hash, sigma, message: messages.each() }, job);
}

/// Room for the public elements of keys that are made again from their seeds.
pub struct KeyRoom<'a, const W: usize> {
    pub h: [&'a mut [u64]; W],
    /// A lone operation needs none. Its multiplier goes on holding h, and s takes h's place.
    pub s: Option<[&'a mut [u64]; W]>,
}

/// Decaps from seeds: Keygen again, with Decrypt in the middle, while the multiplier holds y.
pub fn decapsulate<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    seeds: Each<W>,
    mut room: KeyRoom<W>,
    job: &mut Decapsulations<W>,
) {
    let mut found = Found::BLANK;
    regenerate_and_decrypt(pke, seeds, job.cts, &mut room, &mut found);
    let keys = from_fn(|op| match &room.s {
        Some(s) => EncryptionKey { h: Dense::Words(room.h[op]), s: Dense::Words(s[op]) },
        None => EncryptionKey { h: Dense::Held, s: Dense::Words(room.h[op]) },
    });
    let (key_hash, sigma, message) =
        (found.key_hash.each(), found.sigma.each(), found.message.each());
    confirm(pke, &keys, Decrypted { key_hash, sigma, message }, job);
}

/// The strings that the first half of that leaves for the second.
struct Found<const W: usize> {
    key_hash: Secrets<32, W>,
    sigma: Secrets<MAX_MESSAGE, W>,
    message: Secrets<MAX_MESSAGE, W>,
}

impl<const W: usize> Found<W> {
    const BLANK: Self =
        Self { key_hash: Secrets::BLANK, sigma: Secrets::BLANK, message: Secrets::BLANK };
}

// This and `confirm` are out of line, so that their randomness does not add up on the stack.
#[inline(never)]
fn regenerate_and_decrypt<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    seeds: Each<W>,
    cts: Each<W>,
    KeyRoom { h, s }: &mut KeyRoom<W>,
    found: &mut Found<W>,
) {
    debug_assert_eq!(s.is_none(), W == 1);
    let (parameters, backend, mut randomness) = (pke.parameters, pke.backend, KeyRandomness::BLANK);
    parameters.fill_elements(lend(h), |h| randomness.derive(parameters, backend, seeds, h));
    let sigma = each::take(&mut found.sigma.each_mut(), parameters.message_len());
    each::copy(randomness.sigma(parameters), sigma);

    for (op, message) in found.message.each_mut().into_iter().enumerate() {
        // m′ = Decrypt(y, u ‖ v)
        let mut room = Secret::default();
        let Private { x, y } = sample_private(pke, &randomness, op, &mut room);
        pke.decrypt(y, cts[op], message);

        // s = x + h·y
        if let Some(s) = s {
            s[op].copy_from_slice(pke.ring.multiply_add(Dense::Words(h[op]), y, x));
        } else {
            let held = pke.ring.hold(Dense::Words(h[op]));
            h[op].copy_from_slice(pke.ring.multiply_add_keeping_element(held, y, x));
        }
    }
    with_each_bytes(s.as_mut().map_or(lend(h), lend), |s| {
        let (seed, hash) = (randomness.public_seed(), found.key_hash.each_mut());
        hashes::hash_public(parameters, backend, seed, each::view(s), hash);
    });
}

fn lend<'a, const W: usize>(elements: &'a mut [&mut [u64]; W]) -> [&'a mut [u64]; W] {
    elements.each_mut().map(|element| &mut **element)
}

/// The end of Decaps. The comparison and J both see the ciphertext exactly as it came, padding
/// included.
#[inline(never)]
fn confirm<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    keys: &[EncryptionKey; W],
    decrypted: Decrypted<W>,
    job: &mut Decapsulations<W>,
) {
    // K′ ‖ θ′ = G(H(ek) ‖ m′ ‖ salt), and K̄ = J(H(ek) ‖ σ ‖ ct)
    let (parameters, backend) = (pke.parameters, pke.backend);
    let (mut randomness, mut rejection) = (MessageRandomness::BLANK, Secrets::<32, W>::BLANK);
    randomness.derive_with_rejection(
        parameters,
        backend,
        &decrypted,
        job.cts,
        rejection.each_mut(),
    );

    // K = K′ if Encrypt(ek, m′, θ′) = u ‖ v, and otherwise K̄
    for (op, ct) in job.cts.into_iter().enumerate() {
        let message = &decrypted.message[op][..parameters.message_len()];
        let mut difference = Difference::default();
        pke.encrypt(keys[op], message, randomness.noise(op), &mut |offset, part| {
            difference = difference.or(Difference::between(part, &ct[offset..][..part.len()]));
        });
        difference.select(randomness.secret(op), rejection.each()[op], job.secrets[op]);
    }
}

//! HQC-KEM v5.1, step by step, for any parameter set and back end. Each step is either hashing,
//! from `hashes`, or arithmetic, from `pke`. The caller gives the storage, and wipes it.

use super::hashes::{self, KeyHash, KeyRandomness, MessageRandomness};
use super::parameters::{SALT_LEN, SEED_LEN};
use super::pke::{EncryptionKey, Pke};
use crate::backend::code_kernels::CodeKernels;
use crate::backend::constant_time::Difference;
use crate::backend::limbs::with_bytes;
use crate::gf2x::sparse::Factor;
use crate::hash::{Each, EachMut, each};
use crate::hqc::code::reed_solomon::MAX_MESSAGE;
use crate::scheme::lockstep::Secrets;
use crate::secret::Secret;

/// Where an expanded private key goes. For one use with spectra, `s` and `y` may be empty.
pub struct KeyStorage<'a> {
    pub h: &'a mut [u64],
    pub s: &'a mut [u64],
    pub hash: &'a mut KeyHash,
    pub y: &'a mut [u64],
    pub sigma: &'a mut [u8],
}

/// Keygen: ek = the seed of h ‖ s. The private key is `seed` itself.
pub fn keygen<B: CodeKernels>(
    pke: &mut Pke<B>,
    seed: &[u8],
    [h, y_storage]: [&mut [u64]; 2],
    ek: &mut [u8],
) {
    let mut randomness = KeyRandomness::BLANK;
    let mut x = Secret::default();
    let (parameters, backend) = (pke.parameters, pke.backend);
    parameters
        .fill_elements([pke.room_for(h)], |h| randomness.derive(parameters, backend, [seed], h));
    let y = pke.sample_private(randomness.draws(pke.parameters, 0), &mut x, y_storage);
    let s = pke.public_element(h, &x, y);
    write_public_key(randomness.public_seed()[0], s, ek);
}

pub fn write_public_key(seed: &[u8], s: &mut [u64], ek: &mut [u8]) {
    let (seed_out, s_out) = ek.split_at_mut(SEED_LEN);
    seed_out.copy_from_slice(seed);
    with_bytes(s, |s| s_out.copy_from_slice(&s[..s_out.len()]));
}

/// What to do with a key's expansion, besides keeping it.
pub enum AlsoDo<'a> {
    Nothing,
    WritePublicKey(&'a mut [u8]),
    /// That happens before s is computed, so that u can borrow its place.
    Decrypt {
        ct: &'a [u8],
        message: &'a mut [u8],
    },
}

/// Keygen again, keeping all that Decaps needs of it.
#[inline(never)]
pub fn expand<B: CodeKernels>(
    pke: &mut Pke<B>,
    seed: &[u8],
    key: &mut KeyStorage,
    mut also: AlsoDo,
) {
    let (parameters, backend) = (pke.parameters, pke.backend);
    let mut randomness = KeyRandomness::BLANK;
    let mut x = Secret::default();
    parameters.fill_elements([key.h], |h| randomness.derive(parameters, backend, [seed], h));
    key.sigma.copy_from_slice(randomness.sigma(parameters)[0]);
    let y = pke.sample_private(randomness.draws(parameters, 0), &mut x, key.y);
    if let AlsoDo::Decrypt { ct, message } = &mut also {
        pke.decrypt(y, ct, key.s, message);
    }
    let s = pke.public_element(key.h, &x, y);
    with_bytes(s, |s| {
        hashes::hash_public(
            backend,
            randomness.public_seed(),
            [&s[..parameters.element_len()]],
            [key.hash],
        );
    });
    if let AlsoDo::WritePublicKey(ek) = also {
        write_public_key(randomness.public_seed()[0], s, ek);
    }
    pke.keep_public_element(key.s);
}

/// Encaps to a key in bytes.
pub fn encapsulate_once<B: CodeKernels>(
    pke: &mut Pke<B>,
    ek: &[u8],
    coins: &[u8],
    [r2_storage, h]: [&mut [u64]; 2],
    ct: &mut [u8],
    ss: &mut [u8],
) {
    let (parameters, backend, mut hash) = (pke.parameters, pke.backend, KeyHash::default());
    parameters
        .fill_elements([pke.room_for(h)], |h| hashes::expand_public(backend, [ek], h, [&mut hash]));
    let key = EncryptionKey::OneUse { h, s_bytes: &ek[SEED_LEN..] };
    encapsulate(pke, (key, &hash), coins, r2_storage, ct, ss);
}

/// Encaps, where `coins` is m ‖ salt.
#[inline(never)]
pub fn encapsulate<B: CodeKernels>(
    pke: &mut Pke<B>,
    (key, key_hash): (EncryptionKey, &KeyHash),
    coins: &[u8],
    r2_storage: &mut [u64],
    ct: &mut [u8],
    ss: &mut [u8],
) {
    // K ‖ θ = G(H(ek) ‖ m ‖ salt)
    let mut randomness = MessageRandomness::BLANK;
    randomness.derive(pke.parameters, pke.backend, [key_hash], [coins]);
    finish_encapsulation(pke, key, coins, randomness.of(0), r2_storage, ct, ss);
}

/// The rest of Encaps: ct = Encrypt(ek, m, θ) ‖ salt.
#[inline]
pub fn finish_encapsulation<B: CodeKernels>(
    pke: &mut Pke<B>,
    key: EncryptionKey,
    coins: &[u8],
    [secret, noise]: [&[u8]; 2],
    r2_storage: &mut [u64],
    ct: &mut [u8],
    ss: &mut [u8],
) {
    let (message, salt) = coins.split_at(pke.parameters.message_len());
    let (u_and_v, sent_salt) = ct.split_at_mut(ct.len() - SALT_LEN);
    pke.encrypt(key, message, noise, r2_storage, &mut |offset, part| {
        u_and_v[offset..][..part.len()].copy_from_slice(part);
    });
    sent_salt.copy_from_slice(salt);
    ss.copy_from_slice(secret);
}

/// Decaps with an expanded key.
pub fn decapsulate<B: CodeKernels>(
    pke: &mut Pke<B>,
    (key, key_hash): (EncryptionKey, &KeyHash),
    (y, sigma): (Factor, &[u8]),
    ct: &[u8],
    [u_storage, r2_storage]: [&mut [u64]; 2],
    ss: &mut [u8],
) {
    let mut message = Secret::<[u8; MAX_MESSAGE]>::default();
    let message = &mut message[..pke.parameters.message_len()];
    pke.decrypt(y, ct, u_storage, message);
    confirm_one(pke, key, [key_hash, message, sigma, ct], r2_storage, ss);
}

/// Decaps from a seed. r₂ takes the place of y, which is spent by then.
pub fn decapsulate_from_seed<B: CodeKernels>(
    pke: &mut Pke<B>,
    seed: &[u8],
    mut key: KeyStorage,
    ct: &[u8],
    ss: &mut [u8],
) {
    let mut message = Secret::<[u8; MAX_MESSAGE]>::default();
    let message = &mut message[..pke.parameters.message_len()];
    expand(pke, seed, &mut key, AlsoDo::Decrypt { ct, message });
    let public = EncryptionKey::Expanded { h: key.h, s: key.s };
    confirm_one(pke, public, [key.hash, message, key.sigma, ct], key.y, ss);
}

// Out of line, so that its randomness and that of key generation do not add up on the stack.
#[inline(never)]
fn confirm_one<B: CodeKernels>(
    pke: &mut Pke<B>,
    key: EncryptionKey,
    [key_hash, message, sigma, ct]: [&[u8]; 4],
    r2_storage: &mut [u64],
    ss: &mut [u8],
) {
    let mut randomness = MessageRandomness::BLANK;
    confirm(pke, [key], [[key_hash], [message], [sigma], [ct]], &mut randomness, r2_storage, [ss]);
}

/// The rest of Decaps for `W` operations, after m′ = Decrypt(y, u ‖ v). The comparison and J both see
/// the ciphertext exactly as it came, padding included.
#[inline]
pub fn confirm<B: CodeKernels, const W: usize>(
    pke: &mut Pke<B>,
    keys: [EncryptionKey; W],
    [key_hash, message, sigma, ct]: [Each<W>; 4],
    randomness: &mut MessageRandomness<W>,
    r2_storage: &mut [u64],
    ss: EachMut<W>,
) {
    // K′ ‖ θ′ = G(H(ek) ‖ m′ ‖ salt), and K̄ = J(H(ek) ‖ σ ‖ ct)
    let message = each::part(message, 0..pke.parameters.message_len());
    let mut rejection = Secrets::<32, W>::BLANK;
    let hashed = [key_hash, message, sigma, ct];
    randomness.derive_with_rejection(pke.parameters, pke.backend, hashed, rejection.each_mut());

    // K = K′ if Encrypt(ek, m′, θ′) = u ‖ v, and otherwise K̄
    for (op, key) in keys.into_iter().enumerate() {
        let ([secret, noise], mut difference) = (randomness.of(op), Difference::default());
        pke.encrypt(key, message[op], noise, r2_storage, &mut |offset, part| {
            difference = difference.or(Difference::between(part, &ct[op][offset..][..part.len()]));
        });
        difference.select(secret, rejection.each()[op], ss[op]);
    }
}

//! Batches.

use core::ffi::c_void;

use fleetkem::{Error, Item, Kem};

use crate::algorithm::{fleetkem_algorithm, with_kem};
use crate::buffer::{Buffer, given, len_of, non_null};
use crate::random::{self, fleetkem_random_fn};
use crate::status::{fleetkem_status, guard};

/// fleetkem_keygen as many times as the buffers have room for.
///
/// In every function that ends in _many, a buffer holds its items back to back, and the lengths
/// give the count, which may be any. The outputs are those of single calls in order, and come sooner.
/// No output may overlap another buffer. Every key is checked first: one bad key refuses the whole
/// call, and fleetkem_check_public_key_many or fleetkem_check_private_key_many says which it was.
/// If the random source fails part-way, what had been written is zeroed.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_keygen_many(
    algorithm: Option<&fleetkem_algorithm>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    public_keys: *mut u8,
    public_keys_len: usize,
    private_keys: *mut u8,
    private_keys_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, [pks, sks]) = unsafe {
            let pks = (Item::PublicKey, public_keys.cast_const(), public_keys_len);
            let sks = (Item::PrivateKey, private_keys.cast_const(), private_keys_len);
            (random::source(random, random_context)?, Buffer::many(algorithm, [pks, sks])?)
        };
        Buffer::lend([], [pks, sks], |[], [pks, sks]| {
            with_kem!(algorithm, |kem| kem.keygen_many(&mut random, pks, sks))
        })
    })
}

/// fleetkem_encapsulate once to each key. See fleetkem_keygen_many.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_encapsulate_many(
    algorithm: Option<&fleetkem_algorithm>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    public_keys: *const u8,
    public_keys_len: usize,
    ciphertexts: *mut u8,
    ciphertexts_len: usize,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, [pks, cts, sss]) = unsafe {
            let pks = (Item::PublicKey, public_keys, public_keys_len);
            let cts = (Item::Ciphertext, ciphertexts.cast_const(), ciphertexts_len);
            let sss = (Item::SharedSecret, shared_secrets.cast_const(), shared_secrets_len);
            (random::source(random, random_context)?, Buffer::many(algorithm, [pks, cts, sss])?)
        };
        Buffer::lend([pks], [cts, sss], |[pks], [cts, sss]| {
            with_kem!(algorithm, |kem| kem.encapsulate_many(&mut random, pks, cts, sss))
        })
    })
}

/// fleetkem_decapsulate each ciphertext with its own key. See fleetkem_keygen_many.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_decapsulate_many(
    algorithm: Option<&fleetkem_algorithm>,
    private_keys: *const u8,
    private_keys_len: usize,
    ciphertexts: *const u8,
    ciphertexts_len: usize,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        let sks = (Item::PrivateKey, private_keys, private_keys_len);
        let cts = (Item::Ciphertext, ciphertexts, ciphertexts_len);
        let sss = (Item::SharedSecret, shared_secrets.cast_const(), shared_secrets_len);
        // SAFETY: the caller vouches for its buffers.
        let [sks, cts, sss] = unsafe { Buffer::many(algorithm, [sks, cts, sss])? };
        Buffer::lend([sks, cts], [sss], |[sks, cts], [sss]| {
            with_kem!(algorithm, |kem| kem.decapsulate_many(sks, cts, sss))
        })
    })
}

/// fleetkem_check_public_key for each key. If one is bad, *index says which, counting from 0.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_check_public_key_many(
    algorithm: Option<&fleetkem_algorithm>,
    public_keys: *const u8,
    public_keys_len: usize,
    index: *mut usize,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its pointers.
    unsafe { find_bad(algorithm, (Item::PublicKey, public_keys, public_keys_len), index) }
}

/// fleetkem_check_private_key for each key. If one is bad, *index says which, counting from 0.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_check_private_key_many(
    algorithm: Option<&fleetkem_algorithm>,
    private_keys: *const u8,
    private_keys_len: usize,
    index: *mut usize,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its pointers.
    unsafe { find_bad(algorithm, (Item::PrivateKey, private_keys, private_keys_len), index) }
}

/// Finds the ciphertext for which a hybrid's batch gave FLEETKEM_ERROR_INVALID_CIPHERTEXT: if one
/// holds a bad point, *index says which, counting from 0.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_check_ciphertext_many(
    algorithm: Option<&fleetkem_algorithm>,
    ciphertexts: *const u8,
    ciphertexts_len: usize,
    index: *mut usize,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its pointers.
    unsafe { find_bad(algorithm, (Item::Ciphertext, ciphertexts, ciphertexts_len), index) }
}

/// # Safety
/// As for [`Buffer::many`], and `index` is null or writable.
unsafe fn find_bad(
    algorithm: Option<&fleetkem_algorithm>,
    items @ (item, ..): (Item, *const u8, usize),
    index: *mut usize,
) -> fleetkem_status {
    fn check(kem: impl Kem, item: Item, bytes: &[u8]) -> Result<(), Error> {
        match item {
            Item::PublicKey => kem.check_public_key(bytes),
            Item::PrivateKey => kem.check_private_key(bytes),
            _ => kem.check_ciphertext(bytes),
        }
    }
    guard(|| {
        let (algorithm, index) = (given(algorithm)?.id, non_null(index)?);
        // SAFETY: as the caller vouches.
        let items = unsafe { Buffer::many(algorithm, [items])? };
        let bad = Buffer::lend(items, [], |[items], []| {
            let mut each = items.chunks(len_of(algorithm, item)).enumerate();
            Ok(each.find_map(|(at, bytes)| {
                Some((at, with_kem!(algorithm, |kem| check(kem, item, bytes)).err()?))
            }))
        })?;
        let Some((at, failure)) = bad else { return Ok(()) };
        // SAFETY: not null, and otherwise as the caller vouches.
        unsafe { index.write(at) };
        Err(failure)
    })
}

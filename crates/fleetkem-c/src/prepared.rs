//! Prepared keys, on the heap.

use std::ffi::c_void;
use std::ptr;

use fleetkem::{Item, PreparedPrivateKey, PreparedPublicKey, PrivateKey, PublicKey};

use crate::algorithm::fleetkem_algorithm;
use crate::buffer::{Buffer, given, non_null};
use crate::random::{self, fleetkem_random_fn};
use crate::status::{Failure, fleetkem_status, guard};

// Both are transparent, which `cfg_attr` hides from cbindgen: C must not see inside them.

/// A public key, expanded once for repeated use. Threads can share it.
#[cfg_attr(true, repr(transparent))]
pub struct fleetkem_prepared_public_key(pub(crate) PreparedPublicKey);

/// A private key, expanded once for repeated use. Threads can share it.
#[cfg_attr(true, repr(transparent))]
pub struct fleetkem_prepared_private_key(pub(crate) PreparedPrivateKey);

/// `Box::into_raw(Box::new(object))`, but a full heap is an error and not an abort.
pub(crate) fn on_heap<T>(object: T) -> Result<*mut T, Failure> {
    let mut one = Vec::new();
    one.try_reserve_exact(1).map_err(|_| fleetkem::Error::OutOfMemory)?;
    one.push(object);
    Ok(Box::into_raw(one.into_boxed_slice()).cast())
}

/// Stores what `make` returns in `*out`, or null if it fails.
///
/// # Safety
/// `out` is null or has room for a pointer.
unsafe fn hand_out<T>(
    out: *mut *mut T,
    make: impl FnOnce() -> Result<T, Failure>,
) -> fleetkem_status {
    let mut made = ptr::null_mut();
    let status = guard(|| non_null(out).and_then(|_| on_heap(make()?)).map(|object| made = object));
    if !out.is_null() {
        // SAFETY: not null, and otherwise as the caller vouches.
        unsafe { out.write(made) };
    }
    status
}

/// Checks and expands a public key, for about the cost of one encapsulation. The bytes are not
/// needed afterwards. After an error, *key is null.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_prepare_public_key(
    algorithm: Option<&fleetkem_algorithm>,
    public_key: *const u8,
    public_key_len: usize,
    key: *mut *mut fleetkem_prepared_public_key,
) -> fleetkem_status {
    let make = || {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffer.
        let pk = unsafe { Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)? };
        Buffer::lend([pk], [], |[pk], []| Ok(PublicKey::from_bytes(algorithm, pk)?.try_prepare()?))
    };
    // SAFETY: the caller vouches for its pointer.
    unsafe { hand_out(key.cast(), make) }
}

/// Checks and expands a private key, for about the cost of one decapsulation. The bytes are not
/// needed afterwards. After an error, *key is null.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_prepare_private_key(
    algorithm: Option<&fleetkem_algorithm>,
    private_key: *const u8,
    private_key_len: usize,
    key: *mut *mut fleetkem_prepared_private_key,
) -> fleetkem_status {
    let make = || {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffer.
        let sk = unsafe { Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)? };
        Buffer::lend([sk], [], |[sk], []| Ok(PrivateKey::from_bytes(algorithm, sk)?.try_prepare()?))
    };
    // SAFETY: the caller vouches for its pointer.
    unsafe { hand_out(key.cast(), make) }
}

/// Makes a key that is never stored, as for one handshake: prepared, for about the cost of
/// fleetkem_keygen alone. After an error, *key is null.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_keygen_prepared(
    algorithm: Option<&fleetkem_algorithm>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    public_key: *mut u8,
    public_key_len: usize,
    key: *mut *mut fleetkem_prepared_private_key,
) -> fleetkem_status {
    let make = || {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its random source and its buffer.
        let (mut random, pk) = unsafe {
            (
                random::source(random, random_context)?,
                Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)?,
            )
        };
        Buffer::lend([], [pk], |[], [pk]| {
            Ok(PreparedPrivateKey::generate(algorithm, &mut random, pk)?)
        })
    };
    // SAFETY: the caller vouches for its pointer.
    unsafe { hand_out(key.cast(), make) }
}

/// fleetkem_encapsulate to a prepared key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_encapsulate_prepared(
    key: Option<&fleetkem_prepared_public_key>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> fleetkem_status {
    guard(|| {
        let fleetkem_prepared_public_key(key) = given(key)?;
        let algorithm = key.kem();
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, ct, ss) = unsafe {
            (
                random::source(random, random_context)?,
                Buffer::new(algorithm, Item::Ciphertext, ciphertext, ciphertext_len)?,
                Buffer::new(algorithm, Item::SharedSecret, shared_secret, shared_secret_len)?,
            )
        };
        Buffer::lend_with_secret([], [ct], ss, |[], [ct], ss| {
            Ok(key.encapsulate_into(&mut random, ct, ss)?)
        })
    })
}

/// fleetkem_decapsulate with a prepared key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_decapsulate_prepared(
    key: Option<&fleetkem_prepared_private_key>,
    ciphertext: *const u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> fleetkem_status {
    guard(|| {
        let fleetkem_prepared_private_key(key) = given(key)?;
        let algorithm = key.kem();
        // SAFETY: the caller vouches for its buffers.
        let (ct, ss) = unsafe {
            (
                Buffer::new(algorithm, Item::Ciphertext, ciphertext, ciphertext_len)?,
                Buffer::new(algorithm, Item::SharedSecret, shared_secret, shared_secret_len)?,
            )
        };
        Buffer::lend_with_secret([ct], [], ss, |[ct], [], ss| Ok(key.decapsulate_into(ct, ss)?))
    })
}

/// fleetkem_encapsulate_prepared as many times as the buffers have room for. See
/// fleetkem_keygen_many.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_encapsulate_prepared_many(
    key: Option<&fleetkem_prepared_public_key>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    ciphertexts: *mut u8,
    ciphertexts_len: usize,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
) -> fleetkem_status {
    guard(|| {
        let fleetkem_prepared_public_key(key) = given(key)?;
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, outputs) = unsafe {
            let cts = (Item::Ciphertext, ciphertexts.cast_const(), ciphertexts_len);
            let sss = (Item::SharedSecret, shared_secrets.cast_const(), shared_secrets_len);
            (random::source(random, random_context)?, Buffer::many(key.kem(), [cts, sss])?)
        };
        Buffer::lend([], outputs, |[], [cts, sss]| {
            Ok(key.encapsulate_many(&mut random, cts, sss)?)
        })
    })
}

/// fleetkem_decapsulate_prepared for each ciphertext. See fleetkem_keygen_many.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_decapsulate_prepared_many(
    key: Option<&fleetkem_prepared_private_key>,
    ciphertexts: *const u8,
    ciphertexts_len: usize,
    shared_secrets: *mut u8,
    shared_secrets_len: usize,
) -> fleetkem_status {
    guard(|| {
        let fleetkem_prepared_private_key(key) = given(key)?;
        let cts = (Item::Ciphertext, ciphertexts, ciphertexts_len);
        let sss = (Item::SharedSecret, shared_secrets.cast_const(), shared_secrets_len);
        // SAFETY: the caller vouches for its buffers.
        let [cts, sss] = unsafe { Buffer::many(key.kem(), [cts, sss])? };
        Buffer::lend([cts], [sss], |[cts], [sss]| Ok(key.decapsulate_many(cts, sss)?))
    })
}

/// Frees a prepared public key. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fleetkem_prepared_public_key_free(key: *mut fleetkem_prepared_public_key) {
    if !key.is_null() {
        // SAFETY: the caller vouches that it was handed out, and gives it up.
        drop(unsafe { Box::from_raw(key) });
    }
}

/// Wipes and frees a prepared private key. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fleetkem_prepared_private_key_free(
    key: *mut fleetkem_prepared_private_key,
) {
    if !key.is_null() {
        // SAFETY: the caller vouches that it was handed out, and gives it up.
        drop(unsafe { Box::from_raw(key) });
    }
}

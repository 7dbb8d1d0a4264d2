//! Prepared keys, on the heap.

use std::ffi::c_void;
use std::ptr;

use fleetkem::{Item, PreparedPrivateKey, PreparedPublicKey, PrivateKey, PublicKey};

use crate::algorithm::fleetkem_algorithm;
use crate::buffer::{Buffer, given, non_null};
use crate::memory::{Heap, leaving_no_copy};
use crate::random::{self, fleetkem_random_fn};
use crate::status::{Failure, fleetkem_status, guard};

/// A public key, expanded once for repeated use. Threads can share it.
pub struct fleetkem_prepared_public_key(PreparedPublicKey);

/// A private key, expanded once for repeated use. Threads can share it.
pub struct fleetkem_prepared_private_key(PreparedPrivateKey);

/// Stores what `make` returns in `*out`, or null if it fails.
///
/// # Safety
/// `out` is null or has room for a pointer.
unsafe fn hand_out<T>(
    out: *mut *mut T,
    make: impl FnOnce() -> Result<Heap<T>, Failure>,
) -> fleetkem_status {
    let mut made = ptr::null_mut();
    let status =
        guard(|| non_null(out).and_then(|_| make()).map(|object| made = object.into_raw()));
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
        Buffer::lend([pk], [], |[pk], []| {
            let key = Heap::new(|| Ok(PublicKey::from_bytes(algorithm, pk)?))?;
            Heap::new(|| Ok(fleetkem_prepared_public_key(key.prepare())))
        })
    };
    // SAFETY: the caller vouches for its pointer.
    unsafe { hand_out(key, make) }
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
        Buffer::lend([sk], [], |[sk], []| {
            leaving_no_copy::<{ 3 * size_of::<PreparedPrivateKey>() }, _>(|| {
                let key = Heap::new(|| Ok(PrivateKey::from_bytes(algorithm, sk)?))?;
                Heap::new(|| Ok(fleetkem_prepared_private_key(key.prepare())))
            })
        })
    };
    // SAFETY: the caller vouches for its pointer.
    unsafe { hand_out(key, make) }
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
        Buffer::lend_with_secret([ct], [], ss, |[ct], [], ss| {
            leaving_no_copy::<1024, _>(|| {
                ss.copy_from_slice(key.decapsulate(ct)?.as_bytes());
                Ok(())
            })
        })
    })
}

/// Frees a prepared public key. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fleetkem_prepared_public_key_free(key: *mut fleetkem_prepared_public_key) {
    // SAFETY: the caller vouches that it was handed out, and gives it up.
    drop(unsafe { Heap::from_raw(key) });
}

/// Wipes and frees a prepared private key. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fleetkem_prepared_private_key_free(
    key: *mut fleetkem_prepared_private_key,
) {
    // SAFETY: the caller vouches that it was handed out, and gives it up.
    drop(unsafe { Heap::from_raw(key) });
}

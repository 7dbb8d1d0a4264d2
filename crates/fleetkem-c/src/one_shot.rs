//! The operations on byte strings.

use core::ffi::c_void;

use fleetkem::{Item, Kem};

use crate::algorithm::{fleetkem_algorithm, with_kem};
use crate::buffer::{Buffer, given};
use crate::random::{self, fleetkem_random_fn};
use crate::status::{fleetkem_status, guard};

/// Makes a key pair.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_keygen(
    algorithm: Option<&fleetkem_algorithm>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *mut u8,
    private_key_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, pk, sk) = unsafe {
            (
                random::source(random, random_context)?,
                Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)?,
                Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)?,
            )
        };
        Buffer::lend([], [pk, sk], |[], [pk, sk]| {
            with_kem!(algorithm, |kem| kem.keygen(&mut random, pk, sk))
        })
    })
}

/// Makes the key pair of a seed: d || z for the lattice schemes. A seed is as secret as its key,
/// and belongs to one algorithm: under two, it can give the same secret vector.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_keygen_from_seed(
    algorithm: Option<&fleetkem_algorithm>,
    seed: *const u8,
    seed_len: usize,
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *mut u8,
    private_key_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffers.
        let (seed, pk, sk) = unsafe {
            (
                Buffer::new(algorithm, Item::Seed, seed, seed_len)?,
                Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)?,
                Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)?,
            )
        };
        Buffer::lend([seed], [pk, sk], |[seed], [pk, sk]| {
            with_kem!(algorithm, |kem| kem.keygen_from_seed(seed, pk, sk))
        })
    })
}

/// Checks a public key's length, and its range or padding where the scheme defines one.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_check_public_key(
    algorithm: Option<&fleetkem_algorithm>,
    public_key: *const u8,
    public_key_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffer.
        let pk = unsafe { Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)? };
        Buffer::lend([pk], [], |[pk], []| with_kem!(algorithm, |kem| kem.check_public_key(pk)))
    })
}

/// Checks a private key's length, the range of its coefficients and its stored hash.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_check_private_key(
    algorithm: Option<&fleetkem_algorithm>,
    private_key: *const u8,
    private_key_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffer.
        let sk = unsafe { Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)? };
        Buffer::lend([sk], [], |[sk], []| with_kem!(algorithm, |kem| kem.check_private_key(sk)))
    })
}

/// Checks a public key, then makes a shared secret and the ciphertext that carries it.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_encapsulate(
    algorithm: Option<&fleetkem_algorithm>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    public_key: *const u8,
    public_key_len: usize,
    ciphertext: *mut u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, pk, ct, ss) = unsafe {
            (
                random::source(random, random_context)?,
                Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)?,
                Buffer::new(algorithm, Item::Ciphertext, ciphertext, ciphertext_len)?,
                Buffer::new(algorithm, Item::SharedSecret, shared_secret, shared_secret_len)?,
            )
        };
        Buffer::lend_with_secret([pk], [ct], ss, |[pk], [ct], ss| {
            with_kem!(algorithm, |kem| kem.encapsulate(&mut random, pk, ct, ss))
        })
    })
}

/// Checks a private key and recovers a ciphertext's shared secret. A wrong ciphertext of the right
/// length is not an error: it gives a secret that its sender cannot know. The exception is a
/// hybrid's bad curve point: FLEETKEM_ERROR_INVALID_CIPHERTEXT.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_decapsulate(
    algorithm: Option<&fleetkem_algorithm>,
    private_key: *const u8,
    private_key_len: usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffers.
        let (sk, ct, ss) = unsafe {
            (
                Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)?,
                Buffer::new(algorithm, Item::Ciphertext, ciphertext, ciphertext_len)?,
                Buffer::new(algorithm, Item::SharedSecret, shared_secret, shared_secret_len)?,
            )
        };
        Buffer::lend_with_secret([sk, ct], [], ss, |[sk, ct], [], ss| {
            with_kem!(algorithm, |kem| kem.decapsulate(sk, ct, ss))
        })
    })
}

/// fleetkem_decapsulate for a key that has already passed fleetkem_check_private_key, which saves
/// a microcontroller a hash of the public key. A key that would not pass gives a useless secret.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_decapsulate_prechecked(
    algorithm: Option<&fleetkem_algorithm>,
    private_key: *const u8,
    private_key_len: usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
    shared_secret: *mut u8,
    shared_secret_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffers.
        let (sk, ct, ss) = unsafe {
            (
                Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)?,
                Buffer::new(algorithm, Item::Ciphertext, ciphertext, ciphertext_len)?,
                Buffer::new(algorithm, Item::SharedSecret, shared_secret, shared_secret_len)?,
            )
        };
        Buffer::lend_with_secret([sk, ct], [], ss, |[sk, ct], [], ss| {
            with_kem!(algorithm, |kem| kem.decapsulate_prechecked(sk, ct, ss))
        })
    })
}

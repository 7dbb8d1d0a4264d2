//! Error codes, and the guard that turns a result or a panic into one.

use core::ffi::{c_char, c_int};

use fleetkem::{BatchError, Error, Item};

/// FLEETKEM_OK or a negative error code. A code keeps its number for ever; more may be added.
pub type fleetkem_status = c_int;

/// Success.
pub const FLEETKEM_OK: fleetkem_status = 0;
/// A pointer is null.
pub const FLEETKEM_ERROR_NULL: fleetkem_status = -1;
/// An output other than the shared secret overlaps an input, or two outputs overlap.
pub const FLEETKEM_ERROR_OVERLAP: fleetkem_status = -2;
/// No algorithm in this library has the name.
pub const FLEETKEM_ERROR_UNKNOWN_ALGORITHM: fleetkem_status = -3;
/// The name lacks its parameter set, hash or revision: see fleetkem_algorithm_candidate.
pub const FLEETKEM_ERROR_UNFINISHED_NAME: fleetkem_status = -4;
/// The length is not fleetkem_public_key_len.
pub const FLEETKEM_ERROR_PUBLIC_KEY_LEN: fleetkem_status = -5;
/// The length is not fleetkem_private_key_len.
pub const FLEETKEM_ERROR_PRIVATE_KEY_LEN: fleetkem_status = -6;
/// The length is not fleetkem_ciphertext_len.
pub const FLEETKEM_ERROR_CIPHERTEXT_LEN: fleetkem_status = -7;
/// The length is not fleetkem_shared_secret_len.
pub const FLEETKEM_ERROR_SHARED_SECRET_LEN: fleetkem_status = -8;
/// The length is not fleetkem_seed_len.
pub const FLEETKEM_ERROR_SEED_LEN: fleetkem_status = -9;
/// The public key has a coefficient out of range, a padding bit set, or a bad curve point.
pub const FLEETKEM_ERROR_INVALID_PUBLIC_KEY: fleetkem_status = -10;
/// The private key is damaged, or belongs to another algorithm.
pub const FLEETKEM_ERROR_INVALID_PRIVATE_KEY: fleetkem_status = -11;
/// The random source failed.
pub const FLEETKEM_ERROR_RANDOM: fleetkem_status = -12;
/// There is no memory for a prepared key.
pub const FLEETKEM_ERROR_OUT_OF_MEMORY: fleetkem_status = -13;
/// A bug in the library. Do not use the outputs.
pub const FLEETKEM_ERROR_INTERNAL: fleetkem_status = -14;
/// A hybrid's ciphertext holds a point that is not on its curve, or has small order.
pub const FLEETKEM_ERROR_INVALID_CIPHERTEXT: fleetkem_status = -15;
/// The name is a TLS group's, which is safe only inside TLS: see fleetkem_algorithm_candidate.
pub const FLEETKEM_ERROR_TLS_GROUP: fleetkem_status = -16;
/// HPKE is not defined for the algorithm, the KDF or the cipher is unknown, or there is no cipher.
pub const FLEETKEM_ERROR_HPKE_SUITE: fleetkem_status = -17;
/// A message and its plaintext do not differ by fleetkem_hpke_overhead, or one is too long.
pub const FLEETKEM_ERROR_MESSAGE_LEN: fleetkem_status = -18;
/// The message does not open: the key, info or aad is wrong, or the message was changed.
pub const FLEETKEM_ERROR_DECRYPTION: fleetkem_status = -19;
/// The file is malformed, over 1 MiB, or not one key of fleetkem's algorithms.
pub const FLEETKEM_ERROR_KEY_FILE: fleetkem_status = -20;
/// The file holds a key of another algorithm, or the other half of a pair.
pub const FLEETKEM_ERROR_OTHER_KEY: fleetkem_status = -21;
/// The private key is under a passphrase, which fleetkem_unlock_key_file removes.
pub const FLEETKEM_ERROR_ENCRYPTED_KEY: fleetkem_status = -22;
/// The file holds only the expanded key, from which no seed can be recovered.
pub const FLEETKEM_ERROR_NO_SEED: fleetkem_status = -23;
/// The format is neither FLEETKEM_PEM nor FLEETKEM_DER.
pub const FLEETKEM_ERROR_FORMAT: fleetkem_status = -24;
/// The file does not fit in its buffer.
pub const FLEETKEM_ERROR_CAPACITY: fleetkem_status = -25;
/// A psk, its id, info, an ikm or an export has a length that HPKE refuses, or a context was given aad.
pub const FLEETKEM_ERROR_HPKE_INPUT: fleetkem_status = -26;
/// Only a receiver opens, and only a sender seals, in the process that began it.
pub const FLEETKEM_ERROR_HPKE_SIDE: fleetkem_status = -27;
/// The passphrase does not open the key, or a new one is empty.
pub const FLEETKEM_ERROR_PASSPHRASE: fleetkem_status = -28;

/// A line of English for any status. Never null.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_status_message(status: fleetkem_status) -> *const c_char {
    let message = match status {
        FLEETKEM_OK => c"success",
        FLEETKEM_ERROR_NULL => c"a pointer is null",
        FLEETKEM_ERROR_OVERLAP => c"an output overlaps another buffer",
        FLEETKEM_ERROR_UNKNOWN_ALGORITHM => c"unknown algorithm",
        FLEETKEM_ERROR_UNFINISHED_NAME => c"unfinished algorithm name, give it in full",
        FLEETKEM_ERROR_PUBLIC_KEY_LEN => c"wrong public key length",
        FLEETKEM_ERROR_PRIVATE_KEY_LEN => c"wrong private key length",
        FLEETKEM_ERROR_CIPHERTEXT_LEN => c"wrong ciphertext length",
        FLEETKEM_ERROR_SHARED_SECRET_LEN => c"wrong shared secret length",
        FLEETKEM_ERROR_SEED_LEN => c"wrong seed length",
        FLEETKEM_ERROR_INVALID_PUBLIC_KEY => c"invalid public key",
        FLEETKEM_ERROR_INVALID_PRIVATE_KEY => c"inconsistent private key",
        FLEETKEM_ERROR_RANDOM => c"the random source failed",
        FLEETKEM_ERROR_OUT_OF_MEMORY => c"out of memory",
        FLEETKEM_ERROR_INTERNAL => c"internal error in fleetkem",
        FLEETKEM_ERROR_INVALID_CIPHERTEXT => c"invalid ciphertext: a bad curve point",
        FLEETKEM_ERROR_TLS_GROUP => c"a TLS group is safe only inside TLS: use X-Wing",
        FLEETKEM_ERROR_HPKE_SUITE => c"HPKE has no such KEM, KDF or cipher",
        FLEETKEM_ERROR_MESSAGE_LEN => c"wrong message or plaintext length",
        FLEETKEM_ERROR_DECRYPTION => {
            c"cannot decrypt: wrong key, info or aad, or a changed message"
        }
        FLEETKEM_ERROR_KEY_FILE => c"not a valid key file",
        FLEETKEM_ERROR_OTHER_KEY => c"the file holds another kind of key",
        FLEETKEM_ERROR_ENCRYPTED_KEY => c"the private key is encrypted",
        FLEETKEM_ERROR_NO_SEED => c"the key has no seed",
        FLEETKEM_ERROR_FORMAT => c"unknown format",
        FLEETKEM_ERROR_CAPACITY => c"the buffer is too small",
        FLEETKEM_ERROR_HPKE_INPUT => {
            c"wrong length of a psk, its id, info, aad, an ikm or an export"
        }
        FLEETKEM_ERROR_HPKE_SIDE => c"the wrong side of an HPKE context, or a sender after a fork",
        FLEETKEM_ERROR_PASSPHRASE => c"a wrong or an empty passphrase",
        _ => c"unknown status",
    };
    message.as_ptr()
}

/// A status other than success.
#[derive(Clone, Copy)]
pub(crate) struct Failure(pub(crate) fleetkem_status);

impl Failure {
    pub(crate) fn wrong_length(item: Item) -> Self {
        Self(match item {
            Item::PublicKey => FLEETKEM_ERROR_PUBLIC_KEY_LEN,
            Item::PrivateKey => FLEETKEM_ERROR_PRIVATE_KEY_LEN,
            Item::Ciphertext => FLEETKEM_ERROR_CIPHERTEXT_LEN,
            Item::SharedSecret => FLEETKEM_ERROR_SHARED_SECRET_LEN,
            Item::Seed => FLEETKEM_ERROR_SEED_LEN,
            _ => FLEETKEM_ERROR_INTERNAL,
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Length { item, .. } => Self::wrong_length(item),
            Error::InvalidPublicKey => Self(FLEETKEM_ERROR_INVALID_PUBLIC_KEY),
            Error::InvalidPrivateKey(_) => Self(FLEETKEM_ERROR_INVALID_PRIVATE_KEY),
            Error::InvalidCiphertext => Self(FLEETKEM_ERROR_INVALID_CIPHERTEXT),
            // Only a generator that is stuck gives coins without a scalar.
            Error::Random | Error::NoScalar => Self(FLEETKEM_ERROR_RANDOM),
            Error::OutOfMemory => Self(FLEETKEM_ERROR_OUT_OF_MEMORY),
            _ => Self(FLEETKEM_ERROR_INTERNAL),
        }
    }
}

impl From<BatchError> for Failure {
    fn from(refusal: BatchError) -> Self {
        refusal.error().into()
    }
}

/// Runs the body of an exported function, so that no panic reaches C.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> fleetkem_status {
    #[cfg(target_os = "none")]
    let result = body();
    // The library keeps no state between calls, so a panic leaves none broken.
    #[cfg(not(target_os = "none"))]
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(body))
        .unwrap_or(Err(Failure(FLEETKEM_ERROR_INTERNAL)));
    result.map_or_else(|failure| failure.0, |()| FLEETKEM_OK)
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("as if from a bug")), FLEETKEM_ERROR_INTERNAL);
}

//! Single HPKE messages, and derived keys.

use std::ffi::c_void;

use fleetkem::Item;
use fleetkem_hpke::{Aead, Error, Kdf, OpeningKey, SealingKey, Suite, derive_seed};

use crate::algorithm::fleetkem_algorithm;
use crate::buffer::{Buffer, given};
use crate::prepared::{fleetkem_prepared_private_key, fleetkem_prepared_public_key};
use crate::random::{self, fleetkem_random_fn};
use crate::status::*;

/// HPKE's KDFs, by their identifiers in RFC 9180.
pub const FLEETKEM_HPKE_HKDF_SHA256: u16 = 1;
/// See FLEETKEM_HPKE_HKDF_SHA256.
pub const FLEETKEM_HPKE_HKDF_SHA384: u16 = 2;
/// See FLEETKEM_HPKE_HKDF_SHA256.
pub const FLEETKEM_HPKE_HKDF_SHA512: u16 = 3;
/// See FLEETKEM_HPKE_HKDF_SHA256.
pub const FLEETKEM_HPKE_SHAKE128: u16 = 16;
/// See FLEETKEM_HPKE_HKDF_SHA256.
pub const FLEETKEM_HPKE_SHAKE256: u16 = 17;
/// See FLEETKEM_HPKE_HKDF_SHA256.
pub const FLEETKEM_HPKE_TURBOSHAKE128: u16 = 18;
/// See FLEETKEM_HPKE_HKDF_SHA256.
pub const FLEETKEM_HPKE_TURBOSHAKE256: u16 = 19;
/// HPKE's ciphers, by their identifiers in RFC 9180.
pub const FLEETKEM_HPKE_AES_128_GCM: u16 = 1;
/// See FLEETKEM_HPKE_AES_128_GCM.
pub const FLEETKEM_HPKE_AES_256_GCM: u16 = 2;
/// See FLEETKEM_HPKE_AES_128_GCM.
pub const FLEETKEM_HPKE_CHACHA20_POLY1305: u16 = 3;
/// No cipher, for a context that only exports secrets.
pub const FLEETKEM_HPKE_EXPORT_ONLY: u16 = 65535;

const _: () = assert!(
    FLEETKEM_HPKE_HKDF_SHA256 == Kdf::HkdfSha256 as u16
        && FLEETKEM_HPKE_HKDF_SHA384 == Kdf::HkdfSha384 as u16
        && FLEETKEM_HPKE_HKDF_SHA512 == Kdf::HkdfSha512 as u16
        && FLEETKEM_HPKE_SHAKE128 == Kdf::Shake128 as u16
        && FLEETKEM_HPKE_SHAKE256 == Kdf::Shake256 as u16
        && FLEETKEM_HPKE_TURBOSHAKE128 == Kdf::TurboShake128 as u16
        && FLEETKEM_HPKE_TURBOSHAKE256 == Kdf::TurboShake256 as u16
        && FLEETKEM_HPKE_EXPORT_ONLY == Aead::ExportOnly as u16
        && FLEETKEM_HPKE_AES_128_GCM == Aead::Aes128Gcm as u16
        && FLEETKEM_HPKE_AES_256_GCM == Aead::Aes256Gcm as u16
        && FLEETKEM_HPKE_CHACHA20_POLY1305 == Aead::ChaCha20Poly1305 as u16
);

/// What both sides of an HPKE message must agree on. A pointer may be null if its length is 0.
#[repr(C)]
pub struct fleetkem_hpke_parameters {
    /// FLEETKEM_HPKE_HKDF_SHA256, for example.
    pub kdf: u16,
    /// FLEETKEM_HPKE_AES_256_GCM, for example.
    pub aead: u16,
    /// Binds the message's keys to their purpose.
    pub info: *const u8,
    /// Its length.
    pub info_len: usize,
    /// Data that the message authenticates but does not carry.
    pub aad: *const u8,
    /// Its length.
    pub aad_len: usize,
}

impl fleetkem_hpke_parameters {
    pub(crate) fn suite(&self) -> Result<Suite, Failure> {
        Ok(Suite::new(Kdf::from_id(self.kdf)?, Aead::from_id(self.aead)?))
    }
}

/// A buffer of any length.
///
/// # Safety
/// As for [`Buffer::new`].
pub(crate) unsafe fn text(start: *const u8, len: usize) -> Result<Buffer, Failure> {
    // SAFETY: as the caller vouches.
    unsafe { Buffer::of_any_len(start, len, Failure(FLEETKEM_ERROR_MESSAGE_LEN)) }
}

/// Writes the seed that HPKE's DeriveKeyPair gives, for fleetkem_keygen_from_seed. ikm must be secret
/// and random, and have at least 32 bytes.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_derive_seed(
    algorithm: Option<&fleetkem_algorithm>,
    ikm: *const u8,
    ikm_len: usize,
    seed: *mut u8,
    seed_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffers.
        let (ikm, seed) =
            unsafe { (text(ikm, ikm_len)?, Buffer::new(algorithm, Item::Seed, seed, seed_len)?) };
        Buffer::lend([ikm], [seed], |[ikm], [seed]| Ok(derive_seed(algorithm, ikm, seed)?))
    })
}

/// How much longer an HPKE message is than its plaintext; 0 for an algorithm that is null, or
/// neither ML-KEM nor a hybrid.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_hpke_overhead(algorithm: Option<&fleetkem_algorithm>) -> usize {
    algorithm.and_then(|algorithm| Suite::overhead(algorithm.id).ok()).unwrap_or(0)
}

/// Encrypts to a public key, by HPKE in base mode (RFC 9180). That does not authenticate the sender.
/// The message is the KEM's ciphertext and then the cipher's: message_len must be plaintext_len +
/// fleetkem_hpke_overhead. An empty plaintext may be null.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_seal(
    algorithm: Option<&fleetkem_algorithm>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    public_key: *const u8,
    public_key_len: usize,
    parameters: Option<&fleetkem_hpke_parameters>,
    plaintext: *const u8,
    plaintext_len: usize,
    message: *mut u8,
    message_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, pk, call) = unsafe {
            (
                random::source(random, random_context)?,
                Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)?,
                Call::new(parameters, (plaintext, plaintext_len), (message, message_len))?,
            )
        };
        pk.apart_from(&[call.output])?;
        Buffer::lend([pk], [], |[pk], []| call.seal(&(algorithm, pk), &mut random))
    })
}

/// Decrypts a message of fleetkem_hpke_seal. plaintext_len must be message_len -
/// fleetkem_hpke_overhead. Whatever is wrong with the message, the key or the parameters' values,
/// the error is FLEETKEM_ERROR_DECRYPTION, and no plaintext is written.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_open(
    algorithm: Option<&fleetkem_algorithm>,
    private_key: *const u8,
    private_key_len: usize,
    parameters: Option<&fleetkem_hpke_parameters>,
    message: *const u8,
    message_len: usize,
    plaintext: *mut u8,
    plaintext_len: usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffers.
        let (sk, call) = unsafe {
            (
                Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)?,
                Call::new(parameters, (message, message_len), (plaintext, plaintext_len))?,
            )
        };
        sk.apart_from(&[call.output])?;
        Buffer::lend([sk], [], |[sk], []| call.open(&(algorithm, sk)))
    })
}

/// fleetkem_hpke_seal to a prepared key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_seal_prepared(
    key: Option<&fleetkem_prepared_public_key>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    parameters: Option<&fleetkem_hpke_parameters>,
    plaintext: *const u8,
    plaintext_len: usize,
    message: *mut u8,
    message_len: usize,
) -> fleetkem_status {
    guard(|| {
        // SAFETY: the caller vouches for its random source and its buffers.
        let (mut random, call) = unsafe {
            (
                random::source(random, random_context)?,
                Call::new(parameters, (plaintext, plaintext_len), (message, message_len))?,
            )
        };
        call.seal(&given(key)?.0, &mut random)
    })
}

/// fleetkem_hpke_open with a prepared key.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_open_prepared(
    key: Option<&fleetkem_prepared_private_key>,
    parameters: Option<&fleetkem_hpke_parameters>,
    message: *const u8,
    message_len: usize,
    plaintext: *mut u8,
    plaintext_len: usize,
) -> fleetkem_status {
    guard(|| {
        // SAFETY: the caller vouches for its buffers.
        let call =
            unsafe { Call::new(parameters, (message, message_len), (plaintext, plaintext_len))? };
        call.open(&given(key)?.0)
    })
}

/// fleetkem_hpke_open_prepared into a buffer that FLEETKEM_ERROR_DECRYPTION may leave zeroed. The
/// cipher can then take one pass over the text, which for AES-GCM is twice as fast.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_open_prepared_over(
    key: Option<&fleetkem_prepared_private_key>,
    parameters: Option<&fleetkem_hpke_parameters>,
    message: *const u8,
    message_len: usize,
    plaintext: *mut u8,
    plaintext_len: usize,
) -> fleetkem_status {
    guard(|| {
        // SAFETY: the caller vouches for its buffers.
        let Call { suite, inputs, output } =
            unsafe { Call::new(parameters, (message, message_len), (plaintext, plaintext_len))? };
        Buffer::lend(inputs, [output], |[info, aad, message], [plaintext]| {
            Ok(suite.open_over(&given(key)?.0, info, aad, message, plaintext)?)
        })
    })
}

/// The arguments of a call, its key aside.
struct Call {
    suite: Suite,
    /// `info`, `aad` and the text.
    inputs: [Buffer; 3],
    output: Buffer,
}

impl Call {
    /// # Safety
    /// As for [`Buffer::new`], also for the buffers in `parameters`.
    unsafe fn new(
        parameters: Option<&fleetkem_hpke_parameters>,
        input: (*const u8, usize),
        output: (*mut u8, usize),
    ) -> Result<Self, Failure> {
        let &fleetkem_hpke_parameters { info, info_len, aad, aad_len, .. } = given(parameters)?;
        let suite = given(parameters)?.suite()?;
        // SAFETY: as the caller vouches.
        unsafe {
            let inputs = [text(info, info_len)?, text(aad, aad_len)?, text(input.0, input.1)?];
            Ok(Self { suite, inputs, output: text(output.0, output.1)? })
        }
    }

    fn seal(
        &self,
        key: &dyn SealingKey,
        random: &mut dyn fleetkem::RandomSource,
    ) -> Result<(), Failure> {
        Buffer::lend(self.inputs, [self.output], |[info, aad, plaintext], [message]| {
            Ok(self.suite.seal_into(key, random, info, aad, plaintext, message)?)
        })
    }

    fn open(&self, key: &dyn OpeningKey) -> Result<(), Failure> {
        Buffer::lend(self.inputs, [self.output], |[info, aad, message], [plaintext]| {
            Ok(self.suite.open_into(key, info, aad, message, plaintext)?)
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::Kem(error) => return error.into(),
            Error::Open => FLEETKEM_ERROR_DECRYPTION,
            Error::UnsupportedKem(_)
            | Error::UnknownKdf
            | Error::UnknownAead
            | Error::ExportOnly => FLEETKEM_ERROR_HPKE_SUITE,
            Error::OutputLength { .. } | Error::Limit => FLEETKEM_ERROR_MESSAGE_LEN,
            Error::ShortSecret
            | Error::NoPskId
            | Error::InputTooLong
            | Error::ExportTooLong { .. } => FLEETKEM_ERROR_HPKE_INPUT,
            _ => FLEETKEM_ERROR_INTERNAL,
        })
    }
}

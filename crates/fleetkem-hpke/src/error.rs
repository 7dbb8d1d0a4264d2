//! Why an operation was refused.

use core::fmt;

use fleetkem::Algorithm;

use crate::{Aead, Kdf};

/// Why an operation was refused. It holds no secret, and no plaintext was released.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The message does not open. A wrong key, suite, `info` or `aad`, a changed or missing byte and
    /// a message out of order are not told apart.
    Open,
    /// HPKE has no identifier for the key's algorithm.
    UnsupportedKem(Algorithm),
    /// No KDF has that name.
    UnknownKdf,
    /// No cipher has that name.
    UnknownAead,
    /// An output buffer has the wrong length.
    #[non_exhaustive]
    OutputLength {
        /// The length it must have.
        expected: usize,
    },
    /// The suite only exports secrets, and has no cipher for a message.
    ExportOnly,
    /// A pre-shared key, or what a key is derived from, has fewer than 32 bytes.
    ShortSecret,
    /// A pre-shared key has no identifier.
    NoPskId,
    /// A pre-shared key or its identifier has over 65,535 bytes, or `info` has under a SHAKE.
    InputTooLong,
    /// An export is longer than 255 of HKDF's hashes, or than 65,535 bytes of a SHAKE.
    #[non_exhaustive]
    ExportTooLong {
        /// The most bytes that it may have.
        limit: usize,
    },
    /// A message is too long for the cipher, at about 64 GiB, or a context has had 2^64 - 1.
    Limit,
    /// The key is bad, or the random source failed.
    Kem(fleetkem::Error),
}

impl From<fleetkem::Error> for Error {
    fn from(error: fleetkem::Error) -> Self {
        Self::Kem(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.write_str(
                "cannot decrypt: the key, info or aad is wrong, or the message was changed",
            ),
            Self::UnsupportedKem(kem) => {
                write!(f, "HPKE is not defined for {kem}: use X-Wing, another hybrid or ML-KEM")
            }
            Self::UnknownKdf => write_choices(f, "KDF", Kdf::ALL),
            Self::UnknownAead => write_choices(f, "cipher", Aead::ALL),
            Self::ExportOnly => f.write_str("an export-only suite has no cipher for a message"),
            Self::ShortSecret => {
                f.write_str("a psk, or the ikm of a key, needs at least 32 random bytes")
            }
            Self::NoPskId => f.write_str("a psk needs a psk_id that is not empty"),
            Self::InputTooLong => {
                f.write_str("a psk, a psk_id and a SHAKE's info have at most 65535 bytes each")
            }
            Self::OutputLength { expected } => {
                write!(f, "wrong output length, expected {expected}")
            }
            Self::ExportTooLong { limit } => write!(f, "an export has at most {limit} bytes"),
            Self::Limit => f.write_str("the message is too long, or one too many for its context"),
            Self::Kem(error) => error.fmt(f),
        }
    }
}

fn write_choices(f: &mut fmt::Formatter<'_>, what: &str, all: &[impl fmt::Display]) -> fmt::Result {
    write!(f, "unknown {what}: use {}", all[0])?;
    all[1..].iter().try_for_each(|choice| write!(f, " or {choice}"))
}

impl core::error::Error for Error {}

//! Why an operation was refused.

use core::fmt;

use fleetkem::Algorithm;

/// Why an operation was refused. It holds no secret, and no output was written.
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
    /// An export is longer than 255 of the KDF's hashes.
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
            Self::UnknownKdf => f.write_str("unknown KDF: use HKDF-SHA256 or HKDF-SHA384"),
            Self::UnknownAead => {
                f.write_str("unknown cipher: use AES-128-GCM, AES-256-GCM or ChaCha20-Poly1305")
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

impl core::error::Error for Error {}

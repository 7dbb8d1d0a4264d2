//! Why a file was refused.

use alloc::boxed::Box;
use alloc::string::String;
use core::fmt;

use super::Kind;
use crate::{Algorithm, Item};

/// Why a file was refused. It holds no secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing in it.
    Empty,
    /// It is longer than [`MAX_INPUT_LEN`](super::MAX_INPUT_LEN), or as a list than
    /// [`MAX_LIST_LEN`](super::MAX_LIST_LEN).
    TooLarge,
    /// Its text or its DER is damaged. The wording may change.
    Malformed(&'static str),
    /// It is something else, such as an RSA key. The wording may change.
    Unsupported(String),
    /// It is a private key under a passphrase, and none was given.
    Encrypted,
    /// It is an encrypted age file. `fleetkem-age` opens one that holds identities under a passphrase.
    AgeFile,
    /// The passphrase does not open it.
    WrongPassphrase,
    /// Trying a passphrase would take more work or memory than a file may ask for.
    TooCostly,
    /// The key cannot be written in the way asked for. The wording may change.
    Unwritable(&'static str),
    /// It is neither PEM nor DER, and a raw key does not name its algorithm.
    AlgorithmNeeded,
    /// It is a key of another algorithm.
    #[non_exhaustive]
    WrongAlgorithm {
        /// The one asked for.
        expected: Algorithm,
        /// The one that the file names.
        found: Algorithm,
    },
    /// It is the other half of a key pair, or a key where a ciphertext should be.
    #[non_exhaustive]
    WrongKind {
        /// What was asked for.
        expected: Item,
        /// What it is.
        found: Kind,
    },
    /// A raw key or a ciphertext has none of the lengths that it may have.
    #[non_exhaustive]
    Length {
        /// The algorithm that it was read as.
        algorithm: Algorithm,
        /// What was asked for, or `None` for either key.
        expected: Option<Item>,
        /// Its length in bytes, after decoding.
        actual: usize,
        /// `"hex"` or `"base64"`, if it was decoded from one.
        spelling: Option<&'static str>,
    },
    /// It holds several different keys that would do.
    SeveralKeys,
    /// The public key stored beside a private key is not that key's.
    PublicKeyMismatch,
    /// The key inside failed a check.
    Key(crate::Error),
    /// An entry of a list cannot be used.
    #[non_exhaustive]
    Line {
        /// The line that it begins on, counting from 1.
        line: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Key(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the file is empty"),
            Self::TooLarge => {
                f.write_str("too large: over 1 MiB for a key or a ciphertext, or 32 MiB for a list")
            }
            Self::Malformed(cause) | Self::Unwritable(cause) => f.write_str(cause),
            Self::Unsupported(what) => write!(f, "unsupported: this is {what}"),
            Self::Encrypted => {
                f.write_str("the private key is encrypted, and needs its passphrase")
            }
            Self::AgeFile => f.write_str("this is an encrypted age file, not a key"),
            Self::WrongPassphrase => {
                f.write_str("wrong passphrase, or the encrypted key is damaged")
            }
            Self::TooCostly => f.write_str(
                "the encrypted key demands too much work or memory: the limit is 10,000,000 \
                 iterations of PBKDF2, or 256 MiB for scrypt's 128·N·r·p",
            ),
            Self::AlgorithmNeeded => {
                f.write_str("not a PEM or DER key, and a raw key needs its algorithm named")
            }
            Self::WrongAlgorithm { expected, found } => {
                write!(f, "wrong algorithm: the key is {found}, not {expected}")
            }
            Self::WrongKind { expected, found } => {
                write!(f, "this is a {found}, but a {expected} is needed")
            }
            Self::Length { algorithm, expected, actual, spelling } => {
                write!(f, "wrong length: {actual} bytes")?;
                if let Some(spelling) = spelling {
                    write!(f, " (read as {spelling})")?;
                }
                write!(f, ", but {algorithm} has ")?;
                write_lengths(f, *algorithm, *expected)
            }
            Self::SeveralKeys => f.write_str("it holds several different keys: keep only one"),
            Self::PublicKeyMismatch => {
                f.write_str("inconsistent private key: the public key stored with it is another's")
            }
            Self::Key(error) => error.fmt(f),
            Self::Line { line, cause } => write!(f, "line {line}: {cause}"),
        }
    }
}

fn write_lengths(f: &mut fmt::Formatter<'_>, of: Algorithm, item: Option<Item>) -> fmt::Result {
    match item {
        Some(Item::Ciphertext) => write!(f, "a ciphertext of {}", of.ciphertext_len()),
        Some(Item::PublicKey) => write!(f, "a public key of {}", of.public_key_len()),
        Some(_) if of.private_key_is_seed() => {
            write!(f, "a private key of {}", of.private_key_len())
        }
        Some(_) => {
            write!(f, "a private key of {} or a seed of {}", of.private_key_len(), of.seed_len())
        }
        None => {
            write!(f, "a public key of {} and ", of.public_key_len())?;
            write_lengths(f, of, Some(Item::PrivateKey))
        }
    }
}

impl core::error::Error for Error {}

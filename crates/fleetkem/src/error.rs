//! Why an operation was refused.

use core::fmt;

use crate::Backend;

/// Why an operation was refused. It holds no secret, and no output was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// An input or an output buffer has the wrong length.
    #[non_exhaustive]
    Length {
        /// Which one.
        item: Item,
        /// The length it must have.
        expected: usize,
        /// The length it has.
        actual: usize,
    },
    /// The public key has a coefficient out of range, a padding bit set, or a bad curve point.
    InvalidPublicKey,
    /// The private key is damaged, or belongs to another algorithm.
    InvalidPrivateKey(KeyFault),
    /// The key was made from its expanded form, from which no seed can be recovered.
    NoSeed,
    /// The random source failed.
    Random,
    /// This CPU, or this build's target, cannot run the back end.
    BackendUnavailable(Backend),
    /// The heap has no room for a key.
    OutOfMemory,
    /// A hybrid's ciphertext holds a point that is not on its curve, or has small order.
    InvalidCiphertext,
    /// A hybrid's seed or coins hold no scalar of its curve. Random ones always do.
    NoScalar,
    /// The environment variable `FLEETKEM_BACKEND` names no back end.
    UnknownBackend,
}

/// What an [`Error::Length`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// A public key.
    PublicKey,
    /// A private key.
    PrivateKey,
    /// A ciphertext.
    Ciphertext,
    /// A shared secret.
    SharedSecret,
    /// Key generation's randomness.
    Seed,
    /// Encapsulation's randomness.
    Coins,
    /// An operand or a product of a polynomial multiplication.
    Polynomial,
    /// Working space.
    Scratch,
}

/// What is wrong with a private key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyFault {
    /// A coefficient of the secret, or of the embedded public key, is out of range.
    Range,
    /// The stored hash is not that of the embedded public key.
    Hash,
    /// The seed does not expand to the key that came with it.
    Seed,
    /// The secret does not open what is encapsulated to the embedded public key.
    Trial,
}

impl Item {
    pub(crate) fn expect_len(self, expected: usize, actual: usize) -> Result<(), Error> {
        if actual == expected {
            Ok(())
        } else {
            Err(Error::Length { item: self, expected, actual })
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { item, expected, actual } => {
                write!(f, "wrong {item} length: {actual}, expected {expected}")
            }
            Self::InvalidPublicKey => f.write_str(
                "invalid public key: a coefficient is out of range, a padding bit is set or a point is bad",
            ),
            Self::InvalidPrivateKey(fault) => write!(f, "inconsistent private key: {fault}"),
            Self::NoSeed => f.write_str("the key has no seed: it was made from its expanded form"),
            Self::Random => f.write_str("the random source failed"),
            Self::OutOfMemory => f.write_str("out of memory"),
            Self::InvalidCiphertext => f.write_str("invalid ciphertext: its point is off the curve or has small order"),
            Self::NoScalar => f.write_str("the seed or the coins hold no scalar of the curve"),
            Self::UnknownBackend => f.write_str("FLEETKEM_BACKEND must be auto, portable, avx2, avx512 or neon"),
            Self::BackendUnavailable(backend) => {
                write!(f, "this CPU cannot run the {backend} back end")
            }
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PublicKey => "public key",
            Self::PrivateKey => "private key",
            Self::Ciphertext => "ciphertext",
            Self::SharedSecret => "shared secret",
            Self::Seed => "seed",
            Self::Coins => "coins",
            Self::Polynomial => "polynomial",
            Self::Scratch => "scratch",
        })
    }
}

impl fmt::Display for KeyFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Range => "a coefficient is out of range",
            Self::Hash => "the stored hash does not match its public key",
            Self::Seed => "the seed does not match the expanded key",
            Self::Trial => "a trial exchange failed: the secret does not match its public key",
        })
    }
}

impl core::error::Error for Error {}

//! Why a call was refused, as OpenSSL's error queue will tell it.

use std::ffi::CStr;

use fleetkem::{Item, keyfile};

pub type Result<T> = std::result::Result<T, Error>;

/// A reason code, and the particulars. It holds no secret.
#[derive(Debug)]
pub struct Error {
    pub reason: Reason,
    pub detail: String,
}

/// Programs can see these numbers through `ERR_GET_REASON`, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Argument = 1,
    Length = 2,
    PublicKey = 3,
    PrivateKey = 4,
    Ciphertext = 5,
    MissingKey = 6,
    Random = 7,
    Internal = 8,
    Memory = 9,
    KeyFile = 10,
}

impl Reason {
    pub const TEXTS: [(Self, &CStr); 10] = [
        (Self::Argument, c"invalid argument"),
        (Self::Length, c"wrong length"),
        (Self::PublicKey, c"invalid public key"),
        (Self::PrivateKey, c"invalid private key"),
        (Self::Ciphertext, c"invalid ciphertext"),
        (Self::MissingKey, c"missing key"),
        (Self::Random, c"no randomness"),
        (Self::Internal, c"internal error"),
        (Self::Memory, c"out of memory"),
        (Self::KeyFile, c"bad key file"),
    ];

    pub fn because(self, detail: impl Into<String>) -> Error {
        Error { reason: self, detail: detail.into() }
    }
}

pub fn expect_len(item: Item, expected: usize, bytes: &[u8]) -> Result<()> {
    if bytes.len() == expected {
        return Ok(());
    }
    Err(Reason::Length.because(format!("{item} has {} bytes, expected {expected}", bytes.len())))
}

impl From<fleetkem::Error> for Error {
    fn from(error: fleetkem::Error) -> Self {
        let reason = match error {
            fleetkem::Error::Length { .. } => Reason::Length,
            fleetkem::Error::InvalidPublicKey => Reason::PublicKey,
            fleetkem::Error::InvalidPrivateKey(_) => Reason::PrivateKey,
            fleetkem::Error::InvalidCiphertext => Reason::Ciphertext,
            fleetkem::Error::NoScalar => Reason::Argument,
            fleetkem::Error::Random => Reason::Random,
            fleetkem::Error::OutOfMemory => Reason::Memory,
            _ => Reason::Internal,
        };
        reason.because(error.to_string())
    }
}

impl From<keyfile::Error> for Error {
    fn from(error: keyfile::Error) -> Self {
        match error {
            keyfile::Error::Key(error) => error.into(),
            _ => Reason::KeyFile.because(error.to_string()),
        }
    }
}

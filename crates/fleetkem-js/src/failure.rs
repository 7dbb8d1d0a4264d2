//! The library's errors, sorted into the classes of `js/errors.ts`.

use alloc::string::{String, ToString};
use core::fmt::Display;

use fleetkem::{BatchError, Error, NameError, keyfile};

/// In the order of `CLASSES` in `js/engine.ts`.
#[derive(Clone, Copy)]
pub enum Kind {
    Other,
    UnknownAlgorithm,
    Length,
    InvalidKey,
    InvalidCiphertext,
    Decryption,
    KeyFile,
    WrongPassword,
    NoSeed,
    Random,
    OutOfMemory,
}

pub struct Failure {
    pub kind: Kind,
    pub message: String,
    /// Which item of a batch was bad.
    pub index: Option<usize>,
}

impl Failure {
    pub fn new(kind: Kind, message: impl Display) -> Self {
        Self { kind, message: message.to_string(), index: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Length { .. } => Kind::Length,
            Error::InvalidPublicKey | Error::InvalidPrivateKey(_) => Kind::InvalidKey,
            Error::InvalidCiphertext => Kind::InvalidCiphertext,
            Error::NoSeed => Kind::NoSeed,
            Error::Random => Kind::Random,
            // There may be no room for a message either.
            Error::OutOfMemory => return Self::new(Kind::OutOfMemory, ""),
            _ => Kind::Other,
        };
        Self::new(kind, error)
    }
}

impl From<BatchError> for Failure {
    fn from(refusal: BatchError) -> Self {
        Self { index: refusal.index(), ..refusal.error().into() }
    }
}

impl From<NameError> for Failure {
    fn from(error: NameError) -> Self {
        Self::new(Kind::UnknownAlgorithm, error)
    }
}

impl From<keyfile::Error> for Failure {
    fn from(error: keyfile::Error) -> Self {
        use keyfile::Error::*;
        let kind = match if let Line { cause, .. } = &error { cause } else { &error } {
            Key(Error::Length { .. }) => Kind::KeyFile,
            Key(Error::OutOfMemory) => return Error::OutOfMemory.into(),
            Key(cause) => Self::from(*cause).kind,
            WrongPassphrase => Kind::WrongPassword,
            PublicKeyMismatch => Kind::InvalidKey,
            SeveralKeys => {
                let advice =
                    "it holds several keys: loadPrivateKeys() or loadPublicKeys() gives all";
                return Self::new(Kind::KeyFile, advice);
            }
            _ => Kind::KeyFile,
        };
        Self::new(kind, error)
    }
}

impl From<fleetkem_hpke::Error> for Failure {
    fn from(error: fleetkem_hpke::Error) -> Self {
        use fleetkem_hpke::Error::*;
        let kind = match error {
            Kem(error) => return error.into(),
            Open => Kind::Decryption,
            UnsupportedKem(_) | UnknownKdf | UnknownAead | ExportOnly => Kind::UnknownAlgorithm,
            _ => Kind::Length,
        };
        Self::new(kind, error)
    }
}

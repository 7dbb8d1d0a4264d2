//! The library's errors as the exceptions of `fleetkem._errors`.

use fleetkem::{Algorithm, Error, keyfile};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(fleetkem._errors, DamagedFileError);
import_exception!(fleetkem._errors, DecryptionError);
import_exception!(fleetkem._errors, InvalidCiphertextError);
import_exception!(fleetkem._errors, InvalidKeyError);
import_exception!(fleetkem._errors, KeyFileError);
import_exception!(fleetkem._errors, LengthError);
import_exception!(fleetkem._errors, NoSeedError);
import_exception!(fleetkem._errors, RandomError);
import_exception!(fleetkem._errors, TruncatedFileError);
import_exception!(fleetkem._errors, UnknownAlgorithmError);
import_exception!(fleetkem._errors, WrongKeyError);
import_exception!(fleetkem._errors, WrongPasswordError);
import_exception!(fleetkem._errors, FleetkemError);

pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Length { .. } => LengthError::new_err(message),
        Error::InvalidPublicKey | Error::InvalidPrivateKey(_) => InvalidKeyError::new_err(message),
        Error::InvalidCiphertext => InvalidCiphertextError::new_err(message),
        Error::OutOfMemory => PyMemoryError::new_err(message),
        Error::NoSeed => NoSeedError::new_err(message),
        Error::Random => RandomError::new_err(message),
        _ => FleetkemError::new_err(message),
    }
}

pub fn hpke_exception(error: fleetkem_hpke::Error) -> PyErr {
    use fleetkem_hpke::Error;
    let message = error.to_string();
    match error {
        Error::Kem(error) => exception(error),
        Error::Open => DecryptionError::new_err(message),
        Error::UnsupportedKem(_) | Error::UnknownKdf | Error::UnknownAead | Error::ExportOnly => {
            UnknownAlgorithmError::new_err(message)
        }
        _ => LengthError::new_err(message),
    }
}

pub fn file_exception(error: keyfile::Error) -> PyErr {
    use keyfile::Error::{Key, Line, PublicKeyMismatch, WrongPassphrase};
    let message = error.to_string();
    match if let Line { cause, .. } = error { *cause } else { error } {
        Key(Error::InvalidPublicKey | Error::InvalidPrivateKey(_)) | PublicKeyMismatch => {
            InvalidKeyError::new_err(message)
        }
        Key(error) if !matches!(error, Error::Length { .. }) => exception(error),
        WrongPassphrase => WrongPasswordError::new_err(message),
        _ => KeyFileError::new_err(message),
    }
}

pub fn age_exception(error: fleetkem_age::Error) -> PyErr {
    use fleetkem_age::Error;
    // A stream's own exception is not formatted, which would run its code.
    let error = match error {
        Error::Read(error) | Error::Write(error) => return error.into(),
        error => error,
    };
    let message = error.to_string();
    match error {
        Error::Kem(error) => exception(error),
        Error::NoRecipients | Error::TooManyRecipients | Error::Misuse(_) => {
            PyValueError::new_err(message)
        }
        Error::WrongKey { .. } | Error::WrongPassphrase => WrongKeyError::new_err(message),
        Error::CutOff | Error::DamagedEnd => TruncatedFileError::new_err(message),
        _ => DamagedFileError::new_err(message),
    }
}

/// The message does not quote the name: with its arguments swapped, a caller may have given a secret.
pub fn algorithm_named(name: &str) -> PyResult<Algorithm> {
    Algorithm::from_name(name).map_err(|error| {
        let hint = if error.candidates().count() == 0 { ": see fleetkem.algorithms()" } else { "" };
        UnknownAlgorithmError::new_err(format!("{error}{hint}"))
    })
}

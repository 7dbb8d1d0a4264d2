//! The library's errors as the exceptions of `fleetkem._errors`.

use fleetkem::{Algorithm, Error, keyfile};
use pyo3::exceptions::PyMemoryError;
use pyo3::{PyErr, PyResult, import_exception};

import_exception!(fleetkem._errors, DecryptionError);
import_exception!(fleetkem._errors, InvalidCiphertextError);
import_exception!(fleetkem._errors, InvalidKeyError);
import_exception!(fleetkem._errors, KeyFileError);
import_exception!(fleetkem._errors, LengthError);
import_exception!(fleetkem._errors, NoSeedError);
import_exception!(fleetkem._errors, RandomError);
import_exception!(fleetkem._errors, UnknownAlgorithmError);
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
        Error::UnsupportedKem(_) | Error::UnknownKdf | Error::UnknownAead => {
            UnknownAlgorithmError::new_err(message)
        }
        _ => LengthError::new_err(message),
    }
}

pub fn file_exception(error: keyfile::Error) -> PyErr {
    match error {
        keyfile::Error::Key(Error::Length { .. }) => KeyFileError::new_err(error.to_string()),
        keyfile::Error::Key(error) => exception(error),
        keyfile::Error::WrongPassphrase => WrongPasswordError::new_err(error.to_string()),
        keyfile::Error::PublicKeyMismatch => InvalidKeyError::new_err(error.to_string()),
        _ => KeyFileError::new_err(error.to_string()),
    }
}

/// The message does not quote the name: with its arguments swapped, a caller may have given a secret.
pub fn algorithm_named(name: &str) -> PyResult<Algorithm> {
    Algorithm::from_name(name).map_err(|error| {
        let hint = if error.candidates().count() == 0 { ": see fleetkem.algorithms()" } else { "" };
        UnknownAlgorithmError::new_err(format!("{error}{hint}"))
    })
}

//! Keys from files, and to them.

use fleetkem::OsRandom;
use fleetkem::keyfile::{self, Error, Form, Format, KeyFile, Kind};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::{KeyFileError, algorithm_named, file_exception};
use crate::input::Input;
use crate::keys::{PrivateKey, PublicKey};

/// The format of a value of `fleetkem.Encoding`.
fn format_named(name: &str) -> Format {
    match name {
        "PEM" => Format::Pem,
        "DER" => Format::Der,
        "Age" => Format::Age,
        _ => Format::Raw,
    }
}

/// The keys in a file: of any format, or of just the one named `only`.
fn parse(
    data: &Bound<'_, PyAny>,
    kind: Kind,
    only: Option<&str>,
    algorithm: Option<&str>,
    password: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<KeyFile>> {
    let (py, algorithm) = (data.py(), algorithm.map(algorithm_named).transpose()?);
    let data = Input::checked(data, |len| match len {
        ..=keyfile::MAX_INPUT_LEN => Ok(()),
        _ => Err(file_exception(Error::TooLarge)),
    })?;
    let password = password.map(Input::new).transpose()?;
    let found = py.detach(|| match (KeyFile::parse_all(&data, Some(kind), algorithm), &password) {
        (Err(Error::Encrypted), Some(password)) => {
            KeyFile::parse_with_passphrase(&data, Some(kind), algorithm, password)
                .map(|it| vec![it])
        }
        (found, _) => found,
    });
    let Some(only) = only else { return found.map_err(file_exception) };
    match found.as_deref() {
        Ok([file]) if file.form() == Form::Certificate => Err(KeyFileError::new_err(
            "this is a certificate, but a public key is needed: load_public_key() takes it out",
        )),
        // As in `cryptography`.
        Ok([file]) if password.is_some() && !file.is_encrypted() => {
            Err(PyTypeError::new_err("a password was given, but the key is not encrypted"))
        }
        Ok([file]) if file.format() == format_named(only) => found.map_err(file_exception),
        Ok(_) | Err(Error::AlgorithmNeeded | Error::Length { .. }) => {
            Err(KeyFileError::new_err(format!("not a {only} {kind}")))
        }
        Err(error) => Err(file_exception(error.clone())),
    }
}

/// The keys, each with the warning that it deserves.
#[pyfunction]
pub fn load_private(
    data: &Bound<'_, PyAny>,
    only: Option<&str>,
    algorithm: Option<&str>,
    password: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<(PrivateKey, Option<&'static str>)>> {
    let files = parse(data, Kind::Private, only, algorithm, password)?;
    let load = |file: &KeyFile| {
        let key = file.private_key_boxed(file.algorithm()).map_err(file_exception)?;
        Ok((PrivateKey::new(key), file.warning()))
    };
    data.py().detach(|| files.iter().map(load).collect())
}

#[pyfunction]
pub fn load_public(
    data: &Bound<'_, PyAny>,
    only: Option<&str>,
    algorithm: Option<&str>,
) -> PyResult<Vec<PublicKey>> {
    let files = parse(data, Kind::Public, only, algorithm, None)?;
    let load = |file: &KeyFile| file.public_key_boxed(file.algorithm()).map(PublicKey::new);
    data.py().detach(|| files.iter().map(load).collect::<Result<_, _>>()).map_err(file_exception)
}

#[pyfunction]
pub fn export_private<'py>(
    py: Python<'py>,
    key: &PrivateKey,
    format: &str,
    form: Option<&str>,
    password: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyBytes>> {
    let form = match form {
        None => None,
        Some("seed") => Some(Form::Seed),
        Some("expanded") => Some(Form::Expanded),
        Some("both") => Some(Form::Both),
        Some(_) => return Err(PyValueError::new_err("form must be seed, expanded or both")),
    };
    let (format, password) = (format_named(format), password.map(Input::new).transpose()?);
    let file = match &password {
        Some(words) => py.detach(|| key.key.export_encrypted(format, form, words, &mut OsRandom)),
        None => key.key.export(format, form),
    };
    Ok(PyBytes::new(py, &file.map_err(file_exception)?))
}

#[pyfunction]
pub fn export_public(key: &PublicKey, format: &str) -> PyResult<Vec<u8>> {
    key.key.export(format_named(format)).map_err(file_exception)
}

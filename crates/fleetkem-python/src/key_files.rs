//! Keys from files, and to them.

use fleetkem::OsRandom;
use fleetkem::keyfile::{self, Error, Form, Format, KeyFile, KeyList, Kind};
use fleetkem_age::locked;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::{KeyFileError, age_exception, algorithm_named, file_exception};
use crate::input::{Input, new_bytes};
use crate::keys::{ClassicalIdentity, PrivateKey, PublicKey};

/// The format of a value of `fleetkem.Encoding`.
fn format_named(name: &str) -> Format {
    match name {
        "PEM" => Format::Pem,
        "DER" => Format::Der,
        "Age" => Format::Age,
        _ => Format::Raw,
    }
}

/// What a loader asks of a file.
#[derive(Clone, Copy, PartialEq)]
enum Wanted<'a> {
    EveryKey,
    OneKey,
    /// One key, in the `fleetkem.Encoding` of this name.
    OneKeyAs(&'a str),
}

fn parse(
    data: &Bound<'_, PyAny>,
    kind: Kind,
    wanted: &str,
    algorithm: Option<&str>,
    password: Option<&Bound<'_, PyAny>>,
) -> PyResult<KeyList> {
    let (py, algorithm) = (data.py(), algorithm.map(algorithm_named).transpose()?);
    let wanted = match wanted {
        "all" => Wanted::EveryKey,
        "any" => Wanted::OneKey,
        encoding => Wanted::OneKeyAs(encoding),
    };
    let limit =
        if wanted == Wanted::EveryKey { keyfile::MAX_LIST_LEN } else { keyfile::MAX_INPUT_LEN };
    let data = Input::checked(data, |len| match len <= limit {
        true => Ok(()),
        false => Err(file_exception(Error::TooLarge)),
    })?;
    let password = password.map(Input::new).transpose()?;
    let password = password.as_deref();
    let read = |bytes: &[u8]| {
        let key = match (wanted, password) {
            (Wanted::EveryKey, _) => return KeyList::parse(bytes, Some(kind), algorithm, password),
            (_, Some(words)) => KeyFile::parse_with_passphrase(bytes, Some(kind), algorithm, words),
            (_, None) => KeyFile::parse(bytes, Some(kind), algorithm),
        };
        key.map(KeyList::from)
    };
    let found = py.detach(|| match kind {
        Kind::Private => locked::parse(&data, password, read).map_err(age_exception),
        Kind::Public => Ok(read(&data)),
    })?;
    match (wanted, found.as_ref().map(|list| list.keys.first())) {
        (_, Err(Error::SeveralKeys)) => Err(KeyFileError::new_err(
            "it holds several keys: load_private_keys() or load_public_keys() gives all",
        )),
        (Wanted::EveryKey | Wanted::OneKey, _) => found.map_err(file_exception),
        (_, Ok(Some(file))) if file.form() == Form::Certificate => Err(KeyFileError::new_err(
            "this is a certificate, but a public key is needed: load_public_key() takes it out",
        )),
        // As in `cryptography`.
        (_, Ok(Some(file))) if password.is_some() && !file.is_encrypted() => {
            Err(PyTypeError::new_err("a password was given, but the key is not encrypted"))
        }
        (Wanted::OneKeyAs(name), Ok(Some(file))) if file.format() == format_named(name) => {
            found.map_err(file_exception)
        }
        (Wanted::OneKeyAs(name), Ok(_) | Err(Error::AlgorithmNeeded | Error::Length { .. })) => {
            Err(KeyFileError::new_err(format!("not a {name} {kind}")))
        }
        (_, Err(error)) => Err(file_exception(error.clone())),
    }
}

#[pyfunction]
pub fn load_private(
    data: &Bound<'_, PyAny>,
    wanted: &str,
    algorithm: Option<&str>,
    password: Option<&Bound<'_, PyAny>>,
) -> PyResult<(Vec<PrivateKey>, Vec<ClassicalIdentity>)> {
    let list = parse(data, Kind::Private, wanted, algorithm, password)?;
    let load = |file: &KeyFile| file.private_key(file.algorithm()).map(PrivateKey::new);
    let keys: Result<_, _> = data.py().detach(|| list.keys.iter().map(load).collect());
    Ok((keys.map_err(file_exception)?, list.classical.into_iter().map(ClassicalIdentity).collect()))
}

#[pyfunction]
pub fn load_public(
    data: &Bound<'_, PyAny>,
    wanted: &str,
    algorithm: Option<&str>,
) -> PyResult<Vec<PublicKey>> {
    let list = parse(data, Kind::Public, wanted, algorithm, None)?;
    let load = |file: &KeyFile| {
        let (kem, is_tagged) = (file.algorithm(), file.format() == Format::AgeTag);
        let key = if is_tagged { file.tagged_public_key(kem) } else { file.public_key(kem) };
        key.map(|key| PublicKey { is_tagged, ..PublicKey::new(key) })
    };
    let keys: Result<_, _> = data.py().detach(|| list.keys.iter().map(load).collect());
    keys.map_err(file_exception)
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
        Some(words) if format == Format::Age => {
            let identity = key.key.export(format, form).map_err(file_exception)?;
            let file = py.detach(|| locked::lock(&identity, words, keyfile::Kdf::default()));
            return new_bytes(py, &file.map_err(age_exception)?);
        }
        Some(words) => py.detach(|| key.key.export_encrypted(format, form, words, &mut OsRandom)),
        None => key.key.export(format, form),
    };
    new_bytes(py, &file.map_err(file_exception)?)
}

#[pyfunction]
pub fn export_public(key: &PublicKey, format: &str) -> PyResult<Vec<u8>> {
    let format = match (format_named(format), key.is_tagged) {
        (Format::Age, true) => Format::AgeTag,
        (Format::Pem | Format::Der, true) => {
            let cause = "a hardware token's recipient has only Encoding.Age: \
                         its token could not open a file for the key in any other";
            return Err(KeyFileError::new_err(cause));
        }
        (format, _) => format,
    };
    key.key.export(format).map_err(file_exception)
}

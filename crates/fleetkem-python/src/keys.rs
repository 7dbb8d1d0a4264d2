//! The keys. Whatever computes on one does so with the GIL released.

use std::convert::Infallible;

use fleetkem::keyfile::{self, Form, Format, KeyFile, Kind};
use fleetkem::{Kem, MlKem768, OsRandom, PreparedPrivateKey, PreparedPublicKey};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zeroize::Zeroizing;

use crate::error::{KeyFileError, algorithm_named, exception, file_exception};
use crate::input::Input;
use crate::reuse::Reuse;
use crate::wiped::Wiped;

type Key = fleetkem::PrivateKey;
type Bytes<'py> = Bound<'py, PyBytes>;

/// Every algorithm's shared secret has this length.
const SECRET_LEN: usize = MlKem768::SHARED_SECRET_LEN;

#[pyclass(frozen, module = "fleetkem._native")]
pub struct PublicKey {
    key: Box<fleetkem::PublicKey>,
    reuse: Reuse<Box<PreparedPublicKey>>,
}

impl PublicKey {
    fn new(key: Box<fleetkem::PublicKey>) -> Self {
        Self { key, reuse: Reuse::new() }
    }
}

#[pymethods]
impl PublicKey {
    #[staticmethod]
    fn from_raw(py: Python<'_>, name: &str, data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (algorithm, data) = (algorithm_named(name)?, Input::new(data)?);
        let key = py.detach(|| fleetkem::PublicKey::from_bytes(algorithm, &data).map(Box::new));
        key.map(Self::new).map_err(exception)
    }

    #[staticmethod]
    fn load(
        py: Python<'_>,
        data: &Bound<'_, PyAny>,
        pem: bool,
        name: Option<&str>,
    ) -> PyResult<Self> {
        let data = Input::new(data)?;
        py.detach(|| {
            let file = parse(&data, Kind::Public, pem, name)?;
            Ok(Self::new(Box::new(file.public_key(file.algorithm()).map_err(file_exception)?)))
        })
    }

    fn name(&self) -> &'static str {
        self.key.kem().name()
    }

    fn raw(&self) -> &[u8] {
        self.key.as_bytes()
    }

    fn der(&self) -> Vec<u8> {
        self.key.to_der()
    }

    fn pem(&self) -> Vec<u8> {
        self.key.to_pem().into_bytes()
    }

    fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let prepared = self.reuse.next(py, || Box::new(self.key.prepare()));
        let (kem, mut secret) = (self.key.kem(), Zeroizing::new([0; SECRET_LEN]));
        let ciphertext = PyBytes::new_with(py, kem.ciphertext_len(), |ciphertext| {
            py.detach(|| match prepared {
                Some(key) => key.encapsulate_into(&mut OsRandom, ciphertext, &mut *secret),
                None => {
                    kem.encapsulate(&mut OsRandom, self.key.as_bytes(), ciphertext, &mut *secret)
                }
            })
            .map_err(exception)
        })?;
        Ok((PyBytes::new(py, &*secret), ciphertext))
    }
}

#[pyclass(frozen, module = "fleetkem._native")]
pub struct PrivateKey {
    key: Wiped<Key>,
    reuse: Reuse<Wiped<PreparedPrivateKey>>,
}

// The stack through which the library moves a key that it makes, loads or prepares. Its frames are
// the compiler's choice, so `tests/leftovers.py` checks that these are enough.
const MADE: usize = 3 * size_of::<Key>();
const LOADED: usize = 8 * size_of::<Key>();
const PREPARED: usize = 3 * size_of::<PreparedPrivateKey>();

impl PrivateKey {
    fn make<const STACK: usize, E>(make: impl FnOnce() -> Result<Key, E>) -> Result<Self, E> {
        Ok(Self { key: Wiped::make::<STACK, E>(make)?, reuse: Reuse::new() })
    }
}

#[pymethods]
impl PrivateKey {
    #[staticmethod]
    fn generate(py: Python<'_>, name: &str) -> PyResult<Self> {
        let algorithm = algorithm_named(name)?;
        py.detach(|| Self::make::<MADE, _>(|| Key::generate(algorithm, &mut OsRandom)))
            .map_err(exception)
    }

    #[staticmethod]
    fn from_seed(py: Python<'_>, name: &str, data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (algorithm, seed) = (algorithm_named(name)?, Input::new(data)?);
        py.detach(|| Self::make::<MADE, _>(|| Key::from_seed(algorithm, &seed))).map_err(exception)
    }

    #[staticmethod]
    fn from_raw(py: Python<'_>, name: &str, data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (algorithm, data) = (algorithm_named(name)?, Input::new(data)?);
        let load = || {
            let this = Self::make::<LOADED, _>(|| Key::from_bytes(algorithm, &data))?;
            this.key.validate().map(|()| this)
        };
        py.detach(load).map_err(exception)
    }

    #[staticmethod]
    fn load(
        py: Python<'_>,
        data: &Bound<'_, PyAny>,
        pem: bool,
        name: Option<&str>,
    ) -> PyResult<Self> {
        let data = Input::new(data)?;
        py.detach(|| {
            let file = parse(&data, Kind::Private, pem, name)?;
            Self::make::<LOADED, _>(|| file.private_key(file.algorithm())).map_err(file_exception)
        })
    }

    fn name(&self) -> &'static str {
        self.key.kem().name()
    }

    fn public_key(&self) -> PublicKey {
        PublicKey::new(Box::new(self.key.public_key().clone()))
    }

    fn seed(&self) -> PyResult<&[u8]> {
        self.key.seed().map_err(exception)
    }

    fn raw(&self) -> &[u8] {
        self.key.as_bytes()
    }

    fn der<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        PyBytes::new(py, &self.key.to_der())
    }

    fn pem<'py>(&self, py: Python<'py>) -> Bytes<'py> {
        PyBytes::new(py, &self.key.to_pem())
    }

    fn decapsulate<'py>(&self, ciphertext: &Bound<'py, PyAny>) -> PyResult<Bytes<'py>> {
        let (py, ciphertext) = (ciphertext.py(), Input::new(ciphertext)?);
        let prepared = self.reuse.next(py, || {
            let prepare = || Ok::<_, Infallible>(self.key.prepare());
            let Ok(key) = Wiped::make::<PREPARED, _>(prepare);
            key
        });
        let result = py.detach(|| match prepared {
            Some(key) => key.decapsulate(&ciphertext),
            None => self.key.decapsulate(&ciphertext),
        });
        let secret = result.as_ref().map_err(|&error| exception(error))?;
        Ok(PyBytes::new(py, secret.as_bytes()))
    }
}

/// Finds a key in a file of just the format asked for, where the library would take any.
fn parse(data: &[u8], kind: Kind, pem: bool, name: Option<&str>) -> PyResult<KeyFile> {
    let (format, label) = if pem { (Format::Pem, "PEM") } else { (Format::Der, "DER") };
    match KeyFile::parse(data, Some(kind), name.map(algorithm_named).transpose()?) {
        Ok(file) if file.form() == Form::Certificate => {
            Err(KeyFileError::new_err("this is a certificate, but a public key is needed"))
        }
        Ok(file) if file.format() == format => Ok(file),
        Ok(_) | Err(keyfile::Error::AlgorithmNeeded | keyfile::Error::Length { .. }) => {
            Err(KeyFileError::new_err(format!("not a {label} {kind}")))
        }
        Err(error) => Err(file_exception(error)),
    }
}

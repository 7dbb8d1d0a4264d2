//! The keys. Whatever computes on one does so with the GIL released.

use fleetkem::keyfile::SecretBytes;
use fleetkem::{Item, OsRandom, PreparedPrivateKey, PreparedPublicKey};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::{algorithm_named, exception, hpke_exception};
use crate::input::Input;
use crate::reuse::Reuse;

type Key = fleetkem::PrivateKey;
type Bytes<'py> = Bound<'py, PyBytes>;

#[pyclass(frozen, module = "fleetkem._native")]
pub struct PublicKey {
    pub key: fleetkem::PublicKey,
    pub reuse: Reuse<PreparedPublicKey>,
    /// Whether it is an `age1tagpq1…` recipient.
    #[pyo3(get)]
    pub is_tagged: bool,
}

impl PublicKey {
    pub fn new(key: fleetkem::PublicKey) -> Self {
        Self { key, reuse: Reuse::new(None), is_tagged: false }
    }

    pub fn next_use(&self, py: Python<'_>) -> PyResult<Option<&PreparedPublicKey>> {
        self.reuse.next(py, || self.key.try_prepare())
    }
}

#[pymethods]
impl PublicKey {
    #[staticmethod]
    fn from_raw(py: Python<'_>, name: &str, data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let algorithm = algorithm_named(name)?;
        let data = Input::exact(data, Item::PublicKey, algorithm.public_key_len())?;
        let key = py.detach(|| fleetkem::PublicKey::from_bytes(algorithm, &data));
        key.map(Self::new).map_err(exception)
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

    fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let (kem, prepared, mut ciphertext) = (self.key.kem(), self.next_use(py)?, None);
        let secret = PyBytes::new_with(py, kem.shared_secret_len(), |ss| {
            let made = PyBytes::new_with(py, kem.ciphertext_len(), |ct| {
                py.detach(|| match prepared {
                    Some(key) => key.encapsulate_into(&mut OsRandom, ct, ss),
                    None => self.key.encapsulate_into(&mut OsRandom, ct, ss),
                })
                .map_err(exception)
            });
            made.map(|made| ciphertext = Some(made))
        })?;
        Ok((secret, ciphertext.expect("made with the secret")))
    }
}

/// The X25519 scalar of a classical age identity.
#[pyclass(frozen, module = "fleetkem._native")]
pub struct ClassicalIdentity(pub SecretBytes);

#[pyclass(frozen, module = "fleetkem._native")]
pub struct PrivateKey {
    pub key: Key,
    pub reuse: Reuse<PreparedPrivateKey>,
}

impl PrivateKey {
    pub fn new(key: Key) -> Self {
        Self { key, reuse: Reuse::new(None) }
    }

    fn prepared((key, prepared): (Key, PreparedPrivateKey)) -> Self {
        Self { key, reuse: Reuse::new(Some(prepared)) }
    }

    pub fn next_use(&self, py: Python<'_>) -> PyResult<Option<&PreparedPrivateKey>> {
        self.reuse.next(py, || self.key.try_prepare())
    }
}

#[pymethods]
impl PrivateKey {
    #[staticmethod]
    fn generate(py: Python<'_>, name: &str) -> PyResult<Self> {
        let algorithm = algorithm_named(name)?;
        py.detach(|| Key::generate_prepared(algorithm, &mut OsRandom))
            .map(Self::prepared)
            .map_err(exception)
    }

    #[staticmethod]
    fn from_seed(py: Python<'_>, name: &str, data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let algorithm = algorithm_named(name)?;
        let seed = Input::exact(data, Item::Seed, algorithm.seed_len())?;
        py.detach(|| Key::from_seed_prepared(algorithm, &seed))
            .map(Self::prepared)
            .map_err(exception)
    }

    #[staticmethod]
    fn derive(py: Python<'_>, name: &str, ikm: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (algorithm, ikm) = (algorithm_named(name)?, Input::new(ikm)?);
        py.detach(|| fleetkem_hpke::derive_key(algorithm, &ikm))
            .map(Self::new)
            .map_err(hpke_exception)
    }

    #[staticmethod]
    fn from_raw(py: Python<'_>, name: &str, data: &Bound<'_, PyAny>) -> PyResult<Self> {
        let algorithm = algorithm_named(name)?;
        let data = Input::exact(data, Item::PrivateKey, algorithm.private_key_len())?;
        let load = || {
            let key = Key::from_bytes(algorithm, &data)?;
            key.validate().map(|()| Self::new(key))
        };
        py.detach(load).map_err(exception)
    }

    fn name(&self) -> &'static str {
        self.key.kem().name()
    }

    fn public_key(&self) -> PyResult<PublicKey> {
        let copy =
            fleetkem::PublicKey::from_bytes(self.key.kem(), self.key.public_key().as_bytes());
        copy.map(PublicKey::new).map_err(exception)
    }

    fn seed(&self) -> PyResult<&[u8]> {
        self.key.seed().map_err(exception)
    }

    fn raw(&self) -> &[u8] {
        self.key.as_bytes()
    }

    fn decapsulate<'py>(&self, ciphertext: &Bound<'py, PyAny>) -> PyResult<Bytes<'py>> {
        let (py, kem) = (ciphertext.py(), self.key.kem());
        let ciphertext = Input::exact(ciphertext, Item::Ciphertext, kem.ciphertext_len())?;
        let prepared = self.next_use(py)?;
        PyBytes::new_with(py, kem.shared_secret_len(), |secret| {
            py.detach(|| match prepared {
                Some(key) => key.decapsulate_into(&ciphertext, secret),
                None => self.key.decapsulate_into(&ciphertext, secret),
            })
            .map_err(exception)
        })
    }
}

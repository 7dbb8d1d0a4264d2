//! HPKE: single messages and contexts.

use std::sync::Mutex;

use fleetkem::{Algorithm, OsRandom};
use fleetkem_hpke::{Error, OpeningKey, Psk, SealingKey, Suite, TAG_LEN};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyBytes;

use crate::error::hpke_exception;
use crate::input::{Input, lock};
use crate::keys::{PrivateKey, PublicKey};

type Any<'py> = Bound<'py, PyAny>;
type Bytes<'py> = PyResult<Bound<'py, PyBytes>>;

/// `kdf`, `aead`, `psk` and `psk_id`.
type Choices<'py> = (PyBackedStr, PyBackedStr, Option<Any<'py>>, Option<Any<'py>>);

fn with_suite<T>(
    (kdf, aead, psk, psk_id): &Choices<'_>,
    work: impl FnOnce(Suite<Option<Psk<'_>>>) -> PyResult<T>,
) -> PyResult<T> {
    let suite =
        Suite::new(kdf.parse().map_err(hpke_exception)?, aead.parse().map_err(hpke_exception)?);
    let [psk, psk_id] = [psk, psk_id].map(|it| it.as_ref().map(Input::new).transpose());
    let (psk, psk_id) = (psk?, psk_id?);
    // One without the other is an error, and never the mode without a key.
    let given = (psk.is_some() || psk_id.is_some()).then(|| {
        Psk::new(psk.as_deref().unwrap_or_default(), psk_id.as_deref().unwrap_or_default())
    });
    work(suite.with_psk(given.transpose().map_err(hpke_exception)?))
}

fn overhead(algorithm: Algorithm) -> PyResult<usize> {
    Suite::overhead(algorithm).map_err(hpke_exception)
}

fn sealing_key<'a>(py: Python<'_>, key: &'a PublicKey) -> PyResult<&'a (dyn SealingKey + Sync)> {
    Ok(key.next_use(py)?.map_or(&key.key, |prepared| prepared))
}

fn opening_key<'a>(py: Python<'_>, key: &'a PrivateKey) -> PyResult<&'a (dyn OpeningKey + Sync)> {
    Ok(key.next_use(py)?.map_or(&key.key, |prepared| prepared))
}

/// New `bytes`, which `fill` writes whole with the GIL released. They are not zeroed first, as that
/// would add an eighth to a large message's time.
#[allow(unsafe_code, reason = "PyO3 has only a constructor that zeroes")]
fn filled<'py>(
    py: Python<'py>,
    len: usize,
    fill: impl FnOnce(&mut [u8]) -> Result<(), Error> + Send,
) -> Bytes<'py> {
    let size = isize::try_from(len).unwrap_or(isize::MAX);
    // SAFETY: without a source, Python returns a new `bytes` of that size, or null with an exception.
    // Nothing else refers to it until it is returned. `fill` reads only what it has written, and
    // after an error the object is dropped unseen.
    let (bytes, room) = unsafe {
        let made = ffi::PyBytes_FromStringAndSize(std::ptr::null(), size);
        let bytes = Bound::from_owned_ptr_or_err(py, made)?.cast_into_unchecked::<PyBytes>();
        (bytes, std::slice::from_raw_parts_mut(ffi::PyBytes_AsString(made).cast(), len))
    };
    py.detach(|| fill(room)).map(|()| bytes).map_err(hpke_exception)
}

#[pyfunction]
pub fn encrypt<'py>(
    key: &PublicKey,
    plaintext: &Any<'py>,
    info: &Any<'py>,
    aad: &Any<'py>,
    choices: Choices<'py>,
) -> Bytes<'py> {
    let (py, overhead) = (plaintext.py(), overhead(key.key.kem())?);
    let (plaintext, info, aad) = (Input::new(plaintext)?, Input::new(info)?, Input::new(aad)?);
    let key = sealing_key(py, key)?;
    with_suite(&choices, |suite| {
        filled(py, plaintext.len() + overhead, |message| {
            suite.seal_into(key, &mut OsRandom, &info, &aad, &plaintext, message)
        })
    })
}

#[pyfunction]
pub fn decrypt<'py>(
    key: &PrivateKey,
    message: &Any<'py>,
    info: &Any<'py>,
    aad: &Any<'py>,
    choices: Choices<'py>,
) -> Bytes<'py> {
    let (py, overhead) = (message.py(), overhead(key.key.kem())?);
    let (message, info, aad) = (Input::new(message)?, Input::new(info)?, Input::new(aad)?);
    let key = opening_key(py, key)?;
    with_suite(&choices, |suite| {
        filled(py, message.len().saturating_sub(overhead), |plaintext| {
            suite.open_over(key, &info, &aad, &message, plaintext)
        })
    })
}

/// The library refuses a length past its limit, and this keeps an absurd one from being allocated.
fn export_len(length: usize) -> usize {
    length.min(1 << 16)
}

#[pyclass(frozen, module = "fleetkem._native")]
pub struct Sender {
    #[pyo3(get)]
    enc: Vec<u8>,
    context: Mutex<fleetkem_hpke::Sender>,
    process: u32,
}

#[pymethods]
impl Sender {
    #[staticmethod]
    fn begin(key: &PublicKey, info: &Any<'_>, choices: Choices<'_>) -> PyResult<Self> {
        let (py, info) = (info.py(), Input::new(info)?);
        let key = sealing_key(py, key)?;
        let (enc, context) = with_suite(&choices, |suite| {
            py.detach(|| suite.sender(key, &mut OsRandom, &info)).map_err(hpke_exception)
        })?;
        Ok(Self { enc, context: context.into(), process: std::process::id() })
    }

    fn encrypt<'py>(&self, plaintext: &Any<'py>, aad: &Any<'py>) -> Bytes<'py> {
        if std::process::id() != self.process {
            let message = "an Encryptor cannot be used after a fork: its nonces would repeat";
            return Err(crate::error::FleetkemError::new_err(message));
        }
        let (py, plaintext, aad) = (aad.py(), Input::new(plaintext)?, Input::new(aad)?);
        let context = &mut *lock(py, &self.context);
        filled(py, plaintext.len() + TAG_LEN, |out| context.seal_into(&aad, &plaintext, out))
    }

    fn export<'py>(&self, label: &Any<'py>, length: usize) -> Bytes<'py> {
        let (py, label) = (label.py(), Input::new(label)?);
        let context = &*lock(py, &self.context);
        filled(py, export_len(length), |secret| context.export(&label, secret))
    }
}

#[pyclass(frozen, module = "fleetkem._native")]
pub struct Receiver(Mutex<fleetkem_hpke::Receiver>);

#[pymethods]
impl Receiver {
    #[staticmethod]
    fn join(
        key: &PrivateKey,
        enc: &Any<'_>,
        info: &Any<'_>,
        choices: Choices<'_>,
    ) -> PyResult<Self> {
        let py = info.py();
        let (enc, info, key) = (Input::new(enc)?, Input::new(info)?, opening_key(py, key)?);
        let context = with_suite(&choices, |suite| {
            py.detach(|| suite.receiver(key, &info, &enc)).map_err(hpke_exception)
        })?;
        Ok(Self(context.into()))
    }

    fn decrypt<'py>(&self, ciphertext: &Any<'py>, aad: &Any<'py>) -> Bytes<'py> {
        let (py, ciphertext, aad) = (aad.py(), Input::new(ciphertext)?, Input::new(aad)?);
        let context = &mut *lock(py, &self.0);
        filled(py, ciphertext.len().saturating_sub(TAG_LEN), |out| {
            context.open_over(&aad, &ciphertext, out)
        })
    }

    fn export<'py>(&self, label: &Any<'py>, length: usize) -> Bytes<'py> {
        let (py, label) = (label.py(), Input::new(label)?);
        let context = &*lock(py, &self.0);
        filled(py, export_len(length), |secret| context.export(&label, secret))
    }
}

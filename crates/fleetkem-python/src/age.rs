//! age files: whole, or as streams to read and write.

use std::io::{self, BufRead, Write};
use std::sync::Mutex;

use fleetkem_age::output::Access;
use fleetkem_age::{Decryptor, Encryptor, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::age_exception;
use crate::input::{Input, lock, new_bytes};
use crate::keys::{ClassicalIdentity, PrivateKey, PublicKey};
use crate::streams::{Sink, Source};

type Any<'py> = Bound<'py, PyAny>;
/// The recipients or a password, and whether to write armour.
type Sealing<'py> = (Vec<Py<PublicKey>>, Option<Any<'py>>, bool);
/// What to try: keys, classical identities and a password.
type Opening<'py> = (Vec<Py<PrivateKey>>, Vec<Py<ClassicalIdentity>>, Option<Any<'py>>);

fn encryptor(py: Python<'_>, (recipients, password, armor): &Sealing<'_>) -> PyResult<Encryptor> {
    let password = password.as_ref().map(Input::new).transpose()?;
    py.detach(|| {
        let mut file =
            password.as_deref().map_or_else(Encryptor::new, Encryptor::with_passphrase)?;
        for PublicKey { key, is_tagged, .. } in recipients.iter().map(Py::get) {
            if *is_tagged { file.add_tagged(key) } else { file.add(key) }?;
        }
        Ok(file.armored(*armor))
    })
    .map_err(age_exception)
}

fn reader(
    py: Python<'_>,
    source: Source,
    (keys, classical, password): &Opening<'_>,
) -> PyResult<fleetkem_age::Reader<Source>> {
    let password = password.as_ref().map(Input::new).transpose()?;
    py.detach(|| {
        let mut file = Decryptor::new(source)?;
        keys.iter().try_for_each(|key| file.try_key(&key.get().key))?;
        classical.iter().try_for_each(|identity| file.try_classical(&identity.get().0))?;
        password.iter().try_for_each(|password| file.try_passphrase(password))?;
        file.reader()
    })
    .map_err(age_exception)
}

/// The exception for a failure of a [`Writer`] or a [`Reader`].
fn stream_exception(error: io::Error) -> PyErr {
    age_exception(error.downcast().unwrap_or_else(Error::Read))
}

#[pyfunction]
pub fn encrypt_file(
    source: Any<'_>,
    destination: Any<'_>,
    overwrite: bool,
    sealing: Sealing<'_>,
) -> PyResult<()> {
    let py = source.py();
    let (source, mut sink) =
        (Source::new(source)?, Sink::new(destination, Access::Usual, overwrite)?);
    let file = encryptor(py, &sealing)?;
    py.detach(|| {
        let copied = match source.is_shareable_with(&sink) {
            true => file.copy_in_parallel(source, &mut sink),
            false => file.copy(source, &mut sink),
        };
        copied.map_err(age_exception).and_then(|()| sink.finish())
    })
}

#[pyfunction]
pub fn decrypt_file(
    source: Any<'_>,
    destination: Any<'_>,
    overwrite: bool,
    opening: Opening<'_>,
) -> PyResult<()> {
    let (py, source) = (source.py(), Source::new(source)?);
    let mut sink = Sink::new(destination, Access::OwnerOnly, overwrite)?;
    let is_shareable = source.is_shareable_with(&sink);
    let file = reader(py, source, &opening)?;
    py.detach(|| {
        let copied =
            if is_shareable { file.copy_in_parallel(&mut sink) } else { file.copy(&mut sink) };
        copied.map_err(age_exception).and_then(|()| sink.finish())
    })
}

/// The fields of `fleetkem.FileInfo`.
#[pyfunction]
pub fn inspect_file(source: Any<'_>) -> PyResult<(Vec<String>, bool, Option<bool>)> {
    let (py, source) = (source.py(), Source::new(source)?);
    let file = py.detach(|| Decryptor::new(source)).map_err(age_exception)?;
    let kinds = file.recipients().into_iter().map(|it| it.kind.map_or(it.stanza_type, Into::into));
    Ok((kinds.collect(), file.is_armored(), file.is_post_quantum()))
}

fn closed() -> PyErr {
    PyValueError::new_err("I/O operation on closed file")
}

#[pyclass(frozen, module = "fleetkem._native")]
pub struct Writer(Mutex<Option<fleetkem_age::Writer<Sink>>>);

#[pymethods]
impl Writer {
    #[staticmethod]
    fn begin(destination: Any<'_>, overwrite: bool, sealing: Sealing<'_>) -> PyResult<Self> {
        let (py, sink) = (destination.py(), Sink::new(destination, Access::Usual, overwrite)?);
        let file = encryptor(py, &sealing)?;
        Ok(Self(Some(py.detach(|| file.writer(sink)).map_err(age_exception)?).into()))
    }

    fn write(&self, data: &Any<'_>) -> PyResult<usize> {
        let (py, data) = (data.py(), Input::new(data)?);
        let mut writer = lock(py, &self.0);
        let writer = writer.as_mut().ok_or_else(closed)?;
        py.detach(|| writer.write_all(&data)).map_err(stream_exception).map(|()| data.len())
    }

    fn flush(&self, py: Python<'_>) -> PyResult<()> {
        let writer = &mut *lock(py, &self.0);
        py.detach(|| writer.as_mut().map_or(Ok(()), Write::flush)).map_err(stream_exception)
    }

    fn finish(&self, py: Python<'_>) -> PyResult<()> {
        let Some(writer) = lock(py, &self.0).take() else { return Ok(()) };
        py.detach(|| writer.finish().map_err(stream_exception)?.finish())
    }

    fn discard(&self, py: Python<'_>) {
        lock(py, &self.0).take();
    }
}

#[pyclass(frozen, module = "fleetkem._native")]
pub struct Reader(Mutex<Option<fleetkem_age::Reader<Source>>>);

#[pymethods]
impl Reader {
    #[staticmethod]
    fn begin(source: Any<'_>, opening: Opening<'_>) -> PyResult<Self> {
        Ok(Self(Some(reader(source.py(), Source::new(source)?, &opening)?).into()))
    }

    /// At most `size` bytes, and none only at the end.
    fn read<'py>(&self, py: Python<'py>, size: usize) -> PyResult<Bound<'py, PyBytes>> {
        let mut reader = lock(py, &self.0);
        let reader = reader.as_mut().ok_or_else(closed)?;
        py.detach(|| reader.fill_buf().map(drop)).map_err(stream_exception)?;
        let ready = reader.fill_buf()?;
        let part = new_bytes(py, &ready[..size.min(ready.len())])?;
        reader.consume(part.as_bytes().len());
        Ok(part)
    }

    fn close(&self, py: Python<'_>) {
        lock(py, &self.0).take();
    }
}

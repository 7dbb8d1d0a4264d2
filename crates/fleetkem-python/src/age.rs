//! age files, between Python's binary streams. The GIL is held only while one of those is called.

use std::io::{self, Read, Write};

use fleetkem_age::Error;
use pyo3::exceptions::{PyBlockingIOError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::exception;
use crate::keys::{PrivateKey, PublicKey};

import_exception!(fleetkem._errors, DamagedFileError);
import_exception!(fleetkem._errors, TruncatedFileError);
import_exception!(fleetkem._errors, WrongKeyError);

/// A stream's exception travels inside an `io::Error`, and comes out as it was.
struct Stream(Py<PyAny>);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = |py: Python<'_>| -> PyResult<usize> {
            py.check_signals()?;
            let piece = self.0.bind(py).call_method1("read", (buffer.len(),))?;
            let piece = piece.cast::<PyBytes>()?.as_bytes();
            let room = buffer.get_mut(..piece.len());
            room.ok_or_else(|| PyValueError::new_err("read() gave too much"))?
                .copy_from_slice(piece);
            Ok(piece.len())
        };
        Ok(Python::attach(read)?)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = |py: Python<'_>| -> PyResult<usize> {
            let stream = self.0.bind(py);
            match stream.call_method1("write", (PyBytes::new(py, bytes),))?.extract()? {
                Some(len) => Ok(bytes.len().min(len)),
                // From a raw stream `None` means that nothing was taken; others just do not count.
                None if stream.is_instance(&py.import("io")?.getattr("RawIOBase")?)? => {
                    Err(PyBlockingIOError::new_err("the destination does not block"))
                }
                None => Ok(bytes.len()),
            }
        };
        Ok(Python::attach(write)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn age_exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Read(error) | Error::Write(error) => error.into(),
        Error::Kem(error) => exception(error),
        Error::NoRecipients | Error::TooManyRecipients => PyValueError::new_err(message),
        Error::WrongKey { .. } => WrongKeyError::new_err(message),
        Error::CutOff | Error::DamagedEnd => TruncatedFileError::new_err(message),
        _ => DamagedFileError::new_err(message),
    }
}

#[pyfunction]
pub fn encrypt_stream(
    py: Python<'_>,
    source: Py<PyAny>,
    destination: Py<PyAny>,
    recipients: Vec<Py<PublicKey>>,
) -> PyResult<()> {
    let (mut source, mut destination) = (Stream(source), Stream(destination));
    let keys = recipients.iter().map(|recipient| &*recipient.get().key);
    py.detach(|| fleetkem_age::encrypt(keys, &mut source, &mut destination)).map_err(age_exception)
}

#[pyfunction]
pub fn decrypt_stream(
    py: Python<'_>,
    source: Py<PyAny>,
    destination: Py<PyAny>,
    keys: Vec<Py<PrivateKey>>,
) -> PyResult<()> {
    let (mut source, mut destination) = (Stream(source), Stream(destination));
    let keys = keys.iter().map(|key| &*key.get().key);
    py.detach(|| fleetkem_age::decrypt(keys, &mut source, &mut destination)).map_err(age_exception)
}

//! What an age file is read from and written to: a path, or a Python stream. The GIL is held only
//! while one of those is called, or signals are checked.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use fleetkem_age::output::{Access, Destination, Output};
use pyo3::exceptions::{PyBlockingIOError, PyFileExistsError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::input::new_bytes;

/// Runs Python code. Its exception travels inside an error of no particular kind, so that even an
/// `InterruptedError` is not tried again, and comes out as it was.
fn in_python<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> io::Result<T> {
    Python::attach(|py| py.check_signals().and_then(|()| work(py))).map_err(io::Error::other)
}

/// The exception that Python's own functions would raise for `path`.
fn os_error(error: io::Error, path: &Path) -> PyErr {
    const EEXIST: i32 = 17;
    let (text, path) = (error.to_string(), path.as_os_str().to_owned());
    let cause = text.split(" (os error").next().unwrap_or_default().to_owned();
    match (error.kind(), error.raw_os_error()) {
        (ErrorKind::AlreadyExists, _) => PyFileExistsError::new_err((EEXIST, "File exists", path)),
        // The last argument is Windows' code, and is ignored elsewhere.
        (_, Some(code)) => PyOSError::new_err((code, cause, path, code)),
        (_, None) => error.into(),
    }
}

fn path_of(file: &Bound<'_, PyAny>) -> PyResult<Option<PathBuf>> {
    file.is_instance_of::<PyString>().then(|| file.extract()).transpose()
}

pub enum Source {
    /// Only the thread that called can run a signal's handler, and it asks now and then.
    File {
        file: File,
        path: PathBuf,
        caller: ThreadId,
        asked: Instant,
    },
    Stream(Py<PyAny>),
}

impl Source {
    /// `source` is the path of a regular file, or a stream.
    pub fn new(source: Bound<'_, PyAny>) -> PyResult<Self> {
        let Some(path) = path_of(&source)? else { return Ok(Self::Stream(source.unbind())) };
        let file = File::open(&path).map_err(|error| os_error(error, &path))?;
        Ok(Self::File { file, path, caller: thread::current().id(), asked: Instant::now() })
    }

    /// Whether a second thread may read this and write `sink`: it must call no stream, nor wait.
    pub fn is_shareable_with(&self, sink: &Sink) -> bool {
        matches!((self, sink), (Self::File { .. }, Sink::Path(output, _)) if !output.may_wait())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File { file, path, caller, asked } => {
                if asked.elapsed() > Duration::from_millis(100) && *caller == thread::current().id()
                {
                    in_python(|_| Ok(()))?;
                    *asked = Instant::now();
                }
                file.read(buffer).map_err(|error| io::Error::other(os_error(error, path)))
            }
            Self::Stream(stream) => in_python(|py| {
                let piece = stream.bind(py).call_method1("read", (buffer.len(),))?;
                if piece.is_none() {
                    return Err(PyBlockingIOError::new_err("the source does not block"));
                }
                let piece = piece.cast::<PyBytes>()?.as_bytes();
                let room = buffer.get_mut(..piece.len());
                room.ok_or_else(|| PyValueError::new_err("read() gave too much"))?
                    .copy_from_slice(piece);
                Ok(piece.len())
            }),
        }
    }
}

pub enum Sink {
    Path(Output, PathBuf),
    Stream(Py<PyAny>),
}

impl Sink {
    /// `destination` is a path or a stream.
    pub fn new(destination: Bound<'_, PyAny>, access: Access, overwrite: bool) -> PyResult<Self> {
        let Some(path) = path_of(&destination)? else {
            return Ok(Self::Stream(destination.unbind()));
        };
        let open = || Destination::of(&path)?.replacing(overwrite).open(access);
        let output = destination.py().detach(open).map_err(|error| os_error(error, &path))?;
        Ok(Self::Path(output, path))
    }

    /// Gives a file its name. Until then, dropping it leaves nothing behind.
    pub fn finish(self) -> PyResult<()> {
        let Self::Path(output, path) = self else { return Ok(()) };
        output.finish().map_err(|error| os_error(error, &path))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Path(output, path) => match output.write(bytes) {
                Ok(len) if len == bytes.len() => Ok(len),
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    Err(io::Error::other(os_error(error, path)))
                }
                // A signal has ended a wait for a pipe.
                short => in_python(|_| Ok(())).and(short),
            },
            Self::Stream(stream) => in_python(|py| {
                let stream = stream.bind(py);
                match stream.call_method1("write", (new_bytes(py, bytes)?,))?.extract()? {
                    Some(len) => Ok(bytes.len().min(len)),
                    // From a raw stream `None` means that nothing was taken; others just do not count.
                    None if stream.is_instance(&py.import("io")?.getattr("RawIOBase")?)? => {
                        Err(PyBlockingIOError::new_err("the destination does not block"))
                    }
                    None => Ok(bytes.len()),
                }
            }),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let Self::Stream(stream) = self else { return Ok(()) };
        in_python(|py| {
            stream.bind(py).getattr_opt("flush")?.map_or(Ok(()), |it| it.call0().map(drop))
        })
    }
}

//! Bytes in and out of Python, and state that is used while the GIL is released.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fleetkem::Item;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView};

use crate::error::LengthError;

/// A copy of `bytes`. `PyBytes::new` would panic where this raises `MemoryError`.
pub fn new_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |copy| {
        copy.copy_from_slice(bytes);
        Ok(())
    })
}

/// What is locked changes only when a step has succeeded, so a panic leaves it sound.
pub fn lock<'a, T>(py: Python<'_>, state: &'a Mutex<T>) -> MutexGuard<'a, T> {
    state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
}

/// Any bytes-like argument, as bytes that cannot change.
pub enum Input<'a> {
    Borrowed(&'a [u8]),
    /// The bytes of an array that nothing else refers to. They are wiped on drop.
    Copied {
        bytes: &'a mut [u8],
        _owner: Py<PyByteArray>,
    },
}

impl<'a> Input<'a> {
    /// Borrows from `bytes`, which is immutable, and copies anything else.
    pub fn new(object: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        Self::checked(object, |_| Ok(()))
    }

    /// A key, a seed or a ciphertext of `expected` bytes.
    pub fn exact(object: &'a Bound<'_, PyAny>, item: Item, expected: usize) -> PyResult<Self> {
        Self::checked(object, |actual| {
            let message = || format!("wrong {item} length: {actual}, expected {expected}");
            if actual == expected { Ok(()) } else { Err(LengthError::new_err(message())) }
        })
    }

    /// [`new`](Self::new), if `check` accepts the length. That is asked before anything is copied.
    pub fn checked(
        object: &'a Bound<'_, PyAny>,
        check: impl FnOnce(usize) -> PyResult<()>,
    ) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return check(bytes.as_bytes().len()).map(|()| Self::Borrowed(bytes.as_bytes()));
        }
        // The stable ABI has no buffer protocol before Python 3.11, so Python makes the copy.
        // The view refuses the integers and lists that `bytearray` alone would take.
        let view = PyMemoryView::from(object)?;
        check(view.getattr("nbytes")?.extract()?)?;
        let copy = PyByteArray::from(view.as_any())?;
        // SAFETY: nothing else refers to the new array, so it is neither resized nor changed, and
        // it lives as long as the slice.
        #[allow(unsafe_code, reason = "the copy may be a secret, and has to be wiped")]
        let bytes = unsafe { std::slice::from_raw_parts_mut(copy.data(), copy.len()) };
        Ok(Self::Copied { bytes, _owner: copy.unbind() })
    }
}

impl std::ops::Deref for Input<'_> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Copied { bytes, .. } => bytes,
        }
    }
}

impl Drop for Input<'_> {
    fn drop(&mut self) {
        if let Self::Copied { bytes, .. } = self {
            bytes.fill(0);
            zeroize::optimization_barrier(bytes);
        }
    }
}

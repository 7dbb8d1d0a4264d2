//! Any bytes-like argument, as bytes that cannot change while the GIL is released.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView};
use zeroize::{Zeroize, Zeroizing};

pub enum Input<'a> {
    Borrowed(&'a [u8]),
    Copied(Zeroizing<Vec<u8>>),
}

impl<'a> Input<'a> {
    /// Borrows from `bytes`, which is immutable, and copies anything else.
    pub fn new(object: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(bytes) = object.cast::<PyBytes>() {
            return Ok(Self::Borrowed(bytes.as_bytes()));
        }
        // The stable ABI has no buffer protocol before Python 3.11, so Python makes the first copy.
        // The view refuses the integers and lists that `bytearray` alone would take.
        let copy = PyByteArray::from(PyMemoryView::from(object)?.as_any())?;
        // SAFETY: nothing else refers to the new array, and no Python code runs during the borrow.
        #[allow(unsafe_code, reason = "the copy may be a secret, and has to be wiped")]
        let bytes = unsafe { copy.as_bytes_mut() };
        let input = Self::Copied(Zeroizing::new(bytes.to_vec()));
        bytes.zeroize();
        Ok(input)
    }
}

impl std::ops::Deref for Input<'_> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Copied(bytes) => bytes,
        }
    }
}

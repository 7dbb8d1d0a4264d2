//! Preparing a key when it turns out to be used more than once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fleetkem::Error;
use pyo3::{PyResult, Python};

use crate::error::exception;

/// A prepared key, made at the second use. A key that is used once never pays for one.
pub struct Reuse<T> {
    used: AtomicBool,
    prepared: OnceLock<T>,
}

impl<T: Send + Sync> Reuse<T> {
    pub fn new(prepared: Option<T>) -> Self {
        let prepared = prepared.map_or_else(OnceLock::new, OnceLock::from);
        Self { used: AtomicBool::new(false), prepared }
    }

    /// Counts one use, and gives the prepared key unless that would have to be made for the first.
    pub fn next(
        &self,
        py: Python<'_>,
        prepare: impl FnOnce() -> Result<T, Error> + Send,
    ) -> PyResult<Option<&T>> {
        let is_due = self.prepared.get().is_some() || self.used.swap(true, Ordering::Relaxed);
        is_due.then(|| self.now(py, prepare)).transpose()
    }

    /// The prepared key, whatever the count.
    pub fn now(
        &self,
        py: Python<'_>,
        prepare: impl FnOnce() -> Result<T, Error> + Send,
    ) -> PyResult<&T> {
        if let Some(prepared) = self.prepared.get() {
            return Ok(prepared);
        }
        // Threads that race each prepare a key, and one is kept. Nobody holds the cell's lock
        // while detached, so a fork cannot leave the child with it locked.
        let made = py.detach(prepare).map_err(exception)?;
        Ok(self.prepared.get_or_init(|| made))
    }
}

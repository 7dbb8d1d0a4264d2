//! Preparing a key when it turns out to be used more than once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::Python;

/// A prepared key, made at the second use. An ephemeral key never pays for one.
pub struct Reuse<T> {
    used: AtomicBool,
    prepared: OnceLock<T>,
}

impl<T: Send + Sync> Reuse<T> {
    pub fn new() -> Self {
        Self { used: AtomicBool::new(false), prepared: OnceLock::new() }
    }

    /// Counts one use, and gives the prepared key unless that is the first.
    pub fn next(&self, py: Python<'_>, prepare: impl FnOnce() -> T + Send) -> Option<&T> {
        if self.prepared.get().is_none() && self.used.swap(true, Ordering::Relaxed) {
            // Threads that race each prepare a key, and one is kept. Nobody holds the cell's lock
            // while detached, so a fork cannot leave the child with it locked.
            let _ = self.prepared.set(py.detach(prepare));
        }
        self.prepared.get()
    }
}

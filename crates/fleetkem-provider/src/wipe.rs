//! Leaving no secret behind, on the heap or on the stack.

use std::ops::{Deref, DerefMut};

use fleetkem::{OsRandom, RandomSource};

use crate::error::Result;

/// Bytes that are wiped on drop and cannot be printed. Moving them copies only a pointer.
#[derive(Clone)]
pub struct SecretBytes(Box<[u8]>);

impl SecretBytes {
    pub fn blank(len: usize) -> Self {
        Self(vec![0; len].into())
    }

    pub fn copy_of(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }

    /// Fresh from the operating system, so there is no state for `fork` to duplicate.
    pub fn random(len: usize) -> Result<Self> {
        let mut bytes = Self::blank(len);
        OsRandom.fill(&mut bytes).map_err(fleetkem::Error::from)?;
        Ok(bytes)
    }
}

impl Deref for SecretBytes {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for SecretBytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl Drop for SecretBytes {
    fn drop(&mut self) {
        self.0.fill(0);
        zeroize::optimization_barrier(&*self.0);
    }
}

/// Runs `operation`, then wipes the `DEPTH` bytes of stack below the caller. For code that passes
/// secrets by value, where each move leaves a copy that no destructor knows of.
pub fn wiping_stack<const DEPTH: usize, T>(operation: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_own_frame<T>(operation: impl FnOnce() -> T) -> T {
        operation()
    }
    let result = in_own_frame(operation);
    zeroize::zeroize_stack::<DEPTH>();
    result
}

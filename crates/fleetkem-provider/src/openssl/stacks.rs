//! The provider's own stacks, on which all of the library's work runs.
//!
//! An OpenSSL async job has 32 KiB of stack and no guard page, and HQC alone needs more. Each of
//! these has a guard page, and is kept for the next call.

use std::sync::Mutex;

use corosensei::on_stack;
use corosensei::stack::DefaultStack;

use crate::error::{Reason, Result};

/// Address space. Only the pages that an operation touches take memory.
const SIZE: usize = if cfg!(debug_assertions) { 4 << 20 } else { 1 << 20 };
/// How many are kept at most. A prime, so that threads' addresses spread over the places.
const PLACES: usize = 61;

/// They belong to the provider and not to a thread, so unloading frees them all, and leaves no
/// destructor to be called in a module that has gone.
pub struct Stacks([Mutex<Option<DefaultStack>>; PLACES]);

impl Stacks {
    pub fn new() -> Self {
        Self([const { Mutex::new(None) }; PLACES])
    }

    /// Runs `work` on a stack that nothing else is using.
    ///
    /// `work` must not call OpenSSL, which could pause its async job there, and resume it on
    /// another thread or never. No way back into OpenSSL is `Send`, so the compiler sees to that.
    pub fn run<T>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        // A thread tries its own place first, whose stack is in its core's cache.
        // SAFETY: it has no precondition.
        let (before, after) = self.0.split_at(unsafe { libc::pthread_self() } as usize % PLACES);
        // Nothing waits for a lock, so one that is held across a `fork` costs the child one place.
        let mut kept = after.iter().chain(before).find_map(|place| place.try_lock().ok());
        let mut spare = None;
        let stack =
            match kept.as_deref_mut().unwrap_or(&mut spare) {
                Some(stack) => stack,
                empty => empty.insert(DefaultStack::new(SIZE).map_err(|error| {
                    Reason::Memory.because(format!("cannot map a stack: {error}"))
                })?),
            };
        on_stack(stack, work)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn here() -> usize {
        let local = 0;
        std::hint::black_box(&raw const local).addr()
    }

    /// Where each of `depth` calls runs, while those before it still do.
    fn nested(stacks: &Stacks, depth: usize) -> Vec<usize> {
        let inner = || Ok([vec![here()], nested(stacks, depth - 1)].concat());
        if depth == 0 { Vec::new() } else { stacks.run(inner).unwrap() }
    }

    #[test]
    fn a_stack_is_used_again_but_never_twice_at_once() {
        let stacks = Stacks::new();
        let places = nested(&stacks, PLACES + 2);
        assert_eq!(HashSet::<_>::from_iter(places.iter().map(|at| at / SIZE)).len(), PLACES + 2);
        assert_eq!(nested(&stacks, PLACES), places[..PLACES]);
    }
}

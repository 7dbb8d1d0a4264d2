//! Random sources.

use core::ffi::{c_int, c_void};

use fleetkem::{RandomError, RandomSource};

use crate::status::{FLEETKEM_ERROR_NULL, Failure};

/// A cryptographically secure random source. It fills all `len` bytes and returns 0, or returns
/// anything else. An operation calls it once, and a batch once for each item, on the caller's
/// thread, and does not retry. It must return:
/// no longjmp, no exception. `context` is the caller's own, and may be null.
pub type fleetkem_random_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, bytes: *mut u8, len: usize) -> c_int>;

/// The operating system's generator, as a fleetkem_random_fn that ignores its context. It keeps
/// no state, so it is safe across fork.
#[cfg(not(target_os = "none"))]
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_os_random(
    context: *mut c_void,
    bytes: *mut u8,
    len: usize,
) -> c_int {
    let _ = context;
    crate::status::guard(|| {
        let start = crate::buffer::non_null(bytes)?;
        // SAFETY: not null, and the caller vouches for `len` writable bytes.
        let bytes = unsafe { core::slice::from_raw_parts_mut(start.as_ptr(), len) };
        Ok(fleetkem::OsRandom.fill(bytes).map_err(fleetkem::Error::from)?)
    })
}

/// The caller's function as a [`RandomSource`].
///
/// # Safety
/// `random` keeps the contract of [`fleetkem_random_fn`] when it is given `context`.
pub(crate) unsafe fn source(
    random: fleetkem_random_fn,
    context: *mut c_void,
) -> Result<impl RandomSource, Failure> {
    Ok(Source { random: random.ok_or(Failure(FLEETKEM_ERROR_NULL))?, context })
}

struct Source {
    random: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> c_int,
    context: *mut c_void,
}

impl RandomSource for Source {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
        // SAFETY: the pointer and length are a slice's, and the rest is as `source` was promised.
        let status = unsafe { (self.random)(self.context, bytes.as_mut_ptr(), bytes.len()) };
        if status == 0 { Ok(()) } else { Err(RandomError) }
    }

    /// Where the function is recognised as the system's, one call does for all items.
    #[cfg(not(target_os = "none"))]
    fn fill_many(&mut self, bytes: &mut [u8], item_len: usize) -> Result<(), RandomError> {
        let is_os = self.random as *const () == fleetkem_os_random as *const ();
        let len = if is_os { bytes.len().max(1) } else { item_len };
        bytes.chunks_mut(len).try_for_each(|bytes| self.fill(bytes))
    }
}

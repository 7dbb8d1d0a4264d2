//! Moving keys to the heap without aborting, and without leaving a copy.

use std::alloc::{Layout, alloc};
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ops::Deref;
use std::ptr::NonNull;

use crate::status::{FLEETKEM_ERROR_OUT_OF_MEMORY, Failure};

/// A box whose allocation may fail, and which is wiped whole on drop. A key wipes only what its
/// algorithm uses, and the room kept for larger ones holds whatever was on the stack when it moved.
pub(crate) struct Heap<T>(NonNull<T>);

impl<T> Heap<T> {
    // Out of line, so that the stack holds one key's temporaries at a time.
    #[inline(never)]
    pub(crate) fn new(make: impl FnOnce() -> Result<T, Failure>) -> Result<Self, Failure> {
        const { assert!(size_of::<T>() > 0) };
        // SAFETY: the size is not zero.
        let place = NonNull::new(unsafe { alloc(Layout::new::<T>()) })
            .ok_or(Failure(FLEETKEM_ERROR_OUT_OF_MEMORY))?;
        // SAFETY: it is the global allocator's, and has the layout of a `T`.
        let place = unsafe { Box::from_raw(place.cast::<MaybeUninit<T>>().as_ptr()) };
        Ok(Self(Box::leak(Box::write(place, make()?)).into()))
    }

    pub(crate) fn into_raw(self) -> *mut T {
        ManuallyDrop::new(self).0.as_ptr()
    }

    /// # Safety
    /// `pointer` is null or came from `into_raw`, and is not used again.
    pub(crate) unsafe fn from_raw(pointer: *mut T) -> Option<Self> {
        NonNull::new(pointer).map(Self)
    }
}

impl<T> Deref for Heap<T> {
    type Target = T;
    fn deref(&self) -> &T {
        // SAFETY: `self` owns a valid `T`.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Drop for Heap<T> {
    fn drop(&mut self) {
        // SAFETY: `self` owns a valid `T` in a box's memory, and nothing uses either afterwards.
        unsafe {
            self.0.drop_in_place();
            crate::fleetkem_wipe(self.0.as_ptr().cast(), size_of::<T>());
            drop(Box::from_raw(self.0.cast::<MaybeUninit<T>>().as_ptr()));
        }
    }
}

/// Runs `body`, then wipes the `STACK` bytes in which it left copies of the secrets that it moved.
/// The frames are the compiler's choice, so `tests/memory.c` checks that each `STACK` is enough.
pub(crate) fn leaving_no_copy<const STACK: usize, T>(body: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_its_own_frame<T>(body: impl FnOnce() -> T) -> T {
        body()
    }
    let result = in_its_own_frame(body);
    zeroize::zeroize_stack::<STACK>();
    result
}

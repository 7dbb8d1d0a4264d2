//! A box that is filled in place and wiped whole.

use alloc::alloc::{Layout, alloc};
use alloc::boxed::Box;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use crate::Error;

/// Like `Box::new_uninit`, but it reports a full heap.
#[inline]
pub fn allocate<T>() -> Result<Box<MaybeUninit<T>>, Error> {
    const { assert!(size_of::<T>() > 0) };
    // SAFETY: the size is not zero.
    let place = unsafe { alloc(Layout::new::<T>()) };
    if place.is_null() {
        return Err(Error::OutOfMemory);
    }
    // SAFETY: it is the global allocator's, and has the layout of a `T`.
    Ok(unsafe { Box::from_raw(place.cast()) })
}

/// Unlike a `Box`, it reports a full heap, and all of its memory is wiped on drop.
pub struct Boxed<T>(Box<MaybeUninit<T>>);

impl<T> Boxed<T> {
    // Out of line, so that a blank value that passes through the stack is gone before the filling.
    #[inline(never)]
    pub fn new(blank: impl FnOnce() -> T) -> Result<Self, Error> {
        let mut place = allocate()?;
        place.write(blank());
        Ok(Self(place))
    }
}

impl<T> Deref for Boxed<T> {
    type Target = T;
    fn deref(&self) -> &T {
        // SAFETY: it was written when it was made.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T> DerefMut for Boxed<T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: it was written when it was made.
        unsafe { self.0.assume_init_mut() }
    }
}

impl<T> Drop for Boxed<T> {
    fn drop(&mut self) {
        // SAFETY: it was written when it was made, is not used again, and may hold any bytes.
        unsafe {
            self.0.assume_init_drop();
            self.0.as_mut_ptr().write_bytes(0, 1);
        }
        zeroize::optimization_barrier(&*self.0);
    }
}

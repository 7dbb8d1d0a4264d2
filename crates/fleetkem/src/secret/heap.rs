//! A box that is filled in place and wiped whole.

use alloc::alloc::{Layout, alloc};
use alloc::boxed::Box;
use core::fmt;
use core::mem::{ManuallyDrop, MaybeUninit};
use core::ops::Deref;

use crate::Error;

/// A key on the heap. It dereferences to the key.
///
/// The key was built where it lies, so no copy of it is on the stack, and moving the box moves only
/// a pointer. All of its memory is wiped on drop. A full heap is [`Error::OutOfMemory`], not an abort.
///
/// ```
/// use fleetkem::{Algorithm, OsRandom, PrivateKey};
///
/// let key = PrivateKey::generate_boxed(Algorithm::Hqc5V5_1, &mut OsRandom)?;
/// let (ciphertext, sent) = key.public_key().encapsulate(&mut OsRandom)?;
/// let mut received = [0; 32];
/// key.prepare_boxed()?.decapsulate_into(&ciphertext, &mut received)?;
/// assert_eq!(sent.as_bytes(), received);
/// # Ok::<(), fleetkem::Error>(())
/// ```
pub struct Boxed<T>(Box<MaybeUninit<T>>);

impl<T> Boxed<T> {
    /// Puts a blank value on the heap, and fills it there.
    pub(crate) fn try_build<E: From<Error>>(
        blank: impl FnOnce() -> T,
        fill: impl FnOnce(&mut T) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut boxed = Self::new(blank)?;
        fill(boxed.place())?;
        Ok(boxed)
    }

    /// Not `DerefMut`, through which a caller could move the key out.
    pub(crate) fn place(&mut self) -> &mut T {
        // SAFETY: it was written when it was made.
        unsafe { self.0.assume_init_mut() }
    }

    // Out of line, so that a blank value that passes through the stack is gone before the filling.
    #[inline(never)]
    pub(crate) fn new(blank: impl FnOnce() -> T) -> Result<Self, Error> {
        const { assert!(size_of::<T>() > 0) };
        // SAFETY: the size is not zero.
        let place = unsafe { alloc(Layout::new::<T>()) };
        if place.is_null() {
            return Err(Error::OutOfMemory);
        }
        // SAFETY: it is the global allocator's, and has the layout of a `T`.
        let mut place = unsafe { Box::from_raw(place.cast::<MaybeUninit<T>>()) };
        place.write(blank());
        Ok(Self(place))
    }

    /// Gives the key up as a pointer, for a foreign interface.
    pub fn into_raw(boxed: Self) -> *mut T {
        let boxed = ManuallyDrop::new(boxed);
        // SAFETY: the field is read once, and its owner is never dropped.
        Box::into_raw(unsafe { (&raw const boxed.0).read() }).cast()
    }

    /// Takes a key back.
    ///
    /// # Safety
    /// `pointer` came from [`into_raw`](Self::into_raw), and is not used again.
    pub unsafe fn from_raw(pointer: *mut T) -> Self {
        // SAFETY: as the caller vouches.
        Self(unsafe { Box::from_raw(pointer.cast()) })
    }
}

impl<T> Deref for Boxed<T> {
    type Target = T;
    fn deref(&self) -> &T {
        // SAFETY: it was written when it was made.
        unsafe { self.0.assume_init_ref() }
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

impl<T: fmt::Debug> fmt::Debug for Boxed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

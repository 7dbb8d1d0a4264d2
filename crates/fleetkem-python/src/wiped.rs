//! Moving a private key to the heap without leaving a copy, then or later.

#![allow(unsafe_code, reason = "wiping reaches the bytes that a value does not use")]

use std::mem::MaybeUninit;
use std::ops::Deref;

/// A box that is wiped whole on drop. A key wipes only what its algorithm uses, and the room kept
/// for larger algorithms holds whatever was on the stack when the key was moved.
pub struct Wiped<T>(Box<MaybeUninit<T>>);

impl<T> Wiped<T> {
    /// Boxes what `make` returns, then wipes the `STACK` bytes in which the moves left copies.
    pub fn make<const STACK: usize, E>(make: impl FnOnce() -> Result<T, E>) -> Result<Self, E> {
        let made = Self::in_its_own_frame(make);
        zeroize::zeroize_stack::<STACK>();
        made
    }

    #[inline(never)]
    fn in_its_own_frame<E>(make: impl FnOnce() -> Result<T, E>) -> Result<Self, E> {
        let mut place = Box::new_uninit();
        place.write(make()?);
        Ok(Self(place))
    }
}

impl<T> Deref for Wiped<T> {
    type Target = T;
    fn deref(&self) -> &T {
        // SAFETY: it was filled when it was made.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T> Drop for Wiped<T> {
    fn drop(&mut self) {
        // SAFETY: it was filled when it was made, is not used again, and may hold any bytes.
        unsafe {
            self.0.assume_init_drop();
            self.0.as_mut_ptr().write_bytes(0, 1);
        }
        zeroize::optimization_barrier(&*self.0);
    }
}

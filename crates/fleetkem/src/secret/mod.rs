//! Wiping: values that are wiped on drop, and the stack that work has run on.

#[cfg(feature = "keyfile")]
pub mod bytes;
#[cfg(feature = "alloc")]
#[allow(unsafe_code)]
pub mod heap;
#[allow(unsafe_code)]
pub mod stack;

use core::ops::{Deref, DerefMut};

/// Plain data whose all-zero value is its blank one.
pub trait Zero: Sized {
    /// The blank value.
    const ZERO: Self;

    /// Overwrites the value with a plain fill, which the optimiser must keep. That is several
    /// times as fast as volatile writes, element by element.
    #[inline]
    fn wipe(&mut self) {
        *self = Self::ZERO;
        zeroize::optimization_barrier(self);
    }
}

macro_rules! zero_for {
    ($($integer:ty),*) => {$(impl Zero for $integer { const ZERO: Self = 0; })*};
}
zero_for!(u8, u16, i16, u32, u64);

impl<T: Zero, const N: usize> Zero for [T; N] {
    const ZERO: Self = [T::ZERO; N];
}

#[cfg(feature = "alloc")]
impl Zero for alloc::vec::Vec<u8> {
    const ZERO: Self = Self::new();

    fn wipe(&mut self) {
        self.fill(0);
        zeroize::optimization_barrier(self.as_slice());
    }
}

/// A value that is wiped on drop and cannot be printed. A move would leave a copy behind, so make
/// it blank where it will live, and fill it through `&mut`.
pub struct Secret<T: Zero>(T);

impl<T: Zero> Zero for Secret<T> {
    const ZERO: Self = Self(T::ZERO);
}

impl<T: Zero> Default for Secret<T> {
    #[inline]
    fn default() -> Self {
        Self(T::ZERO)
    }
}

impl<T: Zero> Deref for Secret<T> {
    type Target = T;
    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Zero> DerefMut for Secret<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Zero> Drop for Secret<T> {
    #[inline]
    fn drop(&mut self) {
        self.0.wipe();
    }
}

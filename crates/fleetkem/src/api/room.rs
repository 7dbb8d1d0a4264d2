//! Where a key lives: inline for a unit type, and on the heap for an algorithm chosen at run time.
//! Without a heap, that one is inline too, with room for the largest algorithm.
//!
//! Either way a key is made blank and then filled in place, so that no move leaves a copy of it.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::Error;
use crate::secret::Zero;
#[cfg(feature = "alloc")]
use crate::secret::heap::Boxed;

/// Room for a byte string.
pub trait Room: Zero + AsRef<[u8]> + Clone + Send + Sync + 'static {
    /// The first `len` bytes of blank room, to be filled.
    fn make(&mut self, len: usize) -> Result<&mut [u8], Error>;
}

impl<const N: usize> Room for [u8; N] {
    #[inline(always)]
    fn make(&mut self, len: usize) -> Result<&mut [u8], Error> {
        Ok(&mut self[..len])
    }
}

#[cfg(feature = "alloc")]
impl Room for Vec<u8> {
    fn make(&mut self, len: usize) -> Result<&mut [u8], Error> {
        self.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
        self.resize(len, 0);
        Ok(self)
    }
}

/// Room for a prepared key.
pub trait Place: Default + Send + Sync {
    type Key: ?Sized;

    /// A blank key for the row with this number in its table, to be filled.
    fn make(&mut self, row: usize) -> Result<&mut Self::Key, Error>;
    fn key(&self) -> &Self::Key;
}

pub const MADE: &str = "a prepared key is filled when it is made";

#[derive(Default)]
pub struct Inline<T>(T);

impl<T: Default + Send + Sync> Place for Inline<T> {
    type Key = T;

    #[inline(always)]
    fn make(&mut self, _: usize) -> Result<&mut T, Error> {
        Ok(&mut self.0)
    }

    #[inline(always)]
    fn key(&self) -> &T {
        &self.0
    }
}

#[cfg(feature = "alloc")]
impl<T: Default + Send + Sync> Place for Option<Boxed<T>> {
    type Key = T;

    fn make(&mut self, _: usize) -> Result<&mut T, Error> {
        Ok(self.insert(Boxed::new(T::default)?))
    }

    #[inline]
    fn key(&self) -> &T {
        self.as_ref().expect(MADE)
    }
}

#[cfg(feature = "alloc")]
mod by_name {
    pub type AnyRoom<const LARGEST: usize> = super::Vec<u8>;
    pub type AnyPlace<T> = Option<super::Boxed<T>>;
}
#[cfg(not(feature = "alloc"))]
mod by_name {
    pub type AnyRoom<const LARGEST: usize> = [u8; LARGEST];
    pub type AnyPlace<T> = super::Inline<T>;
}
pub use by_name::{AnyPlace, AnyRoom};

/// Makes `any` a blank `variant`.
// Out of line, so that a caller's frame does not hold a blank key of every kind.
#[inline(never)]
pub fn become_blank<Any, P: Default>(any: &mut Any, variant: impl FnOnce(P) -> Any) {
    *any = variant(P::default());
}

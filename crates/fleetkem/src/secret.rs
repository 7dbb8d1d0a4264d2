//! Handling secrets: wiping, comparing and selecting, and marking where they become public.

use core::ops::{Deref, DerefMut};

use crate::backend::opaque;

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

/// A value that is wiped on drop and cannot be printed. A move would leave a copy behind, so make
/// it blank where it will live, and fill it through `&mut`.
#[derive(Clone)]
pub struct Secret<T: Zero>(T);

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

/// Whether byte strings differed anywhere, held so that nothing can branch on it by accident.
#[derive(Clone, Copy, Default)]
pub struct Difference(u32);

impl Difference {
    /// Compares two strings of one length, reading every byte.
    #[inline]
    pub fn between(a: &[u8], b: &[u8]) -> Self {
        debug_assert_eq!(a.len(), b.len());
        let ((a_words, a_tail), (b_words, b_tail)) = (a.as_chunks(), b.as_chunks());
        let words = a_words
            .iter()
            .zip(b_words)
            .map(|(a, b)| u32::from_ne_bytes(*a) ^ u32::from_ne_bytes(*b));
        let tail = a_tail.iter().zip(b_tail).map(|(a, b)| u32::from(a ^ b));
        Self::from_bits(words.fold(0, |x, y| x | y) | tail.fold(0, |x, y| x | y))
    }

    /// A difference if any bit is set.
    #[inline]
    pub fn from_bits(bits: u32) -> Self {
        Self(opaque(bits))
    }

    /// A difference if either is one.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// All ones for a difference, else zero.
    #[inline]
    fn mask(self) -> u32 {
        // Seeing both steps at once, the compiler knows them for `!= 0`, and may branch.
        let bits = opaque(self.0);
        let top = opaque(bits | bits.wrapping_neg());
        opaque((top as i32 >> 31) as u32)
    }

    /// Replaces `value` by `replacement` if there was a difference.
    #[inline]
    pub fn replace(self, value: &mut [u8], replacement: &[u8]) {
        debug_assert_eq!(value.len(), replacement.len());
        let mask = self.mask() as u8;
        for (value, replacement) in value.iter_mut().zip(replacement) {
            *value ^= mask & (*value ^ replacement);
        }
    }

    /// Makes public whether there was a difference, and nothing else. Say why at the call.
    #[inline]
    pub fn reveal(self) -> bool {
        declassify(self.mask()) != 0
    }
}

/// Marks a value that comes from secrets as public. Say why at the call.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    #[cfg(fleetkem_valgrind)]
    let value = {
        // Through `&mut`, so that it is read back from the memory that was marked.
        let mut marked = value;
        crate::backend::valgrind::mark_public(&raw mut marked, size_of::<T>());
        marked
    };
    value
}

/// Marks bytes that come from secrets as public. Say why at the call.
#[inline(always)]
pub fn declassify_bytes(_bytes: &[u8]) {
    #[cfg(fleetkem_valgrind)]
    crate::backend::valgrind::mark_public(_bytes.as_ptr(), _bytes.len());
}

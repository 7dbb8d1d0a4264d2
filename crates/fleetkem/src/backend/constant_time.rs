//! Comparing and selecting secrets, and marking where they become public.

use super::opaque;
use crate::secret::stack::wiping_unless_release;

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

    /// Sets `out` to `equal`, or to `different` if there was a difference.
    #[inline]
    pub fn select(self, equal: &[u8], different: &[u8], out: &mut [u8]) {
        debug_assert!(equal.len() == out.len() && different.len() == out.len());
        let mask = self.mask() as u8;
        for (out, (equal, different)) in out.iter_mut().zip(equal.iter().zip(different)) {
            *out = equal ^ (mask & (equal ^ different));
        }
    }

    /// Makes public whether there was a difference, and nothing else. Say why at the call.
    #[inline]
    pub fn reveal(self) -> bool {
        declassify(self.mask()) != 0
    }
}

/// Makes public whether two secrets of one length differ. Say why at the call.
// Out of line, so that it is never compiled with the options of a caller's crate.
#[inline(never)]
pub fn reveal_difference(a: &[u8], b: &[u8]) -> bool {
    wiping_unless_release(|| Difference::between(a, b).reveal())
}

/// Marks a value that comes from secrets as public. Say why at the call.
#[inline(always)]
pub fn declassify<T: Copy>(value: T) -> T {
    #[cfg(fleetkem_valgrind)]
    let value = {
        // Through `&mut`, so that it is read back from the memory that was marked.
        let mut marked = value;
        super::valgrind::mark_public(&raw mut marked, size_of::<T>());
        marked
    };
    value
}

/// Marks bytes that come from secrets as public. Say why at the call.
#[inline(always)]
pub fn declassify_bytes(_bytes: &[u8]) {
    #[cfg(fleetkem_valgrind)]
    super::valgrind::mark_public(_bytes.as_ptr(), _bytes.len());
}

//! What the operations of a group do together.

use crate::backend::constant_time::{Difference, declassify_bytes};
use crate::hash::{Each, EachMut, each};
use crate::secret::{Secret, Zero};

/// A secret string of `LEN` bytes for each of `W` operations.
pub struct Secrets<const LEN: usize, const W: usize>(Secret<[[u8; LEN]; W]>);

impl<const LEN: usize, const W: usize> Secrets<LEN, W> {
    pub const BLANK: Self = Self(Zero::ZERO);

    #[inline]
    pub fn each(&self) -> Each<'_, W> {
        self.0.each_ref().map(|string| &string[..])
    }

    #[inline]
    pub fn each_mut(&mut self) -> EachMut<'_, W> {
        self.0.each_mut().map(|string| &mut string[..])
    }

    /// The first halves, and the second ones.
    #[inline]
    pub fn halves(&self) -> [Each<'_, W>; 2] {
        [each::part(self.each(), 0..LEN / 2), each::part(self.each(), LEN / 2..LEN)]
    }
}

/// Sets each output to `equal`, or to `different` where there was a difference.
#[inline]
pub fn select<const W: usize>(
    difference: [Difference; W],
    equal: Each<W>,
    different: Each<W>,
    out: EachMut<W>,
) {
    for op in 0..W {
        difference[op].select(equal[op], different[op], out[op]);
    }
}

/// Marks strings that come from secrets as public. Say why at the call.
#[inline]
pub fn declassify_each<const W: usize>(strings: Each<W>) {
    for string in strings {
        declassify_bytes(string);
    }
}

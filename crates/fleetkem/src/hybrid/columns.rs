//! One half's part of each string in a batch.
//!
//! A hybrid's strings alternate the KEM's part and the curve's, but the KEM takes its own strings
//! back to back. So its inputs are gathered on the stack, and its outputs are written at the front
//! of the caller's buffers and then spread. A lone item's parts are used where they lie.

use core::ops::Range;

use crate::secret::Secret;

/// The most items that go through the KEM and the curve together. Other targets gain too little
/// from that to pay for its code.
pub const GROUP: usize = if cfg!(any(x86_vectors, neon)) { 8 } else { 1 };

/// The numbers of up to [`GROUP`] items of a batch.
pub type Items = Range<usize>;

/// A part of `len` bytes at `start`, in strings of `stride` bytes.
#[derive(Clone, Copy)]
pub struct Column {
    pub start: usize,
    pub len: usize,
    pub stride: usize,
}

/// The two columns of one kind of string.
#[derive(Clone, Copy)]
pub struct Halves {
    pub kem: Column,
    pub curve: Column,
}

impl Column {
    /// All of each string.
    pub const fn whole(len: usize) -> Self {
        Self { start: 0, len, stride: len }
    }

    #[inline]
    fn range(self, item: usize, count: usize) -> Range<usize> {
        let start = item * self.stride + self.start;
        start..start + count * self.len
    }

    #[inline]
    pub fn item(self, strings: &[u8], item: usize) -> &[u8] {
        &strings[self.range(item, 1)]
    }

    #[inline]
    pub fn item_mut(self, strings: &mut [u8], item: usize) -> &mut [u8] {
        &mut strings[self.range(item, 1)]
    }

    /// The items' parts, followed by empty ones.
    #[inline]
    pub fn each<'a>(self, strings: &'a [u8], items: &Items) -> [&'a [u8]; GROUP] {
        let mut parts = [&[][..]; GROUP];
        for (part, item) in parts.iter_mut().zip(items.clone()) {
            *part = self.item(strings, item);
        }
        parts
    }

    /// Gives `work` the items' parts back to back. Several must have at most `MOST` bytes each.
    #[inline]
    pub fn gather<const MOST: usize, T>(
        self,
        strings: &[u8],
        items: &Items,
        mut work: impl FnMut(&[u8]) -> T,
    ) -> T {
        if GROUP == 1 || items.len() == 1 {
            return work(self.item(strings, items.start));
        }
        in_frame::<MOST, GROUP, T>(items.len() * self.len, &mut |room| {
            for (i, item) in items.clone().enumerate() {
                Self::whole(self.len).item_mut(room, i).copy_from_slice(self.item(strings, item));
            }
            work(room)
        })
    }

    /// Where to write the items' parts back to back, before [`spread`](Self::spread). It lies within
    /// the items' own strings.
    #[inline]
    pub fn front<'a>(self, strings: &'a mut [u8], items: &Items) -> &'a mut [u8] {
        &mut strings[self.range(items.start, items.len())]
    }

    /// Moves the parts from the front to their places. The other column is left to be written.
    #[inline]
    pub fn spread(self, strings: &mut [u8], items: &Items) {
        if GROUP > 1 && self.len < self.stride {
            for before in (1..items.len()).rev() {
                let from = self.range(items.start, before).end;
                strings
                    .copy_within(from..from + self.len, self.range(items.start + before, 1).start);
            }
        }
    }
}

/// Gives `work` room for `count` secret strings of `len` bytes, where `len` is at most `MOST`. A
/// lone item does not pay for a group's stack.
#[inline]
pub fn with_room<const MOST: usize, T>(
    count: usize,
    len: usize,
    mut work: impl FnMut(&mut [u8]) -> T,
) -> T {
    if GROUP == 1 || count == 1 {
        in_frame::<MOST, 1, T>(len, &mut work)
    } else {
        in_frame::<MOST, GROUP, T>(count * len, &mut work)
    }
}

// Out of line, so that a caller's frame never holds the room.
#[inline(never)]
fn in_frame<const MOST: usize, const COUNT: usize, T>(
    len: usize,
    work: &mut impl FnMut(&mut [u8]) -> T,
) -> T {
    let mut room = Secret::<[[u8; MOST]; COUNT]>::default();
    work(&mut room.as_flattened_mut()[..len])
}

//! A hash's input as borrowed pieces, which may arrive while it runs.

/// Enough for a public key of four rows and a seed, and for SM3's counter.
const MAX_PARTS: usize = 6;

/// The bytes that a task has yet to absorb.
pub struct Input<'a> {
    parts: [&'a [u8]; MAX_PARTS],
    first: u8,
    end: u8,
    closed: bool,
}

impl<'a> Input<'a> {
    /// No bytes yet, and more to come.
    #[inline]
    pub fn open() -> Self {
        Self { parts: [&[]; MAX_PARTS], first: 0, end: 0, closed: false }
    }

    /// The concatenation of `parts`, and no more.
    #[inline]
    pub fn whole(parts: &[&'a [u8]]) -> Self {
        let mut input = Self::open();
        parts.iter().for_each(|part| input.push(part));
        input.close();
        input
    }

    #[inline]
    pub fn push(&mut self, part: &'a [u8]) {
        debug_assert!(!self.closed);
        self.parts[usize::from(self.end)] = part;
        self.end += 1;
    }

    #[inline]
    pub fn close(&mut self) {
        self.closed = true;
    }

    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.closed
    }

    /// Takes up to `most` of the next bytes, or `None` if there are none at present.
    #[inline]
    pub(super) fn take(&mut self, most: usize) -> Option<&'a [u8]> {
        let part = self.parts[..usize::from(self.end)].get_mut(usize::from(self.first))?;
        let taken;
        (taken, *part) = part.split_at(most.min(part.len()));
        self.first += u8::from(part.is_empty());
        Some(taken)
    }
}

//! Room for plaintext.

use std::ops::Deref;

/// Where a buffer begins. The allocator's own offset of 16 bytes from a page makes the system's copies
/// from a file five times as slow on Zen 3.
const ALIGNMENT: usize = 4096;

/// It never grows, which would leave a copy behind. Only the part that was used is wiped, so a short
/// file touches few pages.
pub struct Buffer {
    bytes: Vec<u8>,
    start: usize,
    len: usize,
    used: usize,
}

impl Buffer {
    pub fn with_capacity(capacity: usize) -> Self {
        let bytes = vec![0; capacity + ALIGNMENT];
        Self { start: bytes.as_ptr().addr().wrapping_neg() % ALIGNMENT, bytes, len: 0, used: 0 }
    }

    /// The unused part. Follow a write to it with [`resize`](Self::resize).
    pub fn room(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start + self.len..]
    }

    pub fn resize(&mut self, len: usize) {
        (self.len, self.used) = (len, self.used.max(len));
    }

    /// Grows by `len` bytes, and gives them to be written.
    pub fn grow(&mut self, len: usize) -> &mut [u8] {
        let end = self.start + self.len;
        self.resize(self.len + len);
        &mut self.bytes[end..][..len]
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.grow(bytes.len()).copy_from_slice(bytes);
    }

    pub fn remove_first(&mut self, len: usize) {
        self.bytes[self.start..].copy_within(len..self.len, 0);
        self.len -= len;
    }
}

impl Deref for Buffer {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..][..self.len]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.bytes[self.start..][..self.used].fill(0);
        zeroize::optimization_barrier(&self.bytes[..]);
    }
}

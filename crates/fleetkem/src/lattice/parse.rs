//! Parse: a matrix entry by rejection sampling. Everything here is public.
//!
//! A stream is read `first_read` bytes at first, then a block at a time. For ML-KEM and AKCN-MLWE
//! those are whole candidates, so the stream is simply read in order. Aigis-enc's 13-byte groups
//! leave a tail, and its bytes depend on PQMagic's irregular use of that tail, followed here.

use super::parameters::Parameters;
use crate::arithmetic::coding::{Candidates, Width};
use crate::arithmetic::poly::N;
use crate::hash::Suite;

/// The longest tail: a group less one byte.
pub const MAX_TAIL: usize = 12;

/// Takes candidates for one polynomial.
pub trait Acceptor {
    /// Takes the whole candidates in `bytes`, and returns how many values it has in all.
    fn accept(&mut self, bytes: &[u8]) -> usize;
}

/// The stream's bytes that have been read and not used.
#[derive(Default)]
pub struct Tail {
    bytes: [u8; MAX_TAIL],
    len: usize,
}

impl Tail {
    /// Ends a read with `bytes`. Returns whether the polynomial is complete.
    #[inline]
    pub fn end_read<P: Parameters>(&mut self, bytes: &[u8], acceptor: &mut impl Acceptor) -> bool {
        let (groups, mut tail) = bytes.split_at(whole::<P>(bytes.len()));
        let mut count = acceptor.accept(groups);
        // Within seven of the end, the tail's whole candidates count too, and use up whole bytes.
        if (N - 7..N).contains(&count) && !tail.is_empty() {
            count = acceptor.accept(tail);
            let mut used_bits = 0;
            while used_bits + P::Candidates::BITS <= 8 * tail.len() {
                used_bits += P::Candidates::BITS;
            }
            tail = &tail[used_bits.div_ceil(8)..];
        }
        if count < N {
            self.len = tail.len();
            self.bytes[..tail.len()].copy_from_slice(tail);
        }
        count == N
    }

    /// Reads `len` new bytes, and takes them with the tail *behind* them. Returns whether the
    /// polynomial is complete. `buffer` is whole groups and `MAX_TAIL` bytes.
    #[inline]
    pub fn read<P: Parameters>(
        &mut self,
        mut len: usize,
        buffer: &mut [u8],
        read: &mut impl FnMut(&mut [u8]),
        acceptor: &mut impl Acceptor,
    ) -> bool {
        let chunk = buffer.len() - MAX_TAIL;
        while len > chunk {
            read(&mut buffer[..chunk]);
            if acceptor.accept(&buffer[..chunk]) == N {
                return true;
            }
            len -= chunk;
        }
        read(&mut buffer[..len]);
        buffer[len..][..self.len].copy_from_slice(&self.bytes[..self.len]);
        self.end_read::<P>(&buffer[..len + self.len], acceptor)
    }

    /// Reads a block at a time until the polynomial is complete.
    #[cold]
    pub fn refill<P: Parameters>(
        mut self,
        mut read: impl FnMut(&mut [u8]),
        acceptor: &mut impl Acceptor,
    ) {
        // 234 is a multiple of every group's length, and more than any block.
        let mut buffer = [0; 234 + MAX_TAIL];
        while !self.read::<P>(P::Suite::XOF_BLOCK, &mut buffer, &mut read, acceptor) {}
    }
}

/// `len`, rounded down to whole groups. It multiplies, so that no build of a scheme divides.
#[inline]
fn whole<P: Parameters>(len: usize) -> usize {
    debug_assert!(len < 1 << 12);
    let reciprocal = const { (1usize << 16).div_ceil(P::Candidates::GROUP_LEN) };
    ((len * reciprocal) >> 16) * P::Candidates::GROUP_LEN
}

//! A matrix entry by rejection sampling. Everything here is public.

use core::marker::PhantomData;

use super::parameters::Parameters;
use crate::arithmetic::coding::Candidates;
use crate::arithmetic::poly::N;
use crate::hash::Suite;

/// Room for the candidates that are read at a time: whole Keccak words, and at most 32 candidates.
const CHUNK_LEN: usize = 48;

/// A polynomial that is being sampled.
pub trait Entry {
    /// Keeps those whole candidates in `bytes` that are below q, and returns how many values it has
    /// in all, which is at most `N`.
    fn accept(&mut self, bytes: &[u8]) -> usize;
}

/// The stream that an entry is sampled from.
pub trait Xof {
    fn read(&mut self, out: &mut [u8]);

    /// Gives `entry` the next `len` bytes, which are whole candidates, or as many as fill it.
    /// Returns how many values it has.
    #[inline]
    fn feed<C: Candidates>(&mut self, mut len: usize, entry: &mut impl Entry) -> usize {
        let mut buffer = [0; CHUNK_LEN];
        loop {
            // Eight candidates take BITS bytes.
            let chunk = &mut buffer[..len.min(const { CHUNK_LEN / C::BITS * C::BITS })];
            self.read(chunk);
            len -= chunk.len();
            let count = entry.accept(chunk);
            if count == N || len == 0 {
                return count;
            }
        }
    }
}

impl<F: FnMut(&mut [u8])> Xof for F {
    #[inline]
    fn read(&mut self, out: &mut [u8]) {
        self(out);
    }
}

/// How a scheme samples an entry from a stream, which it reads `first_read` bytes at first and then
/// a block at a time.
pub trait Uniform {
    type Candidates: Candidates;

    fn sample<P: Parameters>(xof: &mut impl Xof, entry: &mut impl Entry);
}

pub type CandidatesOf<P> = <<P as Parameters>::Uniform as Uniform>::Candidates;

/// Algorithm 7, SampleNTT: the first 256 candidates that are below q.
pub struct InOrder<C>(PhantomData<C>);

impl<C: Candidates> Uniform for InOrder<C> {
    type Candidates = C;

    #[inline]
    fn sample<P: Parameters>(xof: &mut impl Xof, entry: &mut impl Entry) {
        const { assert!((8 * P::Suite::XOF_BLOCK).is_multiple_of(C::BITS)) };
        let mut len = P::CONVENTIONS.first_read;
        while xof.feed::<C>(len, entry) < N {
            len = P::Suite::XOF_BLOCK;
        }
    }
}

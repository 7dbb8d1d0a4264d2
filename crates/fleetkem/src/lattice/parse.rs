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

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;
    use crate::backend::Portable;
    use crate::hash::keccak::{SHAKE128, hash};
    use crate::hash::{Shake, Sm3};
    use crate::scheme::aigis::Set2;

    impl Acceptor for Vec<u16> {
        fn accept(&mut self, bytes: &[u8]) -> usize {
            let bit = |i: usize| u16::from(bytes[i / 8] >> (i % 8) & 1);
            let fields = (0..8 * bytes.len() / 13)
                .map(|i| (0..13).map(|b| bit(13 * i + b) << b).sum::<u16>());
            self.extend(fields.filter(|&x| x < 7681));
            self.truncate(N);
            self.len()
        }
    }

    /// Aigis-enc's Parse with whole buffers, and how many refills it took.
    fn model<P: Parameters>(stream: &[u8]) -> (Vec<u16>, usize) {
        let (first, rest) = stream.split_at(P::CONVENTIONS.first_read);
        let (mut out, mut buffer) = (Vec::new(), first.to_vec());
        for (refills, block) in rest.chunks(P::Suite::XOF_BLOCK).enumerate() {
            let mut tail = buffer.split_off(buffer.len() / 13 * 13);
            if out.accept(&buffer) >= 249 {
                out.accept(&tail);
                tail.drain(..(8 * tail.len() / 13 * 13).div_ceil(8));
            }
            if out.len() == N {
                return (out, refills);
            }
            buffer = [block, &tail].concat();
        }
        panic!("the stream is too short")
    }

    /// A real SHAKE128 stream is refilled once in 2^38, so these are biased towards rejection.
    fn check<P: Parameters>() {
        let mut most_refills = 0;
        for case in 0..600u32 {
            let mut random = [0; 6000];
            hash(Portable, SHAKE128, &[&case.to_le_bytes()], &mut random);
            let stream: Vec<u8> = random
                .chunks(2)
                .map(|r| if u32::from(r[0]) < case / 4 { 0xff } else { r[1] })
                .collect();
            let (expected, refills) = model::<P>(&stream);
            most_refills = most_refills.max(refills);

            let reader = |mut at: usize| {
                let stream = &stream;
                move |out: &mut [u8]| {
                    out.copy_from_slice(&stream[at..][..out.len()]);
                    at += out.len();
                }
            };
            let (mut tail, mut at_once) = (Tail::default(), Vec::new());
            if !tail.end_read::<P>(&stream[..P::CONVENTIONS.first_read], &mut at_once) {
                tail.refill::<P>(reader(P::CONVENTIONS.first_read), &mut at_once);
            }
            assert_eq!(at_once, expected);

            let (mut tail, mut in_chunks, mut read) = (Tail::default(), Vec::new(), reader(0));
            let mut len = P::CONVENTIONS.first_read;
            while !tail.read::<P>(len, &mut [0; 52 + MAX_TAIL], &mut read, &mut in_chunks) {
                len = P::Suite::XOF_BLOCK;
            }
            assert_eq!(in_chunks, expected);
        }
        assert!(most_refills >= 2);
    }

    #[test]
    fn refills_follow_the_irregular_rule() {
        check::<Set2<Shake>>();
        check::<Set2<Sm3>>();
    }
}

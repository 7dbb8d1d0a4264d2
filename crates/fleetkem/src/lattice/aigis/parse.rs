//! Aigis-enc's Parse, as PQMagic has it. Everything here is public.
//!
//! Eight candidates make a group of 13 bytes, so a read of the stream leaves a tail. The bytes of a
//! key depend on two irregular rules about that tail: it goes *behind* the next read, and within
//! seven values of the end its own whole candidates count too.

use crate::arithmetic::coding::Fields;
use crate::arithmetic::poly::N;
use crate::hash::Suite;
use crate::lattice::parameters::Parameters;
use crate::lattice::uniform::{Entry, Uniform, Xof};

const BITS: usize = 13;
const GROUP_LEN: usize = BITS;

pub struct Parse;

/// A length, as the bytes of its whole groups and those that are left.
const fn in_groups(len: usize) -> (usize, usize) {
    (len - len % GROUP_LEN, len % GROUP_LEN)
}

impl Uniform for Parse {
    type Candidates = Fields<BITS>;

    #[inline]
    fn sample<P: Parameters>(xof: &mut impl Xof, entry: &mut impl Entry) {
        let (mut kept, mut kept_len) = ([0; GROUP_LEN - 1], 0);
        let (mut whole, mut left) = const { in_groups(P::CONVENTIONS.first_read) };
        loop {
            let mut count = xof.feed::<Self::Candidates>(whole, entry);
            if count == N {
                return;
            }
            let mut joined = [0; 2 * (GROUP_LEN - 1)];
            xof.read(&mut joined[..left]);
            joined[left..][..kept_len].copy_from_slice(&kept[..kept_len]);
            let mut tail = &joined[..left + kept_len];
            if let Some(group) = tail.split_off(..GROUP_LEN) {
                count = entry.accept(group);
            }
            if (N - 7..N).contains(&count) {
                count = entry.accept(tail);
                // The candidates use up whole bytes.
                let mut used_bits = 0;
                while used_bits + BITS <= 8 * tail.len() {
                    used_bits += BITS;
                }
                tail = &tail[used_bits.div_ceil(8)..];
            }
            if count == N {
                return;
            }
            kept_len = tail.len();
            kept[..kept_len].copy_from_slice(tail);
            (whole, left) = const { in_groups(P::Suite::XOF_BLOCK) };
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;
    use crate::backend::Portable;
    use crate::hash::keccak::{SHAKE128, hash};
    use crate::hash::{Shake, Sm3};
    use crate::lattice::aigis::Set2;

    impl Entry for Vec<u16> {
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

            let (mut rest, mut entry) = (&stream[..], Vec::new());
            let mut xof =
                |out: &mut [u8]| out.copy_from_slice(rest.split_off(..out.len()).unwrap());
            Parse::sample::<P>(&mut xof, &mut entry);
            assert_eq!(entry, expected);
        }
        assert!(most_refills >= 2);
    }

    #[test]
    fn refills_follow_the_irregular_rule() {
        check::<Set2<Shake>>();
        check::<Set2<Sm3>>();
    }
}

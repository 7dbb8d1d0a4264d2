//! SM3 on four blocks at once, a word of each in every register. The rounds are the portable ones.

use super::Neon;
use super::q::Q;
use crate::backend::portable::sm3::{Word, compress_words};
use crate::backend::vector::one_liners;
use crate::backend::{Sm3Block, Sm3Chain, Sm3Kernels};

impl Word for Q {
    one_liners! {
        fn plus(self, other: Self) -> Self = self.add32(other);
        fn plus_constant(self, constant: u32) -> Self = self.add32(Self::of(&[constant; 4]));
        fn rotate(self, bits: u32) -> Self = self.shift32(bits as i32) | self.shift32(bits as i32 - 32);
    }
}

impl Sm3Kernels for Neon {
    const SM3_LANES: usize = 4;

    #[inline]
    fn sm3_compress_many(self, chains: &mut [Sm3Chain; 4], blocks: &[Sm3Block; 4], count: usize) {
        match count {
            1 => self.sm3_compress(&mut chains[0], &blocks[0]),
            _ => compress_four(chains, blocks),
        }
    }
}

fn compress_four(chains: &mut [Sm3Chain; 4], blocks: &[Sm3Block; 4]) {
    let (mut chain, mut w) = ([Q::ZERO; 8], [Q::ZERO; 68]);
    load(chains, &mut chain);
    load(blocks, &mut w[..16]);
    compress_words(&mut chain, &mut w);
    for (index, &square) in chain.as_chunks().0.iter().enumerate() {
        for (bytes, row) in chains.iter_mut().zip(transpose(square)) {
            bytes.as_chunks_mut::<16>().0[index] = row.get();
        }
    }
}

#[inline(always)]
fn load<const LEN: usize>(strings: &[[u8; LEN]; 4], words: &mut [Q]) {
    for (index, square) in words.as_chunks_mut().0.iter_mut().enumerate() {
        *square =
            transpose(strings.each_ref().map(|bytes| Q::of(&bytes.as_chunks::<16>().0[index])));
    }
}

/// Transposes 4 × 4 words, and reverses the bytes of each.
#[inline(always)]
fn transpose([a, b, c, d]: [Q; 4]) -> [Q; 4] {
    let ((ab_even, ab_odd), (cd_even, cd_odd)) = (a.transpose32(b), c.transpose32(d));
    let ((first, third), (second, fourth)) =
        (ab_even.transpose64(cd_even), ab_odd.transpose64(cd_odd));
    [first, second, third, fourth].map(Q::swap_bytes32)
}

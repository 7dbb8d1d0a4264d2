//! SM3 with a block in each 32-bit lane. The rounds are the portable ones.

use core::arch::wasm32::*;
use core::array::from_fn;

use super::Simd128;
use super::v::V;
use crate::backend::portable::sm3::{Word, compress_words};
use crate::backend::vector::one_liners;
use crate::backend::vector::tables::table;
use crate::backend::{Sm3Block, Sm3Chain, Sm3Kernels};

impl Word for V {
    one_liners! {
        fn plus(self, other: Self) -> Self = Self(u32x4_add(self.0, other.0));
        fn plus_constant(self, constant: u32) -> Self = self.plus(Self(u32x4_splat(constant)));
        fn rotate(self, bits: u32) -> Self =
            Self(u32x4_shl(self.0, bits)) | Self(u32x4_shr(self.0, 32 - bits));
    }
}

impl Sm3Kernels for Simd128 {
    const SM3_LANES: usize = 4;

    #[inline(never)]
    fn sm3_compress_many(self, chains: &mut [Sm3Chain; 4], blocks: &[Sm3Block; 4], count: usize) {
        if count == 1 {
            return self.sm3_compress(&mut chains[0], &blocks[0]);
        }
        let mut w = [V::ZERO; 68];
        for index in 0..4 {
            w.as_chunks_mut().0[index] = four_words(blocks, index);
        }
        let halves = [four_words(chains, 0), four_words(chains, 1)];
        let mut chain = from_fn(|word| halves[word / 4][word % 4]);
        compress_words(&mut chain, &mut w);
        for half in 0..2 {
            let rows = turn(chain.as_chunks().0[half]);
            (0..4).for_each(|lane| chains[lane].as_chunks_mut::<16>().0[half] = rows[lane].get());
        }
    }
}

/// The words from number 4·`index` on, of each string.
#[inline(always)]
fn four_words<const LEN: usize>(strings: &[[u8; LEN]; 4], index: usize) -> [V; 4] {
    turn(from_fn(|lane| V::of(&strings[lane].as_chunks::<16>().0[index])))
}

/// Between four big-endian words of each string and a word of each in every register, either way.
#[inline(always)]
fn turn(rows: [V; 4]) -> [V; 4] {
    let (evens, odds) = (rows[0].interleave32(rows[2]), rows[1].interleave32(rows[3]));
    let (front, back) = (evens.0.interleave32(odds.0), evens.1.interleave32(odds.1));
    [front.0, front.1, back.0, back.1].map(|words| words.shuffle_bytes(&table!(|i| i as u8 ^ 3)))
}

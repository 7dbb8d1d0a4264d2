//! Keccak-f\[1600\] on two states. There is no rotation of lanes, so one costs three instructions.

use core::arch::wasm32::*;

use super::Simd128;
use super::v::V;
use crate::backend::passes::Passes;
use crate::backend::portable::keccak::{ROUND_CONSTANTS, SOURCES, Word, five};
use crate::backend::vector::one_liners;
use crate::backend::{Interleaved, InterleavedKeccak, KeccakKernels, Widths};

impl Word for V {
    one_liners! {
        fn xor(self, other: Self) -> Self = self ^ other;
        fn xor_constant(self, constant: u64) -> Self = self.xor(Self(u64x2_splat(constant)));
        fn rotate(self, bits: u32) -> Self = match bits {
            0 => self,
            _ => Self(u64x2_shl(self.0, bits)) | Self(u64x2_shr(self.0, 64 - bits)),
        };
        fn chi(self, a: Self, b: Self) -> Self = self.xor(Self(v128_andnot(b.0, a.0)));
    }
}

/// From memory to memory, with the next round's parities gathered on the way. The accesses are
/// volatile, or the states would become locals, which engines spill badly.
#[inline(always)]
fn round(from: &[V; 25], to: &mut [V; 25], parity: &mut [V; 5], constant: u64) {
    let theta =
        five!(|X| parity[const { (X + 4) % 5 }].xor(parity[const { (X + 1) % 5 }].rotate(1)));
    five!(|Y| {
        let row = five!(|X| {
            let (word, column, bits) = const { SOURCES[X + 5 * Y] };
            from[word].read().xor(theta[column]).rotate(bits)
        });
        five!(|X| {
            let word = row[X].chi(row[const { (X + 1) % 5 }], row[const { (X + 2) % 5 }]);
            let word = if X + Y == 0 { word.xor_constant(constant) } else { word };
            word.write(&mut to[X + 5 * Y]);
            parity[X] = if Y == 0 { word } else { parity[X].xor(word) };
        });
    });
}

impl KeccakKernels for Simd128 {
    const WIDTHS: Widths = Widths::only(2, 85);

    #[inline(never)]
    fn run_passes<const W: usize>(self, passes: &mut Passes<W>) {
        passes.run_in_memory::<Self, Interleaved<2>>(self);
    }
}

impl InterleavedKeccak<2> for Simd128 {
    #[inline(never)]
    fn permute_interleaved(self, states: &mut Interleaved<2>, _: usize) {
        // SAFETY: the states are 25 times 16 bytes, aligned to 64, and any bytes are either type.
        let states = unsafe { &mut *(&raw mut *states).cast::<[V; 25]>() };
        let mut parity = five!(|X| {
            let [a, b, c, d, e] = five!(|Y| states[X + 5 * Y]);
            a.xor(b).xor(c).xor(d).xor(e)
        });
        let other = &mut [V::ZERO; 25];
        for [first, second] in ROUND_CONSTANTS.as_chunks().0 {
            round(states, other, &mut parity, *first);
            round(other, states, &mut parity, *second);
        }
    }

    #[inline]
    fn xor_squares(self, words: &mut [[u64; 2]], [a, b]: &[&[u8]; 2]) {
        let both = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
        for ([first, second], (a, b)) in words.as_chunks_mut().0.iter_mut().zip(both) {
            let added = V::of(a).interleave64(V::of(b));
            (*first, *second) = (V::of(first).xor(added.0).get(), V::of(second).xor(added.1).get());
        }
    }

    #[inline]
    fn read_squares(self, words: &[[u64; 2]], [a, b]: &mut [&mut [u8]; 2]) {
        let both = a.as_chunks_mut::<16>().0.iter_mut().zip(b.as_chunks_mut::<16>().0);
        for ([first, second], (a, b)) in words.as_chunks().0.iter().zip(both) {
            let rows = V::of(first).interleave64(V::of(second));
            (*a, *b) = (rows.0.get(), rows.1.get());
        }
    }
}

//! Keccak-f\[1600\] on one, two or four states, in assembly that `lab/arm/tools/keccak.py` writes.
//!
//! Where every vector unit runs the SHA-3 instructions, those are best, even for one state. Elsewhere
//! only their rotations are worth it, and the scalar units take two states more.
//! `scripts/arm --keccak` models each choice.

use super::q::Q;
use super::{Neon, Sha3};
use crate::backend::passes::Passes;
use crate::backend::portable::keccak::ROUND_CONSTANTS;
use crate::backend::{Interleaved, InterleavedKeccak, KeccakKernels, KeccakState, Widths};

/// Each permutes the state at the address, or so many lanes from there of four that are interleaved.
/// It keeps the calling convention, and writes only those states and a frame of its own.
type Permutation = unsafe extern "C" fn(*mut u64, &[u64; 24]);

macro_rules! assembly {
    ($($name:ident),*) => {$(
        #[unsafe(naked)]
        unsafe extern "C" fn $name(states: *mut u64, constants: &[u64; 24]) {
            core::arch::naked_asm!(
                include_str!(concat!("keccak/", stringify!($name), ".s")),
                windows = const cfg!(windows) as u8,
                name = sym $name,
            )
        }
    )*};
}
assembly!(one_scalar, one_sha3, two_plain, two_xar, two_sha3, four_plain, four_xar);

impl KeccakKernels for Neon {
    const WIDTHS: Widths = Widths::only(4, 45);

    #[inline(never)]
    fn run_passes<const W: usize>(self, passes: &mut Passes<W>) {
        passes.run_in_memory::<Self, Interleaved<4>>(self);
    }

    #[inline]
    fn permute(self, state: &mut KeccakState) {
        let permute =
            if self.sha3.is_some_and(|sha3| sha3.on_every_unit) { one_sha3 } else { one_scalar };
        // SAFETY: a state is 25 aligned words, and `Sha3` proves the instructions.
        unsafe { permute(state.0.as_mut_ptr().cast(), &ROUND_CONSTANTS) }
    }
}

impl InterleavedKeccak<4> for Neon {
    #[inline]
    fn permute_interleaved(self, states: &mut Interleaved<4>, used: usize) {
        let (permute, first_lanes): (Permutation, &[usize]) = match (self.sha3, used) {
            (None, ..=2) => (two_plain, &[0]),
            (None, _) => (four_plain, &[0]),
            (Some(Sha3 { on_every_unit: false }), ..=2) => (two_xar, &[0]),
            (Some(Sha3 { on_every_unit: false }), _) => (four_xar, &[0]),
            (Some(_), ..=2) => (two_sha3, &[0]),
            (Some(_), _) => (two_sha3, &[0, 2]),
        };
        for &lane in first_lanes {
            let words = &mut states.0.as_flattened_mut()[lane..];
            // SAFETY: the lanes that it takes are there, and `Sha3` proves the instructions.
            unsafe { permute(words.as_mut_ptr(), &ROUND_CONSTANTS) }
        }
    }

    #[inline]
    fn xor_squares(self, words: &mut [[u64; 4]], bytes: &[&[u8]; 4]) {
        let words = &mut words[..bytes[0].len() / 32 * 4];
        for (half, [a, b]) in bytes.as_chunks().0.iter().enumerate() {
            let both = a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0);
            for (two, (a, b)) in words.as_chunks_mut::<2>().0.iter_mut().zip(both) {
                for (word, added) in
                    two.iter_mut().zip(<[Q; 2]>::from(Q::of(a).transpose64(Q::of(b))))
                {
                    let lanes = &mut word.as_chunks_mut::<2>().0[half];
                    *lanes = (Q::of(lanes) ^ added).get();
                }
            }
        }
    }

    #[inline]
    fn read_squares(self, words: &[[u64; 4]], out: &mut [&mut [u8]; 4]) {
        let words = &words[..out[0].len() / 32 * 4];
        for (half, [a, b]) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let both = a.as_chunks_mut::<16>().0.iter_mut().zip(b.as_chunks_mut::<16>().0);
            for (two, (a, b)) in words.as_chunks::<2>().0.iter().zip(both) {
                let [first, second] =
                    two.each_ref().map(|word| Q::of(&word.as_chunks::<2>().0[half]));
                let rows = first.transpose64(second);
                (*a, *b) = (rows.0.get(), rows.1.get());
            }
        }
    }
}

//! Keccak on the state of keccak.s: each lane as its even and its odd bits, each word rotated.

use super::CortexM4;
use crate::backend::portable::keccak::ROUND_CONSTANTS;
use crate::backend::{KeccakKernels, KeccakState};

static INTERLEAVED_CONSTANTS: [[u32; 2]; 24] = {
    let mut words = [[0; 2]; 24];
    let mut i = 0;
    while i < 24 * 64 {
        let (round, bit) = (i / 64, i % 64);
        words[round][bit % 2] |= ((ROUND_CONSTANTS[round] >> bit) as u32 & 1) << (bit / 2);
        i += 1;
    }
    words
};

/// How far right each lane's two words are rotated at rest: by the ρ that comes with π's move to
/// that lane, following FIPS 202's Algorithm 2. `sign` is 1, or −1 for the way back.
const fn turns(sign: i32) -> [[u8; 2]; 25] {
    let mut turns = [[0; 2]; 25];
    let (mut x, mut y, mut step) = (1, 0, 1);
    while step <= 24 {
        (x, y) = (y, (2 * x + 3 * y) % 5);
        let rho = step * (step + 1) / 2 % 64;
        turns[5 * y + x] = [((sign * ((rho + 1) / 2)) & 31) as u8, ((sign * (rho / 2)) & 31) as u8];
        step += 1;
    }
    turns
}
static TURNS_IN: [[u8; 2]; 25] = turns(1);
static TURNS_OUT: [[u8; 2]; 25] = turns(-1);

#[unsafe(naked)]
extern "aapcs" fn permute(state: &mut KeccakState) {
    assemble!(
        ["keccak.s"],
        "fk_permute {constants}; fk_forget_register_names",
        constants = sym INTERLEAVED_CONSTANTS
    )
}

/// # Safety
/// There are `len` bytes, not 0, at `bytes` and in the state from `offset`.
#[unsafe(naked)]
unsafe extern "aapcs" fn xor_in(
    state: &mut KeccakState,
    offset: usize,
    bytes: *const u8,
    len: usize,
) {
    assemble!(["sponge.s"], "fk_xor_in {turns}", turns = sym TURNS_IN)
}

/// # Safety
/// There are `len` bytes, not 0, at `out` and in the state from `offset`.
#[unsafe(naked)]
unsafe extern "aapcs" fn read_out(state: &KeccakState, offset: usize, out: *mut u8, len: usize) {
    assemble!(["sponge.s"], "fk_read_out {turns}", turns = sym TURNS_OUT)
}

impl KeccakKernels for CortexM4 {
    #[inline]
    fn permute(self, state: &mut KeccakState) {
        permute(state);
    }

    #[inline]
    fn xor_in(self, state: &mut KeccakState, offset: usize, bytes: &[u8]) {
        if !state.0[offset..][..bytes.len()].is_empty() {
            // SAFETY: slicing has checked the range.
            unsafe { xor_in(state, offset, bytes.as_ptr(), bytes.len()) }
        }
    }

    #[inline]
    fn read_out(self, state: &KeccakState, offset: usize, out: &mut [u8]) {
        if !state.0[offset..][..out.len()].is_empty() {
            // SAFETY: slicing has checked the range.
            unsafe { read_out(state, offset, out.as_mut_ptr(), out.len()) }
        }
    }
}

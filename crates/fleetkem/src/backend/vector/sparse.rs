//! Positions to a polynomial, with no position used as an address.
//!
//! One shuffle places four positions in a register, where comparing takes three instructions for one.

use core::ops::{BitAnd, BitXor};

use super::tables::table;
use crate::backend::code_kernels::SPARSE_BLOCK_WORDS;
use crate::backend::limbs::as_bytes;
use crate::secret::Secret;

/// A register of 16 or 32 bytes.
pub trait Bytes: Copy + BitAnd<Output = Self> + BitXor<Output = Self> {
    const LEN: usize = size_of::<Self>();

    fn repeat(self, byte: u8) -> Self;
    /// Register number `index` of `bytes`.
    fn load_bytes(self, bytes: &[u8], index: usize) -> Self;
    fn store_bytes(self, bytes: &mut [u8], index: usize);
    /// Doubles each byte, and adds 1 where `a` and `b` are equal.
    fn push_equality(self, a: Self, b: Self) -> Self;
    /// The bytes at these indices, which are below 16, within each sixteen.
    fn look_up(self, indices: Self) -> Self;
    /// The same value, of which the optimiser then knows nothing.
    fn hidden(self) -> Self;
}

const BLOCK_LEN: usize = 8 * SPARSE_BLOCK_WORDS;
const MAX_BLOCKS: usize = 64;
const MAX_REGISTERS: usize = BLOCK_LEN / 16;

const COUNTING: [u8; BLOCK_LEN] = table!(|i| i as u8);
/// The subsets of four positions, as nibbles.
const SUBSETS: [u8; 32] = table!(|i| i as u8 & 15);
/// For each of four positions, all ones at the subsets that have it.
const HAS_MEMBER: [u8; 4 * 32] = table!(|i| 255 * (i as u8 >> (i / 32) & 1));

/// Up to four positions, each split into a block, a byte in that block, and a bit in that byte.
struct Quad<V> {
    /// The sum of each subset's bits.
    bits: V,
    /// For each byte of a block, the subset that is in it, of whichever block.
    in_byte: [V; MAX_REGISTERS],
}

impl<V: Bytes> Quad<V> {
    /// Also writes the subset that is in each block.
    #[inline(always)]
    fn new(zero: V, positions: &[u16], in_block: &mut [u8; MAX_BLOCKS]) -> Self {
        let (mut bits, mut in_byte) = (zero, [zero; MAX_REGISTERS]);
        let blocks = &mut [zero; MAX_REGISTERS][..const { MAX_BLOCKS / V::LEN }];
        // From the last member to the first, so that each step doubles a subset and adds a member.
        for (&position, has_member) in positions.iter().zip(HAS_MEMBER.as_chunks::<32>().0).rev() {
            bits = bits ^ zero.repeat(1 << (position & 7)) & zero.load_bytes(has_member, 0);
            let byte = zero.repeat((position >> 3) as u8 & 127);
            Self::add_member(&mut in_byte[..const { BLOCK_LEN / V::LEN }], byte);
            Self::add_member(blocks, zero.repeat((position >> 10) as u8));
        }
        for i in 0..blocks.len() {
            blocks[i].store_bytes(in_block, i);
        }
        Self { bits, in_byte }
    }

    #[inline(always)]
    fn add_member(subsets: &mut [V], place: V) {
        let place = place.hidden();
        for i in 0..subsets.len() {
            subsets[i] = subsets[i].push_equality(place, place.load_bytes(&COUNTING, i));
        }
    }

    /// `bits`, counting only the members of `subset`.
    #[inline(always)]
    fn bits_of(&self, subset: u8) -> V {
        self.bits.look_up(self.bits.repeat(subset) & self.bits.load_bytes(&SUBSETS, 0))
    }
}

/// `CodeKernels::add_positions`. Each pass over the polynomial places eight.
#[inline(always)]
pub fn add_positions<V: Bytes>(zero: V, polynomial: &mut [u64], positions: &[u16]) {
    debug_assert!(polynomial.len() <= MAX_BLOCKS * SPARSE_BLOCK_WORDS);
    let blocks = as_bytes(polynomial).as_chunks_mut::<BLOCK_LEN>().0;
    let mut in_block = Secret::<[[u8; MAX_BLOCKS]; 2]>::default();
    for eight in positions.chunks(8) {
        let (first, second) = eight.split_at(eight.len().min(4));
        let first = Quad::new(zero, first, &mut in_block[0]);
        let second = Quad::new(zero, second, &mut in_block[1]);
        let subsets = in_block[0].iter().zip(&in_block[1]);
        for (block, (&of_first, &of_second)) in blocks.iter_mut().zip(subsets) {
            let (first_bits, second_bits) = (first.bits_of(of_first), second.bits_of(of_second));
            for i in 0..const { BLOCK_LEN / V::LEN } {
                let added =
                    first_bits.look_up(first.in_byte[i]) ^ second_bits.look_up(second.in_byte[i]);
                (added ^ zero.load_bytes(block, i)).store_bytes(block, i);
            }
        }
    }
}

//! Decoding repeated Reed-Muller words by a Hadamard transform, a block in each half of a register.
//!
//! Of the transform's seven index bits, the low three choose a register and the high four a byte.

use crate::backend::avx2::Base;
use crate::backend::avx2::ymm::Ymm;
use crate::backend::code_kernels::CODEWORD_BYTES;
use crate::backend::vector::tables::table;

type Block = [[u8; CODEWORD_BYTES]];

#[target_feature(enable = "avx2")]
pub fn decode_blocks(cpu: Base, words: &Block, copies: usize, bytes: &mut [u8]) {
    debug_assert!(copies <= 5 && bytes.len().is_multiple_of(2));
    for (index, pair) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
        let blocks = &words[2 * index * copies..];
        let mut rows = count(cpu, &blocks[..copies], &blocks[copies..2 * copies]);
        for distance in [1, 2, 4] {
            for i in 0..8 {
                if i & distance == 0 {
                    let (x, y) = (rows[i], rows[i + distance]);
                    (rows[i], rows[i + distance]) = (x.add8(y), x.sub8(y));
                }
            }
        }
        let [first, second] = peaks(cpu, rows, copies).halves::<[u8; 16]>();
        *pair = [first[0], second[0]];
    }
}

/// Byte j of row r counts the copies whose byte j has bit 7 - r.
#[inline(always)]
fn count(cpu: Base, first: &Block, second: &Block) -> [Ymm; 8] {
    let mut nibbles = [cpu.splat(0); 4];
    for (first, second) in first.iter().zip(second) {
        let mut words = cpu.load_halves(first, second);
        for counts in &mut nibbles {
            (*counts, words) = (counts.add8(words & 0x11u8), words.shr16(1));
        }
    }
    let mut rows = [cpu.splat(0); 8];
    for (bit, counts) in nibbles.into_iter().enumerate() {
        (rows[7 - bit], rows[3 - bit]) = (counts & 15u8, counts.shr16(4) & 15u8);
    }
    rows
}

/// −1 in the bytes, or lanes, whose number has this bit, and 1 in the others.
const BYTE_SIGNS_8: [u8; 32] = table!(|i| if i & 8 == 0 { 1 } else { 0xff });
const BYTE_SIGNS_1: [u8; 32] = table!(|i| if i & 1 == 0 { 1 } else { 0xff });
const SIGNS_1: [i16; 16] = table!(|i| if i & 1 == 0 { 1 } else { -1 });
const SIGNS_2: [i16; 16] = table!(|i| if i & 2 == 0 { 1 } else { -1 });
/// Each lane's part of the transform's index.
const LANE_INDICES: [i16; 16] = table!(|i| i as i16 % 8 * 16);
const FIRST_LANES: [i16; 16] = table!(|i| if i & 7 == 0 { -1 } else { 0 });

/// Orders for `shuffle32`.
const SWAP_32: i32 = 0xb1;
const SWAP_64: i32 = 0x4e;

/// Finishes the transform F within each row, and leaves each half's decoded byte in its lanes.
///
/// It seeks the greatest and the least of 64·F\[a\] + a, which fits 16 bits as |F| ≤ 320. All of F
/// has one parity, so unequal values are at least 128 apart, and a cannot reorder them.
#[inline(always)]
fn peaks(cpu: Base, rows: [Ymm; 8], copies: usize) -> Ymm {
    let offset_at_zero = cpu.splat(64 * 64 * copies as i16) & &FIRST_LANES;
    let (mut greatest, mut least) = (cpu.splat(i16::MIN), cpu.splat(i16::MAX));
    let mut parity = cpu.splat(64);
    for (index, row) in (0i16..).zip(rows) {
        // The fourth stage is the last that fits a byte: 16 counts sum to at most 80.
        let row = row.shuffle32::<SWAP_64>().add8(row.times_sign8(&BYTE_SIGNS_8));
        for (index, pairs) in [(index, row), (index + 8, row.times_sign8(&BYTE_SIGNS_1))] {
            let x = cpu.splat8(64).mul_byte_pairs(pairs);
            let x = x.swap_neighbours() + x.times_sign(&SIGNS_1);
            let mut x = x.shuffle32::<SWAP_32>() + x.times_sign(&SIGNS_2);
            if index == 0 {
                x = x - offset_at_zero;
                parity = parity & x;
            }
            let keys = x + (cpu.load(&LANE_INDICES) + index);
            (greatest, least) = (greatest.max(keys), least.min(keys));
        }
    }
    greatest = greatest.max(greatest.shuffle32::<SWAP_64>());
    greatest = greatest.max(greatest.shuffle32::<SWAP_32>());
    greatest = greatest.max(greatest.swap_neighbours());
    least = least.min(least.shuffle32::<SWAP_64>());
    least = least.min(least.shuffle32::<SWAP_32>());
    least = least.min(least.swap_neighbours());

    let (high, low) = ((greatest - parity) & 127i16, (least - parity) & 127i16);
    let balance = (greatest - high) + (least - low);
    low.replace_where(balance.greater(0i16), high | 128i16)
}

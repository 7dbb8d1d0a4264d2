//! Decoding repeated Reed-Muller words by a Hadamard transform, a block in each half of a register.
//!
//! Of the transform's seven index bits, the low three choose a register and the high four a byte.

use core::arch::x86_64::*;

use super::load;
use crate::backend::code_kernels::CODEWORD_BYTES;

#[target_feature(enable = "avx2")]
pub fn decode_blocks(words: &[[u8; CODEWORD_BYTES]], copies: usize, bytes: &mut [u8]) {
    debug_assert!(copies <= 5 && bytes.len().is_multiple_of(2));
    for (index, pair) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
        let blocks = &words[2 * index * copies..];
        let mut rows = count(&blocks[..copies], &blocks[copies..2 * copies]);
        for distance in [1, 2, 4] {
            for i in 0..8 {
                if i & distance == 0 {
                    let (x, y) = (rows[i], rows[i + distance]);
                    (rows[i], rows[i + distance]) = (_mm256_add_epi8(x, y), _mm256_sub_epi8(x, y));
                }
            }
        }
        let peaks = peaks(rows, copies);
        *pair = [_mm256_extract_epi8::<0>(peaks) as u8, _mm256_extract_epi8::<16>(peaks) as u8];
    }
}

/// Byte j of row r counts the copies whose byte j has bit 7 - r.
#[inline]
#[target_feature(enable = "avx2")]
fn count(first: &[[u8; CODEWORD_BYTES]], second: &[[u8; CODEWORD_BYTES]]) -> [__m256i; 8] {
    let mut nibbles = [_mm256_setzero_si256(); 4];
    for (first, second) in first.iter().zip(second) {
        let mut words = _mm256_set_m128i(load(second), load(first));
        for counts in &mut nibbles {
            *counts = _mm256_add_epi8(*counts, _mm256_and_si256(words, _mm256_set1_epi8(0x11)));
            words = _mm256_srli_epi16::<1>(words);
        }
    }
    let mut rows = [_mm256_set1_epi8(15); 8];
    for (bit, counts) in nibbles.into_iter().enumerate() {
        rows[7 - bit] = _mm256_and_si256(rows[7 - bit], counts);
        rows[3 - bit] = _mm256_and_si256(rows[3 - bit], _mm256_srli_epi16::<4>(counts));
    }
    rows
}

/// Finishes the transform F within each row, and leaves each half's decoded byte in its lanes.
///
/// It seeks the greatest and the least of 64·F\[a\] + a, which fits 16 bits as |F| ≤ 320. All of F
/// has one parity, so unequal values are at least 128 apart, and a cannot reorder them.
#[inline]
#[target_feature(enable = "avx2")]
fn peaks(rows: [__m256i; 8], copies: usize) -> __m256i {
    let in_both_halves = |half| _mm256_broadcastsi128_si256(half);
    let swap_16 = |x| {
        _mm256_shuffle_epi8(
            x,
            in_both_halves(_mm_set_epi64x(0x0d0c_0f0e_0908_0b0a, 0x0504_0706_0100_0302)),
        )
    };
    let swap_32 = |x| _mm256_shuffle_epi32::<0xb1>(x);
    let swap_64 = |x| _mm256_shuffle_epi32::<0x4e>(x);
    let lane_indices = in_both_halves(_mm_setr_epi16(0, 16, 32, 48, 64, 80, 96, 112));
    let offset_at_zero = in_both_halves(_mm_cvtsi32_si128(64 * 64 * copies as i32));

    let (mut greatest, mut least) = (_mm256_set1_epi16(i16::MIN), _mm256_set1_epi16(i16::MAX));
    let mut parity = _mm256_set1_epi16(64);
    for (index, row) in (0..).zip(rows) {
        // The fourth stage is the last that fits a byte: 16 counts sum to at most 80.
        let signs = in_both_halves(_mm_set_epi64x(-1, 0x0101_0101_0101_0101));
        let row = _mm256_add_epi8(swap_64(row), _mm256_sign_epi8(row, signs));
        let odd_negated = _mm256_sign_epi8(row, _mm256_set1_epi16(-255));
        for (index, pairs) in [(index, row), (index + 8, odd_negated)] {
            let x = _mm256_maddubs_epi16(_mm256_set1_epi8(64), pairs);
            let x = _mm256_add_epi16(swap_16(x), _mm256_sign_epi16(x, _mm256_set1_epi32(-0xffff)));
            let mut x = _mm256_add_epi16(
                swap_32(x),
                _mm256_sign_epi16(x, _mm256_set1_epi64x(-0xfffe_ffff)),
            );
            if index == 0 {
                x = _mm256_sub_epi16(x, offset_at_zero);
                parity = _mm256_and_si256(parity, x);
            }
            let keys =
                _mm256_add_epi16(x, _mm256_add_epi16(lane_indices, _mm256_set1_epi16(index)));
            (greatest, least) = (_mm256_max_epi16(greatest, keys), _mm256_min_epi16(least, keys));
        }
    }
    (greatest, least) =
        (_mm256_max_epi16(greatest, swap_64(greatest)), _mm256_min_epi16(least, swap_64(least)));
    (greatest, least) =
        (_mm256_max_epi16(greatest, swap_32(greatest)), _mm256_min_epi16(least, swap_32(least)));
    (greatest, least) =
        (_mm256_max_epi16(greatest, swap_16(greatest)), _mm256_min_epi16(least, swap_16(least)));

    let index_of = |key| _mm256_and_si256(_mm256_sub_epi16(key, parity), _mm256_set1_epi16(127));
    let (high, low) = (index_of(greatest), index_of(least));
    let balance = _mm256_add_epi16(_mm256_sub_epi16(greatest, high), _mm256_sub_epi16(least, low));
    let positive = _mm256_cmpgt_epi16(balance, _mm256_setzero_si256());
    _mm256_blendv_epi8(low, _mm256_or_si256(high, _mm256_set1_epi16(128)), positive)
}

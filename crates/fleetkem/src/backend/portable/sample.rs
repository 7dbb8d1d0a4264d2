//! Binomial and rejection sampling.

use super::coding::unpack;
use crate::arithmetic::bounds;
use crate::arithmetic::coding::{Candidates, Noise};
use crate::arithmetic::rings::NttRing;

pub fn add_noise<D: Noise>(bytes: &[u8], values: &mut [i16]) {
    debug_assert_eq!(4 * bytes.len(), D::ETA * values.len());
    let field = (1 << D::ETA) - 1;
    // The lowest bit of each of the eight η-bit fields that make four samples.
    let lowest = const { (u64::MAX >> (64 - 8 * D::ETA)) / ((1 << D::ETA) - 1) };
    for (index, values) in values.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let mut word = [0; 8];
        word[..D::ETA].copy_from_slice(&bytes[index * D::ETA..][..D::ETA]);
        let word = u64::from_le_bytes(word);
        let ones: u64 = (0..D::ETA).map(|bit| word >> bit & lowest).sum();
        for (i, value) in values.iter_mut().enumerate() {
            let first = (ones >> (2 * i * D::ETA) & field) as i16;
            let second = (ones >> ((2 * i + 1) * D::ETA) & field) as i16;
            *value += if D::NEGATED { second - first } else { first - second };
        }
    }
}

pub fn accept<R: NttRing, C: Candidates>(mut bytes: &[u8], out: &mut [i16]) -> usize {
    let mask = const { bounds::field(R::Q) as i16 };
    let mut count = 0;
    // With room for eight, a candidate is stored before it is judged: no branch to mispredict.
    while bytes.len() >= C::BITS && count + 8 <= out.len() {
        let (room, mut kept) = (&mut out[count..][..8], 0);
        for field in unpack(&bytes[..C::BITS]) {
            room[kept & 7] = field & mask;
            kept += usize::from(field & mask < R::Q);
        }
        (bytes, count) = (&bytes[C::BITS..], count + kept);
    }
    let (mut pending, mut pending_bits) = (0u32, 0);
    for &byte in bytes {
        if count == out.len() {
            break;
        }
        pending |= u32::from(byte) << pending_bits;
        pending_bits += 8;
        if pending_bits >= C::BITS {
            out[count] = pending as i16 & mask;
            count += usize::from(out[count] < R::Q);
            (pending, pending_bits) = (pending >> C::BITS, pending_bits - C::BITS);
        }
    }
    count
}

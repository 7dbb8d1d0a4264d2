//! Binomial and rejection sampling. Secret bits index only a register, never memory.

use super::Base;
use super::packing::unpack;
use super::ymm::Ymm;
use crate::arithmetic::bounds;
use crate::arithmetic::coding::{Candidates, Noise, SampleBits};
use crate::arithmetic::rings::NttRing;
use crate::backend::portable;
use crate::backend::vector::tables::{GATHER, table};

/// The ones in each byte, which is below 16.
#[inline(always)]
fn count_ones(cpu: Base, nibbles: Ymm) -> Ymm {
    cpu.load::<[u8; 32]>(&table!(|i| (i % 16).count_ones() as u8)).shuffle_bytes(nibbles)
}

#[inline(always)]
fn nibbles(bytes: Ymm) -> (Ymm, Ymm) {
    (bytes & 0x0fu8, bytes.shr16(4) & 0x0fu8)
}

#[inline(always)]
fn add_samples<D: Noise>(cpu: Base, lanes: &mut [i16; 16], samples: Ymm) {
    *lanes = if D::NEGATED { cpu.load(lanes) - samples } else { cpu.load(lanes) + samples }.get();
}

#[inline(always)]
pub fn add_noise<D: Noise>(cpu: Base, bytes: &[u8], values: &mut [i16]) {
    let registers = values.as_chunks_mut::<16>().0;
    if D::ETA == 2 {
        // A nibble is a sample, so one look-up makes 32.
        let sample = cpu.load::<[u8; 32]>(&table!(
            |i| ((i & 3).count_ones() as u8).wrapping_sub((i & 12).count_ones() as u8)
        ));
        for (four, bytes) in
            registers.as_chunks_mut::<4>().0.iter_mut().zip(bytes.as_chunks::<32>().0)
        {
            let (even, odd) = nibbles(cpu.load(bytes));
            let (low, high) = sample.shuffle_bytes(even).interleave8(sample.shuffle_bytes(odd));
            let ([first, third], [second, fourth]) = (low.widen(), high.widen());
            for (lanes, samples) in four.iter_mut().zip([first, second, third, fourth]) {
                add_samples::<D>(cpu, lanes, samples);
            }
        }
    } else if D::ETA == 8 {
        for (lanes, bytes) in registers.iter_mut().zip(bytes.as_chunks::<32>().0) {
            let (low, high) = nibbles(cpu.load(bytes));
            let first_minus_second = i16::from_le_bytes([1, -1i8 as u8]);
            add_samples::<D>(
                cpu,
                lanes,
                (count_ones(cpu, low) + count_ones(cpu, high)).mul_byte_pairs(first_minus_second),
            );
        }
    } else {
        const { assert!(D::ETA <= 4 || D::ETA == 8) };
        for (index, lanes) in registers.iter_mut().enumerate() {
            let bits = match D::ETA {
                4 => cpu.load_widened(&bytes.as_chunks().0[index]),
                _ => unpack::<SampleBits<D>>(cpu, bytes, index),
            };
            let (first, second) = (bits & ((1i16 << D::ETA) - 1), bits.shr16(D::ETA as u32));
            add_samples::<D>(cpu, lanes, count_ones(cpu, first) - count_ones(cpu, second));
        }
    }
}

/// Groups of sixteen candidates that go by way of a buffer, once the output may lack room for them.
/// A polynomial nearly always needs 2 after its first 16 for q = 7681, and 5 for 3329.
const fn late_groups(q: i16) -> usize {
    if bounds::field(q) / 8 * 7 < q as i32 { 2 } else { 5 }
}

#[inline(always)]
pub fn accept<R: NttRing, C: Candidates>(cpu: Base, mut bytes: &[u8], out: &mut [i16]) -> usize {
    let mut count = accept_groups::<R, C>(cpu, &mut bytes, out);
    while count < out.len() && bytes.len() >= 2 * C::BITS {
        let late = &mut [0; 16 * 5][..const { 16 * late_groups(R::Q) }];
        let kept = accept_groups::<R, C>(cpu, &mut bytes, late).min(out.len() - count);
        out[count..][..kept].copy_from_slice(&late[..kept]);
        count += kept;
    }
    if count < out.len() && !bytes.is_empty() {
        count += portable::sample::accept::<R, C>(bytes, &mut out[count..]);
    }
    count
}

/// Takes as many groups off `bytes` as `out` could hold if all were kept, and returns the count.
#[inline(always)]
fn accept_groups<R: NttRing, C: Candidates>(
    cpu: Base,
    bytes: &mut &[u8],
    out: &mut [i16],
) -> usize {
    let mut count = 0;
    for _ in 0..out.len() / 16 {
        let Some(group) = bytes.split_off(..2 * C::BITS) else { break };
        let candidates = unpack::<C>(cpu, group, 0) & const { bounds::field(R::Q) as i16 };
        let below_q = cpu.splat(R::Q).greater(candidates);
        let [low, _, high, _] = below_q.narrow(below_q).byte_signs().to_le_bytes();
        let gather = cpu.load_halves(&GATHER.0[usize::from(low)], &GATHER.0[usize::from(high)]);
        let halves = candidates.shuffle_bytes(gather).halves::<[i16; 8]>();
        for (half, set) in [(halves[0], low), (halves[1], high)] {
            // SAFETY: `count` grows by at most 8 for each half, and `out` has 8 for each.
            unsafe { out.get_unchecked_mut(count..count + 8) }.copy_from_slice(&half);
            count += set.count_ones() as usize;
        }
    }
    count
}

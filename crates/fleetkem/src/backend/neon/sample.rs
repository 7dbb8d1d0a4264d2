//! Binomial and rejection sampling. Secret bits index only a register, never memory.

use super::packing::{OWN_BIT, fields};
use super::q::Q;
use crate::arithmetic::bounds;
use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::coding::{Candidates, Noise, SampleBits};
use crate::arithmetic::rings::NttRing;
use crate::backend::portable;
use crate::backend::vector::Packing;
use crate::backend::vector::tables::{GATHER, table};

#[inline(always)]
fn add_samples<D: Noise>(lanes: &mut [i16; 8], samples: Q) {
    *lanes = if D::NEGATED { Q::of(lanes) - samples } else { Q::of(lanes) + samples }.get();
}

#[inline(always)]
pub fn add_noise<D: Noise>(bytes: &[u8], values: &mut [i16]) {
    let registers = values.as_chunks_mut::<8>().0;
    if D::ETA == 2 {
        // A nibble is a sample, so one look-up makes 16.
        let sample = Q::of::<[u8; 16]>(&table!(
            |i| ((i & 3).count_ones() as u8).wrapping_sub((i & 12).count_ones() as u8)
        ));
        for (four, bytes) in
            registers.as_chunks_mut::<4>().0.iter_mut().zip(bytes.as_chunks::<16>().0)
        {
            let (even, odd) = (Q::of(bytes) & Q::of(&[15u8; 16]), Q::of(bytes).shift8(-4));
            let (low, high) = sample.shuffle_bytes(even).interleave8(sample.shuffle_bytes(odd));
            for (lanes, &samples) in four.iter_mut().zip([low.widen(), high.widen()].as_flattened())
            {
                add_samples::<D>(lanes, samples);
            }
        }
    } else {
        const { assert!(D::ETA <= 8) };
        for (index, lanes) in registers.iter_mut().enumerate() {
            let bits = Q::ZERO.unpack::<SampleBits<D>>(bytes, index);
            let (first, second) =
                (bits & bits.splat((1 << D::ETA) - 1), bits.shift16(-(D::ETA as i32)));
            add_samples::<D>(lanes, first.count_ones8() - second.count_ones8());
        }
    }
}

#[inline(always)]
pub fn accept<R: NttRing, C: Candidates>(mut bytes: &[u8], out: &mut [i16]) -> usize {
    let mut count = 0;
    // Sixteen at a time while both sides have room for that, which saves checks.
    while let (Some(both), Some(room)) =
        (bytes.first_chunk::<32>(), out[count..].first_chunk_mut::<16>())
    {
        let [(first, kept), (second, more)] = [0, C::BITS].map(|at| {
            gather::<R, C>(both[at..].first_chunk().expect("a field has at most 16 bits"))
        });
        room[..8].copy_from_slice(&first);
        room[kept.min(8)..][..8].copy_from_slice(&second);
        (bytes, count) = (&bytes[2 * C::BITS..], count + kept + more);
    }
    while let Some(window) = bytes.first_chunk()
        && count < out.len()
    {
        let (values, kept) = gather::<R, C>(window);
        let wanted = kept.min(out.len() - count);
        out[count..][..wanted].copy_from_slice(&values[..wanted]);
        (bytes, count) = (&bytes[C::BITS..], count + wanted);
    }
    if count < out.len() {
        count += portable::sample::accept::<R, C>(bytes, &mut out[count..]);
    }
    count
}

/// Those of eight candidates that are below q, at the start, and how many they are.
#[inline(always)]
fn gather<R: NttRing, C: Candidates>(window: &[u8; 16]) -> ([i16; 8], usize) {
    let candidates = fields::<C>(window, 0) & Q::ZERO.splat(const { bounds::field(R::Q) as i16 });
    let below_q = candidates.splat(R::Q).greater16(candidates);
    let [set, kept] = (below_q & (OWN_BIT | below_q.splat(1 << 8))).total().to_le_bytes();
    (candidates.shuffle_bytes(Q::of(&GATHER.0[usize::from(set)])).get(), kept.into())
}

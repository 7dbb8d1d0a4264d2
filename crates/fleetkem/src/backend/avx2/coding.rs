//! Rounding and message coding, fused with packing.

use super::Base;
use super::packing::{pack, unpack};
use super::vector::{Vector, table};
use crate::arithmetic::coding::{Coding, Message, Rule};
use crate::arithmetic::modular::reciprocal;
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::Ring;

/// Compress, without a division, for any x.
#[inline(always)]
fn compress<R: Ring, C: Coding>(x: Vector) -> Vector {
    // The estimate rounds a value within 1/2 of x·2^d/q. So it is off by one at most, and the
    // remainder is at most q in size: its low 16 bits tell which way.
    let estimate = x.mul_rounded(
        const { reciprocal(R::Q, 15 + if C::BITS < 12 { C::BITS as u32 } else { 0 }) },
    );
    let remainder = x.shl16(C::BITS as u32) - estimate.mul_low(R::Q);
    let half = const { R::Q / 2 };
    estimate - remainder.greater(half) + (remainder + half).sar16(15)
}

#[inline(always)]
fn to_fields<R: Ring, C: Coding>(cpu: Base, x: Vector) -> Vector {
    match C::RULE {
        Rule::Exact => x.canonical(R::MODULUS),
        Rule::Rounded | Rule::Lifted => compress::<R, C>(x) & C::MASK,
        Rule::Ternary => cpu.splat(1) - x,
    }
}

#[inline(always)]
fn from_fields<R: Ring, C: Coding>(cpu: Base, y: Vector) -> Vector {
    match C::RULE {
        Rule::Exact => y,
        Rule::Rounded => y.shl16(15 - C::BITS as u32).mul_rounded(R::Q),
        Rule::Lifted => y.shl16(16 - C::BITS as u32).mul_high_unsigned(R::Q) + 1i16,
        Rule::Ternary => cpu.splat(1) - y,
    }
}

#[target_feature(enable = "avx2")]
pub fn encode<R: Ring, C: Coding>(cpu: Base, f: &Poly, out: &mut [u8]) {
    let out = &mut out[..C::LEN];
    for (index, lanes) in f.0.as_chunks::<16>().0.iter().enumerate() {
        pack::<C>(to_fields::<R, C>(cpu, cpu.load(lanes)), out, index);
    }
}

#[target_feature(enable = "avx2")]
pub fn decode<R: Ring, C: Coding>(cpu: Base, bytes: &[u8], f: &mut Poly) {
    let bytes = &bytes[..C::LEN];
    for (index, lanes) in f.0.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        *lanes = from_fields::<R, C>(cpu, unpack::<C>(cpu, bytes, index)).get();
    }
}

#[target_feature(enable = "avx2")]
pub fn exceeds<C: Coding>(cpu: Base, bytes: &[u8], largest: i16) -> u32 {
    let bytes = &bytes[..C::LEN];
    let mut most = cpu.splat(0);
    for index in 0..16 {
        most = most.max(unpack::<C>(cpu, bytes, index));
    }
    most.greater(largest).byte_signs()
}

#[target_feature(enable = "avx2")]
pub fn con<R: Ring, C: Coding>(
    cpu: Base,
    sigma: &Poly,
    message: &Message,
    one: i16,
    out: &mut [u8],
) {
    debug_assert_within(&sigma.0, 2 * i32::from(R::Q));
    let out = &mut out[..C::LEN];
    let own_bit: &[i16; 16] = &table!(|lane| 1 << lane);
    for (index, (lanes, bits)) in
        sigma.0.as_chunks::<16>().0.iter().zip(message.as_chunks().0).enumerate()
    {
        let set = (cpu.splat(i16::from_le_bytes(*bits)) & own_bit).equal(own_bit);
        pack::<C>(to_fields::<R, C>(cpu, (set & one) + lanes), out, index);
    }
}

#[target_feature(enable = "avx2")]
pub fn rec<R: Ring, C: Coding>(cpu: Base, sigma: &Poly, bytes: &[u8], message: &mut Message) {
    debug_assert_within(&sigma.0, R::Q.into());
    let bytes = &bytes[..C::LEN];
    let lanes = sigma.0.as_chunks::<16>().0;
    // Compress₁ is 1 exactly when the centred value is larger than q/4 in size.
    let ones = |index: usize| {
        let noisy = from_fields::<R, C>(cpu, unpack::<C>(cpu, bytes, index)) - &lanes[index];
        noisy.reduce(R::MODULUS).abs().greater(const { R::Q / 4 })
    };
    for (pair, bits) in message.as_chunks_mut().0.iter_mut().enumerate() {
        *bits =
            ones(2 * pair).narrow(ones(2 * pair + 1)).swap_middle64().byte_signs().to_le_bytes();
    }
}

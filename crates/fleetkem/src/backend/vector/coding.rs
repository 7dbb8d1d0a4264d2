//! Rounding and message coding, fused with packing.

use super::Packing;
use crate::arithmetic::bounds;
use crate::arithmetic::coding::{Coding, Message, Rule};
use crate::arithmetic::modular::reciprocal;
use crate::arithmetic::poly::{N, Poly, debug_assert_within};
use crate::arithmetic::rings::NttRing;

/// Compress, without a division, for any x.
#[inline(always)]
fn compress<V: Packing, R: NttRing, C: Coding>(x: V) -> V {
    // The estimate rounds a value within 1/2 of x·2^d/q. So it is off by one at most, and the
    // remainder is at most q in size: its low 16 bits tell which way.
    let estimate = x.mul_rounded(
        const { reciprocal(R::Q, 15 + if C::BITS < 12 { C::BITS as u32 } else { 0 }) },
    );
    let remainder = x.shift_left(C::BITS as u32) - estimate.mul_low(R::Q);
    let half = const { R::Q / 2 };
    estimate - remainder.greater(half) + (remainder + x.splat(half)).signs()
}

#[inline(always)]
fn to_fields<V: Packing, R: NttRing, C: Coding>(x: V) -> V {
    match C::RULE {
        Rule::Exact => {
            let centred = x.reduce(R::MODULUS);
            centred + centred.signs().and(x.splat(R::Q))
        }
        Rule::Rounded | Rule::Lifted => compress::<V, R, C>(x).and(x.splat(C::MASK)),
        Rule::Ternary => x.splat(1) - x,
    }
}

#[inline(always)]
fn from_fields<V: Packing, R: NttRing, C: Coding>(y: V) -> V {
    match C::RULE {
        Rule::Exact => y,
        Rule::Rounded => y.shift_left(15 - C::BITS as u32).mul_rounded(R::Q),
        Rule::Lifted => y.shift_left(16 - C::BITS as u32).mul_high_unsigned(R::Q) + y.splat(1),
        Rule::Ternary => y.splat(1) - y,
    }
}

#[inline(always)]
pub fn encode<V: Packing, R: NttRing, C: Coding>(zero: V, f: &Poly, out: &mut [u8]) {
    let out = &mut out[..C::LEN];
    for index in 0..const { N / V::LANES } {
        to_fields::<V, R, C>(zero.load(&f.0, index)).pack::<C>(out, index);
    }
}

#[inline(always)]
pub fn decode<V: Packing, R: NttRing, C: Coding>(zero: V, bytes: &[u8], f: &mut Poly) {
    let bytes = &bytes[..C::LEN];
    for index in 0..const { N / V::LANES } {
        from_fields::<V, R, C>(zero.unpack::<C>(bytes, index)).store(&mut f.0, index);
    }
}

#[inline(always)]
pub fn exceeds<V: Packing, C: Coding>(zero: V, bytes: &[u8], largest: i16) -> u32 {
    let bytes = &bytes[..C::LEN];
    let mut most = zero;
    for index in 0..const { N / V::LANES } {
        most = most.max(zero.unpack::<C>(bytes, index));
    }
    V::bits_of([most.greater(largest), zero]) as u32
}

#[inline(always)]
pub fn con<V: Packing, R: NttRing, C: Coding>(
    zero: V,
    sigma: &Poly,
    message: &Message,
    one: i16,
    out: &mut [u8],
) {
    const { assert!(3 * R::Q as i32 <= bounds::WORD) };
    debug_assert_within(&sigma.0, 2 * i32::from(R::Q));
    let out = &mut out[..C::LEN];
    for index in 0..const { N / V::LANES } {
        let sum = zero.mask_of(message, index).and(zero.splat(one)) + zero.load(&sigma.0, index);
        to_fields::<V, R, C>(sum).pack::<C>(out, index);
    }
}

#[inline(always)]
pub fn rec<V: Packing, R: NttRing, C: Coding>(
    zero: V,
    sigma: &Poly,
    bytes: &[u8],
    message: &mut Message,
) {
    debug_assert_within(&sigma.0, R::Q.into());
    let (bytes, pair_len) = (&bytes[..C::LEN], const { 2 * V::LANES / 8 });
    for pair in 0..const { N / V::LANES / 2 } {
        let mut ones = [zero; 2];
        for half in 0..2 {
            let index = 2 * pair + half;
            let decoded = from_fields::<V, R, C>(zero.unpack::<C>(bytes, index));
            // Compress₁ is 1 exactly when the centred value is larger than q/4 in size.
            let centred = (decoded - zero.load(&sigma.0, index)).reduce(R::MODULUS);
            ones[half] = centred.abs().greater(const { R::Q / 4 });
        }
        let bits = V::bits_of(ones).to_le_bytes();
        message[pair * pair_len..][..pair_len].copy_from_slice(&bits[..pair_len]);
    }
}

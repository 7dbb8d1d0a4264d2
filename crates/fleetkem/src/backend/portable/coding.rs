//! Rounding and packing, eight coefficients at a time: eight d-bit fields fill d bytes.

use super::keep_apart;
use crate::arithmetic::coding::{Coding, Message, Rule};
use crate::arithmetic::modular::{Modulus, high, reciprocal};
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::NttRing;
use crate::backend::opaque;

/// Any x, brought to [0, q).
#[inline(always)]
pub fn canonical(modulus: Modulus, x: i16) -> i16 {
    let centred = modulus.reduce(x);
    // An optimiser that knew this to be the sign would add q under a condition.
    centred + (centred >> opaque(15) & modulus.q)
}

/// Compress, without a division, for any x.
#[inline(always)]
fn compress<R: NttRing, C: Coding>(x: i16) -> i16 {
    let x = R::MODULUS.reduce(x);
    // The estimate is the floor of a value within 1/8 of x·2^d/q, so it is right or one short,
    // and the remainder is small enough for its low 16 bits to tell which.
    let scale = const { reciprocal(R::Q, 14 + if C::BITS < 12 { C::BITS as u32 } else { 0 }) };
    let estimate = high(x << 2, scale);
    let remainder = (x << C::BITS).wrapping_sub(estimate.wrapping_mul(R::Q));
    estimate - ((const { R::Q / 2 } - remainder) >> 15)
}

/// The field for a coefficient.
#[inline(always)]
fn to_field<R: NttRing, C: Coding>(x: i16) -> i16 {
    let field = match C::RULE {
        Rule::Exact => canonical(R::MODULUS, x),
        Rule::Rounded | Rule::Lifted => compress::<R, C>(x),
        Rule::Ternary => 1 - x,
    };
    field & C::MASK
}

/// The coefficient for a field.
#[inline(always)]
fn from_field<R: NttRing, C: Coding>(y: i16) -> i16 {
    // ⌊y·factor / 2^d⌋, as one unsigned high multiplication.
    let scaled =
        |factor: i16| ((u32::from((y as u16) << (16 - C::BITS)) * factor as u32) >> 16) as i16;
    match C::RULE {
        Rule::Exact => y,
        Rule::Rounded => (scaled(2 * R::Q) + 1) >> 1,
        Rule::Lifted => scaled(R::Q) + 1,
        Rule::Ternary => 1 - y,
    }
}

/// Writes eight fields to `out`, whose length is their width.
#[inline(always)]
fn pack(fields: [i16; 8], out: &mut [u8]) {
    let bits = out.len();
    let four = |fields: &[i16]| {
        fields.iter().rev().fold(0, |word, &field| word << bits | u64::from(field as u16))
    };
    let word = u128::from(four(&fields[..4])) | u128::from(four(&fields[4..])) << (4 * bits);
    out.copy_from_slice(&word.to_le_bytes()[..bits]);
}

/// Reads eight fields, whose width is the length of `bytes`.
#[inline(always)]
pub fn unpack(bytes: &[u8]) -> [i16; 8] {
    let bits = bytes.len();
    let mut padded = [0; 16];
    padded[..bits].copy_from_slice(bytes);
    let word = u128::from_le_bytes(padded);
    let mut fields = [0; 8];
    for (i, field) in fields.iter_mut().enumerate() {
        *field = ((word >> (i * bits)) as u32 & ((1 << bits) - 1)) as i16;
    }
    fields
}

/// The bytes of group `index` of eight fields. `chunks_exact` would divide in a build for size.
#[inline(always)]
fn group<C: Coding>(index: usize) -> core::ops::Range<usize> {
    index * C::BITS..(index + 1) * C::BITS
}

pub fn encode<R: NttRing, C: Coding>(f: &Poly, out: &mut [u8]) {
    let out = &mut out[..C::LEN];
    for (index, values) in f.0.as_chunks::<8>().0.iter().enumerate() {
        let mut fields = *values;
        for field in &mut fields {
            *field = to_field::<R, C>(*field);
        }
        keep_apart(&fields);
        pack(fields, &mut out[group::<C>(index)]);
    }
}

pub fn decode<R: NttRing, C: Coding>(bytes: &[u8], f: &mut Poly) {
    let bytes = &bytes[..C::LEN];
    for (index, values) in f.0.as_chunks_mut().0.iter_mut().enumerate() {
        *values = unpack(&bytes[group::<C>(index)]);
        keep_apart(values);
    }
    for value in &mut f.0 {
        *value = from_field::<R, C>(*value);
    }
}

pub fn exceeds<C: Coding>(bytes: &[u8], largest: i16) -> u32 {
    let bytes = &bytes[..C::LEN];
    let mut signs = 0;
    for index in 0..32 {
        for field in unpack(&bytes[group::<C>(index)]) {
            signs |= largest - field;
        }
    }
    u32::from(signs as u16 >> 15)
}

pub fn con<R: NttRing, C: Coding>(sigma: &Poly, message: &Message, one: i16, out: &mut [u8]) {
    debug_assert_within(&sigma.0, 2 * i32::from(R::Q));
    let out = &mut out[..C::LEN];
    // An optimiser that knew this to be 1 could choose between two sums with a branch.
    let lowest_bit = opaque(1) as i16;
    for (index, (values, &byte)) in sigma.0.as_chunks::<8>().0.iter().zip(message).enumerate() {
        let mut fields = *values;
        for (bit, field) in fields.iter_mut().enumerate() {
            let mask = -(i16::from(byte) >> bit & lowest_bit);
            *field = to_field::<R, C>(*field + (mask & one));
        }
        keep_apart(&fields);
        pack(fields, &mut out[group::<C>(index)]);
    }
}

pub fn rec<R: NttRing, C: Coding>(sigma: &Poly, bytes: &[u8], message: &mut Message) {
    debug_assert_within(&sigma.0, R::Q.into());
    let bytes = &bytes[..C::LEN];
    for (index, (values, byte)) in sigma.0.as_chunks::<8>().0.iter().zip(message).enumerate() {
        let mut bits = unpack(&bytes[group::<C>(index)]);
        for (bit, &sigma) in bits.iter_mut().zip(values) {
            // Compress₁ is 1 exactly when the centred value is larger than q/4 in size.
            let centred = R::MODULUS.reduce(from_field::<R, C>(*bit) - sigma);
            let quarter = const { R::Q / 4 };
            *bit = (((quarter - centred) | (quarter + centred)) as u16 >> 15) as i16;
        }
        pack(bits, core::slice::from_mut(byte));
    }
}

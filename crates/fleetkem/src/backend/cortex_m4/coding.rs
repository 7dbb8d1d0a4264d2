//! Coding and sampling: the checks of lengths around coding.s and sample.s.

use super::CortexM4;
use crate::arithmetic::coding::{Candidates, Coding, Message, Noise, Rule};
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::NttRing;
use crate::backend::{CodingKernels, Portable};

/// A rule's number in coding.s.
const fn number(rule: Rule) -> u8 {
    match rule {
        Rule::Exact => 0,
        Rule::Rounded => 1,
        Rule::Lifted => 2,
        Rule::Ternary => 3,
    }
}

/// # Safety
/// `out` has `C::LEN` bytes.
#[unsafe(naked)]
unsafe extern "aapcs" fn encode<R: NttRing, C: Coding>(f: &Poly, out: *mut u8) {
    assemble!(
        ["common.s", "fields.s", "coding.s"],
        "fk_encode {q}, {rule}, {bits}",
        q = const R::Q,
        rule = const number(C::RULE),
        bits = const C::BITS,
    )
}

/// # Safety
/// `bytes` has `C::LEN` bytes.
#[unsafe(naked)]
unsafe extern "aapcs" fn decode<R: NttRing, C: Coding>(f: &mut Poly, bytes: *const u8) {
    assemble!(
        ["common.s", "fields.s", "coding.s"],
        "fk_decode {q}, {rule}, {bits}",
        q = const R::Q,
        rule = const number(C::RULE),
        bits = const C::BITS,
    )
}

/// # Safety
/// `bytes` has `C::LEN` bytes.
#[unsafe(naked)]
unsafe extern "aapcs" fn exceeds<C: Coding>(largest: i32, bytes: *const u8) -> u32 {
    assemble!(["common.s", "fields.s", "coding.s"], "fk_exceeds {bits}", bits = const C::BITS)
}

/// # Safety
/// `out` has `C::LEN` bytes.
#[unsafe(naked)]
unsafe extern "aapcs" fn con<R: NttRing, C: Coding>(
    sigma: &Poly,
    message: &Message,
    out: *mut u8,
    one: i32,
) {
    assemble!(
        ["common.s", "fields.s", "coding.s"],
        "fk_con {q}, {bits}",
        q = const R::Q,
        bits = const C::BITS,
    )
}

/// # Safety
/// `bytes` has `C::LEN` bytes.
#[unsafe(naked)]
unsafe extern "aapcs" fn rec<R: NttRing, C: Coding>(
    sigma: &Poly,
    bytes: *const u8,
    message: &mut Message,
) {
    assemble!(
        ["common.s", "fields.s", "coding.s"],
        "fk_rec {q}, {rule}, {bits}",
        q = const R::Q,
        rule = const number(C::RULE),
        bits = const C::BITS,
    )
}

/// # Safety
/// There are `count` values, a multiple of 16 and not 0, and 2η bits for each.
#[unsafe(naked)]
unsafe extern "aapcs" fn add_noise<D: Noise>(values: *mut i16, bytes: *const u8, count: usize) {
    assemble!(
        ["common.s", "fields.s", "sample.s"],
        "fk_add_noise {eta}, {negated}",
        eta = const D::ETA,
        negated = const D::NEGATED as u8,
    )
}

/// Returns where `out` and `bytes` have got to, as its low and high word.
///
/// # Safety
/// From each pointer up to its `last`, there is room for a group of eight.
#[unsafe(naked)]
unsafe extern "aapcs" fn accept<R: NttRing, C: Candidates>(
    out: *mut i16,
    bytes: *const u8,
    last_bytes: *const u8,
    last_out: *const i16,
) -> u64 {
    assemble!(
        ["common.s", "fields.s", "sample.s"],
        "fk_accept {q}, {bits}, {kept}",
        q = const R::Q,
        bits = const C::BITS,
        kept = const R::Q.ilog2() + 1,
    )
}

/// What is left of `accept` after its whole groups.
#[inline(never)]
fn accept_rest<R: NttRing, C: Candidates>(bytes: &[u8], out: &mut [i16]) -> usize {
    Portable.accept::<R, C>(bytes, out)
}

impl CodingKernels for CortexM4 {
    #[inline]
    fn encode<R: NttRing, C: Coding>(self, f: &Poly, out: &mut [u8]) {
        // SAFETY: slicing checks the length.
        unsafe { encode::<R, C>(f, out[..C::LEN].as_mut_ptr()) }
    }

    #[inline]
    fn decode<R: NttRing, C: Coding>(self, bytes: &[u8], f: &mut Poly) {
        // SAFETY: slicing checks the length.
        unsafe { decode::<R, C>(f, bytes[..C::LEN].as_ptr()) }
    }

    #[inline]
    fn exceeds<C: Coding>(self, bytes: &[u8], largest: i16) -> u32 {
        // SAFETY: slicing checks the length.
        unsafe { exceeds::<C>(largest.into(), bytes[..C::LEN].as_ptr()) }
    }

    #[inline]
    fn con<R: NttRing, C: Coding>(self, sigma: &Poly, message: &Message, one: i16, out: &mut [u8]) {
        const { assert!(matches!(C::RULE, Rule::Rounded | Rule::Lifted)) };
        debug_assert_within(&sigma.0, 2 * i32::from(R::Q));
        // SAFETY: slicing checks the length.
        unsafe { con::<R, C>(sigma, message, out[..C::LEN].as_mut_ptr(), one.into()) }
    }

    #[inline]
    fn rec<R: NttRing, C: Coding>(self, sigma: &Poly, bytes: &[u8], message: &mut Message) {
        debug_assert_within(&sigma.0, R::Q.into());
        // SAFETY: slicing checks the length.
        unsafe { rec::<R, C>(sigma, bytes[..C::LEN].as_ptr(), message) }
    }

    #[inline]
    fn add_noise<D: Noise>(self, bytes: &[u8], values: &mut [i16]) {
        let count = values.len();
        assert!(count.is_multiple_of(16) && 4 * bytes.len() == D::ETA * count);
        if count != 0 {
            // SAFETY: the lengths are checked above.
            unsafe { add_noise::<D>(values.as_mut_ptr(), bytes.as_ptr(), count) }
        }
    }

    #[inline]
    fn accept<R: NttRing, C: Candidates>(self, bytes: &[u8], out: &mut [i16]) -> usize {
        let (mut used, mut count) = (0, 0);
        if bytes.len() >= C::BITS && out.len() >= 8 {
            let (from, to) = (bytes.as_ptr(), out.as_mut_ptr());
            // SAFETY: both slices hold a group, and the last places are a group from their ends.
            let ends = unsafe {
                accept::<R, C>(to, from, from.add(bytes.len() - C::BITS), to.add(out.len() - 8))
            };
            (used, count) = ((ends >> 32) as usize - from.addr(), (ends as usize - to.addr()) / 2);
        }
        if used < bytes.len() {
            count += accept_rest::<R, C>(&bytes[used..], &mut out[count..]);
        }
        count
    }
}

//! The field against wide arithmetic, and both multiplications against `curve25519-dalek`.

use core::arch::wasm32::*;
use core::array::from_fn;

use curve25519_dalek::MontgomeryPoint;
use curve25519_dalek::constants::X25519_LOW_ORDER_POINTS;
use elliptic_curve::bigint::{NonZero, U256};

use super::field::{Fixed, Four, LIMBS, TIGHT};
use super::{Bytes, agree, public};

const P: NonZero<U256> =
    NonZero::<U256>::new_unwrap(U256::MAX.shr(1).wrapping_sub(&U256::from_u8(18)));

fn random(state: &mut u64) -> u32 {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (*state >> 32) as u32
}

fn limbs(x: &Four, lane: usize) -> [i32; LIMBS] {
    from_fn(|k| {
        i32x4_extract_lane::<0>(i8x16_swizzle(x.limb(k), super::field::order([lane as u32; 4])))
    })
}

fn residue(number: i32) -> U256 {
    let size = U256::from(number.unsigned_abs());
    if number < 0 { size.neg_mod(&P) } else { size }
}

fn value(x: &Four, lane: usize) -> U256 {
    let horner = |sum: U256, &limb| sum.mul_mod(&residue(1 << 13), &P).add_mod(&residue(limb), &P);
    limbs(x, lane).iter().rev().fold(U256::ZERO, horner)
}

fn assert_tight(x: &Four, lane: usize, expected: U256) {
    assert_eq!(value(x, lane), expected);
    assert!(limbs(x, lane).iter().all(|limb| limb.abs() <= TIGHT.into()));
}

/// Factors at their bound, with equal, alternating and random signs, and then random ones.
fn factors() -> impl Iterator<Item = Four> + Clone {
    let (most, mut state) = (2 * TIGHT, 1);
    (0..24).map(move |kind| {
        let mut limb = |k: usize, lane: usize| match kind {
            0 => most,
            1 => -most,
            2 | 3 => [most, -most][(k >> (lane / 2) ^ lane ^ kind) & 1],
            4..12 => [most, -most][random(&mut state) as usize & 1],
            _ => (random(&mut state) % (2 * most as u32 + 1)) as i16 - most,
        };
        Four(from_fn(|i| {
            let [a, b, c, d, e, f, g, h] = from_fn(|n| limb(2 * i + n % 2, n / 2));
            i16x8(a, b, c, d, e, f, g, h)
        }))
    })
}

#[test]
fn products_are_right_and_tight() {
    for (a, b) in factors().flat_map(|a| factors().map(move |b| (a, b))) {
        let scaled = Fixed::new(&b.lanes::<1, 1, 1, 1>()).scale(&a, [1, -1 << 17, 1 << 17]);
        let scales = [residue(1), value(&b, 1), residue(-1 << 17), residue(1 << 17)];
        for (lane, scale) in scales.iter().enumerate() {
            assert_tight(&(&a * &b), lane, value(&a, lane).mul_mod(&value(&b, lane), &P));
            assert_tight(&scaled, lane, value(&a, lane).mul_mod(scale, &P));
        }
    }
}

#[test]
fn an_encoding_is_the_residue_below_p() {
    // Near each multiple of 2^255 that a factor can reach.
    let edges =
        (-32..=32).flat_map(|top| (-700..700).map(move |low| (top, low))).map(|(top, low)| {
            let mut x = Four::ZERO;
            (x.0[0], x.0[9]) = (i32x4_splat(low & 0xffff), i32x4_splat(top << 24));
            x
        });
    for x in factors().chain(edges) {
        assert_eq!(U256::from_le_slice(&x.encode()), value(&x, 0));
    }
}

#[test]
fn multiplications_agree_with_dalek() {
    let mut state = 2;
    let mut bytes = || -> Bytes { from_fn(|_| random(&mut state) as u8) };
    // Half of the random points are on the twist, and half have the top bit set.
    let randoms: [_; 300] = from_fn(|_| (bytes(), bytes()));
    // Every digit at its extremes, and numbers on both sides of p.
    let scalars = [0, 0x77, 0x78, 0x80, 0x88, 0x89, 0x99, 0xaa, 0xff].map(|byte| [byte; 32]);
    let near_p = (0xe0..=0xff).map(|low| from_fn(|i| if i == 0 { low } else { 0xff }));
    let points = near_p.chain(X25519_LOW_ORDER_POINTS.map(|point| point.0));
    for (scalar, point) in points.flat_map(|u| scalars.map(|k| (k, u))).chain(randoms) {
        let mut ours = [0; 32];
        public(&scalar, &mut ours);
        assert_eq!(ours, MontgomeryPoint::mul_base_clamped(scalar).0);
        agree(&scalar, &point, &mut ours);
        assert_eq!(ours, MontgomeryPoint(point).mul_clamped(scalar).0);
    }
}

//! A back end for tests that computes with bounds in place of values: a word m, in a register or in
//! a polynomial, stands for every value from −m to m. It panics where a value could overflow.
//!
//! Run through the shared kernels, it shows that no input in their ranges makes them overflow. The
//! bounds of the two reductions are taken as given here, and tested on every word elsewhere.

use core::array::from_fn;
use core::ops::{Add, Sub};

use super::{Register, VectorBackend};
use crate::arithmetic::bounds::{self, WORD};
use crate::arithmetic::butterfly::Residues;
use crate::arithmetic::coding::{Candidates, Coding, Message, Noise, Rule};
use crate::arithmetic::modular::Modulus;
use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::NttRing;
use crate::arithmetic::twiddles::{LaneOrder, lower_partner};
use crate::backend::{CodingKernels, KeccakKernels, Portable, Sm3Kernels};

#[derive(Clone, Copy)]
pub struct Intervals<const LANES: usize>;

#[derive(Clone, Copy)]
pub struct Bounds<const LANES: usize>([i64; LANES]);

impl<const LANES: usize> Bounds<LANES> {
    #[inline(never)]
    fn within(bits: u32, bound: &dyn Fn(usize) -> i64) -> Self {
        let bounds: [i64; LANES] = from_fn(bound);
        assert!(bounds.iter().all(|&bound| bound < 1 << (bits - 1)), "{bits} bits may overflow");
        Self(bounds)
    }

    /// After Montgomery's reduction.
    fn shifted(self, modulus: Modulus) -> Self {
        Self::within(16, &|lane| (self.0[lane] >> 16) + i64::from(bounds::reduced(modulus.q)))
    }
}

impl<const LANES: usize> Add for Bounds<LANES> {
    type Output = Self;
    #[inline(never)]
    fn add(self, other: Self) -> Self {
        Self::within(16, &|lane| self.0[lane] + other.0[lane])
    }
}

impl<const LANES: usize> Sub for Bounds<LANES> {
    type Output = Self;
    #[allow(clippy::suspicious_arithmetic_impl, reason = "the values may have opposite signs")]
    fn sub(self, other: Self) -> Self {
        self + other
    }
}

impl<const LANES: usize> Residues for Bounds<LANES> {
    fn splat(self, value: i16) -> Self {
        Self([i64::from(value).abs(); LANES])
    }

    #[inline(never)]
    fn multiply(self, modulus: Modulus, [value, _]: [Self; 2]) -> Self {
        self.products(value).shifted(modulus)
    }

    fn reduce(self, modulus: Modulus) -> Self {
        Self([bounds::reduced(modulus.q).into(); LANES])
    }
}

impl<const LANES: usize> Register for Bounds<LANES> {
    const LANES: usize = LANES;
    /// Each is the order in memory, less the bit that tells partners apart.
    const ORDERS: &[LaneOrder] = match LANES {
        8 => &[&[1, 2, 3], &[0, 2, 3], &[0, 1, 3]],
        16 => &[&[1, 2, 3, 4], &[0, 2, 3, 4], &[0, 1, 3, 4], &[0, 1, 2, 4]],
        _ => &[
            &[1, 2, 3, 4, 5],
            &[0, 2, 3, 4, 5],
            &[0, 1, 3, 4, 5],
            &[0, 1, 2, 4, 5],
            &[0, 1, 2, 3, 5],
        ],
    };
    type Wide = Self;

    #[inline(never)]
    fn load(self, values: &[i16], index: usize) -> Self {
        Self(from_fn(|lane| i64::from(values[index * LANES + lane]).abs()))
    }

    #[inline(never)]
    fn store(self, values: &mut [i16], index: usize) {
        values[index * LANES..][..LANES].copy_from_slice(&self.0.map(|bound| bound as i16));
    }

    #[inline(never)]
    fn regroup((a, b): (Self, Self), from: usize, to: usize) -> (Self, Self) {
        let lower = |distance: usize, lane| match Self::ORDERS.get(distance.ilog2() as usize) {
            Some(order) => lower_partner(order, lane),
            None => lane,
        };
        let mut in_memory = [0; 64];
        for lane in 0..LANES {
            in_memory[lower(from, lane)] = a.0[lane];
            in_memory[lower(from, lane) + from] = b.0[lane];
        }
        let register = |offset| Self(from_fn(|lane| in_memory[lower(to, lane) + offset]));
        (register(0), register(to))
    }

    fn products(self, b: Self) -> Self {
        Self::within(32, &|lane| self.0[lane] * b.0[lane])
    }

    #[inline(never)]
    fn slot_products(self, b: Self, twisted: Self) -> Self {
        Self::within(32, &|lane| match lane % 2 {
            0 => self.0[lane] * twisted.0[lane] + self.0[lane + 1] * twisted.0[lane + 1],
            _ => self.0[lane - 1] * b.0[lane] + self.0[lane] * b.0[lane - 1],
        })
    }

    fn add_wide(a: Self, b: Self) -> Self {
        Self::within(32, &|lane| a.0[lane] + b.0[lane])
    }

    fn montgomery(sum: Self, modulus: Modulus, _: bool) -> Self {
        assert!(sum.0.iter().all(|&bound| bound <= 1 << 30), "the reduction may overflow");
        sum.shifted(modulus)
    }
}

impl<const LANES: usize> VectorBackend for Intervals<LANES> {
    type Register = Bounds<LANES>;

    #[inline(never)]
    fn enter<T>(self, kernel: impl FnOnce(Bounds<LANES>) -> T) -> T {
        kernel(Bounds([0; LANES]))
    }
}

/// These kernels are tested on their whole domains, so here they are only their stated ranges.
impl<const LANES: usize> CodingKernels for Intervals<LANES> {
    fn encode<R: NttRing, C: Coding>(self, f: &Poly, _: &mut [u8]) {
        assert_within(f, if C::RULE == Rule::Ternary { 1 } else { WORD });
    }

    /// From any bytes, so for a key that has not been checked too.
    fn decode<R: NttRing, C: Coding>(self, _: &[u8], f: &mut Poly) {
        f.0.fill(match C::RULE {
            Rule::Exact => C::MASK,
            Rule::Rounded | Rule::Lifted => R::Q,
            Rule::Ternary => 2,
        });
    }

    fn con<R: NttRing, C: Coding>(self, sigma: &Poly, _: &Message, _: i16, _: &mut [u8]) {
        assert_within(sigma, 2 * i32::from(R::Q));
    }

    fn rec<R: NttRing, C: Coding>(self, sigma: &Poly, _: &[u8], _: &mut Message) {
        assert_within(sigma, R::Q.into());
    }

    fn add_noise<D: Noise>(self, _: &[u8], values: &mut [i16]) {
        for value in values {
            *value = value.checked_add(D::ETA as i16).expect("16 bits may overflow");
        }
    }

    fn accept<R: NttRing, C: Candidates>(self, bytes: &[u8], out: &mut [i16]) -> usize {
        let count = Portable.accept::<R, C>(bytes, out);
        out.fill(R::Q - 1);
        count
    }
}

fn assert_within(f: &Poly, bound: i32) {
    assert!(f.0.iter().all(|&size| i32::from(size) <= bound), "a kernel's input may be too large");
}

impl<const LANES: usize> KeccakKernels for Intervals<LANES> {}

impl<const LANES: usize> Sm3Kernels for Intervals<LANES> {}

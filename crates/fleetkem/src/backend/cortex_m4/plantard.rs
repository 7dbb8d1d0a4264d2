//! Constants for Plantard's multiplication (ePrint 2022/956), derived at compile time.
//!
//! Let t be the signed high half of x/q mod 2^32. Then (t·q + 2^15) >> 16 is −x/2^32 mod q,
//! centred, whenever |x| < 2^16·(2^15 − q). A constant b is stored as (−2^32·b mod q)/q mod 2^32,
//! so a product with it takes two instructions and has no factor. A product of two variables
//! takes three, and keeps the factor −1/2^32.

use core::marker::PhantomData;

use crate::arithmetic::rings::NttRing;

/// The constants of the ring `R`.
pub struct Plantard<R, const LEN: usize>(PhantomData<R>);

impl<R: NttRing<LEN>, const LEN: usize> Plantard<R, LEN> {
    /// 1/q mod 2^32: one step of Newton's iteration from the 16-bit inverse.
    pub const Q_INVERSE: u32 = {
        let low = R::MODULUS.inverse as u32;
        low.wrapping_mul(2u32.wrapping_sub(low.wrapping_mul(R::Q as u32)))
    };
    /// −2^32, which cancels a product's factor.
    const RADIX: i64 = -(R::MODULUS.power(2, 32) as i64);
    const SCALE: i64 = Self::RADIX * R::MODULUS.invert(1 << R::LAYERS) as i64;

    pub const ONE: u32 = Self::constant(1);
    pub const CANCEL_FACTOR: u32 = Self::constant(Self::RADIX);
    /// What the last inverse layer multiplies its sums and its differences by: −2^32 / 2^layers,
    /// and that times the layer's twiddle.
    pub const LAST_LAYER: [u32; 2] =
        [Self::constant(Self::SCALE), Self::constant(Self::SCALE * Self::zeta(1))];

    /// The twiddles in the order of ntt.s. For seven layers, the last 64 are also the slots' γ.
    pub const TWIDDLES: &[u32] =
        if R::LAYERS == 7 { &Self::twiddles::<127>() } else { &Self::twiddles::<255>() };

    const fn constant(b: i64) -> u32 {
        ((b * Self::RADIX).rem_euclid(R::Q as i64) as u32).wrapping_mul(Self::Q_INVERSE)
    }

    /// Entry `node` of `R::ZETAS`, without its Montgomery factor.
    const fn zeta(node: usize) -> i64 {
        R::ZETAS[node].value as i64 * R::MODULUS.invert(1 << 16) as i64 % R::Q as i64
    }

    const fn twiddles<const COUNT: usize>() -> [u32; COUNT] {
        let mut table = [0; COUNT];
        let mut i = 0;
        while i < COUNT {
            let node = node_at(i, COUNT);
            // The eighth layer's butterfly subtracts first.
            let sign = if node >= 128 { -1 } else { 1 };
            table[i] = Self::constant(sign * Self::zeta(node));
            i += 1;
        }
        table
    }
}

/// Which twiddle the forward transform uses `i`th of `count`. Twiddles form a binary tree, and a
/// pass takes one subtree after another, each a layer at a time.
const fn node_at(i: usize, count: usize) -> usize {
    let (first_root, i, size) = match i {
        0..7 => (1, i, 7),
        7..63 => (8, i - 7, 7),
        _ => (64, i - 63, (count - 63) / 64),
    };
    let (root, within) = (first_root + i / size, i % size + 1);
    ((root - 1) << within.ilog2()) + within
}

//! The field of p = 2^255 − 19, with an element in each of four lanes.
//!
//! WebAssembly's widest multiplier is `dot`, which takes eight products of 16 bits and adds them in
//! pairs. So an element has 20 signed limbs of radix 2^13, and a lane of vector i holds limbs 2i and
//! 2i + 1. A carry leaves limbs *tight*, within ±[`TIGHT`]. A factor may be the sum or the difference of
//! two tight elements.

use core::arch::wasm32::*;
use core::array::from_fn;
use core::mem::replace;
use core::ops::{Add, Mul};

use elliptic_curve::bigint::{Odd, U256};

use super::Bytes;

pub const LIMBS: usize = 20;
const PAIRS: usize = LIMBS / 2;
const BITS: u32 = 13;
const MASK: i32 = (1 << BITS) - 1;
const HALF: i32 = 1 << (BITS - 1);
/// Only limb 2 can be past 2^12.
pub const TIGHT: i16 = HALF as i16 + 4;
/// 2^260 modulo p.
const WRAP: i32 = 19 << 5;

/// A loop over the limbs, unrolled at every level of optimisation.
macro_rules! each_limb {
    ($k:ident => $body:expr) => { each_limb!($k => $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19) };
    ($k:ident => $body:expr; $($n:literal)*) => { [$({ let $k: usize = $n; $body }),*] };
}

/// The same over the pairs.
macro_rules! each_pair {
    ($i:ident => $body:expr) => { each_limb!($i => $body; 0 1 2 3 4 5 6 7 8 9) };
}

/// Four elements.
#[derive(Clone, Copy)]
pub struct Four(pub [v128; PAIRS]);

/// Makes tight limbs of columns below 1.5·10^9, which `column` gives in order.
macro_rules! carry {
    ($k:ident => $column:expr) => {{
        let (mask, half) = (i32x4_splat(MASK), i32x4_splat(HALF));
        let mut over = i32x4_splat(0);
        // Each limb is 2^12 too large until it is packed, which makes the shifts round.
        let mut limbs = each_limb!($k => {
            let sum = i32x4_add(i32x4_add($column, half), over);
            over = i32x4_shr(sum, BITS);
            v128_and(sum, mask)
        });
        // What wraps is below 2^27, and two more steps bring it down to 2.
        limbs[0] = i32x4_add(limbs[0], i32x4_mul(over, i32x4_splat(WRAP)));
        limbs[1] = i32x4_add(limbs[1], i32x4_shr(limbs[0], BITS));
        limbs[2] = i32x4_add(limbs[2], i32x4_shr(limbs[1], BITS));
        limbs[0] = v128_and(limbs[0], mask);
        limbs[1] = v128_and(limbs[1], mask);
        limbs[2] = v128_and(limbs[2], i32x4_splat(0xffff));
        Four(each_pair!(i => {
            let pair = v128_or(limbs[2 * i], i32x4_shl(limbs[2 * i + 1], 16));
            i16x8_sub(pair, i16x8_splat(HALF as i16))
        }))
    }};
}

impl Four {
    pub const ZERO: Self = Self([i32x4(0, 0, 0, 0); PAIRS]);

    /// The elements with these limbs, which must be below 2^30.
    #[inline(never)]
    pub fn of_limbs(limbs: &[v128; LIMBS]) -> Self {
        carry!(k => limbs[k])
    }

    pub fn small([a, b, c, d]: [i32; 4]) -> Self {
        let mut limbs = [i32x4_splat(0); LIMBS];
        limbs[0] = i32x4(a, b, c, d);
        Self::of_limbs(&limbs)
    }

    /// A coordinate, in every lane. Its top bit is ignored (RFC 7748, section 5).
    #[inline(never)]
    pub fn decode(bytes: &Bytes) -> Self {
        let mut padded = [0; 36];
        padded[..32].copy_from_slice(bytes);
        padded[31] &= 0x7f;
        Self::of_limbs(&from_fn(|k| {
            let bit = k * BITS as usize;
            let word = i32::from_le_bytes(padded[bit / 8..].as_chunks().0[0]);
            i32x4_splat(word >> (bit % 8) & MASK)
        }))
    }

    /// The first lane's residue below p.
    #[inline(never)]
    pub fn encode(&self) -> Bytes {
        let mut limbs: [i32; LIMBS] = from_fn(|k| i32x4_extract_lane::<0>(self.limb(k)));
        // Each pass folds in what the last one left above bit 254. Three of them leave nothing. Then
        // adding 19 carries out of that bit exactly if the number is p or more.
        let mut over = 0;
        for offset in [0, 0, 0, 19, -19] {
            over = 19 * over + offset;
            for (k, limb) in limbs.iter_mut().enumerate() {
                let bits = BITS.min(255 - BITS * k as u32);
                (*limb, over) = ((*limb + over) & ((1 << bits) - 1), (*limb + over) >> bits);
            }
        }
        from_fn(|i| {
            let (k, shift) = (8 * i / BITS as usize, 8 * i % BITS as usize);
            ((limbs[k] | limbs.get(k + 1).map_or(0, |next| next << BITS)) >> shift) as u8
        })
    }

    /// The bytes of the first lane divided by the first lane of `divisor`, or zeros if that is zero.
    pub fn encode_over(&self, divisor: &Self) -> Bytes {
        const P: Odd<U256> = Odd::<U256>::from_be_hex(
            "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
        );
        let inverse = U256::from_le_slice(&divisor.encode()).invert_odd_mod(&P);
        (self * &Self::decode(&inverse.unwrap_or(U256::ZERO).to_le_bytes().into())).encode()
    }

    /// One limb of each lane, in 32 bits.
    #[inline(always)]
    pub fn limb(&self, k: usize) -> v128 {
        let pair = self.0[k / 2];
        i32x4_shr(if k.is_multiple_of(2) { i32x4_shl(pair, 16) } else { pair }, 16)
    }

    #[inline(always)]
    pub fn map(&self, change: impl Fn(v128) -> v128) -> Self {
        Self(each_pair!(i => change(self.0[i])))
    }

    /// The four lanes that are named.
    #[inline(always)]
    pub fn lanes<const A: usize, const B: usize, const C: usize, const D: usize>(&self) -> Self {
        self.map(|pair| i32x4_shuffle::<A, B, C, D>(pair, pair))
    }

    /// The lanes that `order` names, which [`order`] has made. It may be secret.
    #[inline(always)]
    pub fn permute(&self, order: v128) -> Self {
        self.map(|pair| i8x16_swizzle(pair, order))
    }

    /// Each lane times its own small number, with no carry.
    #[inline(always)]
    pub fn times(&self, [a, b, c, d]: [i16; 4]) -> Self {
        self.map(|pair| i16x8_mul(pair, i16x8(a, a, b, b, c, c, d, d)))
    }

    /// (a, b, c, d) becomes (a + b, a − b, c + d, c − d).
    #[inline(always)]
    pub fn hadamard(&self) -> Self {
        self.times([1, -1, 1, -1]) + self.lanes::<1, 0, 3, 2>()
    }

    fn is_factor(&self) -> bool {
        self.0.iter().all(|&pair| i16x8_all_true(u16x8_le(i16x8_abs(pair), i16x8_splat(2 * TIGHT))))
    }
}

/// The numbers of the bytes of four lanes, for [`Four::permute`].
pub const fn order([a, b, c, d]: [u32; 4]) -> v128 {
    const fn bytes(lane: u32) -> u32 {
        0x0302_0100 + 0x0404_0404 * lane
    }
    u32x4(bytes(a), bytes(b), bytes(c), bytes(d))
}

impl Add for Four {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(each_pair!(i => i16x8_add(self.0[i], other.0[i])))
    }
}

impl Mul for &Four {
    type Output = Four;

    /// Columns k and k + 20 have 20 terms between them, which sum to less than 1.35·10^9. Folding the
    /// upper column into the lower adds less than 1.1·10^8.
    #[inline(never)]
    fn mul(self, other: Self) -> Four {
        debug_assert!(self.is_factor() && other.is_factor());
        let (a, b, zero) = (&self.0, &other.0, i32x4_splat(0));
        // Entry m pairs limb m of `other` with limb m − 1.
        let mut reversed = [zero; LIMBS + 1];
        each_pair!(i => {
            let (low, high) = (i32x4_shl(b[i], 16), u32x4_shr(b[i], 16));
            reversed[2 * i + 1] = v128_or(low, high);
            reversed[2 * i] = v128_or(reversed[2 * i], u32x4_shr(low, 16));
            reversed[2 * i + 2] = i32x4_shl(high, 16);
        });
        macro_rules! column {
            ($k:expr) => {{
                let mut sum = zero;
                each_pair!(i => if let Some(&pair) = reversed.get($k.wrapping_sub(2 * i)) {
                    sum = i32x4_add(sum, i32x4_dot_i16x8(a[i], pair));
                });
                sum
            }};
        }
        let mut over = zero;
        carry!(k => {
            // An upper column is too large to multiply by `WRAP` whole.
            let upper = column!(k + LIMBS);
            let from_below = replace(&mut over, i32x4_shr(upper, BITS));
            let limb = i32x4_add(v128_and(upper, i32x4_splat(MASK)), from_below);
            i32x4_add(column!(k), i32x4_mul(limb, i32x4_splat(WRAP)))
        })
    }
}

/// An element by which one lane is multiplied again and again, at a quarter of the cost of a product.
///
/// Entry (i, j) has limbs 4j to 4j + 3 of the element's multiples by 2^26i and by 2^(26i + 13), in pairs.
pub struct Fixed([[v128; LIMBS / 4]; PAIRS]);

impl Fixed {
    /// From an element that is in every lane.
    pub fn new(element: &Four) -> Self {
        let mut multiples = element * &Four::small([1, 1 << BITS, 0, 0]);
        let step = Four::small([1 << (2 * BITS); 4]);
        Self(from_fn(|_| {
            let entries = from_fn(|j| {
                let (low, high) = (multiples.0[2 * j], multiples.0[2 * j + 1]);
                i16x8_shuffle::<0, 2, 1, 3, 8, 10, 9, 11>(low, high)
            });
            multiples = &multiples * &step;
            entries
        }))
    }

    /// Lane 1 of `x` times this element, and each other lane times its own number, of at most 2^17.
    #[inline(always)]
    pub fn scale(&self, x: &Four, [a, c, d]: [i32; 3]) -> Four {
        debug_assert!(x.is_factor());
        let mut sums = [i32x4_splat(0); LIMBS / 4];
        each_pair!(i => {
            let pair = i32x4_shuffle::<1, 1, 1, 1>(x.0[i], x.0[i]);
            each_limb!(j => sums[j] = i32x4_add(sums[j], i32x4_dot_i16x8(pair, self.0[i][j])); 0 1 2 3 4);
        });
        carry!(k => {
            let others = i32x4_mul(x.limb(k), i32x4(a, 0, c, d));
            match k % 4 {
                0 => i32x4_shuffle::<0, 4, 2, 3>(others, sums[k / 4]),
                1 => i32x4_shuffle::<0, 5, 2, 3>(others, sums[k / 4]),
                2 => i32x4_shuffle::<0, 6, 2, 3>(others, sums[k / 4]),
                _ => i32x4_shuffle::<0, 7, 2, 3>(others, sums[k / 4]),
            }
        })
    }
}

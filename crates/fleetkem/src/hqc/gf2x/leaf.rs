//! Short products, unrolled in registers.
//!
//! Write a = a₀ + x⁶⁴·a₁, where a₀ has the low word of each limb and a₁ the high word, and b
//! likewise. Karatsuba's step on that split needs a₀b₀, a₁b₁ and (a₀ + a₁)(b₀ + b₁). In each of
//! those a product of two words fills one limb exactly, so nothing is shifted until the end, and a
//! lane can hold a word of both operands, so one XOR sums both.

use core::marker::PhantomData;

use super::shapes::*;
use crate::backend::limbs::{Job, LaneKernel, LaneLimb};

/// Room for any leaf's limbs. The optimiser drops what a leaf does not use.
const ROOM: usize = 10;

/// A tree of Karatsuba steps that is known at compile time.
pub trait Shape {
    const LIMBS: usize;
    /// Multiplies the polynomials whose coefficients are the low and the high words of `words`.
    /// Reads `LIMBS` of them, and writes `2 * LIMBS - 1` coefficients.
    fn convolve<L: LaneLimb>(words: &[L], out: &mut [L]);
}

pub struct Single;
pub struct Halves<Low, High>(PhantomData<(Low, High)>);
pub struct Thirds<Piece>(PhantomData<Piece>);

impl Shape for Single {
    const LIMBS: usize = 1;

    #[inline(always)]
    fn convolve<L: LaneLimb>(words: &[L], out: &mut [L]) {
        out[0] = words[0].multiply_words();
    }
}

/// The convolution of the sum of two pieces, the second of which may be shorter.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn convolve_sum<S: Shape, L: LaneLimb>(first: &[L], second: &[L]) -> [L; ROOM] {
    let zero = first[0].zero();
    let (mut sum, mut out) = ([zero; ROOM / 2], [zero; ROOM]);
    for i in 0..S::LIMBS {
        sum[i] = if i < second.len() { first[i] ^ second[i] } else { first[i] };
    }
    S::convolve(&sum, &mut out);
    out
}

impl<Low: Shape, High: Shape> Shape for Halves<Low, High> {
    const LIMBS: usize = Low::LIMBS + High::LIMBS;

    #[inline(always)]
    fn convolve<L: LaneLimb>(words: &[L], out: &mut [L]) {
        let (k, high_words) = (Low::LIMBS, &words[Low::LIMBS..Self::LIMBS]);
        let [low, high] =
            [convolve_sum::<Low, L>(words, &[]), convolve_sum::<High, L>(high_words, &[])];
        let middle = convolve_sum::<Low, L>(words, high_words);
        for i in 0..k {
            let shared = low[k + i] ^ high[i];
            out[i] = low[i];
            out[k + i] = shared ^ low[i] ^ middle[i];
            if 2 * k + i < 2 * Self::LIMBS - 1 {
                out[2 * k + i] = shared ^ high[k + i] ^ middle[k + i];
            }
            if 3 * k + i < 2 * Self::LIMBS - 1 {
                out[3 * k + i] = high[k + i];
            }
        }
    }
}

impl<Piece: Shape> Shape for Thirds<Piece> {
    const LIMBS: usize = 3 * Piece::LIMBS;

    #[inline(always)]
    fn convolve<L: LaneLimb>(words: &[L], out: &mut [L]) {
        let k = Piece::LIMBS;
        let (w0, w1, w2) = (&words[..k], &words[k..2 * k], &words[2 * k..3 * k]);
        let p0 = convolve_sum::<Piece, L>(w0, &[]);
        let p1 = convolve_sum::<Piece, L>(w1, &[]);
        let p2 = convolve_sum::<Piece, L>(w2, &[]);
        let p01 = convolve_sum::<Piece, L>(w0, w1);
        let p02 = convolve_sum::<Piece, L>(w0, w2);
        let p12 = convolve_sum::<Piece, L>(w1, w2);
        for i in 0..k {
            // (P0 + P1·Z + P2·Z²)(1 + Z + Z²), and then the cross terms.
            let (d1, d2) = (p0[k + i] ^ p1[i], p1[k + i] ^ p2[i]);
            let (low, high) = (p0[i] ^ d1, d2 ^ p2[k + i]);
            out[i] = p0[i];
            out[k + i] = low ^ p01[i];
            out[2 * k + i] = low ^ d2 ^ p01[k + i] ^ p02[i];
            out[3 * k + i] = high ^ d1 ^ p02[k + i] ^ p12[i];
            out[4 * k + i] = high ^ p12[k + i];
            if i + 1 < k {
                out[5 * k + i] = p2[k + i];
            }
        }
    }
}

#[inline(always)]
pub fn unrolled<S: Shape, L: LaneLimb>((out, a, b): Job<L>) {
    let (out, a, b) = (&mut out[..2 * S::LIMBS], &a[..S::LIMBS], &b[..S::LIMBS]);
    let zero = a[0].zero();
    let mut words = [[zero; ROOM]; 3];
    for i in 0..S::LIMBS {
        let (lows, highs) = (a[i].lows(b[i]), a[i].highs(b[i]));
        (words[0][i], words[1][i], words[2][i]) = (lows, highs, lows ^ highs);
    }
    let [mut low, mut high, mut sums] = [[zero; 2 * ROOM]; 3];
    S::convolve(&words[1], &mut high);
    S::convolve(&words[0], &mut low);
    // With u = a₀b₀ + x⁶⁴·a₁b₁, the product is u + x⁶⁴·(u + (a₀ + a₁)(b₀ + b₁)).
    let mut last = zero;
    for i in 0..2 * S::LIMBS {
        out[i] = low[i] ^ last.straddle(high[i]);
        last = high[i];
    }
    if S::LIMBS > 4 {
        // u waits in `out`. Left to itself, the compiler would spill it and then store it again.
        zeroize::optimization_barrier(out);
    }
    S::convolve(&words[2], &mut sums);
    let mut last = zero;
    for i in 0..2 * S::LIMBS {
        let middle = out[i] ^ sums[i];
        out[i] = out[i] ^ last.straddle(middle);
        last = middle;
    }
}

/// Multiplies operands of at most `K::LONGEST_LEAF` limbs.
#[inline(always)]
pub fn multiply<K: LaneKernel>(kernel: K, (out, a, b): Job<K::Limb>) {
    type Function<K, L> = fn(K, &mut [L], &[L], &[L]);
    fn leaf<S: Shape, K: LaneKernel>(kernel: K, out: &mut [K::Limb], a: &[K::Limb], b: &[K::Limb]) {
        if const { S::LIMBS > K::LONGEST_LEAF } {
            unreachable!("the tree has a leaf that the kernel lacks");
        }
        kernel.enter(
            (out, a, b),
            &mut [],
            #[inline(always)]
            |job, _| unrolled::<S, _>(job),
        );
    }
    let leaves: &[Function<K, K::Limb>; ROOM] = const {
        &[
            leaf::<Leaf1, K>,
            leaf::<Leaf2, K>,
            leaf::<Leaf3, K>,
            leaf::<Leaf4, K>,
            leaf::<Leaf5, K>,
            leaf::<Leaf6, K>,
            leaf::<Leaf7, K>,
            leaf::<Leaf8, K>,
            leaf::<Leaf9, K>,
            leaf::<Leaf10, K>,
        ]
    };
    leaves[a.len() - 1](kernel, out, a, b);
}

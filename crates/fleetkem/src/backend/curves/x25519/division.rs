//! Division, with one inversion for all the lanes.
//!
//! The inversion is Bernstein and Yang's, in the variant that needs 590 divsteps for 256 bits. It
//! starts from f = p and g = x, and ends with f = ±1. Each round of 59 steps looks only at the low
//! bits, and gives a matrix that then updates the whole numbers.

use super::field::{BIAS, Loose, Tight};
use super::lanes::{Wide, kernel, limbs, unroll};
use super::registers;

/// The fraction x/z, in each lane.
#[derive(Clone, Copy)]
pub struct Ratio<V> {
    pub x: Tight<V>,
    pub z: Tight<V>,
}

impl<V: Wide> Ratio<V> {
    /// The first lane of `self`, and then the first of `other`.
    pub fn beside(&self, other: &Self) -> Self {
        let cpu = self.x.cpu();
        kernel!(cpu, {
            let index = V::of(cpu, [0, 8, 0, 8, 0, 8, 0, 8]).opaque();
            Self { x: self.x.permute2(other.x, index), z: self.z.permute2(other.z, index) }
        })
    }

    /// The quotients in the first `count` lanes. As in RFC 7748, x/0 is zero.
    pub fn divide(&self, count: usize) -> Tight<V> {
        let cpu = self.x.cpu();
        kernel!(cpu, {
            let Self { mut x, mut z } = *self;
            if count > 1 {
                // Otherwise one point of small order would zero every lane.
                let is_infinite = z.is_zero();
                x = x.select(is_infinite, Tight::small(cpu, 0));
                z = z.select(is_infinite, Tight::small(cpu, 1));
            }
            // Ever larger groups of lanes get a common denominator.
            let mut distance = 1;
            while distance < count as u64 {
                let partner = V::of(cpu, [0, 1, 2, 3, 4, 5, 6, 7]).xor(V::splat(cpu, distance));
                let other = z.permute(partner);
                (z, x) = ((z * other).carry(), (x * other).carry());
                distance *= 2;
            }
            x.mul_now(invert(&z)).carry()
        })
    }
}

/// [[u, v], [q, r]], which takes (f, g) to their new values times 2 for each step.
type Matrix = [[i64; 2]; 2];

/// `N` ≤ 20 steps on the low bits of f and g. The matrix grows in the high bits of the same words:
/// its first column from bit 20, and its second from bit 41.
#[inline(always)]
fn steps<const N: u32>(zeta: &mut i64, [f, g]: [i64; 2]) -> Matrix {
    #[inline(always)]
    fn row(word: i64) -> [i64; 2] {
        let second = (word + (1 << 40) - (1 << 19)) >> 41;
        [((word + (1 << 19)) >> 20) - (second << 21), second]
    }
    let f = (f << (64 - N) >> (64 - N)) + (1 << (20 + N));
    let twice_g = (g << (64 - N) >> (63 - N)) + (2 << (41 + N));
    let [f, twice_g] = registers::divsteps::<N>(zeta, f, twice_g);
    [row(f), row(twice_g >> 1)]
}

/// The low 64 bits of the matrix times (x, y).
#[inline(always)]
fn apply([[u, v], [q, r]]: Matrix, [x, y]: [i64; 2]) -> [i64; 2] {
    [
        u.wrapping_mul(x).wrapping_add(v.wrapping_mul(y)),
        q.wrapping_mul(x).wrapping_add(r.wrapping_mul(y)),
    ]
}

#[inline(always)]
fn compose(second: Matrix, [[u, v], [q, r]]: Matrix) -> Matrix {
    let ([u, q], [v, r]) = (apply(second, [u, q]), apply(second, [v, r]));
    [[u, v], [q, r]]
}

/// The matrix of 59 steps. Its entries are at most 2^59 in size.
#[inline(always)]
fn round(zeta: &mut i64, low: [i64; 2]) -> Matrix {
    let first = steps::<20>(zeta, low);
    let [f, g] = apply(first, low);
    let low = [f >> 20, g >> 20];
    let second = steps::<20>(zeta, low);
    let [f, g] = apply(second, low);
    let both = compose(second, first);
    compose(steps::<19>(zeta, [f >> 20, g >> 20]), both)
}

const LOW_59: i64 = (1 << 59) - 1;

/// (u·f + v·g) / 2^59, on limbs of 59 bits of which the last is signed.
#[inline(always)]
fn combine([u, v]: [i64; 2], f: &[i64; 5], g: &[i64; 5]) -> [i64; 5] {
    let (mut sum, mut out) = (0, [0; 5]);
    unroll!(i in [0, 1, 2, 3, 4] {
        sum += u as i128 * f[i] as i128 + v as i128 * g[i] as i128;
        if i > 0 { out[i - 1] = sum as i64 & LOW_59 }
        sum >>= 59;
    });
    out[4] = sum as i64;
    out
}

/// 2^−590 mod p. The cofactors start from it, and so are never halved.
const UNDO_DOUBLINGS: [u64; 5] =
    [0x19e2375022099, 0x7e3a264b2b41f, 0x6b1490aa31a3c, 0x30ab636449c02, 0x276508b241770];

/// The inverse of the first lane, in every lane. Zero gives zero.
pub fn invert<V: Wide>(x: &Tight<V>) -> Tight<V> {
    let cpu = x.cpu();
    kernel!(cpu, {
        let x = x.canonical();
        let [a, b, c, d, e] = limbs!(i => x.0[i].lanes()[0] as i64);
        let g = [a | b << 51, b >> 8 | c << 43, c >> 16 | d << 35, d >> 24 | e << 27, e >> 32];
        let mut g = limbs!(i => g[i] & LOW_59);
        let mut f = [LOW_59 - 18, LOW_59, LOW_59, LOW_59, (1 << 19) - 1];
        // [d, e, d, e], which will make f = d·x and g = e·x modulo p. They are updated in the vector
        // unit, which the steps leave idle.
        let mut cofactors = Tight::small(cpu, 0).merge(0b1010, Tight::splat(cpu, UNDO_DOUBLINGS));
        let mut zeta = -1;
        for _ in 0..10 {
            let [[u, v], [q, r]] = round(&mut zeta, [f[0], g[0]]);
            (f, g) = (combine([u, v], &f, &g), combine([q, r], &f, &g));
            let entries = V::of(cpu, [u as u64, v as u64, q as u64, r as u64, 0, 0, 0, 0]);
            let mut matrix = Loose(limbs!(i => V::splat(cpu, BIAS[i])));
            matrix.0[0] = matrix.0[0].add(entries);
            let terms = matrix.carry() * cofactors;
            let sums = (terms + terms.swap()).carry();
            cofactors = sums.permute(V::of(cpu, [0, 2, 0, 2, 0, 0, 0, 0]));
        }
        let (d, f_is_negative) = (cofactors.broadcast(0), V::splat(cpu, f[4] as u64).sign());
        d.select(f_is_negative, d.loose().negate().carry())
    })
}

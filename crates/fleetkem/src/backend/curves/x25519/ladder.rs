//! Montgomery's ladder, which multiplies any point. The names A to E are those of RFC 7748,
//! section 5, and S and T are DA + CB and DA − CB.
//!
//! The ladder's addition is symmetric in its two points, so a step never swaps them. A bit of the
//! scalar only chooses which of them is doubled.

use super::Bytes;
use super::division::Ratio;
use super::field::{ALL, Tight, clamp, decode};
use super::lanes::{Lanes, Wide, fixed_mask, kernel, limbs, unroll};

/// Bit i says whether step i doubles the last step's sum, rather than its double.
#[inline(always)]
fn flips(scalar: &Bytes) -> [u64; 4] {
    let [a, b, c, d] = clamp(scalar);
    [a ^ (a >> 1 | b << 63), b ^ (b >> 1 | c << 63), c ^ (c >> 1 | d << 63), d ^ d >> 1]
}

/// All ones in the lanes where `word` has bit `i` mod 64 set.
#[inline(always)]
fn bit<V: Lanes>(word: V, i: usize) -> V {
    word.shl(63 - i as u64 % 64).sign()
}

/// One multiplication, by three products of 256 bits in a step. The result is in every lane.
pub fn narrow<V: Wide>(cpu: V::Cpu, scalar: &Bytes, u: &Bytes) -> Ratio<V> {
    kernel!(cpu, {
        let (flips, u) = (flips(scalar), Tight::<V::Half>::splat(cpu, decode(u)));
        let (zero, one) = (Tight::small(cpu, 0), Tight::small(cpu, 1));
        // [x3, z3, x2, z2]
        let mut v = one.merge(0b0001, u).merge(0b1000, zero).loose();
        for i in (0..255).rev() {
            let flip = bit(V::Half::splat(cpu, flips[i / 64]), i);
            let flip = flip.and(Lanes::of(cpu, [0, 0, 2, 2, 0, 0, 0, 0]));
            let left = V::Half::of(cpu, [2, 3, 2, 3, 0, 0, 0, 0]).xor(flip);
            let right = V::Half::of(cpu, [1, 0, 2, 3, 0, 0, 0, 0]).xor(flip);
            // [C, D, A, B]
            let h = v.hadamard(ALL).carry();
            // [DA, CB, AA, BB], and then [S, T, F, E], where F = AA + BB
            let h = h.permute(left).mul_now(h.permute(right)).hadamard(ALL).carry();
            let (squares, f) = (h.square(), h.loose().swap());
            let g = h.mul_small_add(486662, f + f).carry();
            // [S², T², F² − E², E]·[1, u, 1, 2F + 486662·E], which has x2 and z2 times four
            let q = squares.merge(fixed_mask(0b1000), h.loose());
            let q = q.merge(fixed_mask(0b0100), squares - squares.swap()).carry();
            v = q.mul_now(one.merge(0b0010, u).merge(fixed_mask(0b1000), g));
        }
        let v = v.carry();
        let v = Tight(limbs!(i => V::widen(v.0[i])));
        Ratio { x: v.broadcast(2), z: v.broadcast(3) }
    })
}

/// The same by two products of 512 bits. Keeping u times the sum beside the sum saves the third.
pub fn wide<V: Wide>(cpu: V::Cpu, scalar: &Bytes, u: &Bytes) -> Ratio<V> {
    kernel!(cpu, {
        let (flips, u) = (flips(scalar), Tight::<V>::splat(cpu, decode(u)));
        let ones = Tight::small(cpu, 0).merge(0b0001_1111, Tight::small(cpu, 1));
        // [x3, z3, u·x3, u·z3, x2, z2], and two lanes that are not used
        let mut v = ones.merge(0b0101, u) * ones.merge(0b1100, u);
        for i in (0..255).rev() {
            let flip = bit(V::splat(cpu, flips[i / 64]), i);
            let flip = flip.and(V::of(cpu, [0, 0, 0, 0, 4, 4, 4, 4]));
            let left = V::of(cpu, [4, 5, 4, 5, 4, 5, 12, 5]).xor(flip);
            let right = V::of(cpu, [1, 0, 3, 2, 4, 5, 13, 5]).xor(flip);
            // [C, D, uC, uD, A, B]
            let h = v.hadamard(ALL).carry();
            // E = AA − BB = 4xz, so a spare lane can make 121666·E as (121666·x)·(4z).
            let scaled = v.scale(V::of(cpu, [121666, 4, 0, 0, 121666, 4, 0, 0]));
            // [DA, CB, uDA, uCB, AA, BB, 121666·E, BB]
            let m = h.permute2(scaled, left).mul_now(h.permute2(scaled, right));
            // [S, T, uS, uT, AA, E, G, BB], where G = BB + 121666·E
            let h = m.hadamard(0b0110_1111).carry();
            // [S·S, T·uT, uS·S, uT·uT, AA·BB, E·G]
            v = h.mul_now(h.permute(V::of(cpu, [0, 3, 0, 3, 7, 6, 0, 0]).opaque()));
        }
        let v = v.carry();
        Ratio { x: v.broadcast(4), z: v.broadcast(5) }
    })
}

/// Up to eight multiplications, one in each lane, by the RFC's own step.
pub fn batch<V: Wide>(cpu: V::Cpu, scalars: &[Bytes], us: &[Bytes]) -> Ratio<V> {
    kernel!(cpu, {
        let (mut bits, mut u) = ([[0; 8]; 4], [[0; 8]; 5]);
        for (lane, (scalar, point)) in scalars.iter().zip(us).enumerate() {
            let (flips, limbs) = (flips(scalar), decode(point));
            unroll!(i in [0, 1, 2, 3] { bits[i][lane] = flips[i] });
            unroll!(i in [0, 1, 2, 3, 4] { u[i][lane] = limbs[i] });
        }
        let u = Tight(limbs!(i => V::of(cpu, u[i])));
        let (zero, one) = (Tight::small(cpu, 0).loose(), Tight::small(cpu, 1).loose());
        let (mut x2, mut z2, mut x3, mut z3) = (one, zero, u.loose(), one);
        for i in (0..255).rev() {
            let flip = bit(V::of(cpu, bits[i / 64]), i);
            let (a, b) = ((x2 + z2).carry(), (x2 - z2).carry());
            let (c, d) = ((x3 + z3).carry(), (x3 - z3).carry());
            let (da, cb) = (d * a, c * b);
            let (aa, bb) = (a.select(flip, c).square(), b.select(flip, d).square());
            let (tt, e) = ((da - cb).carry().square(), (aa - bb).carry());
            x3 = (da + cb).carry().square();
            x2 = aa.carry() * bb.carry();
            z2 = e * e.mul_small_add(121666, bb).carry();
            z3 = tt.carry() * u;
        }
        Ratio { x: x2.carry(), z: z2.carry() }
    })
}

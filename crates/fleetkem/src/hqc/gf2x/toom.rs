//! Toom-Cook in three pieces, at 0, 1, W, W + 1 and ∞, where W shifts by one limb.
//!
//! The products at 0 and 1 have one length, and so have those at W and W + 1. Each two are kept side
//! by side, in the layout that the multiplier below wants. The passes are bound by their stores, so
//! each limb is stored as few times as the scratch allows.

use core::cell::Cell;
use core::convert::identity;

use super::lengths::toom3_lengths;
use super::split::Multiplier;
use crate::backend::limbs::{Job, Limb};

/// Needs at least 11 limbs, so that the top piece is more than half as long as the others.
#[inline(always)]
pub fn toom3<M: Multiplier>(below: M, (out, a, b): Job<M::Limb>, scratch: &mut [M::Limb]) {
    let [k, _, value] = toom3_lengths(a.len());
    let (at_shifts, scratch) = scratch.split_at_mut(4 * value);

    let (a_values, b_values) = out[..4 * value].split_at_mut(2 * value);
    evaluate_at_shifts(below, a, k, a_values);
    evaluate_at_shifts(below, b, k, b_values);
    below.multiply_two((at_shifts, a_values, b_values), scratch);

    let (front, at_infinity) = out.split_at_mut(4 * k);
    below.multiply((at_infinity, &a[2 * k..], &b[2 * k..]), scratch);

    let (low, high) = front.split_at_mut(2 * k);
    if M::INTERLEAVES && k <= M::LONGEST_PAIRED {
        let (at_0_1, scratch) = scratch.split_at_mut(4 * k);
        evaluate_at_one(
            a,
            k,
            #[inline(always)]
            |i, at_0, at_1| below.set_two(low, i, [at_0, at_1]),
        );
        evaluate_at_one(
            b,
            k,
            #[inline(always)]
            |i, at_0, at_1| below.set_two(high, i, [at_0, at_1]),
        );
        below.multiply_two((at_0_1, low, high), scratch);
        interpolate(cells(out), Two::new(cells(at_0_1), true), Two::new(cells(at_shifts), true));
    } else {
        // One after the other, these two products fit in `out`, and the values at 0 need no copy.
        let (a_1, b_1) = low.split_at_mut(k);
        evaluate_at_one(
            a,
            k,
            #[inline(always)]
            |i, _, at_1| a_1[i] = at_1,
        );
        evaluate_at_one(
            b,
            k,
            #[inline(always)]
            |i, _, at_1| b_1[i] = at_1,
        );
        below.multiply((high, a_1, b_1), scratch);
        below.multiply((low, &a[..k], &b[..k]), scratch);
        let out = cells(out);
        interpolate(
            out,
            Two::new(&out[..4 * k], false),
            Two::new(cells(at_shifts), M::INTERLEAVES),
        );
    }
}

#[inline(always)]
fn cells<L>(limbs: &mut [L]) -> &[Cell<L>] {
    Cell::from_mut(limbs).as_slice_of_cells()
}

/// Gives `store` each limb of p(0) and p(1), where p = p₀ + p₁Z + p₂Z².
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn evaluate_at_one<L: Limb>(p: &[L], k: usize, mut store: impl FnMut(usize, L, L)) {
    let (p0, p1, p2) = (&p[..k], &p[k..][..k], &p[2 * k..]);
    for i in 0..p2.len().min(k) {
        store(i, p0[i], p0[i] ^ p1[i] ^ p2[i]);
    }
    for i in p2.len()..k {
        store(i, p0[i], p0[i] ^ p1[i]);
    }
}

/// p(W) = p₀ + (p₁ + p₂W)W, and p(W + 1) = p(W) + p₁ + p₂.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn evaluate_at_shifts<M: Multiplier>(below: M, p: &[M::Limb], k: usize, both: &mut [M::Limb]) {
    let (p0, p1, p2) = (&p[..k], &p[k..][..k], &p[2 * k..]);
    let (value, zero) = (both.len() / 2, p[0].zero());
    let (mut inner, mut last_z) = (zero, zero);
    let mut next = identity(
        #[inline(always)]
        |i: usize, [x, y, z]: [M::Limb; 3]| {
            let at_w = x ^ inner;
            (inner, last_z) = (y ^ last_z, z);
            below.set_two(both, i, [at_w, at_w ^ y ^ z]);
        },
    );
    for i in 0..p2.len().min(k).min(value) {
        next(i, [p0[i], p1[i], p2[i]]);
    }
    for i in p2.len()..value {
        next(i, if i < k { [p0[i], p1[i], zero] } else { [zero; 3] });
    }
}

/// Finds the middle coefficients of C = Σ cᵢZⁱ, where c₀ = C(0) and c₄ = C(∞), a limb at a time:
///
/// ```text
/// s  = C(1) + c₀ + c₄
/// c₃ = (C(W) + C(W + 1) + C(1) + c₀) / (W² + W)
/// c₂ = ((C(W) + c₀) / W + c₄W³ + s) / (W + 1) + c₃(W + 1)
/// c₁ = s + c₂ + c₃
/// ```
///
/// Dividing by W looks a limb ahead, and dividing by W + 1 is a running sum.
struct Interpolation<L> {
    s: L,
    quotient: L,
    c3: L,
    /// The last four limbs of c₄, the latest first.
    c4: [L; 4],
}

impl<L: Limb> Interpolation<L> {
    /// Takes a limb of each product, and gives the limb before it of c₁, c₂ and c₃.
    #[inline(always)]
    fn next(&mut self, [c0, at_1]: [L; 2], [at_w, at_w1]: [L; 2], c4: L) -> [L; 3] {
        let w_less_c0 = at_w ^ c0;
        let c3_step = w_less_c0 ^ at_w1 ^ at_1;
        self.c3 = self.c3 ^ c3_step;
        self.quotient = self.quotient ^ (w_less_c0 ^ self.c4[3] ^ self.s);
        let c2 = self.quotient ^ c3_step;
        let c1 = self.s ^ c2 ^ self.c3;
        self.s = at_1 ^ c0 ^ c4;
        self.c4 = [c4, self.c4[0], self.c4[1], self.c4[2]];
        [c1, c2, self.c3]
    }
}

/// Two polynomials that are side by side: limb by limb, or one after the other.
struct Two<'a, L> {
    is_interleaved: bool,
    interleaved: &'a [[Cell<L>; 2]],
    apart: [&'a [Cell<L>]; 2],
}

impl<'a, L: Limb> Two<'a, L> {
    #[inline(always)]
    fn new(both: &'a [Cell<L>], is_interleaved: bool) -> Self {
        let apart = both.split_at(both.len() / 2).into();
        Self { is_interleaved, interleaved: both.as_chunks().0, apart }
    }

    /// Some limbs of each.
    #[inline(always)]
    fn part(&self, start: usize, count: usize) -> Self {
        let apart = [&self.apart[0][start..][..count], &self.apart[1][start..][..count]];
        Self { interleaved: &self.interleaved[start..][..count], apart, ..*self }
    }

    #[inline(always)]
    fn cell(&self, which: usize, i: usize) -> &Cell<L> {
        if self.is_interleaved { &self.interleaved[i][which] } else { &self.apart[which][i] }
    }

    #[inline(always)]
    fn get(&self, i: usize) -> [L; 2] {
        [self.cell(0, i).get(), self.cell(1, i).get()]
    }
}

/// Completes `out`, which has c₄ in its place. `at_0_1` may be its beginning.
#[cfg_attr(not(opt_level = "0"), inline(always))]
fn interpolate<L: Limb>(out: &[Cell<L>], at_0_1: Two<L>, at_shifts: Two<L>) {
    let k = at_0_1.interleaved.len() / 2;
    // `zj` is where Zʲ begins.
    let (z0, z1, z2, z3) = (&out[..k], &out[k..][..k], &out[2 * k..][..k], &out[3 * k..][..k]);
    let (z4, c4) = (&out[4 * k..][..k], &out[4 * k..]);
    let (low, high) = (at_0_1.part(0, k), at_0_1.part(k, k));
    let ([c0, at_1], top) = (low.get(0), c4[0].get());
    let zero = top.zero();
    let mut state =
        Interpolation { s: at_1 ^ c0 ^ top, quotient: zero, c3: zero, c4: [top, zero, zero, zero] };

    // The coefficients' low halves. Those of c₁ and c₃ wait in limbs that have been read.
    let (plain, waiting, top) = (at_0_1.part(1, k), at_shifts.part(1, k), &c4[1..][..k]);
    for i in 0..k {
        let [c1, c2, c3] = state.next(plain.get(i), waiting.get(i), top[i].get());
        if at_0_1.is_interleaved {
            z0[i].set(low.cell(0, i).get());
        }
        waiting.cell(0, i).set(c1);
        z2[i].set(c2);
        waiting.cell(1, i).set(c3);
    }

    // Their high halves, each of which overlaps the next one's low half. c₄ ends first.
    let (plain, shifted, top) = (at_0_1.part(k + 1, k - 1), at_shifts.part(k + 1, k), &c4[k + 1..]);
    let mut next = identity(
        #[inline(always)]
        |i: usize, plain, top| {
            let ([c1, c2, c3], [low_c1, low_c3]) =
                (state.next(plain, shifted.get(i), top), waiting.get(i));
            z1[i].set(high.cell(0, i).get() ^ low_c1);
            z2[i].set(z2[i].get() ^ c1);
            z3[i].set(c2 ^ low_c3);
            z4[i].set(z4[i].get() ^ c3);
        },
    );
    for (i, top) in (0..k - 1).zip(top) {
        next(i, plain.get(i), top.get());
    }
    for i in top.len()..k {
        next(i, if i < k - 1 { plain.get(i) } else { [zero; 2] }, zero);
    }
}

//! The splitting methods, for any type of limb.
//!
//! Each writes the product of `a` and `b`, which have one length, to `out`, which has twice that.
//! Write a = a₀ + a₁Z + …, where Z shifts by the length of a₀. Sums wait in parts of `out` that are
//! not yet needed, which keeps the scratch small; `plan::scratch_limbs` says how small.

// `identity` only gives a closure a place where it may have an attribute.
use core::convert::identity;

use super::plan::{Method, fifth, third, toom3_lengths};
use crate::backend::limbs::{Limb, LimbKernel};

/// A product to compute: where it goes, and its operands.
pub type Job<'a, L> = (&'a mut [L], &'a [L], &'a [L]);

/// What a method hands its sub-products to.
pub trait Multiplier: Copy {
    type Limb: Limb;

    fn multiply(self, job: Job<Self::Limb>, scratch: &mut [Self::Limb]);

    /// Two products of one length.
    #[inline(always)]
    fn multiply_two(self, [first, second]: [Job<Self::Limb>; 2], scratch: &mut [Self::Limb]) {
        self.multiply(first, scratch);
        self.multiply(second, scratch);
    }
}

/// Takes one step by `method`, which is not a leaf.
#[inline(always)]
pub fn step<K: LimbKernel, M: Multiplier<Limb = K::Limb>>(
    kernel: K,
    below: M,
    method: Method,
    job: Job<K::Limb>,
    scratch: &mut [K::Limb],
) {
    let limbs = job.1.len();
    match method {
        Method::Karatsuba2 => kernel.enter(
            #[inline(always)]
            move || karatsuba2(below, job, scratch),
        ),
        Method::Toom3 => kernel.enter(
            #[inline(always)]
            move || toom3(below, job, scratch),
        ),
        _ => {
            let (pieces, piece) = if method == Method::Karatsuba3 {
                (3, third(limbs - 1))
            } else {
                (5, fifth(limbs))
            };
            kernel.enter(
                #[inline(always)]
                move || karatsuba(below, pieces, piece, job, scratch),
            );
        }
    }
}

#[inline(always)]
fn add_to<L: Limb>(sum: &mut [L], term: &[L]) {
    for (sum, &term) in sum[..term.len()].iter_mut().zip(term) {
        *sum = *sum ^ term;
    }
}

/// `sum` is as long as `long`, and `short` is at most a limb shorter.
#[inline(always)]
fn add<L: Limb>(sum: &mut [L], long: &[L], short: &[L]) {
    let last = long.len() - 1;
    sum[last] = long[last];
    for ((sum, &x), &y) in sum.iter_mut().zip(long).zip(short) {
        *sum = x ^ y;
    }
}

/// Karatsuba in two pieces, the low one the longer.
#[inline(always)]
pub fn karatsuba2<M: Multiplier>(below: M, (out, a, b): Job<M::Limb>, scratch: &mut [M::Limb]) {
    let k = a.len().div_ceil(2);
    let ((a0, a1), (b0, b1)) = (a.split_at(k), b.split_at(k));
    let (low, high) = out.split_at_mut(2 * k);
    let (middle, scratch) = scratch.split_at_mut(2 * k);
    let (a_sum, (b_sum, scratch)) = (&mut high[..k], scratch.split_at_mut(k));
    add(a_sum, a0, a1);
    add(b_sum, b0, b1);
    below.multiply_two([(low, a0, b0), (middle, a_sum, b_sum)], scratch);
    below.multiply((high, a1, b1), scratch);

    // The quarters of `out`. The last is two limbs short if the pieces are unequal.
    let ((q0, q1), (q2, q3)) = (low.split_at_mut(k), high.split_at_mut(k));
    let (m0, m1) = middle.split_at(k);
    let mut column = identity(
        #[inline(always)]
        |i: usize, top: M::Limb| {
            let shared = q1[i] ^ q2[i];
            q1[i] = shared ^ q0[i] ^ m0[i];
            q2[i] = shared ^ top ^ m1[i];
        },
    );
    let whole = q3.len().min(k);
    for (i, &top) in q3[..whole].iter().enumerate() {
        column(i, top);
    }
    for i in whole..k {
        column(i, m0[0].zero());
    }
}

/// Karatsuba in `pieces` pieces of `k` limbs, but for the top one, which may have k ± 1:
/// a·b = (Σ aᵢbᵢ·Zⁱ)(Σ Zⁱ) + Σ (aᵢ + aⱼ)(bᵢ + bⱼ)·Zⁱ⁺ʲ over i < j.
#[inline(always)]
pub fn karatsuba<M: Multiplier>(
    below: M,
    pieces: usize,
    k: usize,
    (out, a, b): Job<M::Limb>,
    scratch: &mut [M::Limb],
) {
    let limbs = a.len();
    let piece = |i: usize| i * k..if i + 1 == pieces { limbs } else { (i + 1) * k };
    let longest = k.max(piece(pieces - 1).len());
    let (product, scratch) = scratch.split_at_mut(2 * longest);
    let (a_sum, scratch) = scratch.split_at_mut(longest);
    let (b_sum, scratch) = scratch.split_at_mut(longest);

    out.fill(a[0].zero());
    for i in 0..pieces {
        let product = &mut product[..2 * piece(i).len()];
        below.multiply((product, &a[piece(i)], &b[piece(i)]), scratch);
        add_to(&mut out[i * k..], product);
    }
    // Σ Zⁱ = (1 + Z^pieces) / (1 + Z).
    for i in (pieces * k..out.len()).rev() {
        out[i] = out[i] ^ out[i - pieces * k];
    }
    for i in k..out.len() {
        out[i] = out[i] ^ out[i - k];
    }
    for j in 1..pieces {
        for i in 0..j {
            let (long, short) =
                if piece(j).len() > k { (piece(j), piece(i)) } else { (piece(i), piece(j)) };
            let (a_sum, b_sum) = (&mut a_sum[..long.len()], &mut b_sum[..long.len()]);
            let product = &mut product[..2 * long.len()];
            add(a_sum, &a[long.clone()], &a[short.clone()]);
            add(b_sum, &b[long], &b[short]);
            below.multiply((product, a_sum, b_sum), scratch);
            add_to(&mut out[(i + j) * k..], product);
        }
    }
}

/// Toom-Cook in three pieces, at 0, 1, W, W + 1 and ∞, where W shifts by one limb. It needs at
/// least 10 limbs, for the values to fit in `out`.
#[inline(always)]
pub fn toom3<M: Multiplier>(below: M, (out, a, b): Job<M::Limb>, scratch: &mut [M::Limb]) {
    let [k, top, value] = toom3_lengths(a.len());
    let [a, b] = [[&a[..k], &a[k..2 * k], &a[2 * k..]], [&b[..k], &b[k..2 * k], &b[2 * k..]]];
    let (at_w, scratch) = scratch.split_at_mut(2 * value);
    let (at_w1, scratch) = scratch.split_at_mut(2 * value);

    let (a_values, b_values) = out[..4 * value].split_at_mut(2 * value);
    let ((a_w, a_w1), (b_w, b_w1)) = (a_values.split_at_mut(value), b_values.split_at_mut(value));
    evaluate_at_shifts(a_w, a_w1, a);
    evaluate_at_shifts(b_w, b_w1, b);
    below.multiply_two([(at_w, a_w, b_w), (at_w1, a_w1, b_w1)], scratch);

    let (at_0, rest) = out.split_at_mut(2 * k);
    let (at_1, at_infinity) = rest.split_at_mut(2 * k);
    let (a_1, (b_1, further)) = (&mut at_infinity[..k], scratch.split_at_mut(k));
    evaluate_at_one(a_1, a);
    evaluate_at_one(b_1, b);
    below.multiply_two([(at_0, a[0], b[0]), (at_1, a_1, b_1)], further);
    below.multiply((at_infinity, a[2], b[2]), scratch);

    interpolate(at_0, at_1, at_w, at_w1, at_infinity);
    add_to(&mut out[k..], &at_w[1..=2 * k]);
    add_to(&mut out[3 * k..], &at_w1[1..=k + top]);
}

#[inline(always)]
fn evaluate_at_one<L: Limb>(sum: &mut [L], [p0, p1, p2]: [&[L]; 3]) {
    for (((sum, &x), &y), &z) in sum.iter_mut().zip(p0).zip(p1).zip(p2) {
        *sum = x ^ y ^ z;
    }
    for i in p2.len()..p0.len() {
        sum[i] = p0[i] ^ p1[i];
    }
}

/// p(W) = p₀ + (p₁ + p₂W)W, and p(W + 1) = p(W) + p₁ + p₂.
#[inline(always)]
fn evaluate_at_shifts<L: Limb>(at_w: &mut [L], at_w1: &mut [L], [p0, p1, p2]: [&[L]; 3]) {
    let zero = p0[0].zero();
    let (mut inner, mut last_z) = (zero, zero);
    let mut next = identity(
        #[inline(always)]
        |x: L, y: L, z: L| {
            let value = x ^ inner;
            (inner, last_z) = (y ^ last_z, z);
            (value, value ^ y ^ z)
        },
    );
    for ((((w, w1), &x), &y), &z) in at_w.iter_mut().zip(&mut *at_w1).zip(p0).zip(p1).zip(p2) {
        (*w, *w1) = next(x, y, z);
    }
    for i in p2.len()..at_w.len() {
        (at_w[i], at_w1[i]) =
            if i < p0.len() { next(p0[i], p1[i], zero) } else { next(zero, zero, zero) };
    }
}

/// Finds the middle coefficients of C = Σ cᵢZⁱ, where c₀ = C(0) and c₄ = C(∞), in one pass:
///
/// ```text
/// s  = C(1) + c₀ + c₄
/// c₃ = (C(W) + C(W + 1) + C(1) + c₀) / (W² + W)
/// c₂ = ((C(W) + c₀) / W + c₄W³ + s) / (W + 1) + c₃(W + 1)
/// c₁ = s + c₂ + c₃
/// ```
///
/// Dividing by W looks a limb ahead, and dividing by W + 1 is a running sum. It leaves c₂ in `at_1`,
/// and c₁ and c₃ in `at_w` and `at_w1` from their second limbs.
#[inline(always)]
fn interpolate<L: Limb>(c0: &[L], at_1: &mut [L], at_w: &mut [L], at_w1: &mut [L], c4: &[L]) {
    let end = c0.len();
    let (at_1, at_w, at_w1) = (&mut at_1[..end], &mut at_w[..=end], &mut at_w1[..=end]);
    let zero = c0[0].zero();
    let (mut s, mut quotient, mut c3) = (at_1[0] ^ c0[0] ^ c4[0], zero, zero);
    // Takes limb i of each input and limb i - 4 of c₄, and gives limb i - 1 of c₁, c₂ and c₃.
    let mut next = identity(
        #[inline(always)]
        |[c0, at_1, at_w, at_w1, c4, early_c4]: [L; 6]| {
            let w_less_c0 = at_w ^ c0;
            let c3_step = w_less_c0 ^ at_w1 ^ at_1;
            c3 = c3 ^ c3_step;
            quotient = quotient ^ (w_less_c0 ^ early_c4 ^ s);
            let c2 = quotient ^ c3_step;
            let c1 = s ^ c2 ^ c3;
            s = at_1 ^ c0 ^ c4;
            (c1, c2, c3)
        },
    );
    let full = c4.len().min(end);
    for i in 1..4 {
        (at_w[i], at_1[i - 1], at_w1[i]) = next([c0[i], at_1[i], at_w[i], at_w1[i], c4[i], zero]);
    }
    for i in 4..full {
        (at_w[i], at_1[i - 1], at_w1[i]) =
            next([c0[i], at_1[i], at_w[i], at_w1[i], c4[i], c4[i - 4]]);
    }
    for i in full..end {
        (at_w[i], at_1[i - 1], at_w1[i]) =
            next([c0[i], at_1[i], at_w[i], at_w1[i], zero, c4[i - 4]]);
    }
    let early_c4 = c4.get(end - 4).copied().unwrap_or(zero);
    (at_w[end], at_1[end - 1], at_w1[end]) =
        next([zero, zero, at_w[end], at_w1[end], zero, early_c4]);
}

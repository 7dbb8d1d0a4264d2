//! Toom-Cook in three pieces, at 0, 1, W, W + 1 and ∞, where W shifts by one limb.
//!
//! The products at 0 and 1 have one length, and so have those at W and W + 1. Each two are kept side
//! by side, in the layout that the multiplier below wants. The passes are bound by their stores, so
//! there is one to evaluate each operand and one to interpolate.

use super::plan::toom3_lengths;
use super::split::Multiplier;
use crate::backend::limbs::{Job, Limb};

/// Needs at least 11 limbs, so that the top piece is more than half as long as the others.
#[inline(always)]
pub fn toom3<M: Multiplier>(below: M, (out, a, b): Job<M::Limb>, scratch: &mut [M::Limb]) {
    let [k, _, value] = toom3_lengths(a.len());
    let (at_0_1, rest) = scratch.split_at_mut(4 * k);
    let (at_shifts, scratch) = rest.split_at_mut(4 * value);

    // The operands' values wait where products will go later.
    let (a_0_1, b_0_1) = at_shifts[..4 * k].split_at_mut(2 * k);
    let (a_shifts, b_shifts) = out[..4 * value].split_at_mut(2 * value);
    evaluate(below, a, a_0_1, a_shifts);
    evaluate(below, b, b_0_1, b_shifts);
    if M::INTERLEAVES {
        below.multiply_two((at_0_1, a_0_1, b_0_1), scratch);
    } else {
        let (at_0, at_1) = at_0_1.split_at_mut(2 * k);
        below.multiply((at_0, &a[..k], &b[..k]), scratch);
        below.multiply((at_1, &a_0_1[k..], &b_0_1[k..]), scratch);
    }
    below.multiply_two((at_shifts, a_shifts, b_shifts), scratch);
    below.multiply((&mut out[4 * k..], &a[2 * k..], &b[2 * k..]), scratch);
    interpolate::<M>(out, at_0_1, at_shifts);
}

/// The limbs at `start..start + count` of two polynomials, as `M` lays them out.
#[inline(always)]
fn side_by_side<M: Multiplier>(
    both: &[M::Limb],
    start: usize,
    count: usize,
) -> impl Fn(usize) -> [M::Limb; 2] {
    let pairs = &both.as_chunks().0[start..][..count];
    let (first, second) = (&both[start..][..count], &both[both.len() / 2 + start..][..count]);
    core::convert::identity(
        #[inline(always)]
        move |i: usize| if M::INTERLEAVES { pairs[i] } else { [first[i], second[i]] },
    )
}

/// With p = p₀ + p₁Z + p₂Z², p(W) = p₀ + (p₁ + p₂W)W, and p(W + 1) = p(W) + p₁ + p₂. The value at 0
/// is p₀, which is only copied if it has to be interleaved.
#[inline(always)]
fn evaluate<M: Multiplier>(
    below: M,
    p: &[M::Limb],
    at_0_1: &mut [M::Limb],
    at_shifts: &mut [M::Limb],
) {
    let (k, value, zero) = (at_0_1.len() / 2, at_shifts.len() / 2, p[0].zero());
    let (p0, p1, p2) = (&p[..k], &p[k..][..k], &p[2 * k..]);
    let (mut inner, mut last_z) = (zero, zero);
    macro_rules! limbs {
        ($range:expr, |$i:ident| [$x:expr, $y:expr, $z:expr]) => {
            for $i in $range {
                let [x, y, z] = [$x, $y, $z];
                let (at_w, upper) = (x ^ inner, y ^ z);
                (inner, last_z) = (y ^ last_z, z);
                below.set_two(at_shifts, $i, [at_w, at_w ^ upper]);
                match (M::INTERLEAVES, $i < k) {
                    (true, true) => below.set_two(at_0_1, $i, [x, x ^ upper]),
                    (false, true) => at_0_1[k..][$i] = x ^ upper,
                    (_, false) => {}
                }
            }
        };
    }
    limbs!(0..p2.len().min(k).min(value), |i| [p0[i], p1[i], p2[i]]);
    limbs!(p2.len()..k, |i| [p0[i], p1[i], zero]);
    limbs!(k..value, |i| [zero, zero, zero]);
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

/// Completes `out`, which has c₄ in its place.
#[inline(always)]
fn interpolate<M: Multiplier>(out: &mut [M::Limb], at_0_1: &[M::Limb], at_shifts: &[M::Limb]) {
    let k = at_0_1.len() / 4;
    let (z0, out) = out.split_at_mut(k);
    let (z1, out) = out.split_at_mut(k);
    let (z2, out) = out.split_at_mut(k);
    let (z3, c4) = out.split_at_mut(k);

    // The coefficients' low halves.
    let (c0_low, c0_high) = (side_by_side::<M>(at_0_1, 0, k), side_by_side::<M>(at_0_1, k, k));
    let ([c0, at_1], zero) = (c0_low(0), c4[0].zero());
    let mut state = Interpolation {
        s: at_1 ^ c0 ^ c4[0],
        quotient: zero,
        c3: zero,
        c4: [c4[0], zero, zero, zero],
    };
    let (plain, shifted, top) =
        (side_by_side::<M>(at_0_1, 1, k), side_by_side::<M>(at_shifts, 1, k), &c4[1..][..k]);
    for i in 0..k {
        let [c1, c2, c3] = state.next(plain(i), shifted(i), top[i]);
        [z0[i], z1[i], z2[i], z3[i]] = [c0_low(i)[0], c0_high(i)[0] ^ c1, c2, c3];
    }

    // Their high halves, each of which overlaps the next one's low half. c₄ ends first.
    let (z4, top) = c4.split_at_mut(k);
    let (top, shifted) = (&top[1..], side_by_side::<M>(at_shifts, k + 1, k));
    let plain = side_by_side::<M>(at_0_1, k + 1, k - 1);
    macro_rules! limbs {
        ($range:expr, |$i:ident| $plain:expr, $top:expr) => {
            for $i in $range {
                let [c1, c2, c3] = state.next($plain, shifted($i), $top);
                [z2[$i], z3[$i], z4[$i]] = [z2[$i] ^ c1, z3[$i] ^ c2, z4[$i] ^ c3];
            }
        };
    }
    limbs!(0..top.len().min(k - 1), |i| plain(i), top[i]);
    limbs!(top.len()..k, |i| if i < k - 1 { plain(i) } else { [zero; 2] }, zero);
}

//! Karatsuba's methods, and the choice of method, for any type of limb.
//!
//! Each writes the product of `a` and `b`, which have one length, to `out`, which has twice that.
//! Write a = a₀ + a₁Z + …, where Z shifts by the length of a₀. Sums wait in parts of `out` that are
//! not yet needed, which keeps the scratch small; `lengths::scratch_limbs` says how small.

// `identity` only gives a closure a place where it may have an attribute.
use core::convert::identity;

use super::lengths::{fifth, third};
use super::toom::toom3;
use crate::backend::carryless::Method;
use crate::backend::limbs::{Job, Limb, LimbKernel};

/// What a method hands its sub-products to. Its functions only dispatch, and are always inlined.
pub trait Multiplier: Copy {
    type Limb: Limb;

    fn multiply(self, job: Job<Self::Limb>, scratch: &mut [Self::Limb]);

    /// Whether two polynomials side by side have their limbs alternating, or one follows the other.
    const INTERLEAVES: bool = false;
    /// The longest pieces for which Toom-3 spends scratch on interleaving its values at 0 and 1.
    const LONGEST_PAIRED: usize = 0;

    /// Writes limb `i` of two polynomials that are side by side.
    #[inline(always)]
    fn set_two(self, both: &mut [Self::Limb], i: usize, limbs: [Self::Limb; 2]) {
        let (first, second) = both.split_at_mut(both.len() / 2);
        [first[i], second[i]] = limbs;
    }

    /// Two products, whose operands and results are side by side.
    #[inline(always)]
    fn multiply_two(self, (out, a, b): Job<Self::Limb>, scratch: &mut [Self::Limb]) {
        let (half, (first, second)) = (a.len() / 2, out.split_at_mut(a.len()));
        self.multiply((first, &a[..half], &b[..half]), scratch);
        self.multiply((second, &a[half..], &b[half..]), scratch);
    }
}

/// Evaluates `$body` out of line, with the kernel's instructions and the caller's two variables.
macro_rules! enter {
    ($kernel:expr, |$job:ident, $scratch:ident| $body:expr) => {
        $kernel.enter(
            $job,
            $scratch,
            #[inline(always)]
            move |$job, $scratch| $body,
        )
    };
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
    match method {
        Method::Karatsuba2 => enter!(kernel, |job, scratch| karatsuba2(below, job, scratch)),
        Method::Toom3 => enter!(kernel, |job, scratch| toom3(below, job, scratch)),
        _ => enter!(kernel, |job, scratch| {
            let limbs = job.1.len();
            let (pieces, k) = if method == Method::Karatsuba3 {
                (3, third(limbs - 1))
            } else {
                (5, fifth(limbs))
            };
            karatsuba(below, pieces, k, job, scratch);
        }),
    }
}

/// Karatsuba in two, unrolled for the lengths that lie just above the leaves in most trees.
#[inline(always)]
pub fn karatsuba2_over_leaves<K: LimbKernel, M: Multiplier<Limb = K::Limb>>(
    kernel: K,
    below: M,
    job: Job<K::Limb>,
    scratch: &mut [K::Limb],
) {
    macro_rules! unrolled {
        ($($limbs:literal)*) => {
            enter!(kernel, |job, scratch| match job.1.len() {
                $($limbs => {
                    let (out, a, b) = job;
                    karatsuba2(below, (&mut out[..2 * $limbs], &a[..$limbs], &b[..$limbs]), scratch)
                })*
                _ => karatsuba2(below, job, scratch),
            })
        };
    }
    unrolled!(15 16 17 18 19);
}

#[inline(always)]
fn add_to<L: Limb>(sum: &mut [L], term: &[L]) {
    for (sum, &term) in sum[..term.len()].iter_mut().zip(term) {
        *sum = *sum ^ term;
    }
}

/// `sum` is as long as `long`, and `short` is at most a limb shorter.
#[inline(always)]
pub fn add<L: Limb>(sum: &mut [L], long: &[L], short: &[L]) {
    let last = long.len() - 1;
    sum[last] = long[last];
    for ((sum, &x), &y) in sum.iter_mut().zip(long).zip(short) {
        *sum = x ^ y;
    }
}

/// Karatsuba in two pieces, the low one the longer.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn karatsuba2<M: Multiplier>(below: M, (out, a, b): Job<M::Limb>, scratch: &mut [M::Limb]) {
    let k = a.len().div_ceil(2);
    let ((a0, a1), (b0, b1)) = (a.split_at(k), b.split_at(k));
    let (low, high) = out.split_at_mut(2 * k);
    let (middle, scratch) = scratch.split_at_mut(2 * k);
    let (a_sum, b_sum) = low.split_at_mut(k);
    add(a_sum, a0, a1);
    add(b_sum, b0, b1);
    below.multiply((middle, a_sum, b_sum), scratch);
    below.multiply((low, a0, b0), scratch);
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

//! Products in the NTT domain, summed in 32 bits and reduced once.

use super::keep_apart;
use crate::arithmetic::bounds;
use crate::arithmetic::modular::Twiddle;
use crate::arithmetic::poly::{BLOCK, N, Poly, debug_assert_within};
use crate::arithmetic::rings::NttRing;
use crate::arithmetic::twiddles::one_and_gamma;

/// Asserts what `multiply_add` asks of its operands.
#[inline(always)]
pub fn debug_assert_operands<R: NttRing<LEN>, const LEN: usize>(a: &[Poly<LEN>], b: &[Poly<LEN>]) {
    debug_assert!(a.len() == b.len() && a.len() <= R::MAX_TERMS);
    for (a, b) in a.iter().zip(b) {
        debug_assert_within(&a.0, bounds::field(R::Q));
        debug_assert_within(&b.0, R::FORWARD.output);
    }
}

/// A block's sums. In a truncated ring, those of the even coefficients come first.
type Wide = [i32; BLOCK];

pub fn multiply_add<R: NttRing<LEN>, const LEN: usize>(
    sum: &mut Poly<LEN>,
    a: &[Poly<LEN>],
    b: &[Poly<LEN>],
) {
    debug_assert_operands::<R, LEN>(a, b);
    for (index, sum) in sum.0.as_chunks_mut().0.iter_mut().enumerate() {
        let mut wide = Wide::default();
        for (a, b) in a.iter().zip(b) {
            add_products::<R, LEN>(
                index,
                &mut wide,
                &a.0.as_chunks().0[index],
                &b.0.as_chunks().0[index],
            );
        }
        add_reduced::<R, LEN>(sum, &wide);
    }
}

pub fn multiply_add_block<R: NttRing>(index: usize, sum: &mut Poly, a: &[i16; BLOCK], b: &Poly) {
    let b = &b.0.as_chunks().0[index];
    debug_assert_within(a, bounds::field(R::Q));
    debug_assert_within(b, R::FORWARD.output);
    let mut wide = Wide::default();
    add_products::<R, N>(index, &mut wide, a, b);
    add_reduced::<R, N>(&mut sum.0.as_chunks_mut().0[index], &wide);
}

#[inline(always)]
fn add_products<R: NttRing<LEN>, const LEN: usize>(
    index: usize,
    wide: &mut Wide,
    a: &[i16; BLOCK],
    b: &[i16; BLOCK],
) {
    if R::SLOT_LEN == 1 {
        for ((wide, &a), &b) in wide.iter_mut().zip(a).zip(b) {
            *wide += i32::from(a) * i32::from(b);
        }
        return;
    }
    let [values, over_q] = const { &one_and_gamma::<R, LEN>() };
    let (values, over_q) =
        (&values.0.as_chunks::<BLOCK>().0[index], &over_q.0.as_chunks::<BLOCK>().0[index]);
    // b₀ and γb₁.
    let mut twisted = *b;
    for (i, x) in twisted.iter_mut().enumerate() {
        *x = R::MODULUS.multiply(*x, Twiddle { value: values[i], over_q: over_q[i] });
    }
    keep_apart(&twisted);
    for slot in 0..BLOCK / 2 {
        let pair = |f: &[i16; BLOCK]| (i32::from(f[2 * slot]), i32::from(f[2 * slot + 1]));
        let ((a0, a1), (b0, b1), (t0, t1)) = (pair(a), pair(b), pair(&twisted));
        wide[slot] += a0 * t0 + a1 * t1;
        wide[BLOCK / 2 + slot] += a0 * b1 + a1 * b0;
    }
    keep_apart(wide);
}

#[inline(always)]
fn add_reduced<R: NttRing<LEN>, const LEN: usize>(sum: &mut [i16; BLOCK], wide: &Wide) {
    let mut reduced = [0; BLOCK];
    for (reduced, &wide) in reduced.iter_mut().zip(wide) {
        *reduced = R::MODULUS.montgomery(wide);
    }
    if R::SLOT_LEN == 1 {
        sum.iter_mut().zip(reduced).for_each(|(sum, reduced)| *sum += reduced);
    } else {
        keep_apart(&reduced);
        for (slot, [even, odd]) in sum.as_chunks_mut().0.iter_mut().enumerate() {
            (*even, *odd) = (*even + reduced[slot], *odd + reduced[BLOCK / 2 + slot]);
        }
        keep_apart(sum);
    }
}

pub fn cancel_factor<R: NttRing>(f: &mut Poly) {
    for x in &mut f.0 {
        *x = R::MODULUS.multiply(*x, R::RADIX);
    }
}

pub fn reduce<R: NttRing<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    for x in &mut f.0 {
        *x = R::MODULUS.reduce(*x);
    }
}

//! Products in the NTT domain, summed in 32 bits and reduced once.

use crate::arithmetic::bounds;
use crate::arithmetic::poly::{BLOCK, N, Poly, debug_assert_within};
use crate::arithmetic::rings::{Ring, SlotProduct, gamma};

/// Asserts what `multiply_add` asks of its operands.
#[inline(always)]
pub fn debug_assert_operands<R: Ring<LEN>, const LEN: usize>(a: &[Poly<LEN>], b: &[Poly<LEN>]) {
    debug_assert!(a.len() == b.len() && a.len() <= R::MAX_TERMS);
    for (a, b) in a.iter().zip(b) {
        debug_assert_within(&a.0, bounds::field(R::Q));
        debug_assert_within(&b.0, R::FORWARD.output);
    }
}

pub fn multiply_add<R: Ring<LEN>, const LEN: usize>(
    sum: &mut Poly<LEN>,
    a: &[Poly<LEN>],
    b: &[Poly<LEN>],
) {
    debug_assert_operands::<R, LEN>(a, b);
    for (index, sum) in sum.0.as_chunks_mut().0.iter_mut().enumerate() {
        let mut wide = [0; BLOCK];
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

pub fn multiply_add_block<R: Ring>(index: usize, sum: &mut Poly, a: &[i16; BLOCK], b: &Poly) {
    let b = &b.0.as_chunks().0[index];
    debug_assert_within(a, bounds::field(R::Q));
    debug_assert_within(b, R::FORWARD.output);
    let mut wide = [0; BLOCK];
    add_products::<R, N>(index, &mut wide, a, b);
    add_reduced::<R, N>(&mut sum.0.as_chunks_mut().0[index], &wide);
}

#[inline(always)]
fn add_products<R: Ring<LEN>, const LEN: usize>(
    index: usize,
    wide: &mut [i32; BLOCK],
    a: &[i16; BLOCK],
    b: &[i16; BLOCK],
) {
    if R::SLOT_PRODUCT == SlotProduct::Pointwise {
        for ((wide, &a), &b) in wide.iter_mut().zip(a).zip(b) {
            *wide += i32::from(a) * i32::from(b);
        }
        return;
    }
    let operands = a.as_chunks().0.iter().zip(b.as_chunks().0);
    for (slot, ([c0, c1], (&[a0, a1], &[b0, b1]))) in
        wide.as_chunks_mut().0.iter_mut().zip(operands).enumerate()
    {
        let gamma = gamma(R::ZETAS, index * (BLOCK / 2) + slot);
        let gamma_b1 = i32::from(R::MODULUS.multiply(b1, gamma));
        let (a0, a1, b0, b1) = (i32::from(a0), i32::from(a1), i32::from(b0), i32::from(b1));
        if R::SLOT_PRODUCT == SlotProduct::Schoolbook {
            *c0 += a0 * b0 + a1 * gamma_b1;
            *c1 += a0 * b1 + a1 * b0;
        } else {
            let (low, high) = (a0 * b0, a1 * b1);
            *c0 += low + i32::from(R::MODULUS.montgomery(high)) * i32::from(gamma.value);
            *c1 += (a0 + a1) * (b0 + b1) - low - high;
        }
    }
}

#[inline(always)]
fn add_reduced<R: Ring<LEN>, const LEN: usize>(sum: &mut [i16; BLOCK], wide: &[i32; BLOCK]) {
    for (sum, &wide) in sum.iter_mut().zip(wide) {
        *sum += R::MODULUS.montgomery(wide);
    }
}

pub fn cancel_factor<R: Ring>(f: &mut Poly) {
    for x in &mut f.0 {
        *x = R::MODULUS.multiply(*x, R::RADIX);
    }
}

pub fn reduce<R: Ring<LEN>, const LEN: usize>(f: &mut Poly<LEN>) {
    for x in &mut f.0 {
        *x = R::MODULUS.reduce(*x);
    }
}

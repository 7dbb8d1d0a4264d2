//! Products in the NTT domain. Neighbouring lanes are a slot's two coefficients, and sums stay in
//! 32 bits until the end.

use super::Register;
use crate::arithmetic::poly::{BLOCK, N, Poly};
use crate::arithmetic::rings::NttRing;
use crate::arithmetic::twiddles::one_and_gamma;
use crate::backend::portable::product::debug_assert_operands;

#[inline(always)]
pub fn multiply_add<V: Register, R: NttRing<LEN>, const LEN: usize>(
    zero: V,
    sum: &mut Poly<LEN>,
    a: &[Poly<LEN>],
    b: &[Poly<LEN>],
) {
    debug_assert_operands::<R, LEN>(a, b);
    // With their number known, the terms of a register unroll.
    match a.len() {
        1 => add_terms::<V, R, LEN>(zero, sum, &a[..1], &b[..1]),
        2 => add_terms::<V, R, LEN>(zero, sum, &a[..2], &b[..2]),
        3 => add_terms::<V, R, LEN>(zero, sum, &a[..3], &b[..3]),
        4 => add_terms::<V, R, LEN>(zero, sum, &a[..4], &b[..4]),
        count => add_terms::<V, R, LEN>(zero, sum, a, &b[..count]),
    }
}

#[inline(always)]
fn add_terms<V: Register, R: NttRing<LEN>, const LEN: usize>(
    zero: V,
    sum: &mut Poly<LEN>,
    a: &[Poly<LEN>],
    b: &[Poly<LEN>],
) {
    for index in 0..const { LEN / V::LANES } {
        let mut wide = term::<V, R, LEN>(zero.load(&a[0].0, index), &b[0], index);
        for j in 1..a.len() {
            wide = V::add_wide(wide, term::<V, R, LEN>(zero.load(&a[j].0, index), &b[j], index));
        }
        add_reduced::<V, R, LEN>(wide, sum, index);
    }
}

#[inline(always)]
pub fn multiply_add_block<V: Register, R: NttRing>(
    zero: V,
    block: usize,
    sum: &mut Poly,
    a: &[i16; BLOCK],
    b: &Poly,
) {
    let registers = const { BLOCK / V::LANES };
    for i in 0..registers {
        let index = block * registers + i;
        add_reduced::<V, R, N>(term::<V, R, N>(zero.load(a, i), b, index), sum, index);
    }
}

/// The product of `a` and register `index` of `b`.
#[inline(always)]
fn term<V: Register, R: NttRing<LEN>, const LEN: usize>(
    a: V,
    b: &Poly<LEN>,
    index: usize,
) -> V::Wide {
    let b = a.load(&b.0, index);
    if const { R::SLOT_LEN == 1 } {
        return a.products(b);
    }
    // Algorithm 12, BaseCaseMultiply: a₀·b₀ + a₁·γb₁, and a₀·b₁ + a₁·b₀
    let [values, over_q] = const { &one_and_gamma::<R, LEN>() };
    a.slot_products(b, b.multiply(R::MODULUS, [a.load(&values.0, index), a.load(&over_q.0, index)]))
}

#[inline(always)]
fn add_reduced<V: Register, R: NttRing<LEN>, const LEN: usize>(
    wide: V::Wide,
    sum: &mut Poly<LEN>,
    index: usize,
) {
    let reduced = V::montgomery(wide, R::MODULUS, R::SLOT_LEN == 2);
    (reduced + reduced.load(&sum.0, index)).store(&mut sum.0, index);
}

//! Products in the NTT domain. Neighbouring lanes are a slot's two coefficients, so one
//! multiply-and-add gives half of a slot's product, and sums stay in 32 bits until the end.

use super::Base;
use super::vector::{Vector, table};
use crate::arithmetic::poly::{BLOCK, N, Poly};
use crate::arithmetic::rings::{Ring, SlotProduct};
use crate::arithmetic::twiddles::one_and_gamma;
use crate::backend::portable::product::debug_assert_operands;

/// The even lanes.
const EVEN: u32 = 0xffff;

#[target_feature(enable = "avx2")]
pub fn multiply_add<R: Ring<LEN>, const LEN: usize>(
    cpu: Base,
    sum: &mut Poly<LEN>,
    a: &[Poly<LEN>],
    b: &[Poly<LEN>],
) {
    debug_assert_operands::<R, LEN>(a, b);
    // With their number known, the terms of a register unroll.
    match a.len() {
        1 => add_terms::<R, LEN>(cpu, sum, &a[..1], &b[..1]),
        2 => add_terms::<R, LEN>(cpu, sum, &a[..2], &b[..2]),
        3 => add_terms::<R, LEN>(cpu, sum, &a[..3], &b[..3]),
        4 => add_terms::<R, LEN>(cpu, sum, &a[..4], &b[..4]),
        count => add_terms::<R, LEN>(cpu, sum, a, &b[..count]),
    }
}

#[inline(always)]
fn add_terms<R: Ring<LEN>, const LEN: usize>(
    cpu: Base,
    sum: &mut Poly<LEN>,
    a: &[Poly<LEN>],
    b: &[Poly<LEN>],
) {
    for (index, sum) in sum.0.as_chunks_mut().0.iter_mut().enumerate() {
        let mut wide = [cpu.splat(0); 2];
        for (a, b) in a.iter().zip(b) {
            let term = products::<R, LEN>(cpu, index, &a.0.as_chunks().0[index], b);
            wide = [wide[0].add32(term[0]), wide[1].add32(term[1])];
        }
        add_reduced::<R, LEN>(sum, wide);
    }
}

#[target_feature(enable = "avx2")]
pub fn multiply_add_block<R: Ring>(
    cpu: Base,
    block: usize,
    sum: &mut Poly,
    a: &[i16; BLOCK],
    b: &Poly,
) {
    for (i, a) in a.as_chunks().0.iter().enumerate() {
        let index = block * (BLOCK / 16) + i;
        let wide = products::<R, N>(cpu, index, a, b);
        add_reduced::<R, N>(&mut sum.0.as_chunks_mut().0[index], wide);
    }
}

/// Adds a sum of `products` to a register's worth of coefficients.
#[inline(always)]
fn add_reduced<R: Ring<LEN>, const LEN: usize>(sum: &mut [i16; 16], [even, other]: [Vector; 2]) {
    let pointwise = const { matches!(R::SLOT_PRODUCT, SlotProduct::Pointwise) };
    let odd = if pointwise { other.sub32(even) } else { other };
    *sum = (Vector::montgomery(R::MODULUS, even, odd) + &*sum).get();
}

/// The product of register `index` of two polynomials: its even and its odd coefficients, in 32
/// bits. A pointwise product leaves the even ones added to the odd, which saves a mask in each term.
#[inline(always)]
fn products<R: Ring<LEN>, const LEN: usize>(
    cpu: Base,
    index: usize,
    a: &[i16; 16],
    b: &Poly<LEN>,
) -> [Vector; 2] {
    let (a, b) = (cpu.load(a), cpu.load(&b.0.as_chunks::<16>().0[index]));
    if const { matches!(R::SLOT_PRODUCT, SlotProduct::Pointwise) } {
        return [(a & EVEN).mul_pairs(b), a.mul_pairs(b)];
    }
    let [values, over_q] = const { &one_and_gamma::<R, LEN>() };
    let (value, over_q) =
        (&values.0.as_chunks::<16>().0[index], &over_q.0.as_chunks::<16>().0[index]);
    let swap: &[u8; 32] = &table!(|i| ((i % 16) ^ 2) as u8);
    if const { matches!(R::SLOT_PRODUCT, SlotProduct::Schoolbook) } {
        // a₀·b₀ + a₁·γb₁, and a₀·b₁ + a₁·b₀
        return [
            a.mul_pairs(b.multiply(R::MODULUS, value, over_q)),
            a.mul_pairs(b.shuffle_bytes_verbatim(swap)),
        ];
    }
    let b =
        if const { 2 * R::FORWARD.output > i16::MAX as i32 } { b.reduce(R::MODULUS) } else { b };
    let (low, high) = ((a & EVEN).mul_pairs(b), (a & !EVEN).mul_pairs(b));
    let middle = ((a + a.shuffle_bytes(swap)) & EVEN).mul_pairs(b + b.shuffle_bytes(swap));
    // Reduced where it lies, a₁b₁ lands in the odd lanes, which γ is in.
    let reduced = high - high.shl32(16).mul_low(R::MODULUS.inverse).mul_high(R::MODULUS.q);
    [low.add32((reduced & !EVEN).mul_pairs(value)), middle.sub32(low).sub32(high)]
}

#[target_feature(enable = "avx2")]
pub fn cancel_factor<R: Ring>(cpu: Base, f: &mut Poly) {
    for lanes in f.0.as_chunks_mut::<16>().0 {
        *lanes = cpu.load(lanes).multiply(R::MODULUS, R::RADIX.value, R::RADIX.over_q).get();
    }
}

#[target_feature(enable = "avx2")]
pub fn reduce<R: Ring<LEN>, const LEN: usize>(cpu: Base, f: &mut Poly<LEN>) {
    for lanes in f.0.as_chunks_mut::<16>().0 {
        *lanes = cpu.load(lanes).reduce(R::MODULUS).get();
    }
}

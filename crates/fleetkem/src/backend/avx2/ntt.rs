//! The NTT and its inverse in passes of merged layers, full or truncated as the ring says.
//!
//! One pass takes the layers that join blocks of 128 coefficients. The others take a block, in
//! eight registers, through two or three layers. Longer passes would be up to 30% slower: each
//! layer waits for the one before, and the CPU cannot see past them to the next block.
//!
//! Below a distance of 16, a pair of registers is shuffled so that partners face each other. With
//! b₄…b₀ the bits of a coefficient's index:
//!
//! | distance | which register | which half | place in the half |
//! |---|---|---|---|
//! | in memory | b₄ | b₃ | b₂ b₁ b₀ |
//! | 8 | b₃ | b₄ | b₂ b₁ b₀ |
//! | 4 | b₂ | b₄ | b₁ b₃ b₀ |
//! | 2 | b₁ | b₄ | b₃ b₂ b₀ |
//! | 1 | b₀ | b₄ | b₃ b₂ b₁ |
//!
//! The shuffles end back in the specifications' order. They run beside the multiplications, and
//! spare every matrix entry and key polynomial a permutation.

use super::Base;
use super::vector::{Operand, Vector, table};
use crate::arithmetic::bounds;
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::Ring;
use crate::arithmetic::twiddles::{short_layer, zeta};

/// Registers in a block.
const BLOCK: usize = 8;

/// A loop over a block's butterflies, unrolled. If LLVM kept one, the block would stay in memory.
macro_rules! four_butterflies {
    (|$index:ident| $body:expr) => {
        four_butterflies!($index, $body, 0 1 2 3)
    };
    ($index:ident, $body:expr, $($value:literal)*) => {
        $({ let $index: usize = $value; $body })*
    };
}

/// Takes each block through `$body` in the registers `$v`.
macro_rules! pass {
    ($cpu:ident, $blocks:ident, |$v:ident, $index:ident| $body:block) => {
        for ($index, block) in $blocks.iter_mut().enumerate() {
            let $v = &mut [$cpu.splat(0); BLOCK];
            for i in 0..BLOCK {
                $v[i] = $cpu.load(&block[i]);
            }
            $body
            for i in 0..BLOCK {
                block[i] = $v[i].get();
            }
        }
        // Or LLVM would merge the passes again.
        zeroize::optimization_barrier($blocks);
    };
}

#[target_feature(enable = "avx2")]
pub fn forward<R: Ring<LEN>, const LEN: usize>(cpu: Base, f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, R::Q.into());
    let blocks = f.0.as_chunks_mut().0.as_chunks_mut::<BLOCK>().0;
    for column in 0..BLOCK {
        across_blocks::<R, LEN, false>(cpu, blocks, column);
    }
    pass!(cpu, blocks, |v, index| {
        whole_registers::<R, LEN, false>(v, 4, index);
        whole_registers::<R, LEN, false>(v, 2, index);
    });
    pass!(cpu, blocks, |v, index| {
        whole_registers::<R, LEN, false>(v, 1, index);
        shuffle(v, Vector::interleave128);
        within_registers::<R, LEN, false, 8>(v, index);
        shuffle(v, Vector::interleave32);
    });
    pass!(cpu, blocks, |v, index| {
        within_registers::<R, LEN, false, 4>(v, index);
        shuffle(v, Vector::interleave32);
        within_registers::<R, LEN, false, 2>(v, index);
        if const { R::ZETAS.len() == LEN } {
            shuffle(v, Vector::transpose_pairs);
            within_registers::<R, LEN, false, 1>(v, index);
            shuffle(v, Vector::interleave16);
        } else {
            shuffle(v, Vector::interleave32);
        }
        shuffle(v, Vector::interleave128);
    });
    debug_assert_within(&f.0, R::FORWARD.output);
}

#[target_feature(enable = "avx2")]
pub fn inverse<R: Ring<LEN>, const LEN: usize>(cpu: Base, f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, bounds::PRODUCT);
    let blocks = f.0.as_chunks_mut().0.as_chunks_mut::<BLOCK>().0;
    pass!(cpu, blocks, |v, index| {
        shuffle(v, Vector::interleave128);
        if const { R::ZETAS.len() == LEN } {
            shuffle(v, deinterleave16);
            within_registers::<R, LEN, true, 1>(v, index);
            shuffle(v, Vector::transpose_pairs);
        } else {
            shuffle(v, Vector::deinterleave32);
        }
        within_registers::<R, LEN, true, 2>(v, index);
        shuffle(v, Vector::deinterleave32);
    });
    pass!(cpu, blocks, |v, index| {
        within_registers::<R, LEN, true, 4>(v, index);
        shuffle(v, Vector::deinterleave32);
        within_registers::<R, LEN, true, 8>(v, index);
        shuffle(v, Vector::interleave128);
    });
    pass!(cpu, blocks, |v, index| {
        whole_registers::<R, LEN, true>(v, 1, index);
        whole_registers::<R, LEN, true>(v, 2, index);
        whole_registers::<R, LEN, true>(v, 4, index);
    });
    for column in 0..BLOCK {
        across_blocks::<R, LEN, true>(cpu, blocks, column);
    }
    debug_assert_within(&f.0, R::INVERSE.output);
}

/// Forward, (a + ζb, a − ζb); inverse, (a + b, ζ(b − a)). It reduces where the ring's schedule says.
#[inline(always)]
fn butterfly<R: Ring<LEN>, const LEN: usize, const INVERSE: bool>(
    layer: usize,
    (a, b): (Vector, Vector),
    value: impl Operand,
    over_q: impl Operand,
) -> (Vector, Vector) {
    if !INVERSE {
        let a = if R::FORWARD.at(layer) { a.reduce(R::MODULUS) } else { a };
        let product = b.multiply(R::MODULUS, value, over_q);
        (a + product, a - product)
    } else if layer == 0 {
        let [for_sum, for_difference] = R::LAST_LAYER;
        let sum = (a + b).multiply(R::MODULUS, for_sum.value, for_sum.over_q);
        (sum, (b - a).multiply(R::MODULUS, for_difference.value, for_difference.over_q))
    } else {
        let sum = if R::INVERSE.at(layer) { (a + b).reduce(R::MODULUS) } else { a + b };
        (sum, (b - a).multiply(R::MODULUS, value, over_q))
    }
}

/// One layer whose partners are `distance` registers apart, in registers that all lie under `node`.
#[inline(always)]
fn layer_under<R: Ring<LEN>, const LEN: usize, const INVERSE: bool>(
    v: &mut [Vector],
    distance: usize,
    node: usize,
    node_layer: usize,
) {
    let depth = (v.len().ilog2() - distance.ilog2() - 1) as usize;
    four_butterflies!(|butterfly_index| if butterfly_index < v.len() / 2 {
        let group = butterfly_index >> distance.ilog2();
        let (a, layer) = (butterfly_index + group * distance, node_layer + depth);
        let zeta = zeta(R::ZETAS, layer, (node << depth) + group, INVERSE);
        (v[a], v[a + distance]) =
            butterfly::<R, LEN, INVERSE>(layer, (v[a], v[a + distance]), zeta.value, zeta.over_q);
    });
}

/// One layer of block `index` whose partners are `distance` registers apart.
#[inline(always)]
fn whole_registers<R: Ring<LEN>, const LEN: usize, const INVERSE: bool>(
    v: &mut [Vector; BLOCK],
    distance: usize,
    index: usize,
) {
    layer_under::<R, LEN, INVERSE>(v, distance, LEN / 128 + index, (LEN / 128).ilog2() as usize);
}

/// The one, two or three layers that join blocks, on the same register of each block.
#[inline(always)]
fn across_blocks<R: Ring<LEN>, const LEN: usize, const INVERSE: bool>(
    cpu: Base,
    blocks: &mut [[[i16; 16]; BLOCK]],
    column: usize,
) {
    let v = &mut [cpu.splat(0); 8][..LEN / 128];
    for i in 0..LEN / 128 {
        v[i] = cpu.load(&blocks[i][column]);
    }
    let [first, second, third] = if INVERSE { [1, 2, 4] } else { [4, 2, 1] };
    if first < v.len() {
        layer_under::<R, LEN, INVERSE>(v, first, 1, 0);
    }
    if second < v.len() {
        layer_under::<R, LEN, INVERSE>(v, second, 1, 0);
    }
    if third < v.len() {
        layer_under::<R, LEN, INVERSE>(v, third, 1, 0);
    }
    for i in 0..LEN / 128 {
        blocks[i][column] = v[i].get();
    }
}

/// One layer of block `index` whose partners face each other in pairs of shuffled registers.
#[inline(always)]
fn within_registers<R: Ring<LEN>, const LEN: usize, const INVERSE: bool, const DISTANCE: usize>(
    v: &mut [Vector; BLOCK],
    index: usize,
) {
    let table = const { &short_layer::<LEN>(R::ZETAS, DISTANCE, INVERSE) };
    let twiddles = &table.0.as_chunks::<16>().0[BLOCK * index..][..BLOCK];
    let layer = const { (LEN / DISTANCE / 2).ilog2() as usize };
    four_butterflies!(|pair| {
        let (a, b) = (2 * pair, 2 * pair + 1);
        (v[a], v[b]) =
            butterfly::<R, LEN, INVERSE>(layer, (v[a], v[b]), &twiddles[a], &twiddles[b]);
    });
}

#[inline(always)]
fn shuffle(v: &mut [Vector; BLOCK], step: impl Fn(Vector, Vector) -> (Vector, Vector)) {
    for [a, b] in v.as_chunks_mut().0 {
        (*a, *b) = step(*a, *b);
    }
}

/// The inverse of `Vector::interleave16`.
#[inline(always)]
fn deinterleave16(a: Vector, b: Vector) -> (Vector, Vector) {
    let evens_first: &[u8; 32] = &table!(|i| (i % 8 / 2 * 4 + i % 16 / 8 * 2 + i % 2) as u8);
    a.shuffle_bytes_verbatim(evens_first).interleave64(b.shuffle_bytes_verbatim(evens_first))
}

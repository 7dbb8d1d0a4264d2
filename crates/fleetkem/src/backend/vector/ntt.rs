//! The NTT and its inverse in passes of merged layers, full or truncated as the ring says.
//!
//! One pass takes the layers that join blocks of eight registers. The others take a block, held in
//! registers, through two or three layers. Longer passes would be up to 30% slower: each layer
//! waits for the one before, and the CPU cannot see past them to the next block.
//!
//! Where partners lie within a register, a pair of registers is shuffled so that they face each
//! other. The shuffles end back in the specifications' order. They run beside the multiplications,
//! and spare every matrix entry and key polynomial a permutation.

use super::Register;
use super::unrolled::unrolled;
use crate::arithmetic::bounds;
use crate::arithmetic::butterfly::butterfly;
use crate::arithmetic::poly::{Poly, debug_assert_within};
use crate::arithmetic::rings::NttRing;
use crate::arithmetic::twiddles::{short_layer, zeta};

/// Registers in a block.
const BLOCK: usize = 8;
/// Blocks in the longest polynomial, in the narrowest registers.
const MAX_BLOCKS: usize = 16;

/// Takes each block through `$body` in the registers `$v`.
macro_rules! pass {
    ($zero:ident, $f:ident, |$v:ident, $index:ident| $body:block) => {
        for $index in 0..const { LEN / V::LANES / BLOCK } {
            let $v = &mut [$zero; BLOCK];
            for i in 0..BLOCK {
                $v[i] = $zero.load(&$f.0, BLOCK * $index + i);
            }
            $body
            for i in 0..BLOCK {
                $v[i].store(&mut $f.0, BLOCK * $index + i);
            }
        }
        // Or LLVM would merge the passes again.
        zeroize::optimization_barrier($f);
    };
}

#[inline(always)]
pub fn forward<V: Register, R: NttRing<LEN>, const LEN: usize>(zero: V, f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, R::Q.into());
    across_blocks::<V, R, LEN, false>(zero, f);
    pass!(zero, f, |v, index| {
        whole_registers::<V, R, LEN, false>(v, 4, index);
        whole_registers::<V, R, LEN, false>(v, 2, index);
    });
    pass!(zero, f, |v, index| {
        whole_registers::<V, R, LEN, false>(v, 1, index);
        regroup(v, V::LANES, V::LANES / 2);
        within_registers::<V, R, LEN, false, 16>(v, index);
        within_registers::<V, R, LEN, false, 8>(v, index);
    });
    pass!(zero, f, |v, index| {
        within_registers::<V, R, LEN, false, 4>(v, index);
        within_registers::<V, R, LEN, false, 2>(v, index);
        within_registers::<V, R, LEN, false, 1>(v, index);
    });
    debug_assert_within(&f.0, R::FORWARD.output);
}

#[inline(always)]
pub fn inverse<V: Register, R: NttRing<LEN>, const LEN: usize>(zero: V, f: &mut Poly<LEN>) {
    debug_assert_within(&f.0, bounds::PRODUCT);
    pass!(zero, f, |v, index| {
        regroup(v, V::LANES, R::SLOT_LEN);
        within_registers::<V, R, LEN, true, 1>(v, index);
        within_registers::<V, R, LEN, true, 2>(v, index);
    });
    pass!(zero, f, |v, index| {
        within_registers::<V, R, LEN, true, 4>(v, index);
        within_registers::<V, R, LEN, true, 8>(v, index);
        within_registers::<V, R, LEN, true, 16>(v, index);
    });
    pass!(zero, f, |v, index| {
        whole_registers::<V, R, LEN, true>(v, 1, index);
        whole_registers::<V, R, LEN, true>(v, 2, index);
        whole_registers::<V, R, LEN, true>(v, 4, index);
    });
    across_blocks::<V, R, LEN, true>(zero, f);
    debug_assert_within(&f.0, R::INVERSE.output);
}

/// One layer whose partners are `distance` registers apart, in registers that all lie under `node`
/// of the tree of factors, which is in layer `node_layer`.
#[inline(always)]
fn layer_under<V: Register, R: NttRing<LEN>, const LEN: usize, const INVERSE: bool>(
    v: &mut [V],
    distance: usize,
    node: usize,
    node_layer: usize,
) {
    let depth = (v.len().ilog2() - distance.ilog2() - 1) as usize;
    unrolled!(for number in 0..8 {
        if number < v.len() / 2 {
            let group = number >> distance.ilog2();
            let (a, layer) = (number + group * distance, node_layer + depth);
            let zeta = v[a].twiddles(zeta(R::ZETAS, layer, (node << depth) + group, INVERSE));
            (v[a], v[a + distance]) =
                butterfly::<V, R, LEN, INVERSE>(layer, (v[a], v[a + distance]), zeta);
        }
    });
}

/// One layer of block `index` whose partners are `distance` registers apart.
#[inline(always)]
fn whole_registers<V: Register, R: NttRing<LEN>, const LEN: usize, const INVERSE: bool>(
    v: &mut [V; BLOCK],
    distance: usize,
    index: usize,
) {
    let blocks = const { LEN / V::LANES / BLOCK };
    layer_under::<V, R, LEN, INVERSE>(v, distance, blocks + index, blocks.ilog2() as usize);
}

/// The layers that join blocks, on the same register of each block in turn.
#[inline(always)]
fn across_blocks<V: Register, R: NttRing<LEN>, const LEN: usize, const INVERSE: bool>(
    zero: V,
    f: &mut Poly<LEN>,
) {
    let blocks = const { LEN / V::LANES / BLOCK };
    for column in 0..if blocks > 1 { BLOCK } else { 0 } {
        let v = &mut [zero; MAX_BLOCKS][..blocks];
        for i in 0..blocks {
            v[i] = zero.load(&f.0, BLOCK * i + column);
        }
        unrolled!(for step in 0..4 {
            if 1 << step < blocks {
                let distance = if INVERSE { 1 << step } else { blocks >> (step + 1) };
                layer_under::<V, R, LEN, INVERSE>(v, distance, 1, 0);
            }
        });
        for i in 0..blocks {
            v[i].store(&mut f.0, BLOCK * i + column);
        }
    }
}

/// The layer of block `index` whose partners are `DISTANCE` apart, if the ring has one and that is
/// less than a register. The registers come grouped for it, and leave grouped for the next.
#[inline(always)]
fn within_registers<
    V: Register,
    R: NttRing<LEN>,
    const LEN: usize,
    const INVERSE: bool,
    const DISTANCE: usize,
>(
    v: &mut [V; BLOCK],
    index: usize,
) {
    if const { DISTANCE < R::SLOT_LEN || DISTANCE >= V::LANES } {
        return;
    }
    let table = const { &short_layer::<LEN>(R::ZETAS, V::ORDERS, DISTANCE, INVERSE) };
    let layer = const { (LEN / DISTANCE / 2).ilog2() as usize };
    unrolled!(for pair in 0..4 {
        let (a, at) = (2 * pair, BLOCK * index + 2 * pair);
        let zeta = [v[a].load(&table.0, at), v[a].load(&table.0, at + 1)];
        (v[a], v[a + 1]) = butterfly::<V, R, LEN, INVERSE>(layer, (v[a], v[a + 1]), zeta);
    });
    let next = match INVERSE {
        true => 2 * DISTANCE,
        false if DISTANCE == R::SLOT_LEN => V::LANES,
        false => DISTANCE / 2,
    };
    regroup(v, DISTANCE, next);
}

#[inline(always)]
fn regroup<V: Register>(v: &mut [V; BLOCK], from: usize, to: usize) {
    unrolled!(for pair in 0..4 {
        let a = 2 * pair;
        (v[a], v[a + 1]) = V::regroup((v[a], v[a + 1]), from, to);
    });
}

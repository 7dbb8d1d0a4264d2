//! Sparse times dense without a multiplier.
//!
//! Horner's rule runs over the positions in descending order: sum = x^gap · sum + dense. A grid of
//! public points is sorted in among them, so that no gap is long and a rotation takes few stages; what
//! the grid adds to the product is then taken away. The gaps add up to n, so whatever the sum held at
//! the start has gone round exactly once, and is added for nothing.

use core::iter::repeat_n;

use super::element_words;
use crate::backend::code_kernels::{CodeKernels, MARGIN_WORDS};
use crate::backend::limbs::{with_bytes, word_from};
use crate::backend::portable::network::sort;
use crate::gf2x::cyclic::last_word_mask;
use crate::secret::Secret;

/// Room for a factor's positions, the grid's points and n.
const MAX_POINTS: usize = 216;
const GAPS_TO_A_WORD: usize = 4;

/// Words of a factor's gaps.
pub const GAP_WORDS: usize = MAX_POINTS / GAPS_TO_A_WORD;

/// The grid's points below n. Counting them takes no divide instruction.
fn grid<B: CodeKernels>(n: usize) -> impl Iterator<Item = usize> {
    (0..).map(|index| index * 64 * B::GRID_WORDS).take_while(move |&point| point < n)
}

/// Sorts the positions and the grid, and writes each point's distance from the one above it,
/// starting from n.
// Out of line, so that its points are off the stack during a product.
#[inline(never)]
pub fn write_gaps<B: CodeKernels>(n: usize, positions: &[u16], gaps: &mut [u64]) {
    let mut points = Secret::<[u32; MAX_POINTS]>::default();
    let public = grid::<B>(n).chain([n]).map(|point| point as u32);
    let mut count = 0;
    for point in positions.iter().map(|&position| position.into()).chain(public) {
        (points[count], count) = (point, count + 1);
    }
    sort(&mut points[..count]);
    with_bytes(gaps, |bytes| {
        let pairs = points[..count].array_windows().rev();
        for (gap, &[below, above]) in bytes.as_chunks_mut().0.iter_mut().zip(pairs) {
            *gap = (above.wrapping_sub(below) as u16).to_le_bytes();
        }
    });
}

/// Returns `dense` times the factor with these `gaps` and this `weight`, plus the sparse `addend`.
pub fn multiply_add<'a, B: CodeKernels>(
    backend: B,
    n: usize,
    dense: &[u64],
    gaps: &[u64],
    weight: usize,
    addend: &[u16],
    room: &'a mut [u64],
) -> &'a mut [u64] {
    let grid_points = grid::<B>(n).count();
    let with_margin = &mut room[..MARGIN_WORDS + element_words(n)];
    backend.set_positions(&mut with_margin[MARGIN_WORDS..], addend);
    for step in 0..weight + grid_points {
        let gap = (gaps[step / GAPS_TO_A_WORD] >> (step % GAPS_TO_A_WORD * 16)) as u16;
        backend.rotate_add(with_margin, dense, n, gap);
    }
    let sum = &mut with_margin[MARGIN_WORDS..];
    let (used, unused) = sum.split_at_mut(n.div_ceil(64));
    add_grid_product::<B>(used, &dense[..used.len()], n, grid_points);
    used[used.len() - 1] &= last_word_mask(n);
    unused.fill(0);
    sum
}

/// Adds `dense` times the sum of the grid's points, leaving anything in the bits from n up. Word
/// j of that product is a running sum of the words of `dense` that are whole grids below j.
fn add_grid_product<B: CodeKernels>(sum: &mut [u64], dense: &[u64], n: usize, grid_points: usize) {
    let (mut columns, mut column) = ([0; MARGIN_WORDS], 0);
    let mut next_word = |change: u64| {
        columns[column] ^= change;
        let word = columns[column];
        column = if column + 1 == B::GRID_WORDS { 0 } else { column + 1 };
        word
    };
    let mut below = 0;
    for (sum, &entering) in sum.iter_mut().zip(dense) {
        below = next_word(entering);
        *sum ^= below;
    }
    // The words from bit n up wrap round. Past the last point, words leave the running sums.
    let leaving = repeat_n(&0, grid_points * B::GRID_WORDS - dense.len()).chain(dense);
    for (sum, &leaving) in sum.iter_mut().zip(leaving) {
        let above = next_word(leaving);
        *sum ^= word_from(n, below, above);
        below = above;
    }
}

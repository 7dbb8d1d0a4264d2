//! Sorting secret positions, and routing them to their places, by networks: which values are
//! compared and moved depends only on how many there are.

use core::cell::Cell;

use crate::backend::code_kernels::{SPARSE_BLOCK_WORDS, equal_mask, sign_mask, word_mask};
use crate::secret::Secret;

/// Sorts values below 2³¹ upwards by Batcher's merge exchange (Knuth, Algorithm 5.2.2M).
pub fn sort(values: &mut [u32]) {
    let top = values.len().next_power_of_two() / 2;
    let (cells, mut p) = (Cell::from_mut(values).as_slice_of_cells(), top);
    while p > 0 {
        let (mut q, mut r, mut distance) = (top, 0, p);
        while distance > 0 {
            // Each i with i & p = r.
            let mut i = r;
            let (lows, highs) = (cells, cells.get(distance..).unwrap_or_default());
            while let (Some(low), Some(high)) = (lows.get(i), highs.get(i)) {
                let (a, b) = (low.get(), high.get());
                let exchange = b.wrapping_sub(a) & sign_mask(b.wrapping_sub(a));
                low.set(a.wrapping_add(exchange));
                high.set(b.wrapping_sub(exchange));
                i = ((i | p) + 1) & !p | r;
            }
            (distance, q, r) = (q - p, q / 2, p);
        }
        p /= 2;
    }
}

/// 128 bits of a polynomial, which move together.
type Row = [u64; 2];
const MAX_ROWS: usize = 57 * SPARSE_BLOCK_WORDS / 2;

/// A row's route has how far it must yet move down in its high half, and then up in its low half.
const DOWN: u32 = 1 << 16;
/// The route of a row that holds nothing. It has no bit that any pass moves by.
const NOWHERE: u32 = 1 << 15;

/// The sorted positions first get a row each, in the polynomial itself. Of those that belong in one
/// place, the last holds them all. These live rows are packed to the front, shortest move first, and
/// spread to their places, longest move first. In that order no two of them ever meet.
pub fn set_positions(polynomial: &mut [u64], positions: &[u16]) {
    if positions.is_empty() {
        return polynomial.fill(0);
    }
    let (rows, weight) = (polynomial.as_chunks_mut().0, positions.len());
    let mut routes = Secret::<[u32; MAX_ROWS]>::default();
    let routes = &mut routes[..rows.len()];
    routes.fill(NOWHERE);
    routes.iter_mut().zip(positions).for_each(|(route, &position)| *route = position.into());
    sort(&mut routes[..weight]);
    start_rows(&mut rows[..weight], &mut routes[..weight]);

    let distances = |rows: usize| (0..rows.next_power_of_two().ilog2()).map(|bit| 1 << bit);
    for distance in distances(weight) {
        let (step, this_and_shorter) = (distance as u32 * DOWN, (2 * distance as u32 - 1) * DOWN);
        for from in distance..weight {
            move_row(rows, routes, [from, from - distance], step, this_and_shorter);
        }
    }
    for distance in distances(rows.len()).rev() {
        let (step, this_and_longer) = (distance as u32, !(distance as u32 - 1));
        for to in (distance..rows.len()).rev() {
            move_row(rows, routes, [to - distance, to], step, this_and_longer);
        }
    }
    for (row, &route) in rows.iter_mut().zip(&*routes) {
        let arrived = word_mask(equal_mask(route, 0));
        *row = [row[0] & arrived, row[1] & arrived];
    }
}

/// Turns each sorted position into a row and its route.
fn start_rows(rows: &mut [Row], routes: &mut [u32]) {
    let (mut running, mut dead_rows) = ([0; 2], 0u32);
    for (index, row) in rows.iter_mut().enumerate() {
        let (position, place) = (routes[index], routes[index] >> 7);
        // By quarters, as 32-bit CPUs would branch in a 64-bit shift.
        let quarter = |q| u64::from(1 << (position & 31) & equal_mask(position >> 5 & 3, q));
        *row = [
            running[0] ^ quarter(0) ^ quarter(1) << 32,
            running[1] ^ quarter(2) ^ quarter(3) << 32,
        ];

        let is_dead = routes.get(index + 1).map_or(0, |next| equal_mask(next >> 7, place));
        let up = place.wrapping_sub(index as u32).wrapping_add(dead_rows);
        routes[index] = NOWHERE & is_dead | (dead_rows.wrapping_mul(DOWN) | up) & !is_dead;
        running = [row[0] & word_mask(is_dead), row[1] & word_mask(is_dead)];
        dead_rows = dead_rows.wrapping_sub(is_dead);
    }
}

/// Copies a row if `step` is the one bit that its route has among those `examined`. The copy that
/// stays behind keeps that bit, which every later pass examines, so it never moves or arrives.
#[inline(always)]
fn move_row(
    rows: &mut [Row],
    routes: &mut [u32],
    [from, to]: [usize; 2],
    step: u32,
    examined: u32,
) {
    let route = routes[from] ^ step;
    let moves = equal_mask(route & examined, 0);
    routes[to] ^= moves & (routes[to] ^ route);
    let ([low, high], row, moves) = (rows[from], &mut rows[to], word_mask(moves));
    *row = [row[0] ^ moves & (row[0] ^ low), row[1] ^ moves & (row[1] ^ high)];
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A network that sorts all zeros and ones sorts anything.
    #[test]
    fn sorts_all_short_strings_of_bits_and_long_scrambled_ones() {
        for (len, bits) in (0..=12).flat_map(|len| (0..1u32 << len).map(move |bits| (len, bits))) {
            let values = &mut core::array::from_fn::<_, 12, _>(|i| bits >> i & 1)[..len];
            sort(values);
            assert!(values.is_sorted() && values.iter().sum::<u32>() == bits.count_ones());
        }
        for len in 0..=256 {
            let scrambled: [u32; 256] =
                core::array::from_fn(|i| ((i + len).pow(3) % 65_521) as u32);
            let (mut values, mut expected) = (scrambled, scrambled);
            sort(&mut values[..len]);
            expected[..len].sort_unstable();
            assert_eq!(values, expected);
        }
    }
}

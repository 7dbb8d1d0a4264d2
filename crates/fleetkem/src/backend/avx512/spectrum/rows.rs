//! Between a polynomial's bytes and groups, sixteen rows at a time.
//!
//! Group g is a register with chunks 2g and 2g + 1 of those rows. Each of their four bytes has a
//! quarter, and within a quarter each row has a byte. So this is a transposition.

use super::{Line, Zmm};
use crate::backend::vector::tables::table;

/// Rows of at most so many chunks are too short for a register each.
const MOST_GATHERED: usize = 12;

/// Turns sixteen rows into their groups. It may read up to a line after them.
#[inline(always)]
pub fn read<const M: usize>(zero: Zmm, bytes: &[u8]) -> [Zmm; 16] {
    let mut rows = zero.zeros();
    if const { M <= MOST_GATHERED } {
        unrolled!(for i in 0..(M.div_ceil(2)) {
            rows[i] = zero.read_at(bytes, 64 * i);
        });
        return gather::<M, true>(zero, &rows);
    }
    assert!(30 * M + 64 <= bytes.len());
    unrolled!(for low in 0..16 {
        rows[low] = zero.read_at(bytes, 2 * M * low);
    });
    // Four perfect shuffles transpose 16 × 16 words. The optimiser drops what no group needs.
    let first = zero.read::<[u32; 16]>(&table!(|i| (i % 2 * 16 + i / 2) as u32)).opaque();
    let second = first.add32(zero.splat32(8));
    unrolled!(for _round in 0..4 {
        shuffle(&mut rows, first, second);
    });
    let by_byte = zero.read::<Line>(&table!(|i| (i % 16 * 4 + i / 16) as u8));
    unrolled!(for group in 0..16 {
        rows[group] = rows[group].permute_bytes(by_byte);
    });
    rows
}

#[inline(always)]
fn shuffle(rows: &mut [Zmm; 16], first: Zmm, second: Zmm) {
    let old = *rows;
    unrolled!(for i in 0..8 {
        rows[2 * i] = old[i].permute_two32(old[i + 8], first);
        rows[2 * i + 1] = old[i].permute_two32(old[i + 8], second);
    });
}

/// The reverse, to the bytes from `start`. It also overwrites less than a line after the rows.
#[inline(always)]
pub fn write<const M: usize>(zero: Zmm, mut groups: [Zmm; 16], bytes: &mut [u8], start: usize) {
    if const { M <= MOST_GATHERED } {
        let rows = gather::<M, false>(zero, &groups);
        unrolled!(for i in 0..(M.div_ceil(2)) {
            rows[i].write_at(bytes, start + 64 * i);
        });
        return;
    }
    let by_row = zero.read::<Line>(&table!(|i| (i % 4 * 16 + i / 4) as u8));
    let mut is_used = [false; 16];
    unrolled!(for group in 0..(M.div_ceil(2)) {
        (groups[group], is_used[group]) = (groups[group].permute_bytes(by_row), true);
    });
    let even = zero.read::<[u32; 16]>(&table!(|i| 2 * i as u32)).opaque();
    let odd = even.add32(zero.splat32(1));
    unrolled!(for _round in 0..4 {
        unshuffle(&mut groups, &mut is_used, even, odd);
    });
    unrolled!(for low in 0..16 {
        groups[low].write_at(bytes, start + 2 * M * low);
    });
}

/// Undoes `shuffle`, and skips the registers that hold nothing of a row.
#[inline(always)]
fn unshuffle(groups: &mut [Zmm; 16], is_used: &mut [bool; 16], even: Zmm, odd: Zmm) {
    let (old, was_used) = (*groups, *is_used);
    unrolled!(for i in 0..8 {
        if was_used[2 * i] {
            groups[i] = old[2 * i].permute_two32(old[2 * i + 1], even);
            groups[i + 8] = old[2 * i].permute_two32(old[2 * i + 1], odd);
        }
        (is_used[i], is_used[i + 8]) = (was_used[2 * i], was_used[2 * i]);
    });
}

/// A product's row has one chunk too many, which belongs to the first group of the next row. This
/// moves it there, from the last groups of these sixteen rows and of the sixteen before them.
#[inline(always)]
pub fn carried<const M: usize>(before: Zmm, own: Zmm) -> Zmm {
    // Index 64 + i is byte i of `own`, so adding 63 gives the row before. Row 0 takes row 15.
    let to_next_row: &Line =
        &table!(|i| (M % 2 * 32 + i % 32 + if i.is_multiple_of(16) { 15 } else { 63 }) as u8);
    before.permute_two8(own, own.read(to_next_row)).with_high_half(own.splat8(0))
}

/// Where each byte of a register comes from, among three pairs of registers.
#[derive(Clone, Copy)]
struct Route {
    index_in_pair: Line,
    is_from_pair: [Line; 3],
}

/// Moves the bytes of sixteen short rows, which lie back to back, into their groups or out of them.
#[inline(always)]
fn gather<const M: usize, const INTO_GROUPS: bool>(zero: Zmm, from: &[Zmm; 16]) -> [Zmm; 16] {
    let routes: &[Route; MOST_GATHERED / 2] = &const {
        let mut routes = [Route { index_in_pair: [0; 64], is_from_pair: [[0; 64]; 3] }; _];
        let mut in_rows = 0;
        while M <= MOST_GATHERED && in_rows < 32 * M {
            let in_groups = in_rows % (2 * M) * 16 + in_rows / (2 * M);
            let (from, to) = if INTO_GROUPS { (in_rows, in_groups) } else { (in_groups, in_rows) };
            routes[to / 64].index_in_pair[to % 64] = from as u8 % 128;
            routes[to / 64].is_from_pair[from / 128][to % 64] = 0xff;
            in_rows += 1;
        }
        routes
    };
    let mut to = zero.zeros();
    unrolled!(for i in 0..(M.div_ceil(2)) {
        to[i] = follow::<M>(zero, from, &routes[i]);
    });
    to
}

#[inline(always)]
fn follow<const M: usize>(zero: Zmm, from: &[Zmm; 16], route: &Route) -> Zmm {
    let (indices, mut to) = (zero.read(&route.index_in_pair).opaque(), zero);
    unrolled!(for pair in 0..(M.div_ceil(4)) {
        let bytes = from[2 * pair].permute_two8(from[2 * pair + 1], indices);
        to = to | bytes & zero.read(&route.is_from_pair[pair]).opaque();
    });
    to
}

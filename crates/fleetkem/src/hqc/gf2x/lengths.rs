//! The lengths of each method's pieces, and the scratch that a tree needs.

use crate::backend::carryless::{Method, MethodTables};
use crate::order::max;

/// `limbs / 3`, rounded up, without the divide instruction that a size-optimised build would use.
#[inline(always)]
pub const fn third(limbs: usize) -> usize {
    (((limbs as u128 + 2) * (u64::MAX as u128 / 3 + 1)) >> 64) as usize
}

/// `limbs / 5`, likewise.
#[inline(always)]
pub const fn fifth(limbs: usize) -> usize {
    ((limbs as u128 * (u64::MAX as u128 / 5 + 1)) >> 64) as usize
}

/// Toom-3's lengths: of the two low pieces, the top piece, and the values at W and W + 1.
#[inline(always)]
pub const fn toom3_lengths(limbs: usize) -> [usize; 3] {
    let piece = third(limbs);
    let top = limbs - 2 * piece;
    [piece, top, if top == piece { piece + 2 } else { piece + 1 }]
}

/// On four lanes, the longest pieces whose products at 0 and 1 are made together. Longer ones would
/// take so much scratch that an exchange with HQC-5 would not fit a 128 KiB thread.
pub const LONGEST_PAIRED_ON_FOUR_LANES: usize = 128;

/// The limbs of scratch that a product needs. This walks the whole tree, so it is for constants.
pub const fn scratch_limbs(tables: MethodTables, limbs: usize) -> usize {
    const fn for_two(tables: MethodTables, limbs: usize) -> usize {
        match tables.pairs {
            Some(lone) => {
                2 * scratch_limbs(MethodTables { lone, pairs: tables.fours, fours: None }, limbs)
            }
            None => scratch_limbs(tables, limbs),
        }
    }
    match tables.lone.method(limbs) {
        Method::Leaf => 0,
        Method::Karatsuba2 => {
            let low = limbs.div_ceil(2);
            2 * low + max(scratch_limbs(tables, low), scratch_limbs(tables, limbs - low))
        }
        Method::Karatsuba3 => {
            let (short, long) = (limbs / 3, third(limbs));
            4 * long + max(scratch_limbs(tables, short), scratch_limbs(tables, long))
        }
        Method::Karatsuba5 => 4 * fifth(limbs) + scratch_limbs(tables, fifth(limbs)),
        Method::Toom3 => {
            let [piece, top, value] = toom3_lengths(limbs);
            let is_too_long = tables.fours.is_some() && piece > LONGEST_PAIRED_ON_FOUR_LANES;
            let at_0_1 = if tables.pairs.is_some() && !is_too_long {
                4 * piece + for_two(tables, piece)
            } else {
                scratch_limbs(tables, piece)
            };
            4 * value + max(max(for_two(tables, value), at_0_1), scratch_limbs(tables, top))
        }
    }
}

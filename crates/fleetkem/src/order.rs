//! `Ord`'s `min` and `max`, which a constant cannot call.

#[inline(always)]
pub const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

#[inline(always)]
pub const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

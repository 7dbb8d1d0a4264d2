//! A tree, as the first step to take at each length.

/// How a product is computed. `fleetkem-plan` chooses among the same methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "which methods win depends on the timings")]
pub enum Method {
    Leaf,
    Karatsuba2,
    Karatsuba3,
    Karatsuba5,
    Toom3,
}

/// The method for each length in limbs, from 0. Longer operands take Toom-3.
#[derive(Clone, Copy)]
pub struct Plan<'a>(pub &'a [Method]);

impl Plan<'_> {
    #[inline(always)]
    pub const fn method(self, limbs: usize) -> Method {
        if limbs < self.0.len() { self.0[limbs] } else { Method::Toom3 }
    }
}

/// Expands runs, each of which is a method and the last length it is used for.
pub const fn from_runs<const N: usize>(runs: &[(Method, usize)]) -> [Method; N] {
    let mut methods = [Method::Leaf; N];
    let (mut limbs, mut run) = (0, 0);
    while limbs < N {
        run += (limbs > runs[run].1) as usize;
        methods[limbs] = runs[run].0;
        limbs += 1;
    }
    methods
}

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

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

/// The limbs of scratch that a product needs. `pairs` is the plan for sub-products that run two at
/// a time, if they do. This walks the whole tree, so it is for constants.
pub const fn scratch_limbs(plan: Plan, pairs: Option<Plan>, limbs: usize) -> usize {
    const fn two(plan: Plan, pairs: Option<Plan>, limbs: usize) -> usize {
        match pairs {
            Some(pairs) => 2 * scratch_limbs(pairs, None, limbs),
            None => scratch_limbs(plan, None, limbs),
        }
    }
    match plan.method(limbs) {
        Method::Leaf => 0,
        Method::Karatsuba2 => {
            let low = limbs.div_ceil(2);
            2 * low + max(scratch_limbs(plan, pairs, low), scratch_limbs(plan, pairs, limbs - low))
        }
        Method::Karatsuba3 => {
            let (short, long) = (limbs / 3, third(limbs));
            4 * long + max(scratch_limbs(plan, pairs, short), scratch_limbs(plan, pairs, long))
        }
        Method::Karatsuba5 => 4 * fifth(limbs) + scratch_limbs(plan, pairs, fifth(limbs)),
        Method::Toom3 => {
            let [piece, top, value] = toom3_lengths(limbs);
            let at_0_1 = two(plan, pairs, piece) + if pairs.is_some() { 4 * piece } else { 0 };
            4 * value + max(max(two(plan, pairs, value), at_0_1), scratch_limbs(plan, pairs, top))
        }
    }
}

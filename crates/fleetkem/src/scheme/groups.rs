//! Cutting a batch into groups, whose operations run in lockstep, one to a hash lane.

use crate::hash::{Each, EachMut};

/// Uses up a batch: evaluates `$body` once for each group, with the constant `$W` as the number of
/// its operations. Groups have one operation for each of `$lanes`, a constant, and what is left
/// over runs singly.
///
/// `$body` takes its strings with [`next`] and [`next_mut`], so that the buffer `$rest`, whose items
/// have `$len` bytes, shows how many are left. Where the compiler knows that there is just one, it
/// leaves the groups' code out.
macro_rules! in_groups {
    ($lanes:expr, $rest:ident / $len:expr, |$W:ident| $body:expr) => {
        in_groups!(@ $lanes, $rest, $len, $W, $body, 8 4 3 2)
    };
    (@ $lanes:expr, $rest:ident, $len:expr, $W:ident, $body:expr, $($width:literal)*) => {{
        $(if const { $lanes >= $width } {
            const $W: usize = $width;
            while $rest.len() >= $W * $len {
                $body;
            }
        }) else*
        const $W: usize = 1;
        while !$rest.is_empty() {
            $body;
        }
    }};
}
pub(crate) use in_groups;

/// Takes the next `W` items of `len` bytes off a buffer.
#[inline(always)]
pub fn next<'a, const W: usize>(rest: &mut &'a [u8], len: usize) -> Each<'a, W> {
    let mut items: Each<W> = [&[]; W];
    for item in &mut items {
        (*item, *rest) = rest.split_at(len);
    }
    items
}

#[inline(always)]
pub fn next_mut<'a, const W: usize>(rest: &mut &'a mut [u8], len: usize) -> EachMut<'a, W> {
    core::array::from_fn(|_| rest.split_off_mut(..len).expect("the API has checked the lengths"))
}

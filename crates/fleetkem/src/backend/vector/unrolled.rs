//! Loops that are unrolled at every optimisation level. An array stays in registers only if all its
//! indices are constants.

/// `for $i in 0..$end { $body }`, where `$end` is 16, 25 or a constant of at most 8.
macro_rules! unrolled {
    (for $i:ident in 0..25 $body:block) => {
        unrolled!(@ $i, 25, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24)
    };
    (for $i:ident in 0..16 $body:block) => {
        unrolled!(@ $i, 16, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (for $i:ident in 0..4 $body:block) => {
        unrolled!(@ $i, 4, $body, 0 1 2 3)
    };
    (for $i:ident in 0..$end:tt $body:block) => {{
        const { assert!($end <= 8) };
        unrolled!(@ $i, $end, $body, 0 1 2 3 4 5 6 7)
    }};
    (@ $i:ident, $end:tt, $body:block, $($n:literal)*) => {{$(
        if const { $end > $n } {
            let $i: usize = $n;
            $body
        }
    )*}};
}
pub(crate) use unrolled;

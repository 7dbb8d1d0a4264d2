//! Montgomery's ladder, which multiplies any point. The names A to E are those of RFC 7748,
//! section 5, and S and T are DA + CB and DA − CB.

use core::arch::wasm32::*;
use core::hint::black_box;

use super::Bytes;
use super::field::{Fixed, Four, order};

/// The u-coordinate of a clamped scalar times the point `u`.
pub fn multiply(scalar: &Bytes, u: &Bytes) -> Bytes {
    let u = Four::decode(u);
    let by_u = Fixed::new(&u);
    // [x3, z3, x2, z2]
    let mut points = u.times([1, 0, 0, 0]) + Four::small([0, 1, 1, 0]);
    let mut last_bit = 0;
    for i in (0..255).rev() {
        let bit = scalar[i / 8] >> (i % 8) & 1;
        // The addition is symmetric, so the points are never swapped. This chooses the one to double.
        let flip = v128_and(u8x16_splat(8 * (bit ^ last_bit)), i32x4(0, 0, -1, -1));
        points = step(&points, &by_u, black_box(flip));
        last_bit = bit;
    }
    points.lanes::<2, 2, 2, 2>().encode_over(&points.lanes::<3, 3, 3, 3>())
}

/// Out of line, as an engine optimises a function only between its calls.
#[inline(never)]
fn step(points: &Four, by_u: &Fixed, flip: v128) -> Four {
    let [left, right] = [[2, 3, 2, 3], [1, 0, 2, 3]].map(|lanes| v128_xor(order(lanes), flip));
    // [C, D, A, B]
    let sums = points.hadamard();
    // [DA, CB, AA, BB]
    let products = &sums.permute(left) * &sums.permute(right);
    // [S, T, AA, E]
    let sums = products.times([1, -1, 1, -1]) + products.lanes::<1, 0, 3, 2>().times([1, 1, 0, 1]);
    // [S, uT, BB, BB + 121666·E]
    let scaled =
        by_u.scale(&sums, [1, 0, 121666]) + products.lanes::<3, 3, 3, 3>().times([0, 0, 1, 1]);
    &sums * &scaled
}

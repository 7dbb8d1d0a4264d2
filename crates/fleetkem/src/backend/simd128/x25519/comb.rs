//! Multiplying the base point, from a table of its multiples on the Edwards curve
//! −x² + y² = 1 + d·x²·y², which is Curve25519 by u = (1 + y)/(1 − y).
//!
//! The addition and its letters are those of RFC 8032, section 5.1.4. It has no special case, so it
//! doubles too. The table is computed at its first use, and so adds nothing to a module's size.

use core::arch::wasm32::*;
use core::hint::black_box;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use curve25519_dalek::constants::X25519_BASEPOINT;

use super::field::{Four, order};
use super::{Bytes, ladder};

/// The base point's x. Its y is 4/5.
const BASE_X: Bytes = [
    0x1a, 0xd5, 0x25, 0x8f, 0x60, 0x2d, 0x56, 0xc9, 0xb2, 0xa7, 0x25, 0x95, 0x60, 0xc7, 0x2c, 0x69,
    0x5c, 0xdc, 0xd6, 0xfd, 0x31, 0xe2, 0xa4, 0xc0, 0xfe, 0x53, 0x6e, 0xcd, 0xd3, 0x36, 0x69, 0x21,
];

/// [Y, X, Z, T], where x = X/Z, y = Y/Z and x·y = T/Z.
#[derive(Clone, Copy)]
struct Point(Four);

/// Any multiple of [Y + X, Y − X, 2Z, 2d·T].
#[derive(Clone, Copy)]
struct Addend(Four);

impl Point {
    /// [Y + X, Y − X, Z, T]
    #[inline(always)]
    fn spread(&self) -> Four {
        self.0.times([1, -1, 1, 1]) + self.0.lanes::<1, 0, 2, 3>().times([1, 1, 0, 0])
    }

    #[inline(never)]
    fn addend(&self) -> Addend {
        // d = −121665/121666.
        Addend(&self.spread() * &Four::small([121666, 121666, 2 * 121666, -2 * 121665]))
    }

    #[inline(never)]
    fn add(&mut self, other: &Addend) {
        // [B, A, D, C], and then [H, E, G, F]
        let sums = (&self.spread() * &other.0).hadamard();
        self.0 = &sums.lanes::<0, 1, 2, 1>() * &sums.lanes::<2, 3, 3, 0>();
    }
}

/// Entry j of row i is (j + 1)·16^i times the base point.
type Rows = [[Addend; 8]; 64];

static mut ROWS: Rows = [[Addend(Four::ZERO); 8]; 64];
static IS_CLAIMED: AtomicBool = AtomicBool::new(false);
static IS_FILLED: AtomicBool = AtomicBool::new(false);

/// The table, unless another thread is filling it.
fn rows() -> Option<&'static Rows> {
    let rows = &raw mut ROWS;
    if !IS_CLAIMED.swap(true, Relaxed) {
        // SAFETY: only one call claims the rows, and none reads them until they are filled.
        fill(unsafe { &mut *rows });
        IS_FILLED.store(true, Release);
    }
    // SAFETY: once filled, they never change.
    IS_FILLED.load(Acquire).then(|| unsafe { &*rows })
}

#[cold]
fn fill(rows: &mut Rows) {
    let x = Four::decode(&BASE_X).times([0, 1, 0, 1]) + Four::small([1, 0, 1, 0]);
    let mut point = Point(&x * &Four::small([4, 5, 5, 4]));
    for row in rows {
        row[0] = point.addend();
        for j in 1..8 {
            point.add(&row[0]);
            row[j] = point.addend();
        }
        point.add(&row[7]);
    }
}

/// The multiple that a digit from −8 to 8 names. Every entry is read.
#[inline(never)]
fn look_up(row: &[Addend; 8], zero: &Addend, digit: v128) -> Addend {
    let mut chosen = *zero;
    for (multiple, entry) in (1..).zip(row) {
        let is_it = i32x4_eq(i32x4_abs(digit), i32x4_splat(multiple));
        for (pair, &theirs) in chosen.0.0.iter_mut().zip(&entry.0.0) {
            *pair = v128_bitselect(theirs, *pair, is_it);
        }
    }
    // Negating a point negates X and T.
    let is_negative = i32x4_shr(digit, 31);
    let lanes = v128_bitselect(order([1, 0, 2, 3]), order([0, 1, 2, 3]), is_negative);
    let signs = v128_or(v128_and(is_negative, i32x4(0, 0, 0, -1)), i16x8_splat(1));
    Addend(chosen.0.permute(lanes).map(|pair| i16x8_mul(pair, signs)))
}

/// The u-coordinate of a clamped scalar times the base point.
pub fn multiply(scalar: &Bytes) -> Bytes {
    let Some(rows) = rows() else { return ladder::multiply(scalar, &X25519_BASEPOINT.0) };
    let (mut sum, zero) = (Point(Four::small([1, 0, 1, 0])), Addend(Four::small([1, 1, 2, 0])));
    let mut borrowed = 0;
    for (i, row) in rows.iter().enumerate() {
        // The last nibble is at most 7, and so borrows nothing from above.
        let nibble = i32::from(scalar[i / 2] >> (4 * (i % 2)) & 15) + borrowed;
        borrowed = (nibble + 7) >> 4;
        sum.add(&look_up(row, &zero, black_box(i32x4_splat(nibble - 16 * borrowed))));
    }
    let sums = sum.0.lanes::<2, 0, 2, 0>().hadamard();
    sums.encode_over(&sums.lanes::<1, 1, 1, 1>())
}

//! The curve of GB/T 32918, by the `sm2` crate's arithmetic and a table of the base point.
//!
//! That crate's own table needs `std`, and is computed under a lock at its first use.

use elliptic_curve::group::Group;
use elliptic_curve::point::AffineCoordinates;
use elliptic_curve::subtle::{ConditionallySelectable, ConstantTimeEq};
use sm2::{AffinePoint, ProjectivePoint, Sm2};

use super::curve::Curve;
use super::weierstrass;
use crate::backend::curves::Multiplier;

/// One candidate in 2^32 is no scalar, so a seed has four.
pub static SM2: Curve = {
    let plain = weierstrass::curve::<Sm2>();
    Curve { seed_len: 128, portable: Multiplier { public, ..plain.portable }, ..plain }
};

/// Bytes of a point's x ‖ y.
const POINT_LEN: usize = 64;
/// Bytes of the multiples from 1 to 15 of one point.
const ROW_LEN: usize = 15 * POINT_LEN;

/// A row for each byte of a scalar, in the bytes' order: row i has the multiples of 256^(31 − i)
/// times the base point. A test checks the file, and can write it anew.
static TABLE: &[u8; 32 * ROW_LEN] = include_bytes!("sm2_table.bin");

/// The row's multiple for a secret digit below 16. The whole row is read.
fn multiple(row: &[u8; ROW_LEN], digit: u8) -> AffinePoint {
    let mut chosen = [[0; 32]; 2];
    for (number, entry) in (1..).zip(row.as_chunks::<POINT_LEN>().0) {
        let is_it = digit.ct_eq(&number);
        for (byte, from) in chosen.as_flattened_mut().iter_mut().zip(entry) {
            u8::conditional_assign(byte, from, is_it);
        }
    }
    // The digit zero has left (0, 0), which is not on the curve.
    let [x, y] = chosen.map(Into::into);
    AffinePoint::from_coordinates(&x, &y).unwrap_or(AffinePoint::IDENTITY)
}

/// The high digits of the scalar's bytes, times 16, and then the low ones. The crate's addition has
/// no special case.
fn public(scalar: &[u8], out: &mut [u8]) {
    let add_digits = |sum: ProjectivePoint, shift: u8| {
        let rows = TABLE.as_chunks().0.iter().zip(scalar);
        rows.fold(sum, |sum, (row, byte)| sum + multiple(row, byte >> shift & 15))
    };
    let high = add_digits(ProjectivePoint::IDENTITY, 4);
    weierstrass::encode::<Sm2>(&add_digits(high.double().double().double().double(), 0), out);
}

#[cfg(test)]
mod tests {
    extern crate std;

    use core::array::from_fn;
    use std::vec::Vec;

    use super::*;

    fn by_the_crate(scalar: &[u8; 32]) -> [u8; 1 + POINT_LEN] {
        let mut point = [0; _];
        (weierstrass::curve::<Sm2>().portable.public)(scalar, &mut point);
        point
    }

    /// With `FLEETKEM_WRITE_TABLES=1`, this writes the file.
    #[test]
    fn the_table_has_the_multiples_of_the_base_point() {
        let mut table = Vec::new();
        for (row, digit) in (0..32).flat_map(|row| (1..16).map(move |digit| (row, digit))) {
            table.extend(&by_the_crate(&from_fn(|i| if i == row { digit } else { 0 }))[1..]);
        }
        if std::env::var_os("FLEETKEM_WRITE_TABLES").is_some() {
            return std::fs::write("src/hybrid/sm2_table.bin", table).unwrap();
        }
        assert!(table == TABLE);
    }

    #[test]
    fn public_points_are_those_of_the_crate() {
        let one = from_fn(|i| u8::from(i == 31));
        let largest = (-sm2::Scalar::ONE).to_bytes().into();
        // Every digit comes at every place.
        let patterns = (0..16).map(|n: u8| from_fn(|i| (n + i as u8) % 16 * 0x0f + i as u8 % 3));
        let repeated = (1..15).map(|digit| [0x11 * digit; 32]);
        for scalar in
            [one, largest, [0x0f; 32], [0xf0; 32]].into_iter().chain(patterns).chain(repeated)
        {
            let mut point = [0; 1 + POINT_LEN];
            public(&scalar, &mut point);
            assert_eq!(point, by_the_crate(&scalar), "{scalar:x?}");
        }
    }
}

//! X25519 (RFC 7748), with the four products of a step in a vector's four lanes.
//!
//! A point of small order gives the all-zero result, so callers refuse such points first. They also
//! wipe the stack.
//!
//! It uses nothing else of this crate, so that `tests/kernels` can include it and run its tests.

mod comb;
mod field;
mod ladder;
#[cfg(test)]
mod tests;

use curve25519_dalek::scalar::clamp_integer;

/// A scalar, or a coordinate.
type Bytes = [u8; 32];

/// Writes the scalar's public point.
pub fn public(scalar: &[u8], point: &mut [u8]) {
    point.copy_from_slice(&comb::multiply(&clamped(scalar)));
}

/// Writes the scalar times the point.
pub fn agree(scalar: &[u8], point: &[u8], secret: &mut [u8]) {
    secret.copy_from_slice(&ladder::multiply(&clamped(scalar), &point.as_chunks().0[0]));
}

fn clamped(scalar: &[u8]) -> Bytes {
    clamp_integer(scalar.as_chunks().0[0])
}

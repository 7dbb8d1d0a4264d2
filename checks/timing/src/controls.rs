//! Deliberate faults. Each check must catch its own, or it fails.

use std::hint::black_box;

use fleetkem::{Algorithm, Kem, Schedule};

use crate::operations::{Case, Operation, Secrets};

/// A case for a control to run on.
pub fn case() -> Box<Case> {
    Case::new(Algorithm::default().with_schedule(Schedule::Expanded), Secrets::Random(0))
}

/// What the taint and trace checks must catch.
pub const TIMING: [Operation; 2] = [("a secret branch", branch), ("a secret address", address)];

#[inline(never)]
fn branch(case: &mut Case) {
    if case.seed[0] & 1 == 1 {
        black_box(case);
    }
}

#[inline(never)]
fn address(case: &mut Case) {
    static TABLE: [u8; 256] = [0; 256];
    case.secret_out[0] = black_box(&TABLE)[usize::from(case.seed[0])];
}

/// The division is a call away, as the scan has to follow calls.
#[inline(never)]
#[cfg(target_arch = "x86_64")]
pub fn division(case: &mut Case) {
    #[inline(never)]
    fn divide(secret: u64) -> u64 {
        secret / black_box(3329)
    }
    case.secret_out[0] = divide(black_box(u64::from(case.seed[0]) << 40)) as u8;
}

/// Leaves on the stack one word that comes from the seed and is no copy of it.
#[inline(never)]
pub fn unwiped(case: &mut Case) {
    let word = u64::from_le_bytes(*case.seed.first_chunk().expect("a seed is long"));
    black_box(&word.wrapping_mul(0x9e37_79b9_7f4a_7c15));
}

/// Compares as `memcmp` does, stopping at the first difference.
#[inline(never)]
#[cfg(target_arch = "x86_64")]
pub fn early_exit_equal(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).all(|(a, b)| black_box(a) == b)
}

//! Stands in for `environment.rs` in a build without `std`.

use super::Cpu;

#[inline(always)]
pub fn apply(detected: Cpu) -> Cpu {
    detected
}

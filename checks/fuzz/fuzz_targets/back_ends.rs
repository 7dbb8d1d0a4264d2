//! Each of this CPU's back ends, with and without each extension, against the portable one.

#![no_main]

#[path = "../../../crates/fleetkem/tests/api/properties/back_ends.rs"]
mod back_ends;

libfuzzer_sys::fuzz_target!(|input: &[u8]| back_ends::agree(input));

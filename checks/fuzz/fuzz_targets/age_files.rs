//! Any bytes as an encrypted file.

#![no_main]

#[path = "../../../crates/fleetkem-age/tests/properties/decrypt.rs"]
mod decrypt;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    decrypt::opens(input);
});

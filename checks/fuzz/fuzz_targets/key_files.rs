//! Any bytes as a key file, a pasted ciphertext and pasted hex.

#![no_main]

#[path = "../../../crates/fleetkem/tests/api/properties/key_files.rs"]
mod key_files;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    key_files::read(input);
});

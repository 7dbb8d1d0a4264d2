//! The functions that JavaScript provides, made safe.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fleetkem::{Error, RandomError, RandomSource};

use crate::failure::Failure;

mod imported {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The length of the next input.
        pub safe fn length() -> usize;
        /// Copies the next input, and moves on.
        pub fn take(place: *mut u8);
        pub fn bytes(start: *const u8, len: usize);
        pub fn text(start: *const u8, len: usize);
        pub safe fn number(value: usize);
        /// Makes the call fail, with the last text as its message. The index is −1 outside a batch.
        pub safe fn fail(kind: u8, index: isize);
        pub fn random(place: *mut u8, len: usize) -> bool;
        #[cfg(feature = "full")]
        pub fn cipher(is_sealing: bool, fields: &[[usize; 2]; 5]) -> bool;
    }
}

pub use imported::number;

/// Runs an export's work, and tells the host if it failed.
#[inline(always)]
pub fn answer(work: impl FnOnce() -> Result<(), Failure>) {
    if let Err(failure) = work() {
        report(failure);
    }
}

fn report(failure: Failure) {
    text(&failure.message);
    imported::fail(failure.kind as u8, failure.index.map_or(-1, usize::cast_signed));
}

/// The length of the next input.
#[cfg(feature = "full")]
pub fn input_len() -> usize {
    imported::length()
}

/// The next input.
pub fn input() -> Result<Vec<u8>, Error> {
    inputs(1, imported::length())
}

/// The next `count` inputs, back to back. The host has checked that each has this length.
pub fn inputs(count: usize, len: usize) -> Result<Vec<u8>, Error> {
    let mut all = zeros(count * len)?;
    for index in 0..count {
        let place = &mut all[index * len..][..imported::length()];
        // SAFETY: the place is as long as the input.
        unsafe { imported::take(place.as_mut_ptr()) };
    }
    Ok(all)
}

/// A buffer. A full memory is an error, where `vec!` would trap and lose every key.
#[inline(never)]
pub fn zeros(len: usize) -> Result<Vec<u8>, Error> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    buffer.resize(len, 0);
    Ok(buffer)
}

/// Adds a `Uint8Array` to the results.
pub fn bytes(bytes: &[u8]) {
    // SAFETY: the host only reads them.
    unsafe { imported::bytes(bytes.as_ptr(), bytes.len()) }
}

/// Adds a string to the results.
pub fn text(text: &str) {
    // SAFETY: the host only reads it.
    unsafe { imported::text(text.as_ptr(), text.len()) }
}

/// Offers the next input to the host's own cipher. If that seals or opens it, `prefix` and the new text
/// are one result. If not, nothing has happened.
#[cfg(feature = "full")]
pub fn cipher(is_sealing: bool, cipher: &fleetkem_hpke::cipher::Cipher, prefix: &[u8]) -> bool {
    let fields = [cipher.aead.name().as_bytes(), cipher.key, cipher.nonce, cipher.aad, prefix];
    let places = fields.map(|it| [it.as_ptr().expose_provenance(), it.len()]);
    // SAFETY: the host only reads them.
    unsafe { imported::cipher(is_sealing, &places) }
}

/// Adds an address to the results. The host gives it back as a `&T`, and in the end as a `Box<T>`.
pub fn hand_over<T>(value: Box<T>) {
    number(Box::into_raw(value).expose_provenance());
}

/// `crypto.getRandomValues`, which writes straight into this memory.
pub struct WebCrypto;

impl RandomSource for WebCrypto {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
        // SAFETY: the host writes only these bytes.
        let is_filled = unsafe { imported::random(bytes.as_mut_ptr(), bytes.len()) };
        is_filled.then_some(()).ok_or(RandomError)
    }

    fn fill_many(&mut self, bytes: &mut [u8], _: usize) -> Result<(), RandomError> {
        self.fill(bytes)
    }
}

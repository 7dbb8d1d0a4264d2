//! The byte layer, for `tests/answers.test.mjs`. An algorithm is its index in [`Algorithm::ALL`].
//! Any error is a trap, which JavaScript sees as an exception.

#![cfg_attr(target_arch = "wasm32", no_std)]
#![allow(unsafe_code, reason = "a module's arguments are addresses in its memory")]

use fleetkem::{Algorithm, Kem};

/// Bytes in the module's memory.
#[repr(C)]
pub struct Span {
    start: *mut u8,
    len: usize,
}

/// # Safety
/// The spans are memory that nothing else uses, and do not overlap.
unsafe fn buffers<const N: usize>(spans: &mut [Span; N]) -> [&mut [u8]; N] {
    // SAFETY: as the caller promises.
    spans.each_mut().map(|span| unsafe { core::slice::from_raw_parts_mut(span.start, span.len) })
}

/// How many algorithms there are.
#[unsafe(no_mangle)]
pub extern "C" fn count() -> usize {
    Algorithm::ALL.len()
}

/// Writes the address and length of its name, then the lengths of its seed, coins, public key,
/// private key, ciphertext and secret.
#[unsafe(no_mangle)]
pub extern "C" fn describe(index: usize, facts: &mut [usize; 8]) {
    let algorithm = Algorithm::ALL[index];
    *facts = [
        algorithm.name().as_ptr().addr(),
        algorithm.name().len(),
        algorithm.seed_len(),
        algorithm.coins_len(),
        algorithm.public_key_len(),
        algorithm.private_key_len(),
        algorithm.ciphertext_len(),
        algorithm.shared_secret_len(),
    ];
}

/// # Safety
/// The spans are free memory, and do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keygen(index: usize, spans: &mut [Span; 3]) {
    // SAFETY: as the caller promises.
    let [seed, pk, sk] = unsafe { buffers(spans) };
    Algorithm::ALL[index].keygen_from_seed(seed, pk, sk).unwrap();
}

/// # Safety
/// The spans are free memory, and do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn encapsulate(index: usize, spans: &mut [Span; 4]) {
    // SAFETY: as the caller promises.
    let [coins, pk, ct, ss] = unsafe { buffers(spans) };
    Algorithm::ALL[index].encapsulate_for_tests(coins, pk, ct, ss).unwrap();
}

/// # Safety
/// The spans are free memory, and do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decapsulate(index: usize, spans: &mut [Span; 3]) {
    // SAFETY: as the caller promises.
    let [sk, ct, ss] = unsafe { buffers(spans) };
    Algorithm::ALL[index].decapsulate(sk, ct, ss).unwrap();
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

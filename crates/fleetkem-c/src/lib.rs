//! fleetkem's C interface. `scripts/c-header` makes `include/fleetkem.h` from this crate, so the
//! comments on what is exported are written for C programmers.
//!
//! Without an operating system it has no prepared keys, hybrids, HPKE or key files, and holds only the
//! algorithms that `FLEETKEM_ALGORITHMS` names when it is built.

#![cfg_attr(target_os = "none", no_std)]
#![allow(unsafe_code, reason = "this crate is a foreign interface")]
#![allow(non_camel_case_types, reason = "exported types have their C names")]
#![allow(clippy::missing_safety_doc, reason = "the header opens with the one contract of them all")]

mod algorithm;
mod batch;
mod buffer;
#[cfg(not(target_os = "none"))]
mod hpke;
#[cfg(not(target_os = "none"))]
mod hpke_context;
#[cfg(not(target_os = "none"))]
mod key_files;
mod one_shot;
#[cfg(not(target_os = "none"))]
mod passphrases;
#[cfg(not(target_os = "none"))]
mod prepared;
mod random;
mod status;
mod table;

use core::ffi::{CStr, c_char, c_void};

use fleetkem::Backend;

/// The version of the library that is running, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The back end that operations run on: "avx2", for example. It is the fastest that this CPU has,
/// unless the environment variable FLEETKEM_BACKEND names another.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_backend() -> *const c_char {
    const NAMES: &[&CStr] = &[c"portable", c"avx2", c"avx512", c"neon", c"cortex-m4"];
    let fastest = Backend::fastest().name().as_bytes();
    NAMES.iter().find(|name| name.to_bytes() == fastest).unwrap_or(&c"unknown").as_ptr()
}

/// Zeroes a secret in a way that the compiler cannot drop. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fleetkem_wipe(bytes: *mut c_void, len: usize) {
    if !bytes.is_null() {
        // SAFETY: the caller vouches for `len` writable bytes.
        let bytes = unsafe { core::slice::from_raw_parts_mut(bytes.cast::<u8>(), len) };
        bytes.fill(0);
        zeroize::optimization_barrier(bytes);
    }
}

/// Bare metal cannot unwind, so a bug in the library stops at the firmware's fault handler.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        #[cfg(target_arch = "arm")]
        // SAFETY: an undefined instruction raises a fault and touches nothing.
        unsafe {
            core::arch::asm!("udf #0", options(nomem, nostack))
        };
    }
}

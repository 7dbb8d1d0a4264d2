//! An OpenSSL 3 provider with every fleetkem algorithm, their key files, and the TLS 1.3 groups.
//! `docs/tls.md` is its manual.
//!
//! The `openssl` module speaks the provider interface and holds all the `unsafe`. The rest is safe
//! Rust over fleetkem's public API. Nothing links to libcrypto, so one binary serves 3.0 to 4.0.

#[cfg(panic = "abort")]
compile_error!("the provider turns panics into OpenSSL errors, which needs panic = \"unwind\"");

mod error;
mod key;
mod key_type;
#[allow(unsafe_code)]
mod openssl;
mod text;

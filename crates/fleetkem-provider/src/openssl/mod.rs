//! OpenSSL's provider interface: see provider-base(7), provider-keymgmt(7) and provider-kem(7).
//!
//! # Safety
//!
//! The callbacks take references and boxes where OpenSSL passes pointers, as `Option`s, so that
//! null is an error. They rely on its contract: an object comes back to the kind of function that
//! made it, is freed once, and has one user while it is being changed. Objects that threads may
//! share are only ever borrowed immutably.

mod abi;
mod boundary;
mod kem;
mod keymgmt;
mod params;
mod provider;

//! OpenSSL's provider interface: see provider-base(7), and its pages on keymgmt, kem, encoder and
//! decoder.
//!
//! # Safety
//!
//! The callbacks take references and boxes where OpenSSL passes pointers, as `Option`s, so that
//! null is an error. They rely on its contract: an object comes back to the kind of function that
//! made it, is freed once, and has one user while it is being changed. Objects that threads may
//! share are only ever borrowed immutably.

mod abi;
mod boundary;
mod decoder;
mod encoder;
mod kem;
mod keymgmt;
mod offers;
mod params;
mod provider;
mod slot;
mod stacks;
mod stream;

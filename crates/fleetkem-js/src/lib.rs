//! The WebAssembly half of the npm package. `js/engine.ts` calls it, and `host` is its way back.
//!
//! An export gets numbers and keys as its parameters, and asks the host for its byte strings one
//! after another. It hands its results or its failure to the host, which copies them. So JavaScript
//! never holds a buffer in this memory, and every secret here has an owner that wipes it.

#![cfg(target_arch = "wasm32")]
#![no_std]
#![allow(unsafe_code, reason = "it is a foreign interface")]

extern crate alloc;

#[cfg(feature = "full")]
mod batches;
mod failure;
mod host;
#[cfg(feature = "full")]
mod hpke;
#[cfg(feature = "full")]
mod key_files;
mod keys;
mod recent;
mod runtime;
mod table;

//! Fast, constant-time post-quantum key encapsulation: ML-KEM, HQC, Aigis-enc and AKCN-MLWE, and
//! hybrids such as X-Wing.
//!
//! ```
//! use fleetkem::{MlKem768, OsRandom, PrivateKey, PublicKey};
//!
//! // Alice makes a key and sends its public half.
//! let alice = PrivateKey::generate(MlKem768, &mut OsRandom)?;
//! let sent = alice.public_key().as_bytes();
//!
//! // Bob makes a secret and sends the ciphertext that carries it.
//! let (ciphertext, bob_secret) = PublicKey::from_bytes(MlKem768, sent)?.encapsulate(&mut OsRandom)?;
//!
//! assert_eq!(alice.decapsulate(&ciphertext)?, bob_secret);
//! # Ok::<(), fleetkem::Error>(())
//! ```
//!
//! The crate is `no_std`, and the methods of [`Kem`] never allocate. It picks the fastest [`Backend`]
//! at run time.
//!
//! # Three layers
//!
//! | Layer | Types | For |
//! |---|---|---|
//! | Bytes | the methods of [`Kem`] | one use of a key, in the caller's buffers; firmware |
//! | Owned keys | [`PrivateKey`], [`PublicKey`] | most programs: a key that exists has been checked |
//! | Prepared keys | [`PreparedPrivateKey`], [`PreparedPublicKey`] | many uses of one key |
//!
//! Each layer takes its algorithm as a value: a unit type such as [`MlKem768`], which links that
//! algorithm alone and sizes keys exactly, or an [`Algorithm`] chosen at run time.
//!
//! ```
//! use fleetkem::{Algorithm, OsRandom, PrivateKey};
//!
//! let algorithm: Algorithm = "aigis-enc-2-sm3".parse()?;
//! let key = PrivateKey::generate(algorithm, &mut OsRandom)?;
//! let (ciphertext, secret) = key.public_key().encapsulate(&mut OsRandom)?;
//! assert_eq!(key.decapsulate(&ciphertext)?, secret);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A unit type's keys are inline, and those of an `Algorithm` are on the heap if there is one.
//! [`OnHeap`] puts a unit type's there too. The methods that end in `_many` run
//! [batches](Kem#batches).
//!
//! # Implicit rejection
//!
//! Decapsulating a wrong ciphertext of the right length is not an error. It gives a secret that
//! the sender cannot know, in the same time, and the protocol above fails when it uses that secret.
//! Only a hybrid's bad curve point, which anyone can see, is refused.

#![no_std]
#![cfg_attr(feature = "internals", allow(missing_docs))]
// Without some family, parts of the code that the families share have no caller.
#![cfg_attr(
    not(all(feature = "aigis", feature = "akcn", feature = "hqc", feature = "ring-multiplier")),
    allow(dead_code, unused_imports, unused_macros)
)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod api;
mod arithmetic;
mod backend;
#[cfg(test)]
mod bounds_tests;
mod error;
mod hash;
#[cfg(feature = "hqc")]
mod hqc;
#[cfg(feature = "hybrid")]
mod hybrid;
#[cfg(feature = "keyfile")]
pub mod keyfile;
mod lattice;
mod order;
#[cfg(feature = "ring-multiplier")]
pub mod ring;
mod scheme;
mod secret;
#[cfg(feature = "tls")]
pub mod tls;

pub use api::algorithm::Standing;
pub use api::batch::BatchError;
pub use api::kem::Kem;
pub use api::keys::{PrivateKey, PublicKey};
pub use api::names::NameError;
pub use api::outputs::{Ciphertext, SharedSecret};
pub use api::prepared::{PreparedPrivateKey, PreparedPublicKey};
pub use api::random::*;
pub use api::table::named::*;
pub use api::wrappers::Configured;
#[cfg(feature = "alloc")]
pub use api::wrappers::OnHeap;
pub use backend::Backend;
pub use error::{Error, Item, KeyFault};
#[cfg(feature = "hqc")]
pub use hqc::gf2x;
pub use scheme::Schedule;
pub use secret::stack::wiping_stack;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// The layers below the API, for this project's tests and benchmarks. Not covered by semver.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::api::wrappers::on_cpu;
    pub use crate::arithmetic::*;
    pub use crate::backend::*;
    pub use crate::hash::*;
    pub use crate::hqc::internals as hqc;
    pub use crate::secret::Zero;

    /// A random source that gives these bytes, for known answers.
    pub fn given(bytes: &[u8]) -> impl crate::RandomSource {
        |out: &mut [u8]| {
            out.copy_from_slice(bytes);
            Ok(())
        }
    }
}

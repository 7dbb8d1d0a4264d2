//! Public-key encryption with fleetkem's keys: HPKE (RFC 9180), for ML-KEM and the hybrids
//! (draft-ietf-hpke-pq). It authenticates the sender only under a pre-shared key: see [`Psk`].
//!
//! ```
//! use fleetkem::{OsRandom, PrivateKey, XWing};
//! use fleetkem_hpke::{Error, Suite};
//!
//! let key = PrivateKey::generate(XWing, &mut OsRandom)?;
//! let suite = Suite::default();
//!
//! let message = suite.seal(key.public_key(), &mut OsRandom, b"my app", b"", b"hello")?;
//! assert_eq!(suite.open(&key, b"my app", b"", &message)?, b"hello");
//! assert_eq!(suite.open(&key, b"another app", b"", &message), Err(Error::Open));
//! # Ok::<(), Error>(())
//! ```
//!
//! `info` binds the keys to their purpose, and `aad` is data that one message authenticates but
//! does not carry. Both sides must give the same. For many messages under one encapsulation, see
//! [`Sender`].

#![no_std]

extern crate alloc;

// For `fleetkem-age`. It may change in any release.
#[doc(hidden)]
pub mod cipher;
mod context;
mod error;
mod kdf;
mod keys;
mod psk;
mod schedule;
mod suite;

pub use context::{Receiver, Sender};
pub use error::Error;
pub use kdf::{derive_key, derive_seed};
#[doc(hidden)]
pub use keys::Agreed;
pub use keys::{OpeningKey, SealingKey};
pub use psk::{Base, Mode, Psk};
pub use suite::{Aead, Kdf, Suite, TAG_LEN, kem_id};

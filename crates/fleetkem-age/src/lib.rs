//! File encryption in the [age](https://age-encryption.org/v1) format, to fleetkem's keys.
//!
//! ```
//! use fleetkem::{OsRandom, PrivateKey, XWing};
//!
//! let key = PrivateKey::generate(XWing, &mut OsRandom)?;
//! let (mut file, mut opened) = (Vec::new(), Vec::new());
//! fleetkem_age::encrypt([key.public_key()], &b"a backup"[..], &mut file)?;
//! fleetkem_age::decrypt([&key], &file[..], &mut opened)?;
//! assert_eq!(opened, b"a backup");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Encryptor`] and [`Decryptor`] have the rest: armour, passphrases, age's other keys, streams to
//! read and write, and a second thread. [`output`] writes a file whole or not at all.
//!
//! age 1.3 opens files for X-Wing keys, and with `age-plugin-fleetkem` those for every other
//! algorithm. Nothing authenticates the sender: anyone with a public key can make a file.

mod armour;
mod batches;
mod buffer;
mod decrypt;
mod encrypt;
mod error;
mod header;
pub mod locked;
pub mod output;
mod payload;
pub mod plugin;
mod stanza;
mod turns;
mod wrapping;

use std::io::{Read, Write};

use fleetkem::{Kem, PrivateKey, PublicKey};

pub use decrypt::{Decryptor, Reader};
pub use encrypt::{Encryptor, Writer};
pub use error::Error;
pub use wrapping::Recipient;

/// The longest header that is written or read: 24 MiB, which holds the most recipients of any
/// algorithm. age itself reads 2 MiB, which holds as many of X-Wing.
pub const MAX_HEADER_LEN: usize = 24 << 20;
/// The most recipients that a file may be written for: a little under what age reads.
pub const MAX_RECIPIENTS: usize = 1000;

/// Encrypts all of `input` so that each recipient's private key opens it. Their algorithms may differ.
pub fn encrypt<'a, K: Kem + 'a>(
    recipients: impl IntoIterator<Item = &'a PublicKey<K>>,
    input: impl Read,
    output: impl Write,
) -> Result<(), Error> {
    let mut file = Encryptor::new()?;
    recipients.into_iter().try_for_each(|key| file.add(key))?;
    file.copy(input, output)
}

/// Decrypts a file, armoured or not, with whichever of `keys` opens it.
///
/// Each 64 KiB is authenticated before it is written, but only `Ok` says that the file was whole.
/// After an error, discard the output.
pub fn decrypt<'a, K: Kem + 'a>(
    keys: impl IntoIterator<Item = &'a PrivateKey<K>>,
    input: impl Read,
    output: impl Write,
) -> Result<(), Error> {
    let mut file = Decryptor::new(input)?;
    keys.into_iter().try_for_each(|key| file.try_key(key))?;
    file.reader()?.copy(output)
}

// This crate sees all three that the page's programs use.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;

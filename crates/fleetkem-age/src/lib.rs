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
//! Files for X-Wing keys are exchanged with age 1.3. Every other algorithm has a stanza that only
//! fleetkem opens. Nothing authenticates the sender: anyone with a public key can make a file.

mod error;
mod seal;
mod source;
mod stanza;

use std::io::{self, Read, Write};
use std::iter;

use age::{DecryptError, Decryptor, Encryptor};
use fleetkem::{Kem, OsRandom, PrivateKey, PublicKey, RandomSource};
use zeroize::Zeroizing;

pub use error::Error;
use source::{Header, Watch};
use stanza::{Keys, Recipients};

/// The longest header that is written or read: 2 MiB, as in age.
pub const MAX_HEADER_LEN: usize = 2 << 20;
/// The most recipients that a file may be written for: a little under what age reads.
pub const MAX_RECIPIENTS: usize = 1000;

/// The plaintext that one tag covers.
const CHUNK_LEN: usize = 64 << 10;

/// Encrypts all of `input` so that each recipient's private key opens it. Their algorithms may differ.
///
/// The cipher runs on a second thread; `input` and `output` are used only on the caller's.
pub fn encrypt<'a, K: Kem + 'a>(
    recipients: impl IntoIterator<Item = &'a PublicKey<K>>,
    mut input: impl Read,
    mut output: impl Write,
) -> Result<(), Error> {
    let recipients = Recipients::new(recipients)?;
    // The `age` crate would panic.
    OsRandom.fill(&mut [0]).map_err(|_| Error::Kem(fleetkem::Error::Random))?;
    let encryptor = Encryptor::with_recipients(iter::once(&recipients as _));
    seal::seal(encryptor.map_err(|_| recipients.failure())?, &mut input, &mut output)
}

/// Decrypts a file, armoured or not, with whichever of `keys` opens it.
///
/// Each 64 KiB is authenticated before it is written, but only `Ok` says that the file was whole.
/// After an error, discard the output.
pub fn decrypt<'a, K: Kem + 'a>(
    keys: impl IntoIterator<Item = &'a PrivateKey<K>>,
    mut input: impl Read,
    mut output: impl Write,
) -> Result<(), Error> {
    open(&Keys::new(keys), &mut input, &mut output)
}

fn open(keys: &Keys<'_>, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
    let watch = Watch::default();
    let header = Header::read(&watch, input)?;
    let decrypted =
        Decryptor::new_buffered(header).and_then(|file| file.decrypt(iter::once(keys as _)));
    let mut reader = decrypted.map_err(|error| match error {
        DecryptError::NoMatchingKeys => keys.refusal(),
        DecryptError::Io(_) => watch.blame(Error::CutOff, Error::DamagedHeader),
        _ => Error::DamagedHeader,
    })?;
    let (mut chunk, mut offset) = (Zeroizing::new(vec![0; CHUNK_LEN]), 0);
    loop {
        let len = reader.read(&mut chunk).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => watch.blame(Error::CutOff, Error::CutOff),
            _ => watch.blame(Error::DamagedEnd, Error::Damaged { offset }),
        })?;
        if len == 0 {
            return output.flush().map_err(Error::Write);
        }
        output.write_all(&chunk[..len]).map_err(Error::Write)?;
        offset += len as u64;
    }
}

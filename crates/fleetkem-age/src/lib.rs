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
//!
//! The cipher runs on a second thread. Inputs and outputs are used only on the caller's.

mod error;
mod source;
mod stanza;
mod worker;

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::iter;

use age::{DecryptError, Decryptor, Encryptor};
use fleetkem::{Kem, OsRandom, PrivateKey, PublicKey, RandomSource};

pub use error::Error;
use source::{End, Header};
use stanza::{Keys, Recipients};
use worker::{Input, Output};

/// The longest header that is written or read: 2 MiB, as in age.
pub const MAX_HEADER_LEN: usize = 2 << 20;
/// The most recipients that a file may be written for: a little under what age reads.
pub const MAX_RECIPIENTS: usize = 1000;

/// Encrypts all of `input` so that each recipient's private key opens it. Their algorithms may differ.
pub fn encrypt<'a, K: Kem + 'a>(
    recipients: impl IntoIterator<Item = &'a PublicKey<K>>,
    mut input: impl Read,
    mut output: impl Write,
) -> Result<(), Error> {
    let recipients = Recipients::new(recipients)?;
    // The `age` crate would panic.
    OsRandom.fill(&mut [0]).map_err(|_| Error::Kem(fleetkem::Error::Random))?;
    let encryptor = Encryptor::with_recipients(iter::once(&recipients as _));
    let file = encryptor.map_err(|_| recipients.failure())?;
    worker::run(&mut input, &mut output, |input, output| {
        seal(file, input, output).map_err(Error::Write)
    })
}

fn seal(file: Encryptor, mut input: Input<'_>, output: Output) -> io::Result<()> {
    // The header is written in crumbs.
    let mut writer = file.wrap_output(BufWriter::new(output))?;
    while let plain @ [_, ..] = input.fill_buf()? {
        let len = writer.write(plain)?;
        input.consume(len);
    }
    writer.finish()?.flush()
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
    let keys = Keys::new(keys);
    worker::run(&mut input, &mut output, move |input, output| open(&keys, input, output))
}

fn open(keys: &Keys<'_>, input: Input<'_>, mut output: Output) -> Result<(), Error> {
    let end = End(input.has_ended);
    let header = Header::read(input)?;
    let decrypted =
        Decryptor::new_buffered(header).and_then(|file| file.decrypt(iter::once(keys as _)));
    let mut reader = decrypted.map_err(|error| match error {
        DecryptError::NoMatchingKeys => keys.refusal(),
        DecryptError::Io(_) => end.blame(Error::CutOff, Error::DamagedHeader),
        _ => Error::DamagedHeader,
    })?;
    let mut offset = 0;
    loop {
        match output.write_from(&mut reader) {
            Ok(0) => return Ok(()),
            Ok(len) => offset += len as u64,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                return Err(Error::CutOff);
            }
            Err(_) => return Err(end.blame(Error::DamagedEnd, Error::Damaged { offset })),
        }
    }
}

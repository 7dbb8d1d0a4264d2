//! Identity files under a passphrase, which is how age's users protect a key.
//!
//! Such a file is an age file whose contents are a key file. [`fleetkem::keyfile`] refuses it with
//! [`AgeFile`](fleetkem::keyfile::Error::AgeFile).

use fleetkem::keyfile::Kdf;
use zeroize::Zeroizing;

use crate::wrapping::WORK_FACTOR;
use crate::{Decryptor, Encryptor, Error};

/// How the passphrase of `file` is stretched, if it is an age file under one.
pub fn kdf(file: &[u8]) -> Option<Kdf> {
    Some(Kdf::Scrypt { log_n: Decryptor::new(file).ok()?.work_factor()?, r: 8, p: 1 })
}

/// The key file inside. It is wiped on drop.
pub fn unlock(file: &[u8], passphrase: &[u8]) -> Result<impl AsRef<[u8]> + use<>, Error> {
    let mut decryptor = Decryptor::new(file)?;
    decryptor.try_passphrase(passphrase)?;
    // With all the room that it can need, so that growing leaves no copy behind.
    let mut keys = Zeroizing::new(Vec::with_capacity(file.len()));
    decryptor.reader()?.copy(&mut *keys).map(|()| keys)
}

/// Puts a key file under a passphrase, with armour. It gets age's own cost, or `at_least` if that is
/// a larger table for scrypt.
pub fn lock(keys: &[u8], passphrase: &[u8], at_least: Kdf) -> Result<Vec<u8>, Error> {
    let work_factor = match at_least {
        Kdf::Scrypt { log_n, r: 8.., .. } => log_n.max(WORK_FACTOR),
        _ => WORK_FACTOR,
    };
    let mut file = Vec::new();
    Encryptor::with_work_factor(passphrase, work_factor)?.armored(true).copy(keys, &mut file)?;
    Ok(file)
}

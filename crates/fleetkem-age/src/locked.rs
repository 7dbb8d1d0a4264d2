//! Identity files under a passphrase, which is how age's users protect a key.
//!
//! Such a file is an age file whose contents are a key file. [`fleetkem::keyfile`] refuses it with
//! [`AgeFile`](fleetkem::keyfile::Error::AgeFile).

use fleetkem::keyfile::{self, Kdf};
use zeroize::Zeroizing;

use crate::wrapping::WORK_FACTOR;
use crate::{Decryptor, Encryptor, Error};

/// How the passphrase of `file` is stretched, if it is an age file under one.
pub fn kdf(file: &[u8]) -> Option<Kdf> {
    Some(Kdf::Scrypt { log_n: Decryptor::new(file).ok()?.work_factor()?, r: 8, p: 1 })
}

/// Runs `parse` on a key file, or on the one inside if `file` is locked.
///
/// A missing or wrong passphrase is then the same [`keyfile::Error`] as for PKCS#8. The outer error
/// says what else is wrong with the age file.
pub fn parse<T>(
    file: &[u8],
    passphrase: Option<&[u8]>,
    parse: impl Fn(&[u8]) -> Result<T, keyfile::Error>,
) -> Result<Result<T, keyfile::Error>, Error> {
    let parsed = parse(file);
    if !matches!(parsed, Err(keyfile::Error::AgeFile)) || kdf(file).is_none() {
        return Ok(parsed);
    }
    match passphrase.map(|passphrase| unlock(file, passphrase)) {
        None => Ok(Err(keyfile::Error::Encrypted)),
        Some(Err(Error::WrongPassphrase)) => Ok(Err(keyfile::Error::WrongPassphrase)),
        Some(inner) => Ok(parse(inner?.as_ref())),
    }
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

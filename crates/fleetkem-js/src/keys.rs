//! Keys and exchanges. A public key's bytes live in JavaScript, and a private key's here.

use alloc::boxed::Box;
use alloc::vec::Vec;

use fleetkem::{
    Error, Kem, KeyFault, PreparedPrivateKey, PreparedPublicKey, PrivateKey, PublicKey,
};

use crate::host::{self, WebCrypto, answer, zeros};
use crate::recent::{Owner, Recent};
use crate::table::{ROWS, Row};

static PREPARED_PUBLIC: Recent<PreparedPublicKey<Row>> = Recent::new();
static PREPARED_PRIVATE: Recent<PreparedPrivateKey<Row>> = Recent::new();

/// A private key that has passed its checks, at its own size. The library's has room for the largest.
pub struct Held {
    pub kem: Row,
    pub bytes: Vec<u8>,
    /// Empty if it has none.
    seed: Vec<u8>,
}

impl Held {
    pub fn new(key: &PrivateKey<Row>) -> Result<Box<Self>, Error> {
        let copy = |bytes: &[u8]| {
            zeros(bytes.len()).map(|mut copy| {
                copy.copy_from_slice(bytes);
                copy
            })
        };
        let (bytes, seed) = (copy(key.as_bytes())?, copy(key.seed().unwrap_or_default())?);
        Ok(Box::new(Self { kem: key.kem(), bytes, seed }))
    }

    /// Gives the key's address and its public key.
    pub fn hand_over(self: Box<Self>, key: &PrivateKey<Row>) {
        host::hand_over(self);
        host::bytes(key.public_key().as_bytes());
    }

    fn owner(&self) -> Owner {
        core::ptr::from_ref(self).addr() as Owner
    }

    /// The library's key, with its seed if it has one.
    #[cfg(feature = "full")]
    pub fn key(&self) -> Result<PrivateKey<Row>, Error> {
        match self.seed.is_empty() {
            true => PrivateKey::from_bytes(self.kem, &self.bytes),
            false => PrivateKey::from_seed(self.kem, &self.seed),
        }
    }

    #[cfg(feature = "full")]
    pub fn is_prepared(&self) -> bool {
        PREPARED_PRIVATE.has(self.owner())
    }

    /// Runs `work` on the prepared key.
    pub fn prepared<R>(
        &self,
        work: impl FnOnce(&PreparedPrivateKey<Row>) -> R,
    ) -> Result<R, Error> {
        let prepare = || match self.kem.algorithm().private_key_is_seed() {
            true => Ok(PrivateKey::from_seed_prepared(self.kem, &self.bytes)?.1),
            false => PrivateKey::from_bytes(self.kem, &self.bytes)?.try_prepare(),
        };
        PREPARED_PRIVATE.with(self.owner(), prepare, work)
    }
}

/// Runs `work` on the prepared form of the public key that is the next input.
///
/// At its first use a key has the serial number 0, and its prepared form is not kept. Preparing and
/// using it costs what a plain encapsulation would, whose code a module then does not need.
pub fn prepared_public<R>(
    kem: Row,
    serial: Owner,
    work: impl FnOnce(&PreparedPublicKey<Row>) -> R,
) -> Result<R, Error> {
    let bytes = host::input()?;
    let prepare = || PublicKey::from_bytes(kem, &bytes)?.try_prepare();
    if serial == 0.0 { Ok(work(&prepare()?)) } else { PREPARED_PUBLIC.with(serial, prepare, work) }
}

/// Gives a new private key, and keeps its prepared form.
#[inline(never)]
pub fn keep((key, prepared): (PrivateKey<Row>, PreparedPrivateKey<Row>)) -> Result<(), Error> {
    let held = Held::new(&key)?;
    PREPARED_PRIVATE.insert(held.owner(), prepared);
    held.hand_over(&key);
    Ok(())
}

/// Gives a new private key.
#[unsafe(no_mangle)]
pub extern "C" fn generate(row: usize) {
    answer(|| Ok(keep(PrivateKey::generate_prepared(ROWS[row], &mut WebCrypto)?)?));
}

/// Takes a seed, and gives its private key.
#[unsafe(no_mangle)]
pub extern "C" fn from_seed(row: usize) {
    answer(|| Ok(keep(PrivateKey::from_seed_prepared(ROWS[row], &host::input()?)?)?));
}

/// Takes a private key's bytes, and gives the key.
#[unsafe(no_mangle)]
pub extern "C" fn from_bytes(row: usize) {
    answer(|| {
        let (kem, bytes) = (ROWS[row], host::input()?);
        if kem.algorithm().private_key_is_seed() {
            return Ok(keep(PrivateKey::from_seed_prepared(kem, &bytes)?)?);
        }
        let key = PrivateKey::from_bytes(kem, &bytes)?;
        let prepared = key.try_prepare()?;
        // `PrivateKey::validate`'s trial, on prepared keys: a small module has no other exchange.
        let (ciphertext, sent) = key.public_key().try_prepare()?.encapsulate(&mut WebCrypto)?;
        if prepared.decapsulate(&ciphertext)? != sent {
            return Err(Error::InvalidPrivateKey(KeyFault::Trial).into());
        }
        Ok(keep((key, prepared))?)
    });
}

/// Gives a private key's bytes.
#[unsafe(no_mangle)]
pub extern "C" fn to_bytes(key: &Held) {
    host::bytes(&key.bytes);
}

/// Gives a private key's seed.
#[unsafe(no_mangle)]
pub extern "C" fn to_seed(key: &Held) {
    answer(|| {
        let seed = (!key.seed.is_empty()).then_some(&key.seed).ok_or(Error::NoSeed)?;
        host::bytes(seed);
        Ok(())
    });
}

/// Wipes a private key.
#[unsafe(no_mangle)]
pub extern "C" fn free_key(key: Box<Held>) {
    PREPARED_PRIVATE.remove(key.owner());
}

/// Takes a public key, and checks it.
#[unsafe(no_mangle)]
pub extern "C" fn check_public(row: usize) {
    answer(|| Ok(ROWS[row].check_public_key(&host::input()?)?));
}

/// Takes a public key, and gives a ciphertext and its secret.
#[unsafe(no_mangle)]
pub extern "C" fn encapsulate(row: usize, serial: Owner) {
    answer(|| {
        let kem = ROWS[row];
        let mut ciphertext = zeros(kem.algorithm().ciphertext_len())?;
        let mut secret = zeros(kem.algorithm().shared_secret_len())?;
        prepared_public(kem, serial, |key| {
            key.encapsulate_into(&mut WebCrypto, &mut ciphertext, &mut secret)
        })??;
        host::bytes(&ciphertext);
        host::bytes(&secret);
        Ok(())
    });
}

/// Takes a ciphertext, and gives its secret.
#[unsafe(no_mangle)]
pub extern "C" fn decapsulate(key: &Held) {
    answer(|| {
        let (ciphertext, mut secret) =
            (host::input()?, zeros(key.kem.algorithm().shared_secret_len())?);
        key.prepared(|key| key.decapsulate_into(&ciphertext, &mut secret))??;
        host::bytes(&secret);
        Ok(())
    });
}

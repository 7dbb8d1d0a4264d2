//! Wrapping a file's key for each recipient: age's own stanza for X-Wing, and ours for the rest.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::io;

use age::secrecy::ExposeSecret;
use age::{DecryptError, EncryptError};
use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use age_core::primitives::{aead_decrypt, aead_encrypt, hkdf_into};
use base64ct::{Base64Unpadded, Encoding};
use fleetkem::{Algorithm, Kem, OsRandom, PrivateKey, PublicKey, SharedSecret};
use fleetkem_hpke::{Aead, Kdf, Suite, TAG_LEN};
use zeroize::Zeroizing;

use crate::{Error, MAX_HEADER_LEN, MAX_RECIPIENTS};

/// `-> mlkem768x25519 ENC`, whose body is the file key sealed by HPKE.
const X_WING: &str = "mlkem768x25519";
const X_WING_INFO: &[u8] = b"age-encryption.org/mlkem768x25519";
const X_WING_SUITE: Suite = Suite::new(Kdf::HkdfSha256, Aead::ChaCha20Poly1305);
/// `-> fleetkem/v1 NAME`, whose body is a ciphertext and the file key sealed under its secret.
const OURS: &str = "fleetkem/v1";

const SEALED_LEN: usize = FILE_KEY_BYTES + TAG_LEN;

/// The key that seals the file key in our stanza.
fn wrapping_key<K: Kem>(
    secret: &SharedSecret,
    ct: &[u8],
    to: &PublicKey<K>,
) -> Zeroizing<[u8; 32]> {
    let (salt, info) = ([ct, to.as_bytes()].concat(), format!("{OURS} {}", to.kem().algorithm()));
    let mut key = Zeroizing::new([0; 32]);
    hkdf_into(&salt, info.as_bytes(), secret.as_bytes(), &mut key);
    key
}

fn wrap<K: Kem>(to: &PublicKey<K>, file_key: &[u8]) -> Result<Stanza, fleetkem::Error> {
    let algorithm = to.kem().algorithm();
    let (tag, argument, body) = if algorithm == Algorithm::XWing {
        let sealed = X_WING_SUITE.seal(to, &mut OsRandom, X_WING_INFO, b"", file_key);
        let mut enc = sealed.map_err(|error| match error {
            fleetkem_hpke::Error::Kem(error) => error,
            _ => unreachable!("HPKE takes X-Wing, and 16 bytes"),
        })?;
        let body = enc.split_off(algorithm.ciphertext_len());
        (X_WING, Base64Unpadded::encode_string(&enc), body)
    } else {
        let (ct, secret) = to.encapsulate(&mut OsRandom)?;
        let sealed = aead_encrypt(&wrapping_key(&secret, &ct, to), file_key);
        (OURS, algorithm.name().into(), [&ct[..], &sealed].concat())
    };
    Ok(Stanza { tag: tag.into(), args: vec![argument], body })
}

/// A stanza's algorithm, and its ciphertext followed by the sealed key. `None` for another type of
/// stanza, or an algorithm of a later release.
fn parse(stanza: &Stanza) -> Option<Result<(Algorithm, Vec<u8>), DecryptError>> {
    let (algorithm, ct) = match (&*stanza.tag, &stanza.args[..]) {
        (X_WING, [enc]) if stanza.body.len() == SEALED_LEN => {
            (Algorithm::XWing, Base64Unpadded::decode_vec(enc).unwrap_or_default())
        }
        (OURS, [name]) => {
            let has_it = |it: &&Algorithm| it.name() == name && **it != Algorithm::XWing;
            (*Algorithm::ALL.iter().find(has_it)?, Vec::new())
        }
        (X_WING | OURS, _) => return Some(Err(DecryptError::InvalidHeader)),
        _ => return None,
    };
    let message = [&ct[..], &stanza.body].concat();
    let fits = message.len() == algorithm.ciphertext_len() + SEALED_LEN;
    Some(fits.then_some((algorithm, message)).ok_or(DecryptError::InvalidHeader))
}

fn unwrap<K: Kem>(key: &PrivateKey<K>, message: &[u8]) -> Option<FileKey> {
    FileKey::try_init_with_mut(|file_key| {
        if key.kem().algorithm() == Algorithm::XWing {
            return X_WING_SUITE.open_into(key, X_WING_INFO, b"", message, file_key).map_err(drop);
        }
        let (ct, sealed) = message.split_at(message.len() - SEALED_LEN);
        let wrapping = wrapping_key(&key.decapsulate(ct).map_err(drop)?, ct, key.public_key());
        let opened = aead_decrypt(&wrapping, FILE_KEY_BYTES, sealed).map_err(drop)?;
        file_key.copy_from_slice(opened.expose_secret());
        Ok(())
    })
    .ok()
}

/// All of a file's recipients, as one of the `age` crate's.
pub struct Recipients<'a, K: Kem> {
    keys: Vec<&'a PublicKey<K>>,
    failure: Cell<fleetkem::Error>,
}

impl<'a, K: Kem> Recipients<'a, K> {
    pub fn new(keys: impl IntoIterator<Item = &'a PublicKey<K>>) -> Result<Self, Error> {
        let keys: Vec<_> = keys.into_iter().collect();
        // Base64 with line ends, and room for the stanza's first line and the rest of the header.
        let bound = |key: &&PublicKey<K>| key.kem().algorithm().ciphertext_len() * 65 / 48 + 128;
        if keys.len() > MAX_RECIPIENTS
            || keys.iter().map(bound).sum::<usize>() + 512 > MAX_HEADER_LEN
        {
            return Err(Error::TooManyRecipients);
        }
        let failure = Cell::new(fleetkem::Error::Random);
        (!keys.is_empty()).then_some(Self { keys, failure }).ok_or(Error::NoRecipients)
    }

    /// Why wrapping failed.
    pub fn failure(&self) -> Error {
        Error::Kem(self.failure.get())
    }
}

impl<K: Kem> age::Recipient for Recipients<'_, K> {
    fn wrap_file_key(&self, key: &FileKey) -> Result<(Vec<Stanza>, HashSet<String>), EncryptError> {
        let stanzas: Result<_, _> =
            self.keys.iter().map(|to| wrap(to, key.expose_secret())).collect();
        let stanzas =
            stanzas.inspect_err(|&error| self.failure.set(error)).map_err(io::Error::other)?;
        Ok((stanzas, ["postquantum".into()].into()))
    }
}

type Unwrap<'a> = Box<dyn Fn(&[u8]) -> Option<FileKey> + Send + 'a>;

/// The keys to try, as one of the `age` crate's identities.
pub struct Keys<'a> {
    keys: Vec<(Algorithm, Unwrap<'a>)>,
    /// The kinds of recipient that were seen.
    seen: RefCell<Vec<&'static str>>,
}

impl<'a> Keys<'a> {
    pub fn new<K: Kem + 'a>(keys: impl IntoIterator<Item = &'a PrivateKey<K>>) -> Self {
        let erased = |key: &'a PrivateKey<K>| {
            (
                key.kem().algorithm(),
                Box::new(move |message: &[u8]| unwrap(key, message)) as Unwrap<'a>,
            )
        };
        Self { keys: keys.into_iter().map(erased).collect(), seen: RefCell::default() }
    }

    /// The error for a file that none of them opened.
    pub fn refusal(&self) -> Error {
        let mut recipients = self.seen.take();
        recipients.sort_unstable();
        recipients.dedup();
        Error::WrongKey { recipients }
    }
}

impl age::Identity for Keys<'_> {
    fn unwrap_stanza(&self, stanza: &Stanza) -> Option<Result<FileKey, DecryptError>> {
        let mut seen = self.seen.borrow_mut();
        seen.extend(match &*stanza.tag {
            "X25519" => Some("a classical age recipient"),
            "ssh-ed25519" | "ssh-rsa" => Some("an SSH key"),
            "scrypt" => Some("a passphrase, which `age -d` takes"),
            _ => None,
        });
        parse(stanza)?
            .map(|(algorithm, message)| {
                seen.push(algorithm.name());
                let mut keys = self.keys.iter().filter(|(its, _)| *its == algorithm);
                keys.find_map(|(_, unwrap)| unwrap(&message))
            })
            .transpose()
    }
}

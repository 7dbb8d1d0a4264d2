//! Wrapping a file's key for each kind of recipient, and unwrapping it.
//!
//! | Stanza | For | Its body |
//! |---|---|---|
//! | `mlkem768x25519 ENC` | X-Wing | The file key, sealed by HPKE |
//! | `mlkem768p256tagv2 TAG ENC` | MLKEM768-P256 in a hardware token | The same |
//! | `mlkem768p256tag TAG ENC` | The same, from age 1.3; only read | The same |
//! | `fleetkem/v1 NAME` | Any other key | A ciphertext, and the file key sealed under its secret |
//! | `scrypt SALT LOG2N` | A passphrase | The file key, sealed under the stretched passphrase |
//! | `X25519 SHARE` | A classical key; only read | The file key, sealed under the agreed secret |

use curve25519_dalek::MontgomeryPoint;
use curve25519_dalek::constants::X25519_LOW_ORDER_POINTS;
use fleetkem::{Algorithm, Kem, OsRandom, PrivateKey, PublicKey, wiping_stack};
use fleetkem_hpke::cipher::{Cipher, OnError};
use fleetkem_hpke::{Aead, Kdf, OpeningKey, SealingKey, Suite, TAG_LEN};
use hkdf::Hkdf;
use sha2::{Digest, Sha256};

use crate::header::{FileKey, Secret, blank, derive, random};
use crate::stanza::{Stanza, from_base64, to_base64};
use crate::{Error, batches};

const X_WING: &str = "mlkem768x25519";
const TAGGED: &str = "mlkem768p256tagv2";
/// Its tag depends on only 32 bits of the recipient, by which strangers can link a token's files.
const OLD_TAGGED: &str = "mlkem768p256tag";
const OURS: &str = "fleetkem/v1";
const PASSPHRASE: &str = "scrypt";
const CLASSICAL: &str = "X25519";

const SUITE: Suite = Suite::new(Kdf::HkdfSha256, Aead::ChaCha20Poly1305);
const SEALED_LEN: usize = 16 + TAG_LEN;
/// Bytes of P-256's point, which ends a hybrid's public key, and of X25519's.
const P256_POINT_LEN: usize = 65;
const X25519_POINT_LEN: usize = 32;

/// The logarithm of scrypt's N that age writes: 256 MiB, and about a second.
pub const WORK_FACTOR: u8 = 18;
/// The most that it reads: 4 GiB.
const MAX_WORK_FACTOR: u8 = 22;

fn hpke_info(stanza_type: &str) -> Vec<u8> {
    format!("age-encryption.org/{stanza_type}").into()
}

fn label(stanza_type: &str) -> Vec<u8> {
    format!("age-encryption.org/v1/{stanza_type}").into()
}

/// Each wrapping key seals one file key, so its nonce is zero.
fn cipher(key: &Secret<32>) -> Cipher<'_> {
    Cipher { aead: Aead::ChaCha20Poly1305, key: &***key, nonce: &[0; 12], aad: b"" }
}

fn seal(key: &Secret<32>, file_key: &FileKey) -> Vec<u8> {
    let mut sealed = vec![0; SEALED_LEN];
    cipher(key).seal(&***file_key, &mut sealed).expect("the lengths fit");
    sealed
}

fn open(key: &Secret<32>, sealed: &[u8]) -> Option<FileKey> {
    let mut file_key: FileKey = blank();
    cipher(key).open(sealed, &mut **file_key, OnError::MayBeZeroed).ok().map(|()| file_key)
}

fn our_key<K: Kem>(secret: &Secret<32>, ct: &[u8], to: &PublicKey<K>) -> Secret<32> {
    let info = format!("{OURS} {}", to.kem().algorithm());
    derive(&***secret, &[ct, to.as_bytes()].concat(), info.as_bytes())
}

/// By this a token's owner knows its stanza, without asking the token.
fn tag(stanza_type: &str, enc: &[u8], public_key: &[u8]) -> Vec<u8> {
    let (hashed, kept) = match stanza_type {
        OLD_TAGGED => (&public_key[public_key.len() - P256_POINT_LEN..], 4),
        _ => (public_key, 32),
    };
    let input = [enc, &Sha256::digest(hashed)[..kept]].concat();
    Hkdf::<Sha256>::extract(Some(&hpke_info(stanza_type)), &input).0[..4].into()
}

fn stretch(passphrase: &[u8], salt: &[u8], work_factor: u8) -> Result<Secret<32>, Error> {
    // scrypt would abort without room for its table.
    let table_len = 1024usize.saturating_mul(1 << work_factor);
    Vec::<u8>::new().try_reserve_exact(table_len).map_err(|_| fleetkem::Error::OutOfMemory)?;
    let parameters = scrypt::Params::new(work_factor, 8, 1).map_err(|_| Error::TooCostly)?;
    let (salt, mut key) = ([&label(PASSPHRASE), salt].concat(), blank());
    wiping_stack(|| scrypt::scrypt(passphrase, &salt, &parameters, &mut **key))
        .expect("32 bytes are a valid length");
    Ok(key)
}

/// The stanza for a key. Only one of MLKEM768-P256 can be tagged.
pub fn to_key<K: Kem>(
    to: &PublicKey<K>,
    is_tagged: bool,
    file_key: &FileKey,
) -> Result<Stanza, Error> {
    let algorithm = to.kem().algorithm();
    match (algorithm, is_tagged) {
        (Algorithm::MlKem768P256, true) => {
            let (enc, body) = seal_by_hpke(to, TAGGED, file_key)?;
            let tag = to_base64(&tag(TAGGED, &enc, to.as_bytes()));
            Ok(Stanza::new(format!("{TAGGED} {tag} {}", to_base64(&enc)), body))
        }
        (_, true) => Err(Error::Misuse("only a key of MLKEM768-P256 can be tagged")),
        (Algorithm::XWing, _) => to_x_wing(to, file_key),
        _ => {
            let (mut ct, mut secret) = (vec![0; algorithm.ciphertext_len()], blank());
            to.encapsulate_into(&mut OsRandom, &mut ct, &mut **secret)?;
            ct.extend(seal(&our_key(&secret, &ct, to), file_key));
            Ok(Stanza::new(format!("{OURS} {algorithm}"), ct))
        }
    }
}

pub fn to_x_wing(to: &dyn SealingKey, file_key: &FileKey) -> Result<Stanza, Error> {
    let (enc, body) = seal_by_hpke(to, X_WING, file_key)?;
    Ok(Stanza::new(format!("{X_WING} {}", to_base64(&enc)), body))
}

/// The KEM's ciphertext, and the sealed file key.
fn seal_by_hpke(
    to: &dyn SealingKey,
    stanza_type: &str,
    file_key: &FileKey,
) -> Result<(Vec<u8>, Vec<u8>), Error> {
    let sealed = SUITE.seal(to, &mut OsRandom, &hpke_info(stanza_type), b"", &***file_key);
    let mut enc = sealed.map_err(|error| match error {
        fleetkem_hpke::Error::Kem(error) => error,
        _ => unreachable!("HPKE takes these two algorithms, and 16 bytes"),
    })?;
    let body = enc.split_off(enc.len() - SEALED_LEN);
    Ok((enc, body))
}

fn open_by_hpke(key: &dyn OpeningKey, stanza_type: &str, message: &[u8]) -> Option<FileKey> {
    let mut file_key: FileKey = blank();
    SUITE.open_over(key, &hpke_info(stanza_type), b"", message, &mut **file_key).ok()?;
    Some(file_key)
}

pub fn from_x_wing(key: &dyn OpeningKey, message: &[u8]) -> Option<FileKey> {
    open_by_hpke(key, X_WING, message)
}

pub fn to_passphrase(
    passphrase: &[u8],
    work_factor: u8,
    file_key: &FileKey,
) -> Result<Stanza, Error> {
    if passphrase.is_empty() {
        return Err(Error::Misuse("the passphrase is empty"));
    } else if !(1..=MAX_WORK_FACTOR).contains(&work_factor) {
        return Err(Error::TooCostly);
    }
    let salt = random::<16>()?;
    let body = seal(&stretch(passphrase, &**salt, work_factor)?, file_key);
    Ok(Stanza::new(format!("{PASSPHRASE} {} {work_factor}", to_base64(&**salt)), body))
}

/// A stanza that has been read. A message is a KEM's ciphertext and the sealed file key.
pub enum Wrapped {
    XWing { message: Vec<u8> },
    Tagged { stanza_type: &'static str, tag: Vec<u8>, message: Vec<u8> },
    Ours { algorithm: Algorithm, message: Vec<u8> },
    Passphrase { salt: Vec<u8>, work_factor: u8, sealed: Vec<u8> },
    Classical { share: MontgomeryPoint, sealed: Vec<u8> },
    Other { stanza_type: String },
}

/// Whom one of a file's stanzas is for, as far as it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipient {
    /// The stanza's type, such as `mlkem768x25519`. It is visible ASCII.
    pub stanza_type: String,
    /// Its kind of key, such as `X-Wing` or `a passphrase`, if we know it.
    pub kind: Option<&'static str>,
    /// Whether it withstands a quantum computer, if we know.
    pub is_post_quantum: Option<bool>,
}

/// The bytes of an argument, which must have this length.
fn argument(digits: &str, len: usize) -> Result<Vec<u8>, Error> {
    from_base64(digits.as_bytes()).ok().filter(|it| it.len() == len).ok_or(Error::DamagedHeader)
}

/// The X25519 point that `bytes` end in. One of small order would give a secret that anyone knows.
fn x25519_point(bytes: &[u8]) -> Result<MontgomeryPoint, Error> {
    let point = MontgomeryPoint(*bytes.last_chunk().expect("the length was checked"));
    if X25519_LOW_ORDER_POINTS.contains(&point) { Err(Error::DamagedHeader) } else { Ok(point) }
}

impl Wrapped {
    /// A malformed stanza of a type that we know is an error. An algorithm of a later release is not.
    pub fn parse(stanza: &Stanza) -> Result<Self, Error> {
        let body = |len: usize| {
            let fits = stanza.body.len() == len + SEALED_LEN;
            fits.then(|| stanza.body.to_vec()).ok_or(Error::DamagedHeader)
        };
        let words = stanza.words();
        let other = || Self::Other { stanza_type: words[0].into() };
        Ok(match words[..] {
            [X_WING, enc] => {
                let enc = argument(enc, Algorithm::XWing.ciphertext_len())?;
                x25519_point(&enc)?;
                Self::XWing { message: [enc, body(0)?].concat() }
            }
            [name @ (TAGGED | OLD_TAGGED), tag, enc] => {
                let stanza_type = if name == TAGGED { TAGGED } else { OLD_TAGGED };
                let enc = argument(enc, Algorithm::MlKem768P256.ciphertext_len())?;
                Self::Tagged {
                    stanza_type,
                    tag: argument(tag, 4)?,
                    message: [enc, body(0)?].concat(),
                }
            }
            [OURS, name] => match Algorithm::ALL.iter().find(|it| it.name() == name) {
                None | Some(Algorithm::XWing) => other(),
                Some(&algorithm) => {
                    Self::Ours { algorithm, message: body(algorithm.ciphertext_len())? }
                }
            },
            [PASSPHRASE, salt, digits] => {
                if digits.starts_with('0') || !digits.bytes().all(|it| it.is_ascii_digit()) {
                    return Err(Error::DamagedHeader);
                }
                let work_factor = digits.parse().unwrap_or(u8::MAX);
                Self::Passphrase { salt: argument(salt, 16)?, work_factor, sealed: body(0)? }
            }
            [CLASSICAL, share] => {
                let share = x25519_point(&argument(share, X25519_POINT_LEN)?)?;
                Self::Classical { share, sealed: body(0)? }
            }
            [X_WING | TAGGED | OLD_TAGGED | OURS | PASSPHRASE | CLASSICAL, ..] => {
                return Err(Error::DamagedHeader);
            }
            _ => other(),
        })
    }

    pub fn recipient(&self) -> Recipient {
        let (stanza_type, known) = match self {
            Self::XWing { .. } => (X_WING, Some((Algorithm::XWing.name(), true))),
            Self::Tagged { stanza_type, .. } => {
                (*stanza_type, Some(("MLKEM768-P256 in a hardware token", true)))
            }
            Self::Ours { algorithm, .. } => (OURS, Some((algorithm.name(), true))),
            Self::Passphrase { .. } => (PASSPHRASE, Some(("a passphrase", true))),
            Self::Classical { .. } => (CLASSICAL, Some(("a classical age recipient", false))),
            Self::Other { stanza_type } => match &**stanza_type {
                "ssh-ed25519" | "ssh-rsa" => (&**stanza_type, Some(("an SSH key", false))),
                "p256tag" | "p256tagv2" | "piv-p256" => {
                    (&**stanza_type, Some(("a classical token", false)))
                }
                unknown => (unknown, None),
            },
        };
        let (kind, is_post_quantum) = known.unzip();
        Recipient { stanza_type: stanza_type.into(), kind, is_post_quantum }
    }

    /// Its message, if that may be for `key`, and its type if it is tagged.
    fn message_for<K: Kem>(&self, key: &PublicKey<K>) -> Option<(&[u8], Option<&str>)> {
        match (self, key.kem().algorithm()) {
            (Self::XWing { message }, Algorithm::XWing) => Some((message, None)),
            (Self::Tagged { stanza_type, tag: its, message }, Algorithm::MlKem768P256) => {
                let enc = &message[..message.len() - SEALED_LEN];
                let is_ours = *its == tag(stanza_type, enc, key.as_bytes());
                is_ours.then_some((message, Some(stanza_type)))
            }
            (Self::Ours { algorithm, message }, ours) if *algorithm == ours => {
                Some((message, None))
            }
            _ => None,
        }
    }
}

/// The file key, if `key` opens one of the stanzas.
pub fn with_key<K: Kem>(
    stanzas: &[Wrapped],
    key: &PrivateKey<K>,
) -> Result<Option<FileKey>, Error> {
    let mut messages = stanzas.iter().filter_map(|it| it.message_for(key.public_key())).peekable();
    if messages.peek().is_none() {
        return Ok(None);
    }
    let prepared = key.try_prepare()?;
    if key.kem().algorithm() == Algorithm::XWing {
        return Ok(batches::open(&prepared, &Vec::from_iter(messages.map(|(message, _)| message))));
    }
    Ok(messages.find_map(|(message, tagged_type)| {
        if let Some(stanza_type) = tagged_type {
            return open_by_hpke(&prepared, stanza_type, message);
        }
        let ((ct, sealed), mut secret) = (message.split_at(message.len() - SEALED_LEN), blank());
        prepared.decapsulate_into(ct, &mut **secret).ok()?;
        open(&our_key(&secret, ct, key.public_key()), sealed)
    }))
}

/// The same for a classical identity.
pub fn with_classical(stanzas: &[Wrapped], scalar: &[u8; 32]) -> Option<FileKey> {
    let ours = wiping_stack(|| MontgomeryPoint::mul_base_clamped(*scalar));
    stanzas.iter().find_map(|stanza| {
        let Wrapped::Classical { share, sealed } = stanza else { return None };
        let mut secret = blank::<32>();
        wiping_stack(|| **secret = share.mul_clamped(*scalar).0);
        open(&derive(&**secret, &[share.0, ours.0].concat(), &label(CLASSICAL)), sealed)
    })
}

/// The same for a passphrase.
pub fn with_passphrase(stanzas: &[Wrapped], passphrase: &[u8]) -> Result<Option<FileKey>, Error> {
    match stanzas {
        [Wrapped::Passphrase { salt, work_factor: factor @ ..=MAX_WORK_FACTOR, sealed }] => {
            let key = stretch(passphrase, salt, *factor)?;
            open(&key, sealed).map(Some).ok_or(Error::WrongPassphrase)
        }
        [Wrapped::Passphrase { .. }] => Err(Error::TooCostly),
        _ => Ok(None),
    }
}

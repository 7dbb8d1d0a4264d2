//! Telling what a file is, and choosing among the keys in it.

use alloc::vec::Vec;

use super::text::{self, starts_with};
use super::{Error, Form, Format, KeyFile, Kind, MAX_INPUT_LEN, SecretBytes, asn1, pem};
use crate::secret::Difference;
use crate::{Algorithm, Item, Kem};

/// Keys that are neither PEM nor DER, by how their files begin.
const FOREIGN: &[(&str, &str)] = &[
    ("ssh-", "an OpenSSH public key"),
    ("ecdsa-sha2-", "an OpenSSH public key"),
    ("sk-ssh-", "an OpenSSH public key"),
    ("PuTTY-User-Key-File", "a PuTTY key"),
    ("AGE-SECRET-KEY-", "an age identity"),
];

/// What the caller will accept.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub kind: Option<Kind>,
    pub algorithm: Option<Algorithm>,
}

impl Wanted {
    const ANY: Self = Self { kind: None, algorithm: None };

    pub fn exactly(kind: Kind, kem: impl Kem) -> Self {
        Self { kind: Some(kind), algorithm: Some(kem.algorithm()) }
    }

    fn item(self) -> Option<Item> {
        self.kind.map(|kind| match kind {
            Kind::Private => Item::PrivateKey,
            Kind::Public => Item::PublicKey,
        })
    }

    pub fn check(self, key: &KeyFile) -> Result<(), Error> {
        if let Some(expected) = self.item().filter(|_| self.kind != Some(key.kind())) {
            return Err(Error::WrongKind { expected, found: key.kind() });
        }
        match self.algorithm {
            Some(expected) if expected != key.algorithm => {
                Err(Error::WrongAlgorithm { expected, found: key.algorithm })
            }
            _ => Ok(()),
        }
    }

    fn accept(self, key: KeyFile) -> Result<KeyFile, Error> {
        self.check(&key).map(|()| key)
    }

    /// `bytes` as a seed. No PEM or DER key is as short, so they need no looking at.
    fn seed(self, bytes: &[u8]) -> Option<KeyFile> {
        self.raw(bytes).filter(|key| key.form == Form::Seed && self.check(key).is_ok())
    }

    /// `bytes` as a raw key of either kind, if it has the length of one.
    fn raw(self, bytes: &[u8]) -> Option<KeyFile> {
        let algorithm = self.algorithm?;
        let forms = [
            (algorithm.seed_len(), Form::Seed),
            (algorithm.private_key_len(), Form::Expanded),
            (algorithm.public_key_len(), Form::Public),
        ];
        let (_, form) = forms.into_iter().find(|&(len, _)| len == bytes.len())?;
        Some(KeyFile::new(algorithm, Format::Raw, form, bytes))
    }
}

/// The bytes that a text spells, and the spelling's name.
type Reading = (SecretBytes, &'static str);

/// What a text may spell, likeliest first.
fn readings(text: Option<&[u8]>) -> Result<Vec<Reading>, Error> {
    let Some(text) = text else { return Ok(Vec::new()) };
    let hex = text::hex(text).map(|bytes| (bytes, "hex"));
    let base64 = match (text::is_surely_hex(text), &hex) {
        (true, None) => return Err(Error::Malformed("wrong length: an odd number of hex digits")),
        (true, Some(_)) => None,
        (false, _) => text::base64(text).map(|bytes| (bytes, "base64")),
    };
    Ok(hex.into_iter().chain(base64).filter(|(bytes, _)| !bytes.is_empty()).collect())
}

/// The error for an input that has no reading of the right length.
fn wrong_length(
    algorithm: Algorithm,
    expected: Option<Item>,
    input: &[u8],
    readings: &[Reading],
) -> Error {
    let (actual, spelling) = match readings.first() {
        Some((bytes, spelling)) => (bytes.len(), Some(*spelling)),
        None => (input.len(), None),
    };
    Error::Length { algorithm, expected, actual, spelling }
}

/// Refuses an input that is too long or blank, and returns it as ASCII if it is text.
fn as_text(input: &[u8]) -> Result<Option<SecretBytes>, Error> {
    if input.len() > MAX_INPUT_LEN {
        return Err(Error::TooLarge);
    }
    let text = text::to_ascii(input);
    let is_blank = |text: &SecretBytes| text.iter().all(|&byte| text::is_one_of(byte, b" \n"));
    // A run of zero bytes reads as blank text, but is a binary string.
    if text.as_ref().is_some_and(is_blank) && input.iter().any(|&byte| byte != 0)
        || input.is_empty()
    {
        return Err(Error::Empty);
    }
    Ok(text)
}

pub fn key(input: &[u8], wanted: Wanted) -> Result<KeyFile, Error> {
    if let Some(key) = wanted.seed(input) {
        return Ok(key);
    }
    let text = as_text(input)?;
    if let Some(key) = structured(input, text.as_deref(), wanted) {
        return key;
    }
    let raw_refusal = match wanted.raw(input).map(|key| wanted.accept(key)) {
        Some(Ok(key)) => return Ok(key),
        Some(Err(error)) => Some(error),
        None => None,
    };

    let start = text.as_deref().unwrap_or_default().trim_ascii_start();
    if let Some((_, what)) = FOREIGN.iter().find(|(mark, _)| starts_with(start, mark.as_bytes())) {
        return Err(Error::Unsupported(alloc::format!("{what}, not a KEM key")));
    }
    let readings = readings(text.as_deref())?;
    for (bytes, _) in &readings {
        if let Some(key) = wanted.seed(bytes) {
            return Ok(key);
        }
        let raw = || wanted.raw(bytes).map(|key| wanted.accept(key));
        // Secret stores hand out whole PEM files in base64.
        let inner_text = text::to_ascii(bytes);
        if let Some(key) = structured(bytes, inner_text.as_deref(), wanted).or_else(raw) {
            return key;
        }
    }
    Err(match (raw_refusal, wanted.algorithm) {
        (Some(error), _) => error,
        (None, Some(algorithm)) => wrong_length(algorithm, wanted.item(), input, &readings),
        (None, None) => Error::AlgorithmNeeded,
    })
}

/// The key in `bytes`, or `None` if they are neither DER nor PEM.
fn structured(bytes: &[u8], text: Option<&[u8]>, wanted: Wanted) -> Option<Result<KeyFile, Error>> {
    if asn1::resembles_der(bytes) {
        return match asn1::read(bytes, Format::Der) {
            // A raw key that begins like DER by chance.
            Err(Error::Malformed(_)) if wanted.raw(bytes).is_some() => None,
            key => Some(key.and_then(|key| wanted.accept(key))),
        };
    }
    match pem::blocks(text?) {
        Ok(blocks) if blocks.is_empty() => None,
        blocks => Some(blocks.and_then(|blocks| choose(&blocks, wanted))),
    }
}

/// The one key that will do. Blocks of other kinds and algorithms are passed over, but a damaged or
/// encrypted block that might have been meant is an error.
fn choose(blocks: &[pem::Block<'_>], wanted: Wanted) -> Result<KeyFile, Error> {
    let mut first_refusal = None;
    for kind in [Kind::Private, Kind::Public] {
        if wanted.kind.is_some_and(|wanted| wanted != kind) {
            continue;
        }
        let mut chosen = None;
        for block in blocks.iter().filter(|block| block.kind() == Some(kind)) {
            match (block.key().and_then(|key| wanted.accept(key)), &chosen) {
                (Ok(key), None) => chosen = Some(key),
                (Ok(key), Some(other)) if is_same(&key, other) => {}
                (Ok(_), Some(_)) => return Err(Error::SeveralKeys),
                (Err(error @ (Error::Unsupported(_) | Error::WrongAlgorithm { .. })), _) => {
                    first_refusal.get_or_insert(error);
                }
                (Err(error), _) => return Err(error),
            }
        }
        if let Some(key) = chosen {
            return Ok(key);
        }
    }
    // With no block of the right kind, say what the likeliest one is.
    let likeliest = blocks.iter().find(|block| block.kind().is_some()).unwrap_or(&blocks[0]);
    first_refusal.map_or_else(|| wanted.accept(likeliest.key()?), Err)
}

fn is_same(a: &KeyFile, b: &KeyFile) -> bool {
    // Public: the caller is told whether the file holds one key.
    let equal = |a: &[u8], b: &[u8]| a.len() == b.len() && !Difference::between(a, b).reveal();
    (a.algorithm, &a.public) == (b.algorithm, &b.public)
        && equal(&a.seed, &b.seed)
        && equal(&a.expanded, &b.expanded)
}

pub fn ciphertext(algorithm: Algorithm, input: &[u8]) -> Result<Vec<u8>, Error> {
    // Any string of the right length decapsulates, so a key file must be caught here.
    if let Ok(key) = key(input, Wanted::ANY) {
        return Err(Error::WrongKind { expected: Item::Ciphertext, found: key.kind() });
    }
    if input.len() == algorithm.ciphertext_len() {
        return Ok(input.to_vec());
    }
    let readings = readings(as_text(input)?.as_deref())?;
    match readings.iter().find(|(bytes, _)| bytes.len() == algorithm.ciphertext_len()) {
        Some((bytes, _)) => Ok(bytes.to_vec()),
        None => Err(wrong_length(algorithm, Some(Item::Ciphertext), input, &readings)),
    }
}

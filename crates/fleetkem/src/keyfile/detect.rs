//! Telling what a file is, and choosing among the keys in it.

use alloc::vec::Vec;
use alloc::{format, vec};

use super::spelling::{self, Reading};
use super::text::{self, starts_with};
use super::wanted::{Wanted, is_any_text, refuse_older_hqc};
use super::{Error, Format, KeyFile, Kind, MAX_INPUT_LEN, age, asn1, pem};
use crate::backend::constant_time::Difference;
use crate::{Algorithm, Item};

/// Files that are neither PEM nor DER, by how they begin.
const FOREIGN: &[(&str, &str)] = &[
    ("ssh-", "an OpenSSH public key"),
    ("ecdsa-sha2-", "an OpenSSH public key"),
    ("sk-ssh-", "an OpenSSH public key"),
    ("PuTTY-User-Key-File", "a PuTTY key"),
    ("age-encryption.org/", "an encrypted age file"),
];

/// The one key in `input`.
pub fn key(input: &[u8], wanted: Wanted<'_>) -> Result<KeyFile, Error> {
    only(keys(input, wanted)?)
}

/// The keys in `input`: one, or an age file's list.
pub fn keys(input: &[u8], wanted: Wanted<'_>) -> Result<Vec<KeyFile>, Error> {
    if input.len() > MAX_INPUT_LEN {
        return Err(Error::TooLarge);
    }
    if let Some(keys) = unspelled(input, wanted) {
        return keys;
    }
    let readings = readings(input)?;
    // Secret stores hand out whole PEM files in base64.
    if let Some(keys) = readings.iter().find_map(|(bytes, _)| unspelled(bytes, wanted)) {
        return keys;
    }
    let Some(algorithm) = wanted.algorithm else {
        let may_be_raw = |len: usize| {
            let lens = |a: &Algorithm| {
                [a.seed_len(), a.private_key_len(), a.public_key_len(), a.ciphertext_len()]
            };
            Algorithm::ALL.iter().flat_map(lens).any(|raw| raw == len)
        };
        let is_of_use = !text::is_text(input) || readings.iter().any(|r| may_be_raw(r.0.len()));
        return Err(match is_of_use {
            true => Error::AlgorithmNeeded,
            false => Error::Malformed("this text is not PEM, hex or base64 of a whole key"),
        });
    };
    refuse_older_hqc(algorithm, readings.first().map_or(input.len(), |(bytes, _)| bytes.len()))?;
    Err(wrong_length(algorithm, wanted.item(), input, &readings))
}

pub fn ciphertext(algorithm: Algorithm, input: &[u8]) -> Result<Vec<u8>, Error> {
    // Any string of the right length decapsulates, so a key file and text must be caught here.
    let wrong_kind = |found| Err(Error::WrongKind { expected: Item::Ciphertext, found });
    match key(input, Wanted::default()) {
        Ok(key) => return wrong_kind(key.kind()),
        Err(Error::Encrypted) => return wrong_kind(Kind::Private),
        Err(Error::TooLarge) => return Err(Error::TooLarge),
        Err(_) => {}
    }
    let fits = |bytes: &[u8]| bytes.len() == algorithm.ciphertext_len() && !is_any_text(bytes);
    if fits(input) {
        return Ok(input.to_vec());
    }
    let readings = readings(input)?;
    match readings.iter().find(|(bytes, _)| fits(bytes)) {
        Some((bytes, _)) => Ok(bytes.to_vec()),
        None => Err(wrong_length(algorithm, Some(Item::Ciphertext), input, &readings)),
    }
}

/// What `input` spells in hex or base64: nothing if it is binary, and an error if it is other text.
fn readings(input: &[u8]) -> Result<Vec<Reading>, Error> {
    let text = text::to_ascii(input);
    let start = text.as_deref().unwrap_or(input).trim_ascii_start();
    if let Some((_, what)) = FOREIGN.iter().find(|(mark, _)| starts_with(start, mark.as_bytes())) {
        return Err(Error::Unsupported(format!("{what}, not a KEM key")));
    }
    let Some(text) = &text else { return Ok(Vec::new()) };
    let readings = spelling::readings(text)?;
    // Zeros and stray high bytes read as blank text, but a run of them is a binary string.
    match (is_any_text(input) || input.len() < 8, start.is_empty()) {
        (true, true) => Err(Error::Empty),
        (true, _) if readings.is_empty() => {
            Err(Error::Malformed("this text is not PEM, hex or base64"))
        }
        _ => Ok(readings),
    }
}

/// The error for an input that has no reading of the right length.
fn wrong_length(
    algorithm: Algorithm,
    expected: Option<Item>,
    input: &[u8],
    readings: &[Reading],
) -> Error {
    let (bytes, spelling) = match readings.first() {
        Some((bytes, spelling)) => (&**bytes, Some(*spelling)),
        None => (input, None),
    };
    if spelling.is_some() && text::is_text(bytes) {
        return Error::Malformed("this hex or base64 spells other text, which is not PEM");
    }
    Error::Length { algorithm, expected, actual: bytes.len(), spelling }
}

/// The keys in `bytes`, or `None` if they are not DER, PEM, age's or raw.
fn unspelled(bytes: &[u8], wanted: Wanted<'_>) -> Option<Result<Vec<KeyFile>, Error>> {
    let one = |key: Result<KeyFile, Error>| Some(key.and_then(|key| Ok(vec![wanted.accept(key)?])));
    if let Some(key) = wanted.seed(bytes) {
        return one(Ok(key));
    }
    let raw = wanted.raw(bytes);
    if asn1::resembles_der(bytes) {
        return one(match (asn1::read(bytes, Format::Der, wanted.passphrase), raw) {
            // A raw key that begins like DER by chance.
            (Err(Error::Malformed(_)), Some(raw)) => Ok(raw),
            (key, _) => key,
        });
    }
    if let Some(text) = text::to_ascii(bytes) {
        match pem::blocks(&text) {
            Ok(blocks) if blocks.is_empty() => {}
            blocks => return one(blocks.and_then(|blocks| choose(&blocks, wanted))),
        }
        if let Some(keys) = age::read(&text, wanted) {
            return Some(keys);
        }
    }
    one(Ok(raw?))
}

/// The one key that will do. Blocks of other kinds and algorithms are passed over, but a damaged or
/// encrypted block that might have been meant is an error.
fn choose(blocks: &[pem::Block<'_>], wanted: Wanted<'_>) -> Result<KeyFile, Error> {
    let mut first_refusal = None;
    for kind in [Kind::Private, Kind::Public] {
        if wanted.kind.is_some_and(|wanted| wanted != kind) {
            continue;
        }
        let of_kind = || blocks.iter().filter(|block| block.kind() == Some(kind));
        // Each could ask for all the work that one file may.
        if wanted.passphrase.is_some() && of_kind().filter(|b| b.is_encrypted()).count() > 1 {
            return Err(Error::SeveralKeys);
        }
        let mut keys = Vec::new();
        for block in of_kind() {
            match block.key(wanted.passphrase).and_then(|key| wanted.accept(key)) {
                Ok(key) => keys.push(key),
                Err(error @ (Error::Unsupported(_) | Error::WrongAlgorithm { .. })) => {
                    first_refusal.get_or_insert(error);
                }
                Err(error) => return Err(error),
            }
        }
        if !keys.is_empty() {
            return only(keys);
        }
    }
    // With no block of the right kind, say what the likeliest one is.
    let likeliest = blocks.iter().find(|block| block.kind().is_some()).unwrap_or(&blocks[0]);
    first_refusal.map_or_else(
        || match (likeliest.key(None), wanted.item()) {
            (Err(Error::Encrypted), Some(expected)) => {
                Err(Error::WrongKind { expected, found: Kind::Private })
            }
            (key, _) => key,
        },
        Err,
    )
}

/// The first of `keys`, if the others are copies of it.
fn only(mut keys: Vec<KeyFile>) -> Result<KeyFile, Error> {
    // Public: the caller is told whether the file holds one key.
    let equal = |a: &[u8], b: &[u8]| a.len() == b.len() && !Difference::between(a, b).reveal();
    let first = keys.swap_remove(0);
    let is_copy = |other: &KeyFile| {
        (first.algorithm, &first.public) == (other.algorithm, &other.public)
            && equal(&first.seed, &other.seed)
            && equal(&first.expanded, &other.expanded)
    };
    if keys.iter().all(is_copy) { Ok(first) } else { Err(Error::SeveralKeys) }
}

//! Telling what a file is.

use alloc::vec::Vec;

use super::list::{self, Choice};
use super::scan::{Scan, foreign_key};
use super::spelling::{self, HEX, Reading};
use super::text::{self, is_any_text, is_one_of, starts_with};
use super::wanted::{Wanted, refuse_older_hqc};
use super::{Error, Format, KeyFile, KeyList, Kind, MAX_INPUT_LEN, MAX_LIST_LEN, asn1};
use crate::{Algorithm, Item};

const TEXT_AS_SEED: Error = Error::Malformed(
    "this is text, which is never a seed: it could be guessed, or be half of a seed in hex. If you \
     have used it as a key, convert it as hex: od -An -v -tx1 FILE | fleetkem convert -a ALG - --out KEY",
);
const WORDS_AS_SEED: Error = Error::Malformed(
    "this looks like words, and text is never a seed. If it is base64, add its = padding",
);

/// The one key in `input`.
pub fn key(input: &[u8], wanted: Wanted<'_>) -> Result<KeyFile, Error> {
    Ok(keys(input, wanted, Choice::One)?.keys.remove(0))
}

/// The keys in `input`.
pub fn keys(input: &[u8], wanted: Wanted<'_>, choice: Choice) -> Result<KeyList, Error> {
    if starts_with(input, b"age-encryption.org/") {
        return Err(Error::AgeFile);
    } else if input.len() > if choice == Choice::One { MAX_INPUT_LEN } else { MAX_LIST_LEN } {
        return Err(Error::TooLarge);
    }
    if let Some(keys) = unspelled(input, wanted, choice) {
        return keys;
    }
    let readings = readings(input)?;
    for (bytes, spelling) in &readings {
        let may_be_words = || text::to_ascii(input).is_some_and(|it| spelling::may_be_words(&it));
        match wanted.seed(bytes) {
            // Hex means just these bytes, whatever they are.
            Some(seed) if *spelling == HEX => return Ok(KeyList::from(seed)),
            Some(_) if may_be_words() => return Err(WORDS_AS_SEED),
            _ => {}
        }
        // Secret stores hand out whole PEM files in base64.
        if let Some(keys) = unspelled(bytes, wanted, choice) {
            return keys;
        }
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
    if let Some(error) = foreign_key(start) {
        return Err(error);
    }
    let Some(text) = &text else { return Ok(Vec::new()) };
    let readings = spelling::readings(text)?;
    // Zeros and stray high bytes read as blank text, but a run of them is a binary string.
    match (is_any_text(input) || input.len() < 8, start.is_empty()) {
        (true, true) => Err(Error::Empty),
        (true, _) if start.iter().all(|&byte| is_one_of(byte, b"#> \n")) => {
            Err(Error::Malformed("it holds only # comments, and no key is ever taken from one"))
        }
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
fn unspelled(bytes: &[u8], wanted: Wanted<'_>, choice: Choice) -> Option<Result<KeyList, Error>> {
    let one = |key: Result<KeyFile, Error>| {
        Some(key.and_then(|key| wanted.accept(key)).map(KeyList::from))
    };
    if let Some(seed) = wanted.seed(bytes) {
        return one(if is_any_text(bytes) { Err(TEXT_AS_SEED) } else { Ok(seed) });
    }
    let raw = wanted.raw(bytes);
    if asn1::resembles_der(bytes) {
        return one(match (asn1::read(bytes, Format::Der, wanted.passphrase), raw) {
            // A raw key that begins like DER by chance.
            (Err(Error::Malformed(_)), Some(raw)) => Ok(raw),
            (key, _) => key,
        });
    }
    if let Some(text) = text::to_ascii(bytes)
        && let Some(scan) = Scan::of(&text)
    {
        return Some(list::choose(&scan, wanted, choice));
    }
    one(Ok(raw?))
}

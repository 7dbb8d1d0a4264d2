//! X-Wing keys as age spells them: identities and recipients in Bech32, one to a line.
//!
//! The `bech32` crate looks digits up in tables, as age's own code does: it is not constant-time.

use alloc::format;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use bech32::primitives::decode::CheckedHrpstring;
use bech32::{Bech32, ByteIterExt, Checksum, Fe32IterExt, Hrp};

use super::text::{is_one_of, starts_with};
use super::wanted::Wanted;
use super::{Error, Form, Format, KeyFile, Kind, SecretBytes};
use crate::Algorithm;

const ALGORITHM: &str = "X-Wing";
const IDENTITY: Hrp = Hrp::parse_unchecked("AGE-SECRET-KEY-PQ-");
const RECIPIENT: Hrp = Hrp::parse_unchecked("age1pq");

/// Bech32 without its limit on length.
enum LongBech32 {}

impl Checksum for LongBech32 {
    type MidstateRepr = <Bech32 as Checksum>::MidstateRepr;
    type CorrectionField = <Bech32 as Checksum>::CorrectionField;
    const CODE_LENGTH: usize = usize::MAX;
    const CHECKSUM_LENGTH: usize = Bech32::CHECKSUM_LENGTH;
    const GENERATOR_SH: [u32; 5] = Bech32::GENERATOR_SH;
    const ROOT_EXPONENTS: RangeInclusive<usize> = Bech32::ROOT_EXPONENTS;
    const ROOT_GENERATOR: Self::CorrectionField = Bech32::ROOT_GENERATOR;
    const TARGET_RESIDUE: u32 = Bech32::TARGET_RESIDUE;
}

/// The characters that spell a key of `len` bytes.
fn spelled_len(prefix: Hrp, len: usize) -> usize {
    prefix.len() + 1 + (8 * len).div_ceil(5) + Bech32::CHECKSUM_LENGTH
}

/// The key's line.
pub fn write(algorithm: Algorithm, kind: Kind, key: &[u8]) -> Result<SecretBytes, Error> {
    if algorithm.name() != ALGORITHM {
        return Err(Error::Unwritable("only X-Wing keys can be written in age's format"));
    }
    let prefix = if kind == Kind::Private { IDENTITY } else { RECIPIENT };
    let mut line = SecretBytes::with_capacity(spelled_len(prefix, key.len()) + 1);
    line.0.extend(key.iter().copied().bytes_to_fes().with_checksum::<LongBech32>(&prefix).bytes());
    if kind == Kind::Private {
        line.0.make_ascii_uppercase();
    }
    line.append(b"\n");
    Ok(line)
}

/// The kind of key that `word` begins, post-quantum or not.
fn kind_of(word: &[u8]) -> Option<Kind> {
    if starts_with(word, b"AGE-SECRET-KEY-") || starts_with(word, b"AGE-PLUGIN-") {
        return Some(Kind::Private);
    }
    // Base64 may begin so too, but has capitals.
    let is_recipient = starts_with(word, b"age1") && word.len() > 20;
    (is_recipient && !word.iter().any(u8::is_ascii_uppercase)).then_some(Kind::Public)
}

/// The keys of an identity or recipients file, or `None` for any other text.
///
/// Identities of other types are passed over. Recipients are not: their owners would be left out.
pub fn read(text: &[u8], wanted: Wanted<'_>) -> Option<Result<Vec<KeyFile>, Error>> {
    let lines = text.split(|&byte| is_one_of(byte, b"\n"));
    let uncommented = lines.filter_map(|line| line.split(|&byte| is_one_of(byte, b"#")).next());
    let words = uncommented.flat_map(|line| line.split(|&byte| is_one_of(byte, b" >,\"'`")));
    let words: Vec<&[u8]> = words.filter(|word| !word.is_empty()).collect();
    let first_kind = words.iter().find_map(|word| kind_of(word))?;
    let has = |kind| words.iter().any(|word| kind_of(word) == Some(kind));
    let kind = Some(wanted.kind.unwrap_or(Kind::Private)).filter(|&kind| has(kind));
    let has_more = text.iter().any(|&byte| is_one_of(byte, b"#"))
        || words.iter().filter_map(|word| kind_of(word)).count() > 1;

    let (mut keys, mut passed_over) = (Vec::new(), None);
    // A key runs up to the next one, as mail wraps a recipient's 1959 characters.
    for pieces in words.chunk_by(|_, next| kind_of(next).is_none()) {
        let Some(found) = kind_of(pieces[0]) else { return Some(Err(STRAY_TEXT)) };
        if found != kind.unwrap_or(first_kind) {
            continue;
        }
        match key(found, pieces).and_then(|key| wanted.accept(key)) {
            Ok(key) => keys.push(KeyFile { has_more, ..key }),
            Err(error @ Error::Unsupported(_)) if found == Kind::Private => {
                passed_over = Some(error);
            }
            Err(error) => return Some(Err(error)),
        }
    }
    Some(passed_over.filter(|_| keys.is_empty()).map_or(Ok(keys), Err))
}

const STRAY_TEXT: Error =
    Error::Malformed("beside its age keys it has text that is neither one of them nor a # comment");

fn key(kind: Kind, pieces: &[&[u8]]) -> Result<KeyFile, Error> {
    let (prefix, form, name) = match kind {
        Kind::Private => (IDENTITY, Form::Seed, "identity"),
        Kind::Public => (RECIPIENT, Form::Public, "recipient"),
    };
    let mut word = SecretBytes::with_capacity(pieces.iter().map(|piece| piece.len()).sum());
    pieces.iter().for_each(|piece| word.append(piece));
    if !starts_with(&word, format!("{prefix}1").as_bytes()) {
        let what = format!("a classical or plugin age {name}, not one from `age-keygen -pq`");
        return Err(Error::Unsupported(what));
    }
    let algorithm = Algorithm::from_name(ALGORITHM)
        .map_err(|_| Error::Unsupported(format!("an age {name}, and this build has no X-Wing")))?;
    let len = if kind == Kind::Private { algorithm.seed_len() } else { algorithm.public_key_len() };
    if word.len() > spelled_len(prefix, len) && pieces.len() > 1 {
        return Err(STRAY_TEXT);
    }
    let checked = (str::from_utf8(&word).ok())
        .filter(|word| word.len() == spelled_len(prefix, len))
        .and_then(|word| CheckedHrpstring::new::<LongBech32>(word).ok())
        .filter(|checked| checked.hrp() == prefix && checked.validate_segwit_padding().is_ok())
        .ok_or(Error::Malformed("damaged age key: it is cut short, or its checksum is wrong"))?;
    let mut bytes = SecretBytes::with_capacity(len);
    bytes.0.extend(checked.byte_iter());
    Ok(KeyFile::new(algorithm, Format::Age, form, &bytes))
}

//! Keys as age spells them: identities and recipients in Bech32, one to a line.

use alloc::format;

use super::bech32::{self, Checksum};
use super::spelling::AROUND_BASE64;
use super::text::{count, is_one_of, starts_with};
use super::{Error, Form, Format, KeyFile, Kind, SecretBytes, asn1};
use crate::Algorithm;
use crate::backend::constant_time::declassify;

/// What a prefix's digits spell.
#[derive(Clone, Copy, PartialEq)]
enum Payload {
    /// The seed or the public key of this algorithm.
    Raw(&'static str),
    /// PKCS#8 or SubjectPublicKeyInfo, for `age-plugin-fleetkem`.
    Der,
    /// An X25519 scalar.
    Classical,
}

struct Spelling {
    prefix: &'static str,
    kind: Kind,
    format: Format,
    payload: Payload,
}

const fn spelling(prefix: &'static str, kind: Kind, payload: Payload) -> Spelling {
    Spelling { prefix, kind, format: Format::Age, payload }
}

/// A key is written in the first that can hold it.
const SPELLINGS: &[Spelling] = &[
    spelling("age1pq", Kind::Public, Payload::Raw("X-Wing")),
    spelling("AGE-SECRET-KEY-PQ-", Kind::Private, Payload::Raw("X-Wing")),
    spelling("AGE-PLUGIN-PQ-", Kind::Private, Payload::Raw("X-Wing")),
    spelling("age1fleetkem", Kind::Public, Payload::Der),
    spelling("AGE-PLUGIN-FLEETKEM-", Kind::Private, Payload::Der),
    spelling("AGE-SECRET-KEY-", Kind::Private, Payload::Classical),
    Spelling {
        format: Format::AgeTag,
        ..spelling("age1tagpq", Kind::Public, Payload::Raw("MLKEM768-P256"))
    },
];

const DAMAGED: Error =
    Error::Malformed("damaged age key: it is cut short, or its checksum is wrong");

/// The line of a key, which is `raw` in the scheme's own bytes and `der` in DER.
pub fn write(
    algorithm: Algorithm,
    kind: Kind,
    format: Format,
    [raw, der]: [&[u8]; 2],
) -> Result<SecretBytes, Error> {
    let candidates = SPELLINGS.iter().filter(|it| it.kind == kind && it.format == format);
    let mut lines = candidates.filter_map(|it| match it.payload {
        Payload::Raw(name) if name == algorithm.name() => Some(bech32::line(it.prefix, raw)),
        Payload::Der => Some(bech32::line(it.prefix, der)),
        _ => None,
    });
    lines.next().ok_or(Error::Unwritable("only a public key of MLKEM768-P256 can be tagged"))
}

/// An identity or a recipient in a text, of a type that we know or not.
pub struct Spelled<'a> {
    pub kind: Kind,
    spelling: Option<&'static Spelling>,
    /// From its first digit to its last, with what stands between its pieces.
    digits: &'a [u8],
    is_whole: bool,
}

/// The length of the word that `text` begins with.
pub fn word_len(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| !is_one_of(byte, AROUND_BASE64)).count()
}

/// The key that `text` begins with, and its length.
pub fn find(text: &[u8]) -> Option<(Spelled<'_>, usize)> {
    let word = &text[..word_len(text)];
    let is_identity = starts_with(word, b"AGE-SECRET-KEY-") || starts_with(word, b"AGE-PLUGIN-");
    // Public: it tells a recipient from base64, which may begin so too, but has capitals.
    let has_capitals = || declassify(count(word, |byte| byte.wrapping_sub(b'A') < 26) != 0);
    if !is_identity && (!starts_with(word, b"age1") || word.len() <= 20 || has_capitals()) {
        return None;
    }
    let kind = if is_identity { Kind::Private } else { Kind::Public };
    let begins = |it: &&Spelling| {
        starts_with(word, it.prefix.as_bytes()) && starts_with(&word[it.prefix.len()..], b"1")
    };
    let Some(spelling) = SPELLINGS.iter().find(begins) else {
        return Some((Spelled { kind, spelling: None, digits: &[], is_whole: false }, word.len()));
    };
    // Mail wraps a recipient's thousands of characters, so a key runs on until its checksum holds.
    let (start, mut end) = (spelling.prefix.len() + 1, word.len());
    let mut checksum = Checksum::after(spelling.prefix).with(&word[start..]);
    while let Some(so_far) = checksum.filter(|checksum| !checksum.holds()) {
        let gap = text[end..].iter().take_while(|&&byte| is_one_of(byte, AROUND_BASE64)).count();
        let piece = &text[end + gap..][..word_len(&text[end + gap..])];
        checksum = so_far.with(piece).filter(|_| !piece.is_empty());
        end += checksum.map_or(0, |_| gap + piece.len());
    }
    let (digits, is_whole) = (&text[start..end], checksum.is_some());
    Some((Spelled { kind, spelling: Some(spelling), digits, is_whole }, end))
}

impl Spelled<'_> {
    fn bytes(&self) -> Result<SecretBytes, Error> {
        let mut digits = SecretBytes::with_capacity(self.digits.len());
        digits.0.extend(self.digits.iter().filter(|&&byte| !is_one_of(byte, AROUND_BASE64)));
        bech32::bytes(&digits).filter(|_| self.is_whole).ok_or(DAMAGED)
    }

    /// Its scalar, if it is a classical identity.
    pub fn classical(&self) -> Option<Result<SecretBytes, Error>> {
        self.spelling.filter(|spelling| spelling.payload == Payload::Classical)?;
        Some(self.bytes().and_then(|it| if it.len() == 32 { Ok(it) } else { Err(DAMAGED) }))
    }

    pub fn key(&self) -> Result<KeyFile, Error> {
        let unsupported = |what: &str| Err(Error::Unsupported(what.into()));
        let (format, payload) = match (self.spelling, self.kind) {
            (Some(spelling), _) => (spelling.format, spelling.payload),
            (None, Kind::Private) => return unsupported("the identity of another age plugin"),
            (None, Kind::Public) => {
                return unsupported(
                    "a classical or plugin age recipient, not one from `age-keygen -pq`",
                );
            }
        };
        match payload {
            Payload::Classical => unsupported(
                "a classical age identity, which can only decrypt old files; \
                 `age-keygen -pq` makes a new one",
            ),
            Payload::Der => match asn1::read(&self.bytes()?, format, None) {
                Ok(key) if key.kind() != self.kind => Err(DAMAGED),
                Err(Error::Encrypted) => Err(DAMAGED),
                key => key,
            },
            Payload::Raw(name) => {
                let algorithm = Algorithm::from_name(name).map_err(|_| {
                    Error::Unsupported(format!("an age key, and this build has no {name}"))
                })?;
                let (form, len) = match self.kind {
                    Kind::Private => (Form::Seed, algorithm.seed_len()),
                    Kind::Public => (Form::Public, algorithm.public_key_len()),
                };
                let bytes = self.bytes()?;
                let key = KeyFile::new(algorithm, format, form, &bytes);
                if bytes.len() == len { Ok(key) } else { Err(DAMAGED) }
            }
        }
    }
}

//! PEM: written as RFC 7468 says, and found wherever it stands in a text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use base64ct::{Base64, Encoding};
use der::{Reader, SliceReader};

use super::spelling;
use super::text::{is_one_of, starts_with};
use super::{Error, Form, Format, KeyFile, Kind, SecretBytes, asn1};
use crate::Algorithm;

pub const PRIVATE_KEY: &str = "PRIVATE KEY";
pub const ENCRYPTED_PRIVATE_KEY: &str = "ENCRYPTED PRIVATE KEY";
pub const PUBLIC_KEY: &str = "PUBLIC KEY";

const LINE_LEN: usize = 64;
const LONGEST_LABEL: usize = 40;

pub fn write(label: &str, der: &[u8]) -> SecretBytes {
    let [begin, end] = ["-----BEGIN ", "-----END "].map(|word| [word, label, "-----\n"].concat());
    let lines = der.chunks(LINE_LEN / 4 * 3);
    let mut pem =
        SecretBytes::with_capacity(begin.len() + lines.len() * (LINE_LEN + 1) + end.len());
    let mut line = SecretBytes::zeroed(LINE_LEN);
    pem.append(begin.as_bytes());
    for bytes in lines {
        pem.append(Base64::encode(bytes, &mut line.0).expect("48 bytes fill a line").as_bytes());
        pem.append(b"\n");
    }
    pem.append(end.as_bytes());
    pem
}

/// What stands between a `BEGIN` line and its `END` line.
pub struct Block<'a> {
    label: String,
    /// An error if one of the two lines is missing.
    body: Result<&'a [u8], &'static str>,
    /// Where it stands in the text: both lines and the body, or else the line that it has.
    pub span: Range<usize>,
}

/// A `BEGIN` or `END` line, wherever line breaks are, and however many dashes survived.
struct Marker {
    begins: bool,
    label: String,
    start: usize,
    end: usize,
}

/// The marker whose dashes begin at `start`; or else, where those dashes end.
fn marker(text: &[u8], start: usize) -> Result<Marker, usize> {
    let skip = |from: usize, set: &[u8]| {
        from + text[from..].iter().take_while(|&&byte| is_one_of(byte, set)).count()
    };
    let word = skip(start, b"- ");
    let (begins, label_start) = match &text[word..] {
        rest if starts_with(rest, b"BEGIN ") => (true, word + 6),
        rest if starts_with(rest, b"END ") => (false, word + 4),
        _ => return Err(word),
    };
    // A label may have single hyphens, as in ML-KEM; two dashes end it.
    let rest = &text[label_start..];
    let ends_at =
        |&len: &usize| starts_with(&rest[len..], b"--") || starts_with(&rest[len..], b"- -");
    let len = (0..rest.len().min(LONGEST_LABEL)).find(ends_at).ok_or(word)?;
    let label = String::from_utf8_lossy(&rest[..len]);
    let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Marker { begins, label, start, end: label_start + len })
}

/// Every block of an ASCII text.
pub fn blocks(text: &[u8]) -> Vec<Block<'_>> {
    const NO_END: &str = "damaged PEM: the matching END line is missing, so it may be truncated";
    const NO_BEGIN: &str = "damaged PEM: there is an END line but no BEGIN line";

    let (mut blocks, mut is_open, mut at) = (Vec::<Block>::new(), false, 0);
    while let Some(offset) = text[at..].iter().position(|&byte| is_one_of(byte, b"-")) {
        let Marker { begins, label, start, end } = match marker(text, at + offset) {
            Ok(found) => found,
            Err(next) => {
                at = next;
                continue;
            }
        };
        // The closing dashes are left to be found again: they may run into the next marker's.
        at = end;
        match blocks.last_mut() {
            Some(block) if is_open && !begins && block.label == label => {
                let body = &text[block.span.end..start];
                let dashes = body.iter().take_while(|&&byte| is_one_of(byte, b"- ")).count();
                (block.body, block.span.end) = (Ok(&body[dashes..]), end);
            }
            _ => {
                let body = Err(if begins { NO_END } else { NO_BEGIN });
                blocks.push(Block { label, body, span: start..end });
            }
        }
        is_open = begins;
    }
    blocks
}

impl Block<'_> {
    /// The half of a key pair that the label promises, if it is a label that we read.
    pub fn kind(&self) -> Option<Kind> {
        let (name, label) = self.split_label();
        let kind = match label {
            PRIVATE_KEY | ENCRYPTED_PRIVATE_KEY => Kind::Private,
            PUBLIC_KEY | "CERTIFICATE" | "X509 CERTIFICATE" | "TRUSTED CERTIFICATE" => Kind::Public,
            _ => return None,
        };
        name.is_none_or(|name| named_by(name).next().is_some()).then_some(kind)
    }

    /// What some programs put before a key's label, as in `ML-KEM-768 PRIVATE KEY`, and the rest.
    fn split_label(&self) -> (Option<&str>, &str) {
        match self.label.split_once(' ') {
            Some((name, rest @ (PRIVATE_KEY | PUBLIC_KEY))) if !self.is_encrypted() => {
                (Some(name), rest)
            }
            _ => (None, &self.label),
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.label == ENCRYPTED_PRIVATE_KEY
    }

    /// Whether its label is that of a key, ours or not, and not of parameters or a signature.
    pub fn may_hold_a_key(&self) -> bool {
        ["KEY", "CERTIFICATE", "ENCRYPTED"].iter().any(|word| self.label.contains(word))
    }

    /// The two names in a certificate, as DER.
    pub fn issuer_and_subject(&self) -> Option<[Vec<u8>; 2]> {
        let body = self.body.ok().filter(|_| self.label.ends_with("CERTIFICATE"))?;
        asn1::issuer_and_subject(&spelling::base64(body)?)
    }

    pub fn key(&self, passphrase: Option<&[u8]>) -> Result<KeyFile, Error> {
        const MISMATCH: Error =
            Error::Malformed("damaged PEM: the label does not match the contents");

        let label = &self.label;
        if label == "AGE ENCRYPTED FILE" {
            return Err(Error::AgeFile);
        } else if self.kind().is_none() {
            return Err(Error::Unsupported(format!("a PEM \"{label}\" block, which is not read")));
        }
        let body = self.body.map_err(Error::Malformed)?;
        let has_old_encryption = starts_with(body.trim_ascii_start(), b"Proc-Type:");
        match passphrase {
            None if self.is_encrypted() || has_old_encryption => return Err(Error::Encrypted),
            Some(_) if has_old_encryption => {
                return Err(Error::Unsupported(
                    "a key encrypted by PEM headers, not PKCS#8".into(),
                ));
            }
            _ => {}
        }
        let bytes =
            spelling::base64(body).ok_or(Error::Malformed("damaged PEM: invalid base64"))?;
        let (name, _) = self.split_label();
        if name.is_some() && !asn1::resembles_der(&bytes) {
            let what =
                format!("a PEM \"{label}\" block that holds a raw key or other bytes, not DER");
            return Err(Error::Unsupported(what));
        }
        // OpenSSL's trust settings follow the certificate.
        let first = SliceReader::new(&bytes).and_then(|mut reader| reader.tlv_bytes());
        let der = first.ok().filter(|_| label.starts_with("TRUSTED")).unwrap_or(&bytes);

        let key = asn1::read(der, Format::Pem, passphrase.filter(|_| self.is_encrypted()));
        let key = key.map_err(|error| if error == Error::Encrypted { MISMATCH } else { error })?;
        let matches = Some(key.kind()) == self.kind()
            && label.ends_with("CERTIFICATE") == (key.form == Form::Certificate)
            && self.is_encrypted() == key.is_encrypted()
            && name.is_none_or(|name| named_by(name).any(|named| named == key.algorithm));
        matches.then_some(key).ok_or(MISMATCH)
    }
}

/// The algorithms that a name, or the beginning of one, may mean.
fn named_by(name: &str) -> impl Iterator<Item = Algorithm> {
    let found = Algorithm::from_name(name);
    found.ok().into_iter().chain(found.err().into_iter().flat_map(|error| error.candidates()))
}

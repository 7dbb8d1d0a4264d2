//! PEM: written as RFC 7468 says, and found wherever it stands in a text.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use base64ct::{Base64, Encoding};

use super::text::{self, is_one_of, starts_with};
use super::{Error, Form, Format, KeyFile, Kind, SecretBytes, asn1};

pub const PRIVATE_KEY: &str = "PRIVATE KEY";
pub const PUBLIC_KEY: &str = "PUBLIC KEY";

const LINE_LEN: usize = 64;
const LONGEST_LABEL: usize = 40;

pub fn write(label: &str, der: &[u8]) -> SecretBytes {
    let (begin, end) = (format!("-----BEGIN {label}-----\n"), format!("-----END {label}-----\n"));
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
    /// `None` if the matching `END` line is missing.
    body: Option<&'a [u8]>,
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
    let word = skip(skip(start, b"-"), b" ");
    let (begins, label_start) = match &text[word..] {
        rest if starts_with(rest, b"BEGIN ") => (true, word + 6),
        rest if starts_with(rest, b"END ") => (false, word + 4),
        _ => return Err(word),
    };
    // A label may have single hyphens, as in ML-KEM; two dashes end it.
    let rest = &text[label_start..];
    let ends_at = |&len: &usize| starts_with(&rest[len..], b"--");
    let len = (0..rest.len().min(LONGEST_LABEL)).find(ends_at).ok_or(word)?;
    let label = String::from_utf8_lossy(&rest[..len]);
    let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Marker { begins, label, start, end: label_start + len })
}

/// Every block of an ASCII text.
pub fn blocks(text: &[u8]) -> Result<Vec<Block<'_>>, Error> {
    let (mut blocks, mut open, mut stray_end) = (Vec::<Block>::new(), None, false);
    let mut at = 0;
    while let Some(offset) = text[at..].iter().position(|&byte| is_one_of(byte, b"-")) {
        let found = match marker(text, at + offset) {
            Ok(found) => found,
            Err(next) => {
                at = next;
                continue;
            }
        };
        // The closing dashes are left to be found again: they may run into the next marker's.
        at = found.end;
        if found.begins {
            open = Some(at);
            blocks.push(Block { label: found.label, body: None });
        } else if let (Some(from), Some(block)) = (open.take(), blocks.last_mut()) {
            let body = &text[from..found.start];
            let dashes = body.iter().take_while(|&&byte| is_one_of(byte, b"-")).count();
            block.body = (block.label == found.label).then_some(&body[dashes..]);
        } else {
            stray_end = true;
        }
    }
    if stray_end && blocks.is_empty() {
        return Err(Error::Malformed("damaged PEM: there is an END line but no BEGIN line"));
    }
    Ok(blocks)
}

impl Block<'_> {
    /// The half of a key pair that the label promises, if it is a label that we read.
    pub fn kind(&self) -> Option<Kind> {
        match &*self.label {
            PRIVATE_KEY | "ENCRYPTED PRIVATE KEY" => Some(Kind::Private),
            PUBLIC_KEY | "CERTIFICATE" | "X509 CERTIFICATE" => Some(Kind::Public),
            _ => None,
        }
    }

    pub fn key(&self) -> Result<KeyFile, Error> {
        if self.kind().is_none() {
            let label = &self.label;
            return Err(Error::Unsupported(format!("a PEM \"{label}\" block, not a KEM key")));
        }
        let body = self.body.ok_or(Error::Malformed(
            "damaged PEM: the matching END line is missing, so it may be truncated",
        ))?;
        if self.label.starts_with("ENCRYPTED")
            || starts_with(body.trim_ascii_start(), b"Proc-Type:")
        {
            return Err(Error::Encrypted);
        }
        let der = text::base64(body).ok_or(Error::Malformed("damaged PEM: invalid base64"))?;
        let key = asn1::read(&der, Format::Pem)?;
        let is_certificate = self.label.ends_with("CERTIFICATE");
        if Some(key.kind()) != self.kind() || is_certificate != (key.form == Form::Certificate) {
            return Err(Error::Malformed("damaged PEM: the label does not match the contents"));
        }
        Ok(key)
    }
}

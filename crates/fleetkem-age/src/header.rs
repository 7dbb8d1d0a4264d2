//! A file's header, and the file key that authenticates it.

use std::io::{BufRead, Read};

use fleetkem::{OsRandom, RandomSource, wiping_stack};
use hkdf::Hkdf;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use zeroize::Zeroizing;

use crate::stanza::{self, Stanza};
use crate::wrapping::Wrapped;
use crate::{Error, MAX_HEADER_LEN, MAX_RECIPIENTS};

pub const FIRST_LINE: &str = "age-encryption.org/v1\n";
/// The header's authentication covers its last line up to here.
const LAST_MARK: &str = "---";
/// Each may cost a decapsulation for each key. Other programs add stanzas of their own.
const MAX_STANZAS: usize = 4 * MAX_RECIPIENTS;

/// A key on the heap, where moving its owner leaves no copy of it.
pub type Secret<const LEN: usize> = Box<Zeroizing<[u8; LEN]>>;
pub type FileKey = Secret<16>;

pub fn blank<const LEN: usize>() -> Secret<LEN> {
    Box::new(Zeroizing::new([0; LEN]))
}

pub fn random<const LEN: usize>() -> Result<Secret<LEN>, Error> {
    let mut bytes = blank();
    OsRandom.fill(&mut **bytes).map_err(|_| fleetkem::Error::Random)?;
    Ok(bytes)
}

/// HKDF-SHA256.
pub fn derive(secret: &[u8], salt: &[u8], info: &[u8]) -> Secret<32> {
    let mut key = blank();
    wiping_stack(|| Hkdf::<Sha256>::new(Some(salt), secret).expand(info, &mut **key))
        .expect("one hash is not too long");
    key
}

fn with_mac<T>(file_key: &FileKey, text: &[u8], finish: impl FnOnce(Hmac<Sha256>) -> T) -> T {
    let key = derive(&***file_key, b"", b"header");
    wiping_stack(|| {
        finish(Hmac::new_from_slice(&**key).expect("HMAC takes any key").chain_update(text))
    })
}

/// Ends a header that has its first line and its stanzas.
pub fn finish(text: &mut String, file_key: &FileKey) {
    text.push_str(LAST_MARK);
    let mac = with_mac(file_key, text.as_bytes(), |mac| mac.finalize().into_bytes());
    text.extend([" ", &stanza::to_base64(&mac), "\n"]);
}

/// A header that is well formed, and not yet authenticated.
pub struct Header {
    pub stanzas: Vec<Wrapped>,
    /// Its bytes in the file, without any armour.
    pub len: usize,
    authenticated: Vec<u8>,
    mac: Vec<u8>,
}

impl Header {
    pub fn read(input: &mut dyn BufRead) -> Result<Self, Error> {
        let mut input = input.take(MAX_HEADER_LEN as u64);
        Self::read_lines(&mut input).map_err(|error| match error {
            Error::CutOff if input.limit() == 0 => Error::TooManyRecipients,
            error => error,
        })
    }

    fn read_lines(input: &mut dyn BufRead) -> Result<Self, Error> {
        let (mut text, mut stanzas) = (Vec::new(), Vec::new());
        if stanza::read_line(input, &mut text)? != FIRST_LINE.trim_end().as_bytes() {
            return Err(Error::NotAge);
        }
        let (start, mac) = loop {
            let start = text.len();
            let line = String::from_utf8_lossy(stanza::read_line(input, &mut text)?).into_owned();
            if let Some(mac) = line.strip_prefix("--- ") {
                break (start, stanza::from_base64(mac.as_bytes())?);
            } else if stanzas.len() == MAX_STANZAS {
                return Err(Error::TooManyRecipients);
            }
            stanzas.push(Wrapped::parse(&Stanza::read(line, input, &mut text)?)?);
        };
        // A passphrase says that its owner made the file, which a second recipient would belie.
        let has_passphrase = stanzas.iter().any(|it| matches!(it, Wrapped::Passphrase { .. }));
        if mac.len() != 32 || stanzas.is_empty() || has_passphrase && stanzas.len() > 1 {
            return Err(Error::DamagedHeader);
        }
        let len = text.len();
        text.truncate(start + LAST_MARK.len());
        Ok(Self { stanzas, len, authenticated: text, mac })
    }

    pub fn authenticate(&self, file_key: &FileKey) -> Result<(), Error> {
        with_mac(file_key, &self.authenticated, |mac| mac.verify_slice(&self.mac))
            .map_err(|_| Error::DamagedHeader)
    }
}

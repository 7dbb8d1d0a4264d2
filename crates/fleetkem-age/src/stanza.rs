//! The stanza, of which age's header and its plugin protocol are both made.

use std::io::BufRead;

use base64ct::{Base64Unpadded, Encoding};
use zeroize::Zeroizing;

use crate::Error;

const COLUMNS: usize = 64;

/// A line of words, of which the first is its type, and a body.
pub struct Stanza {
    pub line: Zeroizing<String>,
    pub body: Zeroizing<Vec<u8>>,
}

pub fn to_base64(bytes: &[u8]) -> String {
    Base64Unpadded::encode_string(bytes)
}

/// Takes only the canonical spelling.
pub fn from_base64(digits: &[u8]) -> Result<Vec<u8>, Error> {
    let digits = str::from_utf8(digits).map_err(|_| Error::DamagedHeader)?;
    Base64Unpadded::decode_vec(digits).map_err(|_| Error::DamagedHeader)
}

/// Appends the next line to `text`, and gives it without its end.
pub fn read_line<'a>(input: &mut dyn BufRead, text: &'a mut Vec<u8>) -> Result<&'a [u8], Error> {
    let start = text.len();
    input.read_until(b'\n', text).map_err(Error::from_read)?;
    match &text[start..] {
        line if !line.is_ascii() => Err(Error::DamagedHeader),
        [line @ .., b'\n'] => Ok(line),
        _ => Err(Error::CutOff),
    }
}

impl Stanza {
    pub fn new(line: String, body: Vec<u8>) -> Self {
        Self { line: line.into(), body: body.into() }
    }

    /// Its type, and its arguments. No type that we know has as many as are left out.
    pub fn words(&self) -> Vec<&str> {
        self.line.split(' ').take(8).collect()
    }

    /// Reads the rest of the stanza whose `first_line` has been read, and appends it to `text`.
    pub fn read(
        first_line: String,
        input: &mut dyn BufRead,
        text: &mut Vec<u8>,
    ) -> Result<Self, Error> {
        let first_line = Zeroizing::new(first_line);
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_graphic());
        let line = first_line.strip_prefix("-> ").filter(|line| line.split(' ').all(is_word));
        let (line, mut digits) = (line.ok_or(Error::DamagedHeader)?, Zeroizing::new(Vec::new()));
        loop {
            let more = read_line(input, text)?;
            digits.extend_from_slice(more);
            match more.len() {
                COLUMNS => {}
                ..COLUMNS => return Ok(Self::new(line.into(), from_base64(&digits)?)),
                _ => return Err(Error::DamagedHeader),
            }
        }
    }

    pub fn write(&self, text: &mut String) {
        text.extend(["-> ", &self.line, "\n"]);
        let digits = Zeroizing::new(to_base64(&self.body));
        // The last line is never full, so it may be empty.
        for start in (0..=digits.len()).step_by(COLUMNS) {
            text.extend([&digits[start..digits.len().min(start + COLUMNS)], "\n"]);
        }
    }
}

//! The input of a decryption: its armour, its header, and what to blame when it fails.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use age::armor::ArmoredReader;

use crate::worker::Input;
use crate::{Error, MAX_HEADER_LEN};

const FIRST_LINE: &[u8] = b"age-encryption.org/v1\n";
const ARMOUR: &[u8] = b"-----BEGIN AGE ENCRYPTED FILE-----";

/// Whether the input has ended. The `age` crate reports an early end and damage alike.
#[derive(Clone, Copy)]
pub struct End<'a>(pub &'a Cell<bool>);

impl End<'_> {
    pub fn blame(self, at_the_end: Error, before: Error) -> Error {
        if self.0.get() { at_the_end } else { before }
    }
}

/// The ASCII of armour as editors save it: without NULs, byte-order marks, blank lines and
/// stray spaces. It also bounds a line, which the `age` crate would read whole.
struct Tidied<R> {
    input: R,
    /// What has been kept of the current line.
    line: Vec<u8>,
}

impl<R: Read> Read for Tidied<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 {
            let len = self.input.read(buffer)?;
            for at in 0..len {
                let byte = if buffer[at] == b'\r' { b'\n' } else { buffer[at] };
                match (byte, &self.line[..]) {
                    (b'\n', [_, ..]) => self.line.clear(),
                    // Spaces belong only between the words of the first and last lines.
                    (b'!'..=b'~', _) | (b' ', [b'-', .., b'A'..=b'Z']) => self.line.push(byte),
                    _ => continue,
                }
                buffer[kept] = byte;
                kept += 1;
            }
            // A whole buffer without a character is no armour either, and may never end.
            if self.line.len() > 1024 || kept == 0 && len >= 1024 {
                return Err(ErrorKind::InvalidData.into());
            } else if len == 0 {
                break;
            }
        }
        Ok(kept)
    }
}

/// A file without its armour, whose header has been read ahead, up to the limit.
pub struct Header<'a> {
    header: Vec<u8>,
    rest: Box<dyn BufRead + 'a>,
}

impl<'a> Header<'a> {
    pub fn read(mut input: Input<'a>) -> Result<Self, Error> {
        let end = End(input.has_ended);
        let mut rest: Box<dyn BufRead> = if let Ok([b'a', ..]) = input.fill_buf() {
            Box::new(input)
        } else {
            let mut text = BufReader::new(Tidied { input, line: Vec::new() });
            expect(end, &mut text, ARMOUR)?;
            Box::new(ArmoredReader::new(ARMOUR.chain(text)))
        };
        expect(end, &mut rest, FIRST_LINE)?;
        let mut header = FIRST_LINE.to_vec();
        loop {
            let start = header.len();
            let read =
                (&mut rest).take((MAX_HEADER_LEN - start) as u64).read_until(b'\n', &mut header);
            match &header[start..] {
                line if read.is_ok() && line.starts_with(b"---") && line.ends_with(b"\n") => {
                    return Ok(Self { header, rest });
                }
                // Past a damaged last line, the payload would be read up to the file's end.
                line if !line.is_ascii() => return Err(Error::DamagedHeader),
                [.., b'\n'] => {}
                _ if header.len() == MAX_HEADER_LEN => return Err(Error::TooManyRecipients),
                _ => return Err(end.blame(Error::CutOff, Error::DamagedHeader)),
            }
        }
    }
}

/// Reads past a fixed beginning.
fn expect(end: End<'_>, input: &mut dyn Read, fixed: &[u8]) -> Result<(), Error> {
    let mut found = Vec::new();
    let read = input.take(fixed.len() as u64).read_to_end(&mut found);
    match fixed.strip_prefix(&*found) {
        Some([]) => Ok(()),
        Some(_) if read.is_err() || !found.is_empty() => {
            Err(end.blame(Error::CutOff, Error::NotAge))
        }
        _ => Err(Error::NotAge),
    }
}

impl Read for Header<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.rest.read(buffer)
    }
}

impl BufRead for Header<'_> {
    /// The whole header at once: the `age` crate parses all that it has after each call, which line
    /// by line would take quadratic time.
    fn read_until(&mut self, _: u8, bytes: &mut Vec<u8>) -> io::Result<usize> {
        let len = self.header.len();
        bytes.append(&mut self.header);
        Ok(len)
    }

    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.rest.fill_buf()
    }

    fn consume(&mut self, len: usize) {
        self.rest.consume(len);
    }
}

//! Armour: a file as base64 between two lines. It is written strictly, and read as mail and editors
//! leave it, since every byte inside is authenticated.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read, Write};

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};

use crate::Error;
use crate::header::FIRST_LINE;

const BEGIN: &[u8] = b"-----BEGIN AGE ENCRYPTED FILE-----\n";
const END: &[u8] = b"-----END AGE ENCRYPTED FILE-----\n";
/// The bytes that a line of 64 digits spells.
const LINE_BYTES: usize = 48;
/// The most other text that may stand before the armour, after it, or between two of its digits.
const MAX_AROUND: usize = 1 << 20;

/// An output, with armour or without.
pub struct Sink<W> {
    output: W,
    armour: Option<Lines>,
}

struct Lines {
    /// Bytes that do not yet fill a line.
    held: Vec<u8>,
    text: Vec<u8>,
}

impl Lines {
    /// Spells the first `len` bytes that are held.
    fn spell(&mut self, len: usize) {
        let digits = BASE64_STANDARD.encode(self.held.drain(..len));
        for line in digits.as_bytes().chunks(LINE_BYTES / 3 * 4) {
            self.text.extend_from_slice(line);
            self.text.push(b'\n');
        }
    }
}

impl<W: Write> Sink<W> {
    pub fn new(output: W, is_armoured: bool) -> Self {
        Self { output, armour: is_armoured.then(|| Lines { held: Vec::new(), text: BEGIN.into() }) }
    }

    pub fn finish(mut self) -> io::Result<W> {
        if let Some(mut lines) = self.armour {
            lines.spell(lines.held.len());
            self.output.write_all(&[&lines.text, END].concat())?;
        }
        self.output.flush().map(|()| self.output)
    }
}

impl<W: Write> Write for Sink<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(lines) = &mut self.armour else { return self.output.write(bytes) };
        lines.held.extend_from_slice(bytes);
        lines.spell(lines.held.len() / LINE_BYTES * LINE_BYTES);
        self.output.write_all(&lines.text)?;
        lines.text.clear();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

/// Whether a byte of armour counts. White space, mail's quoting and padding do not, nor the NULs and
/// marks of UTF-16.
fn counts(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b'>') & (byte != b'=')
}

fn counted(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().copied().filter(|&byte| counts(byte)).collect()
}

/// A file's own bytes, from an input with armour or without.
pub struct Source<R> {
    input: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    armour: Option<Digits>,
}

#[derive(Default)]
struct Digits {
    /// Those that do not yet fill a group of four.
    held: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
    /// Bytes read since the last digit.
    idle: usize,
    has_ended: bool,
}

impl<R: Read> Source<R> {
    /// Reads up to the file's first byte.
    pub fn new(mut input: R) -> Result<Self, Error> {
        // Enough for the first line as UTF-16, and less than any whole file.
        let mut start = Vec::new();
        input.by_ref().take(64).read_to_end(&mut start).map_err(Error::from_read)?;
        let first_line = FIRST_LINE.as_bytes();
        let is_binary = start.starts_with(first_line) || first_line.starts_with(&start);
        if start.is_empty() {
            return Err(Error::NotAge);
        } else if !is_binary && counted(&start).starts_with(&counted(first_line)) {
            let is_other_version = start.starts_with(first_line.trim_ascii_end())
                && start[first_line.len() - 1].is_ascii_graphic();
            return Err(if is_other_version { Error::NotAge } else { Error::SavedAsText });
        }
        let mut input = BufReader::with_capacity(64 << 10, Cursor::new(start).chain(input));
        if !is_binary && !skip_to_begin(&mut input)? {
            return Err(Error::NotAge);
        }
        Ok(Self { input, armour: (!is_binary).then(Digits::default) })
    }

    pub fn is_armoured(&self) -> bool {
        self.armour.is_some()
    }
}

/// Reads past the next BEGIN line, and says whether there was one.
fn skip_to_begin(input: &mut dyn BufRead) -> Result<bool, Error> {
    let (begin, mut seen) = (counted(BEGIN), Vec::new());
    for byte in input.bytes().take(MAX_AROUND) {
        seen.extend(Some(byte.map_err(Error::from_read)?).filter(|&byte| counts(byte)));
        if seen.ends_with(&begin) {
            return Ok(true);
        }
    }
    let is_cut = seen.starts_with(b"-----BEGINAGE") && begin.starts_with(&seen);
    if is_cut { Err(Error::CutOff) } else { Ok(false) }
}

impl Digits {
    /// Decodes what one read gives.
    fn refill(&mut self, input: &mut dyn BufRead) -> io::Result<()> {
        let text = input.fill_buf()?;
        if text.is_empty() {
            return Err(Error::CutOff.into());
        }
        let body = if text.contains(&b'-') { text.split(|&it| it == b'-').next() } else { None };
        let (is_last, body) = (body.is_some(), body.unwrap_or(text));
        let (before, body_len) = (self.held.len(), body.len());
        keep_digits(body, &mut self.held);
        let len = self.held.len();
        input.consume(body_len);
        self.idle = if len == before { self.idle + body_len } else { 0 };

        let whole = self.held.drain(..if is_last { len } else { len / 4 * 4 });
        let bytes = BASE64_STANDARD_NO_PAD.decode(whole).ok().filter(|_| self.idle <= MAX_AROUND);
        self.decoded = Cursor::new(bytes.ok_or(Error::DamagedArmour)?);
        self.has_ended = is_last;
        if is_last { Ok(read_end(input)?) } else { Ok(()) }
    }
}

/// Appends the bytes of `text` that count. A tidy line is checked and copied whole.
fn keep_digits(mut text: &[u8], digits: &mut Vec<u8>) {
    const COLUMNS: usize = LINE_BYTES / 3 * 4;
    while let [first, rest @ ..] = text {
        text = match text.split_first_chunk::<COLUMNS>() {
            _ if !counts(*first) => rest,
            Some((line, rest)) if line.iter().fold(true, |all, &byte| all & counts(byte)) => {
                digits.extend_from_slice(line);
                rest
            }
            _ => {
                let (run, rest) = text.split_at(text.iter().take_while(|&&it| counts(it)).count());
                digits.extend_from_slice(run);
                rest
            }
        };
    }
}

/// Reads the END line and what follows it, which may be a signature but not another file.
fn read_end(input: &mut dyn BufRead) -> Result<(), Error> {
    let (end, mut rest) = (counted(END), Vec::new());
    input.take(MAX_AROUND as u64).read_to_end(&mut rest).map_err(Error::from_read)?;
    match counted(&rest) {
        seen if !seen.starts_with(&end) && end.starts_with(&seen) => Err(Error::CutOff),
        seen if !seen.starts_with(&end) => Err(Error::DamagedArmour),
        _ if rest.len() == MAX_AROUND || skip_to_begin(&mut &rest[..])? => Err(Error::MoreFollows),
        _ => Ok(()),
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(digits) = &mut self.armour else { return self.input.read(buffer) };
        while digits.decoded.fill_buf()?.is_empty() && !digits.has_ended {
            digits.refill(&mut self.input)?;
        }
        digits.decoded.read(buffer)
    }
}

//! Finding what a text holds: PEM blocks, age's keys, and what only looks like a key.

use alloc::format;
use alloc::vec::Vec;

use super::age::{self, Spelled};
use super::pem::{self, Block};
use super::spelling::AROUND_BASE64;
use super::text::{is_one_of, starts_with};
use super::{Error, KeyFile, Kind};

/// Keys that are neither PEM nor DER, by how they begin.
const FOREIGN_KEYS: &[(&str, &str)] = &[
    ("ssh-", "an OpenSSH public key"),
    ("ecdsa-sha2-", "an OpenSSH public key"),
    ("sk-ssh-", "an OpenSSH public key"),
    ("sk-ecdsa-sha2-", "an OpenSSH public key"),
    ("PuTTY-User-Key-File", "a PuTTY key"),
];

/// The error for a text that begins as one of those keys.
pub fn foreign_key(text: &[u8]) -> Option<Error> {
    let (_, what) = FOREIGN_KEYS.iter().find(|(mark, _)| starts_with(text, mark.as_bytes()))?;
    Some(Error::Unsupported(format!("{what}, not a KEM key")))
}

/// Words this long are not prose. A long run of them may be a key that has lost its frame, or
/// one that was appended to a file of UTF-16, where the shortest public key reads as 450 characters.
const LONG_WORD: usize = 32;
const LONG_RUN: usize = 440;

pub enum Item<'a> {
    Pem(Block<'a>),
    Age(Spelled<'a>),
    /// Text that is no key of ours, and that a list cannot pass over.
    Stray(Error),
}

pub struct Entry<'a> {
    /// Where it begins, counting from 1.
    pub line: usize,
    pub item: Item<'a>,
}

impl Entry<'_> {
    pub fn kind(&self) -> Option<Kind> {
        match &self.item {
            Item::Pem(block) => block.kind(),
            Item::Age(spelled) => Some(spelled.kind),
            Item::Stray(_) => None,
        }
    }

    pub fn is_encrypted(&self) -> bool {
        matches!(&self.item, Item::Pem(block) if block.is_encrypted())
    }

    pub fn key(&self, passphrase: Option<&[u8]>) -> Result<KeyFile, Error> {
        match &self.item {
            Item::Pem(block) => block.key(passphrase),
            Item::Age(spelled) => spelled.key(),
            Item::Stray(error) => Err(error.clone()),
        }
    }
}

/// The entries of a text, in order.
pub struct Scan<'a> {
    pub entries: Vec<Entry<'a>>,
    pub has_pem: bool,
    /// Whether it holds more than one entry and its quoting.
    pub has_more: bool,
    text: &'a [u8],
    /// A place in the text, and the line that it is on.
    counted: (usize, usize),
}

impl<'a> Scan<'a> {
    /// `None` if the text has neither a PEM block nor one of age's keys.
    pub fn of(text: &'a [u8]) -> Option<Self> {
        let blocks = pem::blocks(text);
        let (has_pem, has_more) = (!blocks.is_empty(), text.iter().any(|&it| is_one_of(it, b"#")));
        let mut scan = Self { entries: Vec::new(), has_pem, has_more, text, counted: (0, 1) };
        let mut at = 0;
        for block in blocks {
            let span = block.span.clone();
            scan.add_words(at, span.start);
            scan.add(span.start, Item::Pem(block));
            at = span.end;
        }
        scan.add_words(at, text.len());
        scan.has_more |= scan.entries.len() > 1;
        scan.entries.iter().any(|entry| !matches!(entry.item, Item::Stray(_))).then_some(scan)
    }

    fn add(&mut self, at: usize, item: Item<'a>) {
        let (from, line) = self.counted;
        let line = line + self.text[from..at].iter().filter(|&&it| is_one_of(it, b"\n")).count();
        self.counted = (at, line);
        self.entries.push(Entry { line, item });
    }

    /// Adds what stands outside the PEM blocks. Any prose may surround those, but as in age itself,
    /// a file of age's keys alone may hold nothing else.
    fn add_words(&mut self, mut at: usize, end: usize) {
        let is_gap = |byte: u8| is_one_of(byte, AROUND_BASE64) || is_one_of(byte, b"-");
        let (mut run_start, mut run_len, mut has_stray) = (at, 0, false);
        loop {
            at += self.text[at..end].iter().take_while(|&&byte| is_gap(byte)).count();
            let rest = &self.text[at..end];
            if rest.is_empty() {
                return;
            } else if let Some((spelled, len)) = age::find(rest) {
                self.add(at, Item::Age(spelled));
                (at, run_len) = (at + len, 0);
                continue;
            }
            let len = age::word_len(rest);
            run_start = if run_len == 0 { at } else { run_start };
            run_len = if len < LONG_WORD { 0 } else { run_len + len };
            let stray = match foreign_key(rest) {
                // Only the first is ever reported.
                _ if has_stray => None,
                Some(error) => Some(error),
                None if !self.has_pem => Some(Error::Malformed(
                    "beside its age keys it has text that is neither one of them nor a # comment",
                )),
                None if run_len >= LONG_RUN => Some(Error::Malformed(
                    "this looks like a key, but is neither a PEM block nor one of age's keys",
                )),
                None => None,
            };
            if let Some(error) = stray {
                self.add(run_start, Item::Stray(error));
                has_stray = true;
            }
            (at, self.has_more) = (at + len, true);
        }
    }
}

//! The payload: chunks of 64 KiB, each sealed under a nonce that holds its index and says whether it
//! is the last. They are read, transformed and written in batches.

use std::io::{ErrorKind, Read, Write};

use fleetkem_hpke::cipher::{Cipher, NONCE_LEN, OnError};
use fleetkem_hpke::{Aead, TAG_LEN};

use crate::Error;
use crate::buffer::Buffer;
use crate::header::{FileKey, Secret, derive};

pub const CHUNK_LEN: usize = 64 << 10;
const SEALED_CHUNK_LEN: usize = CHUNK_LEN + TAG_LEN;
/// Chunks in a batch. Its input and its output fit in a core's second-level cache together.
pub const BATCH_CHUNKS: usize = 4;
/// The random bytes between the header and the first chunk.
pub const SALT_LEN: usize = 16;

/// The bytes of plaintext in a payload of `len` bytes, if a payload can have that length.
pub fn plaintext_len(len: u64) -> Option<u64> {
    let (sealed_len, sealed_chunk_len) =
        (len.checked_sub(SALT_LEN as u64)?, SEALED_CHUNK_LEN as u64);
    let chunks = sealed_len.div_ceil(sealed_chunk_len).max(1);
    let plain_len = sealed_len.checked_sub(chunks * TAG_LEN as u64)?;
    (plain_len.div_ceil(CHUNK_LEN as u64).max(1) == chunks).then_some(plain_len)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Seal,
    Open,
}

impl Direction {
    /// The bytes in a whole chunk of its input.
    fn chunk_len(self) -> usize {
        if self == Self::Seal { CHUNK_LEN } else { SEALED_CHUNK_LEN }
    }
}

/// Where some chunks stand in their file. Only the file's last chunk may be short.
#[derive(Clone, Copy)]
pub struct Place {
    pub first: u64,
    pub count: usize,
    pub ends_the_file: bool,
}

/// One thread's room for a batch.
pub struct Batch {
    pub input: Buffer,
    pub output: Buffer,
}

impl Batch {
    pub fn new() -> Self {
        // One byte more shows that the input goes on.
        let [input, output] = [1, 0].map(|more| BATCH_CHUNKS * SEALED_CHUNK_LEN + more);
        Self { input: Buffer::with_capacity(input), output: Buffer::with_capacity(output) }
    }
}

pub struct Payload {
    key: Secret<32>,
    direction: Direction,
}

impl Payload {
    pub fn new(file_key: &FileKey, salt: &[u8], direction: Direction) -> Self {
        Self { key: derive(&***file_key, salt, b"payload"), direction }
    }

    /// Fills the batch's output. After an error, that holds the chunks that were sound.
    pub fn transform(&self, place: Place, batch: &mut Batch) -> Result<(), Error> {
        let (mut chunks, output) =
            (batch.input.chunks(self.direction.chunk_len()), &mut batch.output);
        output.resize(0);
        (0..place.count).try_for_each(|at| {
            let (chunk, index) = (chunks.next().unwrap_or_default(), place.first + at as u64);
            let is_last = place.ends_the_file && at + 1 == place.count;
            if self.direction == Direction::Open {
                return self.open(index, is_last, chunk, output);
            }
            let sealed = output.grow(chunk.len() + TAG_LEN);
            self.cipher(&nonce(index, is_last)).seal(chunk, sealed).expect("the lengths fit");
            Ok(())
        })
    }

    fn open(
        &self,
        index: u64,
        is_last: bool,
        chunk: &[u8],
        output: &mut Buffer,
    ) -> Result<(), Error> {
        let len = chunk.len().checked_sub(TAG_LEN).ok_or(Error::CutOff)?;
        let (start, offset) = (output.len(), index * CHUNK_LEN as u64);
        let plain = output.grow(len);
        let mut opens_as = |is_last| {
            self.cipher(&nonce(index, is_last)).open(chunk, plain, OnError::MayBeZeroed).is_ok()
        };
        // Only an empty file may end in an empty chunk.
        if (len > 0 || index == 0) && opens_as(is_last) {
            return Ok(());
        }
        // A sound chunk that is wrong about the file's end shows a cut, or bytes that were added.
        let is_sound = len == CHUNK_LEN && opens_as(!is_last);
        output.resize(if is_sound { start + len } else { start });
        Err(match (is_sound, is_last) {
            (true, true) => Error::CutOff,
            (true, false) => Error::Damaged { offset: offset + len as u64 },
            (false, true) => Error::DamagedEnd,
            (false, false) => Error::Damaged { offset },
        })
    }

    fn cipher<'a>(&'a self, nonce: &'a [u8; NONCE_LEN]) -> Cipher<'a> {
        Cipher { aead: Aead::ChaCha20Poly1305, key: &**self.key, nonce, aad: b"" }
    }

    /// Transforms the rest of `source`, on this thread alone.
    pub fn copy(
        &self,
        source: &mut Source<impl Read>,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        let mut batch = Batch::new();
        while !source.has_ended {
            let place = source.take(&mut batch.input, &|| false)?;
            let verdict = self.transform(place, &mut batch);
            output.write_all(&batch.output).map_err(Error::Write)?;
            verdict?;
        }
        Ok(())
    }
}

fn nonce(index: u64, is_last: bool) -> [u8; NONCE_LEN] {
    let mut nonce = [0; NONCE_LEN];
    nonce[3..11].copy_from_slice(&index.to_be_bytes());
    nonce[11] = is_last.into();
    nonce
}

/// An input, cut into batches.
pub struct Source<R> {
    input: R,
    chunk_len: usize,
    /// What followed the last batch: a byte of a file, or up to a chunk of a pipe.
    carried: Buffer,
    /// The index of the next chunk.
    pub next: u64,
    pub has_ended: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R, direction: Direction) -> Self {
        let chunk_len = direction.chunk_len();
        Self {
            input,
            chunk_len,
            carried: Buffer::with_capacity(chunk_len),
            next: 0,
            has_ended: false,
        }
    }

    /// Reads the next batch. It waits only until one chunk is known to be the last or not, so a slow
    /// input holds nothing up. An interrupted read is tried again, unless the work `is_stopped`.
    pub fn take(
        &mut self,
        buffer: &mut Buffer,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Place, Error> {
        buffer.resize(0);
        buffer.append(&self.carried);
        while buffer.len() <= self.chunk_len && !self.has_ended {
            let (len, wanted) = (buffer.len(), BATCH_CHUNKS * self.chunk_len + 1 - buffer.len());
            match self.input.read(&mut buffer.room()[..wanted]) {
                Ok(0) => self.has_ended = true,
                Ok(more) => buffer.resize(len + more),
                Err(error) if error.kind() == ErrorKind::Interrupted && !is_stopped() => {}
                Err(error) => {
                    self.has_ended = true;
                    return Err(Error::from_read(error));
                }
            }
        }
        let count = if self.has_ended { 1 } else { (buffer.len() - 1) / self.chunk_len };
        let len = buffer.len().min(count * self.chunk_len);
        self.carried.resize(0);
        self.carried.append(&buffer[len..]);
        buffer.resize(len);
        let first = self.next;
        self.next += count as u64;
        Ok(Place { first, count, ends_the_file: self.has_ended })
    }
}

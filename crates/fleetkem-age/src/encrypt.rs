//! Making a file.

use std::fmt;
use std::io::{self, Read, Write};

use fleetkem::{Kem, PublicKey};

use crate::armour::Sink;
use crate::batches::Waiting;
use crate::header::{self, FIRST_LINE, FileKey};
use crate::payload::{BATCH_CHUNKS, Batch, CHUNK_LEN, Direction, Payload, Place, SALT_LEN, Source};
use crate::{Error, MAX_RECIPIENTS, turns, wrapping};

/// What age reads of a header, less room for its last line. Only age can ask a hardware token.
const AGES_HEADER_LEN: usize = (2 << 20) - 64;

/// One file that is about to be made: first its recipients, then its contents.
///
/// ```
/// use std::io::Write;
///
/// use fleetkem::{OsRandom, PrivateKey, XWing};
/// use fleetkem_age::Encryptor;
///
/// let key = PrivateKey::generate(XWing, &mut OsRandom)?;
/// let mut file = Encryptor::new()?.armored(true);
/// file.add(key.public_key())?;
/// let mut writer = file.writer(Vec::new())?;
/// writer.write_all(b"a letter")?;
/// assert!(writer.finish()?.starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Encryptor {
    file_key: FileKey,
    header: String,
    waiting: Waiting,
    recipients: usize,
    has_passphrase: bool,
    has_token: bool,
    is_armoured: bool,
}

impl Encryptor {
    /// A file with no recipients yet.
    pub fn new() -> Result<Self, Error> {
        Ok(Self {
            file_key: header::random()?,
            header: FIRST_LINE.into(),
            waiting: Waiting::default(),
            recipients: 0,
            has_passphrase: false,
            has_token: false,
            is_armoured: false,
        })
    }

    /// A file that this passphrase opens, and no key. That takes about a second and 256 MiB.
    pub fn with_passphrase(passphrase: &[u8]) -> Result<Self, Error> {
        Self::with_work_factor(passphrase, wrapping::WORK_FACTOR)
    }

    pub(crate) fn with_work_factor(passphrase: &[u8], work_factor: u8) -> Result<Self, Error> {
        let mut file = Self { recipients: 1, has_passphrase: true, ..Self::new()? };
        wrapping::to_passphrase(passphrase, work_factor, &file.file_key)?.write(&mut file.header);
        Ok(file)
    }

    /// Whether to write it as text, which is a third longer.
    pub fn armored(self, is_armoured: bool) -> Self {
        Self { is_armoured, ..self }
    }

    /// Adds a recipient.
    pub fn add<K: Kem>(&mut self, key: &PublicKey<K>) -> Result<(), Error> {
        self.add_stanza(key, false)
    }

    /// Adds an `age1tagpq1…` recipient, whose key is in a hardware token. Whoever has that public key
    /// can tell that the file is for it.
    pub fn add_tagged<K: Kem>(&mut self, key: &PublicKey<K>) -> Result<(), Error> {
        self.add_stanza(key, true)
    }

    fn add_stanza<K: Kem>(&mut self, key: &PublicKey<K>, is_tagged: bool) -> Result<(), Error> {
        if self.has_passphrase {
            return Err(Error::Misuse("a file under a passphrase can have no other recipient"));
        } else if self.recipients == MAX_RECIPIENTS {
            return Err(Error::TooManyRecipients);
        }
        self.waiting.add(key, is_tagged, &self.file_key, &mut self.header)?;
        self.recipients += 1;
        self.has_token |= is_tagged;
        Ok(())
    }

    /// Writes all that precedes the first chunk.
    fn begin<W: Write>(mut self, output: W) -> Result<(Payload, Sink<W>), Error> {
        self.waiting.flush(&self.file_key, &mut self.header)?;
        if self.recipients == 0 {
            return Err(Error::NoRecipients);
        } else if self.has_token && self.header.len() > AGES_HEADER_LEN {
            return Err(Error::Misuse(
                "too many recipients beside a hardware token's: age reads 2 MiB of header",
            ));
        }
        header::finish(&mut self.header, &self.file_key);
        let (salt, mut start) = (header::random::<SALT_LEN>()?, self.header.into_bytes());
        start.extend(**salt);
        let mut sink = Sink::new(output, self.is_armoured);
        sink.write_all(&start).map_err(Error::Write)?;
        Ok((Payload::new(&self.file_key, &**salt, Direction::Seal), sink))
    }

    /// Encrypts all of `input`, on this thread, and flushes `output`.
    pub fn copy(self, input: impl Read, output: impl Write) -> Result<(), Error> {
        let (payload, mut sink) = self.begin(output)?;
        payload.copy(&mut Source::new(input, Direction::Seal), &mut sink)?;
        sink.finish().map(drop).map_err(Error::Write)
    }

    /// [`copy`](Self::copy), with a second thread after the first megabyte.
    ///
    /// A failure on one thread is reported once the other's read returns. So an input that may fall
    /// silent should give [`io::ErrorKind::Interrupted`] now and then.
    pub fn copy_in_parallel(
        self,
        input: impl Read + Send,
        output: impl Write + Send,
    ) -> Result<(), Error> {
        let (payload, mut sink) = self.begin(output)?;
        turns::copy(&payload, &mut Source::new(input, Direction::Seal), &mut sink)?;
        sink.finish().map(drop).map_err(Error::Write)
    }

    /// A stream that encrypts what is written to it.
    pub fn writer<W: Write>(self, output: W) -> Result<Writer<W>, Error> {
        let (payload, sink) = self.begin(output)?;
        Ok(Writer { payload, sink, batch: Batch::new(), next: Some(0) })
    }
}

/// A file that is being encrypted. Without [`finish`](Self::finish) it is cut off, and never opens.
pub struct Writer<W> {
    payload: Payload,
    sink: Sink<W>,
    batch: Batch,
    /// The index of the next chunk; none after a failure, which may have written a part of it.
    next: Option<u64>,
}

impl<W: Write> Writer<W> {
    /// Writes the last chunk, flushes the output, and gives it back.
    pub fn finish(mut self) -> io::Result<W> {
        self.emit(self.batch.input.len().div_ceil(CHUNK_LEN).max(1), true)?;
        self.sink.finish()
    }

    fn emit(&mut self, count: usize, ends_the_file: bool) -> io::Result<()> {
        let first = self.next.take().ok_or(Error::Misuse("an earlier write has failed"))?;
        self.payload.transform(Place { first, count, ends_the_file }, &mut self.batch)?;
        self.sink.write_all(&self.batch.output)?;
        self.batch.input.remove_first(self.batch.input.len().min(count * CHUNK_LEN));
        self.next = Some(first + count as u64);
        Ok(())
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const ROOM: usize = BATCH_CHUNKS * CHUNK_LEN;
        if self.batch.input.len() == ROOM && !bytes.is_empty() {
            self.emit(BATCH_CHUNKS, false)?;
        }
        let len = bytes.len().min(ROOM - self.batch.input.len());
        self.batch.input.append(&bytes[..len]);
        Ok(len)
    }

    /// Writes every chunk but the one that may turn out to be the last.
    fn flush(&mut self) -> io::Result<()> {
        self.emit(self.batch.input.len().saturating_sub(1) / CHUNK_LEN, false)?;
        self.sink.flush()
    }
}

impl fmt::Debug for Encryptor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Encryptor(..)")
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Writer(..)")
    }
}

//! Opening a file.

use std::fmt;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};

use fleetkem::{Kem, PrivateKey};

use crate::header::{FileKey, Header};
use crate::payload::{self, Batch, Direction, Payload, SALT_LEN, Source};
use crate::wrapping::{self, Wrapped};
use crate::{Error, Recipient, armour, turns};

type Input<R> = BufReader<armour::Source<R>>;

/// A file whose header has been read. Try keys on it, and then take its [`reader`](Self::reader).
///
/// ```
/// use std::io::Read;
///
/// use fleetkem::{OsRandom, PrivateKey, XWing};
/// use fleetkem_age::Decryptor;
///
/// let (key, mut sealed) = (PrivateKey::generate(XWing, &mut OsRandom)?, Vec::new());
/// fleetkem_age::encrypt([key.public_key()], &b"a letter"[..], &mut sealed)?;
///
/// let (mut file, mut text) = (Decryptor::new(&sealed[..])?, String::new());
/// assert_eq!(file.recipients()[0].kind, Some("X-Wing"));
/// file.try_key(&key)?;
/// file.reader()?.read_to_string(&mut text)?;
/// assert_eq!(text, "a letter");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Decryptor<R> {
    input: Input<R>,
    header: Header,
    file_key: Option<FileKey>,
}

impl<R: Read> Decryptor<R> {
    /// Reads the header of a file, armoured or not.
    pub fn new(input: R) -> Result<Self, Error> {
        let mut input = BufReader::new(armour::Source::new(input)?);
        Ok(Self { header: Header::read(&mut input)?, input, file_key: None })
    }

    /// Whom it says that it is for. Nothing has authenticated that yet.
    pub fn recipients(&self) -> Vec<Recipient> {
        self.header.stanzas.iter().map(Wrapped::recipient).collect()
    }

    /// Whether it withstands a quantum computer, which needs every recipient to. `None` if that
    /// depends on a recipient of an unknown type.
    pub fn is_post_quantum(&self) -> Option<bool> {
        let verdicts = Vec::from_iter(self.recipients().iter().map(|it| it.is_post_quantum));
        [Some(false), None].into_iter().find(|it| verdicts.contains(it)).unwrap_or(Some(true))
    }

    /// If it is under a passphrase, the logarithm of scrypt's N. No key opens such a file.
    pub fn work_factor(&self) -> Option<u8> {
        match self.header.stanzas[..] {
            [Wrapped::Passphrase { work_factor, .. }] => Some(work_factor),
            _ => None,
        }
    }

    /// Whether it is written as text.
    pub fn is_armored(&self) -> bool {
        self.input.get_ref().is_armoured()
    }

    /// The bytes in its header, without any armour.
    pub fn header_len(&self) -> usize {
        self.header.len
    }

    /// The length of the plaintext, if the file is sound. This reads to the end, unless the file's own
    /// length is given and it has no armour.
    pub fn plaintext_len(mut self, file_len: Option<u64>) -> Result<u64, Error> {
        let payload_len = match file_len.filter(|_| !self.is_armored()) {
            Some(len) => len.saturating_sub(self.header.len as u64),
            None => io::copy(&mut self.input, &mut io::sink()).map_err(Error::from_read)?,
        };
        payload::plaintext_len(payload_len).ok_or(Error::CutOff)
    }

    /// Whether a key or a passphrase has opened it. Later ones are then not tried.
    pub fn is_unlocked(&self) -> bool {
        self.file_key.is_some()
    }

    /// Tries a key. That it is not for this file is no error.
    pub fn try_key<K: Kem>(&mut self, key: &PrivateKey<K>) -> Result<(), Error> {
        self.attempt(|stanzas| wrapping::with_key(stanzas, key))
    }

    /// Tries a classical age identity, by its X25519 scalar from
    /// [`KeyList::classical`](fleetkem::keyfile::KeyList::classical).
    pub fn try_classical(&mut self, scalar: &[u8]) -> Result<(), Error> {
        let scalar = scalar.try_into().map_err(|_| Error::Misuse("a scalar has 32 bytes"))?;
        self.attempt(|stanzas| Ok(wrapping::with_classical(stanzas, scalar)))
    }

    /// Tries a passphrase, if the file is under one. After [`Error::WrongPassphrase`], another may be
    /// tried.
    pub fn try_passphrase(&mut self, passphrase: &[u8]) -> Result<(), Error> {
        self.attempt(|stanzas| wrapping::with_passphrase(stanzas, passphrase))
    }

    fn attempt(
        &mut self,
        unwrap: impl FnOnce(&[Wrapped]) -> Result<Option<FileKey>, Error>,
    ) -> Result<(), Error> {
        if !self.is_unlocked() {
            self.file_key = unwrap(&self.header.stanzas)?;
        }
        Ok(())
    }

    /// Authenticates the header, and gives the plaintext. If nothing that was tried opened the file,
    /// the error is [`Error::WrongKey`].
    pub fn reader(mut self) -> Result<Reader<R>, Error> {
        let Some(file_key) = &self.file_key else {
            let mut recipients = Vec::from_iter(self.recipients().iter().filter_map(|it| it.kind));
            recipients.sort_unstable();
            recipients.dedup();
            return Err(Error::WrongKey { recipients });
        };
        self.header.authenticate(file_key)?;
        let mut salt = [0; SALT_LEN];
        self.input.read_exact(&mut salt).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => Error::CutOff,
            _ => Error::from_read(error),
        })?;
        Ok(Reader {
            payload: Payload::new(file_key, &salt, Direction::Open),
            source: Source::new(self.input, Direction::Open),
            batch: Batch::new(),
            consumed: 0,
            failure: None,
        })
    }
}

/// A file's plaintext. Each 64 KiB is authenticated before it is given, but only the end says that the
/// file was whole. As a stream, it puts an [`Error`] inside an [`io::Error`].
pub struct Reader<R> {
    payload: Payload,
    source: Source<Input<R>>,
    batch: Batch,
    /// How much of the batch's output has been given.
    consumed: usize,
    /// What follows that output.
    failure: Option<Error>,
}

impl<R: Read> Reader<R> {
    /// Writes the rest to `output`, on this thread, and flushes it.
    pub fn copy(mut self, mut output: impl Write) -> Result<(), Error> {
        self.drain(&mut output)?;
        self.payload.copy(&mut self.source, &mut output)?;
        output.flush().map_err(Error::Write)
    }

    /// [`copy`](Self::copy), with a second thread as in
    /// [`Encryptor::copy_in_parallel`](crate::Encryptor::copy_in_parallel).
    pub fn copy_in_parallel(mut self, mut output: impl Write + Send) -> Result<(), Error>
    where
        R: Send,
    {
        self.drain(&mut output)?;
        turns::copy(&self.payload, &mut self.source, &mut output)?;
        output.flush().map_err(Error::Write)
    }

    /// Writes what earlier reads have left.
    fn drain(&mut self, output: &mut dyn Write) -> Result<(), Error> {
        output.write_all(&self.batch.output[self.consumed..]).map_err(Error::Write)?;
        self.failure.take().map_or(Ok(()), Err)
    }
}

impl<R: Read> BufRead for Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.batch.output.len() {
            if let Some(failure) = &mut self.failure {
                // A later read must not look like the end of a sound file.
                let again = Error::Misuse("an earlier read has failed");
                return Err(std::mem::replace(failure, again).into());
            } else if self.source.has_ended {
                break;
            }
            self.consumed = 0;
            self.batch.output.resize(0);
            let place = self.source.take(&mut self.batch.input, &|| false);
            self.failure = place.and_then(|it| self.payload.transform(it, &mut self.batch)).err();
        }
        Ok(&self.batch.output[self.consumed..])
    }

    fn consume(&mut self, len: usize) {
        self.consumed = self.batch.output.len().min(self.consumed + len);
    }
}

impl<R: Read> Read for Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}

impl<R> fmt::Debug for Decryptor<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Decryptor(..)")
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Reader(..)")
    }
}

//! Why a file was not encrypted or decrypted.

use std::{fmt, io};

/// Why a file was not encrypted or decrypted. It holds no secret.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// No recipient was given.
    NoRecipients,
    /// There are more recipients than [`MAX_RECIPIENTS`](crate::MAX_RECIPIENTS), or a header is longer
    /// than [`MAX_HEADER_LEN`](crate::MAX_HEADER_LEN).
    TooManyRecipients,
    /// What was asked for cannot be done. The wording may change.
    Misuse(&'static str),
    /// The input is neither a file of age's version 1 nor its armour.
    NotAge,
    /// A binary file was saved as text, which has changed its bytes for good.
    SavedAsText,
    /// The passphrase does not open it.
    WrongPassphrase,
    /// Trying a passphrase would take more than 4 GiB.
    TooCostly,
    /// The armour has a character that is not base64, or a wrong last line.
    DamagedArmour,
    /// A second armoured file, or over 1 MiB of other text, follows the armour.
    MoreFollows,
    /// The file is for someone else. Damage to the key's own stanza looks the same.
    #[non_exhaustive]
    WrongKey {
        /// The kinds of recipient that it has, of those that we know, such as `X-Wing`.
        recipients: Vec<&'static str>,
    },
    /// The header is malformed, or fails its authentication.
    DamagedHeader,
    /// A whole chunk fails its authentication.
    #[non_exhaustive]
    Damaged {
        /// How many bytes of plaintext before it were sound.
        offset: u64,
    },
    /// The file ends before its last chunk.
    CutOff,
    /// The file ends in a part of a chunk that fails its authentication. The format cannot tell a
    /// cut inside a chunk from damage to the last one.
    DamagedEnd,
    /// The input could not be read.
    Read(io::Error),
    /// The output could not be written.
    Write(io::Error),
    /// A key was bad, or the random source or the memory failed.
    Kem(fleetkem::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRecipients => f.write_str("there is no recipient to encrypt to"),
            Self::TooManyRecipients => {
                f.write_str("too many recipients: the limit is 1000, and a header of 24 MiB")
            }
            Self::Misuse(cause) => f.write_str(cause),
            Self::NotAge => f.write_str(
                "not an age file: it is empty, or has neither age v1's first line nor the BEGIN \
                 line of its armour",
            ),
            Self::SavedAsText => f.write_str(
                "the file was saved as text, as by PowerShell's > or a transfer in text mode, which \
                 has destroyed it: encrypt again, to a named file or with armour",
            ),
            Self::WrongPassphrase => f.write_str("wrong passphrase"),
            Self::TooCostly => f.write_str("its passphrase demands over 4 GiB of memory"),
            Self::DamagedArmour => f.write_str("the file is damaged: its armour is not valid"),
            Self::MoreFollows => f.write_str(
                "a second encrypted file, or over 1 MiB of text, follows the armour: split them",
            ),
            Self::WrongKey { recipients } => {
                f.write_str("wrong key: the file is encrypted to someone else")?;
                match &recipients[..] {
                    [] => Ok(()),
                    kinds => write!(f, " ({})", kinds.join(", ")),
                }
            }
            Self::DamagedHeader => f.write_str("the file is damaged: its header is not valid"),
            Self::Damaged { offset } => {
                write!(f, "the file is damaged, after {offset} sound bytes of its contents")
            }
            Self::CutOff => f.write_str("the file is cut off (truncated)"),
            Self::DamagedEnd => {
                f.write_str("the file is cut off (truncated), or damaged in its last 64 KiB")
            }
            Self::Read(error) => write!(f, "cannot read: {error}"),
            Self::Write(error) => write!(f, "cannot write: {error}"),
            Self::Kem(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    /// A failed read, or what the reader of armour has put inside one.
    pub(crate) fn from_read(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Read)
    }
}

impl From<fleetkem::Error> for Error {
    fn from(error: fleetkem::Error) -> Self {
        Self::Kem(error)
    }
}

/// A failed read or write is itself again. Any other error is kept inside, for `downcast`.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Read(error) | Error::Write(error) => error,
            error => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}

//! Why a file was not encrypted or decrypted.

use std::{fmt, io};

/// Why a file was not encrypted or decrypted. It holds no secret.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// No recipient was given.
    NoRecipients,
    /// There are more recipients than [`MAX_RECIPIENTS`](crate::MAX_RECIPIENTS), or than fit in
    /// [`MAX_HEADER_LEN`](crate::MAX_HEADER_LEN).
    TooManyRecipients,
    /// The input does not begin as a file of age's version 1 does.
    NotAge,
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
    /// Encapsulation failed.
    Kem(fleetkem::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRecipients => f.write_str("there is no recipient to encrypt to"),
            Self::TooManyRecipients => {
                f.write_str("too many recipients: the limit is 1000, and a header of 2 MiB")
            }
            Self::NotAge => {
                f.write_str("not an age file: it does not begin as age v1 or its armour")
            }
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

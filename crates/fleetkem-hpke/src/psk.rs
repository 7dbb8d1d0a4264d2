//! The mode with a pre-shared key.

use core::fmt;

use crate::Error;
use crate::kdf::{MAX_PREFIXED_LEN, MIN_SECRET_LEN};

/// A pre-shared key and its name. A message that opens under one was made by someone who has it,
/// which is the only way that these KEMs can authenticate a sender.
///
/// ```
/// use fleetkem::{OsRandom, PrivateKey, XWing};
/// use fleetkem_hpke::{Error, Psk, Suite};
///
/// let key = PrivateKey::generate(XWing, &mut OsRandom)?;
/// let suite = Suite::default().with_psk(Psk::new(&[7; 32], b"device 12")?);
/// let message = suite.seal(key.public_key(), &mut OsRandom, b"", b"", b"hello")?;
/// assert_eq!(suite.open(&key, b"", b"", &message)?, b"hello");
/// assert_eq!(Suite::default().open(&key, b"", b"", &message), Err(Error::Open));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Psk<'a> {
    pub(crate) key: &'a [u8],
    pub(crate) id: &'a [u8],
}

impl<'a> Psk<'a> {
    /// `key` must be secret and random, and have at least 32 bytes. `id` must not be empty. Each may
    /// have 65,535 bytes.
    pub fn new(key: &'a [u8], id: &'a [u8]) -> Result<Self, Error> {
        if key.len() < MIN_SECRET_LEN {
            Err(Error::ShortSecret)
        } else if id.is_empty() {
            Err(Error::NoPskId)
        } else if key.len().max(id.len()) > MAX_PREFIXED_LEN {
            Err(Error::InputTooLong)
        } else {
            Ok(Self { key, id })
        }
    }
}

impl fmt::Debug for Psk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Psk(..)")
    }
}

/// The mode without a pre-shared key, in which anyone who has the public key can make a message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Base;

/// The mode of a [`Suite`](crate::Suite): [`Base`], a [`Psk`], or an `Option` of one for a program
/// that chooses at run time.
pub trait Mode: HasPsk + Copy {}
impl<T: HasPsk + Copy> Mode for T {}

/// The private half of [`Mode`].
pub trait HasPsk {
    fn psk(&self) -> Option<Psk<'_>>;
}

impl HasPsk for Base {
    fn psk(&self) -> Option<Psk<'_>> {
        None
    }
}

impl HasPsk for Psk<'_> {
    fn psk(&self) -> Option<Psk<'_>> {
        Some(*self)
    }
}

impl HasPsk for Option<Psk<'_>> {
    fn psk(&self) -> Option<Psk<'_>> {
        *self
    }
}

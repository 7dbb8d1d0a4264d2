//! Many messages, and exported secrets, under one encapsulation.

#[cfg(target_arch = "wasm32")]
mod lent;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use fleetkem::RandomSource;

use crate::cipher::OnError;
use crate::schedule::Schedule;
use crate::{Error, Mode, OpeningKey, SealingKey, Suite, TAG_LEN};

/// Encrypts messages, which the [`Receiver`] must open in the same order. It is wiped on drop.
///
/// It counts its messages, so it cannot be cloned, and only one side of a `fork` may use it.
///
/// ```
/// use fleetkem::{OsRandom, PrivateKey, XWing};
/// use fleetkem_hpke::{Aead, Kdf, Suite};
///
/// let key = PrivateKey::generate(XWing, &mut OsRandom)?;
/// let suite = Suite::new(Kdf::HkdfSha256, Aead::ChaCha20Poly1305);
///
/// let (enc, mut sender) = suite.sender(key.public_key(), &mut OsRandom, b"my app")?;
/// let mut receiver = suite.receiver(&key, b"my app", &enc)?;
/// for text in [b"one", b"two"] {
///     assert_eq!(receiver.open(b"", &sender.seal(b"", text)?)?, text);
/// }
///
/// let (mut ours, mut theirs) = ([0; 32], [0; 32]);
/// sender.export(b"reply key", &mut ours)?;
/// receiver.export(b"reply key", &mut theirs)?;
/// assert_eq!(ours, theirs);
/// # Ok::<(), fleetkem_hpke::Error>(())
/// ```
pub struct Sender(Box<Schedule>);

/// Decrypts a [`Sender`]'s messages, in order. It is wiped on drop.
pub struct Receiver(Box<Schedule>);

impl<M: Mode> Suite<M> {
    /// Begins a context, and gives the KEM's ciphertext `enc`, which the receiver needs.
    pub fn sender(
        self,
        key: &dyn SealingKey,
        random: &mut dyn RandomSource,
        info: &[u8],
    ) -> Result<(Vec<u8>, Sender), Error> {
        let mut schedule = Box::new(Schedule::blank(self, key.algorithm())?);
        let mut enc = vec![0; key.algorithm().ciphertext_len()];
        schedule.set_up_sender(key, random, info, self.mode.psk(), &mut enc)?;
        Ok((enc, Sender(schedule)))
    }

    /// Joins the context of `enc`. A wrong key or `info` shows only when a message does not open.
    pub fn receiver(
        self,
        key: &dyn OpeningKey,
        info: &[u8],
        enc: &[u8],
    ) -> Result<Receiver, Error> {
        let mut schedule = Box::new(Schedule::blank(self, key.algorithm())?);
        schedule.set_up_receiver(key, info, self.mode.psk(), enc)?;
        Ok(Receiver(schedule))
    }
}

impl Sender {
    /// Encrypts the next message.
    pub fn seal(&mut self, aad: &[u8], plaintext: &[u8]) -> Result<Vec<u8>, Error> {
        let mut ciphertext = vec![0; plaintext.len() + TAG_LEN];
        self.seal_into(aad, plaintext, &mut ciphertext).map(|()| ciphertext)
    }

    /// [`seal`](Self::seal) into a buffer that is longer than `plaintext` by [`TAG_LEN`].
    pub fn seal_into(
        &mut self,
        aad: &[u8],
        plaintext: &[u8],
        ciphertext: &mut [u8],
    ) -> Result<(), Error> {
        self.0.seal(aad, plaintext, ciphertext)
    }

    /// Fills `secret` with bytes that only the two sides can derive, and that differ for each
    /// `context` and length.
    pub fn export(&self, context: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        self.0.export(context, secret)
    }
}

impl Receiver {
    /// Decrypts the next message. After an error, it still expects that message.
    pub fn open(&mut self, aad: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        let mut plaintext = vec![0; ciphertext.len().saturating_sub(TAG_LEN)];
        self.open_over(aad, ciphertext, &mut plaintext).map(|()| plaintext)
    }

    /// [`open`](Self::open) into a buffer that is shorter than `ciphertext` by [`TAG_LEN`], and that
    /// an error leaves as it was.
    pub fn open_into(
        &mut self,
        aad: &[u8],
        ciphertext: &[u8],
        plaintext: &mut [u8],
    ) -> Result<(), Error> {
        self.0.open(aad, ciphertext, plaintext, OnError::Untouched)
    }

    /// [`open_into`](Self::open_into) a buffer that an error may zero, as in [`Suite::open_over`].
    pub fn open_over(
        &mut self,
        aad: &[u8],
        ciphertext: &[u8],
        plaintext: &mut [u8],
    ) -> Result<(), Error> {
        self.0.open(aad, ciphertext, plaintext, OnError::MayBeZeroed)
    }

    /// Gives what [`Sender::export`] gives.
    pub fn export(&self, context: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        self.0.export(context, secret)
    }
}

impl fmt::Debug for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Sender(..)")
    }
}

impl fmt::Debug for Receiver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Receiver(..)")
    }
}

//! What owned and prepared keys return: ciphertexts and shared secrets.

use core::fmt;
use core::ops::Deref;

use super::room::Room;
use super::table::LARGEST;
use crate::backend::constant_time::reveal_difference;
use crate::secret::stack::{build, try_build};
use crate::secret::{Secret, Zero};
use crate::{Algorithm, Error, Kem};

/// A ciphertext. It dereferences to its bytes.
#[derive(Clone)]
pub struct Ciphertext<K: Kem = Algorithm> {
    bytes: K::CiphertextBytes,
    len: usize,
}

impl<K: Kem> Ciphertext<K> {
    #[cfg(feature = "serde")]
    pub(crate) fn copy_of(bytes: &[u8]) -> Result<Self, Error> {
        let mut ciphertext = Self { bytes: Zero::ZERO, len: bytes.len() };
        ciphertext.bytes.make(bytes.len())?.copy_from_slice(bytes);
        Ok(ciphertext)
    }

    /// The bytes to send.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.len]
    }
}

/// The secret that both sides end up with. It is wiped on drop, never printed, and compared in
/// constant time.
pub struct SharedSecret {
    bytes: Secret<[u8; LARGEST.shared_secret]>,
    len: usize,
}

impl SharedSecret {
    pub(super) fn blank(kem: impl Kem) -> Self {
        Self { bytes: Secret::default(), len: kem.row_sizes().shared_secret }
    }

    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len]
    }

    /// The secret's bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

/// Has `fill` write a ciphertext and its secret.
#[inline]
pub(super) fn encapsulation<K: Kem>(
    kem: K,
    fill: impl FnOnce(&mut [u8], &mut [u8]) -> Result<(), Error>,
) -> Result<(Ciphertext<K>, SharedSecret), Error> {
    let len = kem.row_sizes().ciphertext;
    try_build(
        || (Ciphertext::<K> { bytes: Zero::ZERO, len }, SharedSecret::blank(kem)),
        |(ciphertext, secret)| fill(ciphertext.bytes.make(len)?, secret.bytes_mut()),
    )
}

impl<K: Kem> Deref for Ciphertext<K> {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<K: Kem> AsRef<[u8]> for Ciphertext<K> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl Clone for SharedSecret {
    fn clone(&self) -> Self {
        build(
            || Self { bytes: Secret::default(), len: self.len },
            |secret| secret.bytes.copy_from_slice(&*self.bytes),
        )
    }
}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        // Public: the caller asked.
        !reveal_difference(self.as_bytes(), other.as_bytes())
    }
}

impl Eq for SharedSecret {}

impl<K: Kem> fmt::Debug for Ciphertext<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ciphertext({} bytes)", self.len)
    }
}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedSecret(..)")
    }
}

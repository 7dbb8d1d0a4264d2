//! The choice of KDF and cipher, and single messages under it.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use fleetkem::{Algorithm, RandomSource};

use crate::cipher::OnError;
use crate::schedule::Schedule;
use crate::{Base, Error, Mode, OpeningKey, SealingKey};

/// Bytes that every cipher adds to a plaintext.
pub const TAG_LEN: usize = 16;

/// HPKE's identifier of a KEM. Only ML-KEM and the hybrids have one.
pub fn kem_id(algorithm: Algorithm) -> Result<u16, Error> {
    Ok(match algorithm {
        Algorithm::MlKem512 => 0x0040,
        Algorithm::MlKem768 => 0x0041,
        Algorithm::MlKem1024 => 0x0042,
        Algorithm::MlKem768P256 => 0x0050,
        Algorithm::MlKem1024P384 => 0x0051,
        Algorithm::XWing => 0x647a,
        _ => return Err(Error::UnsupportedKem(algorithm)),
    })
}

/// A key derivation function. Its value is its identifier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kdf {
    /// HKDF-SHA256.
    #[default]
    HkdfSha256 = 1,
    /// HKDF-SHA384.
    HkdfSha384 = 2,
    /// HKDF-SHA512.
    HkdfSha512 = 3,
    /// SHAKE128.
    Shake128 = 0x10,
    /// SHAKE256.
    Shake256 = 0x11,
    /// TurboSHAKE128.
    TurboShake128 = 0x12,
    /// TurboSHAKE256.
    TurboShake256 = 0x13,
}

/// A cipher. Its value is its identifier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Aead {
    /// AES-128-GCM.
    Aes128Gcm = 1,
    /// AES-256-GCM.
    #[default]
    Aes256Gcm = 2,
    /// ChaCha20-Poly1305.
    ChaCha20Poly1305 = 3,
    /// No cipher, for a context that only exports secrets.
    ExportOnly = 0xffff,
}

impl Aead {
    pub(crate) fn key_len(self) -> usize {
        match self {
            Self::ExportOnly => 0,
            Self::Aes128Gcm => 16,
            Self::Aes256Gcm | Self::ChaCha20Poly1305 => 32,
        }
    }
}

macro_rules! named {
    ($Type:ident, $Unknown:ident, $($Variant:ident $name:literal)*) => {
        impl $Type {
            /// Every one. Later releases may add more.
            pub const ALL: &[Self] = &[$(Self::$Variant),*];

            /// Its name, which `parse` reads, ignoring case, `-` and `_`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$Variant => $name,)*
                }
            }

            /// The one with this identifier.
            pub fn from_id(id: u16) -> Result<Self, Error> {
                Self::ALL.iter().copied().find(|&it| it as u16 == id).ok_or(Error::$Unknown)
            }
        }

        impl FromStr for $Type {
            type Err = Error;
            fn from_str(name: &str) -> Result<Self, Error> {
                let is_it = |it: &Self| letters(it.name()).eq(letters(name));
                Self::ALL.iter().copied().find(is_it).ok_or(Error::$Unknown)
            }
        }

        impl fmt::Display for $Type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
named!(
    Kdf,
    UnknownKdf,
    HkdfSha256 "HKDF-SHA256" HkdfSha384 "HKDF-SHA384" HkdfSha512 "HKDF-SHA512"
    Shake128 "SHAKE128" Shake256 "SHAKE256"
    TurboShake128 "TurboSHAKE128" TurboShake256 "TurboSHAKE256"
);
named!(
    Aead,
    UnknownAead,
    Aes128Gcm "AES-128-GCM" Aes256Gcm "AES-256-GCM" ChaCha20Poly1305 "ChaCha20-Poly1305"
    ExportOnly "export-only"
);

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|c| !b"-_".contains(c)).map(|c| c.to_ascii_lowercase())
}

/// A KDF, a cipher and a mode; the key gives the KEM. The default is HKDF-SHA256 with AES-256-GCM,
/// without a pre-shared key.
///
/// A message does not name its suite, so both sides must agree on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Suite<M = Base> {
    pub(crate) kdf: Kdf,
    pub(crate) aead: Aead,
    pub(crate) mode: M,
}

impl Default for Suite {
    fn default() -> Self {
        Self::new(Kdf::default(), Aead::default())
    }
}

impl Suite {
    /// The suite of these two.
    pub const fn new(kdf: Kdf, aead: Aead) -> Self {
        Self { kdf, aead, mode: Base }
    }

    /// The same suite under a [`Psk`](crate::Psk).
    pub fn with_psk<M: Mode>(self, psk: M) -> Suite<M> {
        Suite { kdf: self.kdf, aead: self.aead, mode: psk }
    }

    /// How much longer a single message is than its plaintext: the KEM's ciphertext, and a tag.
    pub fn overhead(algorithm: Algorithm) -> Result<usize, Error> {
        kem_id(algorithm).map(|_| algorithm.ciphertext_len() + TAG_LEN)
    }
}

impl<M: Mode> Suite<M> {
    /// Encrypts a single message, as the KEM's ciphertext `enc` followed by the cipher's.
    pub fn seal(
        self,
        key: &dyn SealingKey,
        random: &mut dyn RandomSource,
        info: &[u8],
        aad: &[u8],
        plaintext: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let mut message = vec![0; Suite::overhead(key.algorithm())? + plaintext.len()];
        self.seal_into(key, random, info, aad, plaintext, &mut message).map(|()| message)
    }

    /// [`seal`](Self::seal) into a buffer that is longer than `plaintext` by the
    /// [`overhead`](Suite::overhead). It does not allocate, though a prepared X-Wing key that is used
    /// often may do so once, for a table that it can do without.
    pub fn seal_into(
        self,
        key: &dyn SealingKey,
        random: &mut dyn RandomSource,
        info: &[u8],
        aad: &[u8],
        plaintext: &[u8],
        message: &mut [u8],
    ) -> Result<(), Error> {
        if self.aead == Aead::ExportOnly {
            return Err(Error::ExportOnly);
        }
        expect_output(Suite::overhead(key.algorithm())? + plaintext.len(), message)?;
        let (enc, ciphertext) = message.split_at_mut(key.algorithm().ciphertext_len());
        let mut schedule = Schedule::blank(self, key.algorithm())?;
        schedule.set_up_sender(key, random, info, self.mode.psk(), enc)?;
        schedule.seal(aad, plaintext, ciphertext)
    }

    /// Decrypts a single message.
    pub fn open(
        self,
        key: &dyn OpeningKey,
        info: &[u8],
        aad: &[u8],
        message: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let mut plaintext =
            vec![0; message.len().saturating_sub(Suite::overhead(key.algorithm())?)];
        self.open_over(key, info, aad, message, &mut plaintext).map(|()| plaintext)
    }

    /// [`open`](Self::open) into a buffer that is shorter than `message` by the
    /// [`overhead`](Suite::overhead), and that an error leaves as it was. It does not allocate.
    pub fn open_into(
        self,
        key: &dyn OpeningKey,
        info: &[u8],
        aad: &[u8],
        message: &[u8],
        plaintext: &mut [u8],
    ) -> Result<(), Error> {
        self.open_with(key, info, aad, message, plaintext, OnError::Untouched)
    }

    /// [`open_into`](Self::open_into) a buffer that an error may zero. The cipher can then take one
    /// pass over the text, not two.
    pub fn open_over(
        self,
        key: &dyn OpeningKey,
        info: &[u8],
        aad: &[u8],
        message: &[u8],
        plaintext: &mut [u8],
    ) -> Result<(), Error> {
        self.open_with(key, info, aad, message, plaintext, OnError::MayBeZeroed)
    }

    fn open_with(
        self,
        key: &dyn OpeningKey,
        info: &[u8],
        aad: &[u8],
        message: &[u8],
        plaintext: &mut [u8],
        on_error: OnError,
    ) -> Result<(), Error> {
        let overhead = Suite::overhead(key.algorithm())?;
        expect_output(message.len().checked_sub(overhead).ok_or(Error::Open)?, plaintext)?;
        let (enc, ciphertext) = message.split_at(key.algorithm().ciphertext_len());
        let mut schedule = Schedule::blank(self, key.algorithm())?;
        schedule.set_up_receiver(key, info, self.mode.psk(), enc)?;
        schedule.open(aad, ciphertext, plaintext, on_error)
    }
}

pub(crate) fn expect_output(expected: usize, output: &[u8]) -> Result<(), Error> {
    if output.len() == expected { Ok(()) } else { Err(Error::OutputLength { expected }) }
}

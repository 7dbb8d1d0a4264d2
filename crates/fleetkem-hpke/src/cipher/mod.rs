//! The ciphers that HPKE and `fleetkem-age` share, each from the fastest library that runs here.
//!
//! | Cipher | Under an operating system | Elsewhere |
//! |---|---|---|
//! | ChaCha20-Poly1305 | `dryoc` | RustCrypto |
//! | AES-GCM | `graviola`, if the CPU is an x86-64 that can run it | RustCrypto |
//!
//! A cipher is keyed for each call, on a stack that is wiped afterwards, so it keeps no key.

mod portable;

// Naming these two links `std`, which would break a program that has its own panic handler.
#[cfg(all(any(unix, windows), any(panic = "unwind", feature = "std")))]
mod fast_chacha;
#[cfg(all(target_arch = "x86_64", any(unix, windows), any(panic = "unwind", feature = "std")))]
mod fast_gcm;

use fleetkem::wiping_stack;

use crate::suite::expect_output;
use crate::{Aead, Error, TAG_LEN};

/// Bytes in every cipher's nonce.
pub const NONCE_LEN: usize = 12;
/// What GCM's counter of 32 bits can cover. ChaCha20's covers four times as much.
const MAX_TEXT_LEN: u64 = (1 << 36) - 32;

type Tag = [u8; TAG_LEN];

/// What becomes of the plaintext's buffer if a message does not open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnError {
    /// It is as it was, so the tag is checked in a pass of its own.
    Untouched,
    /// It may have been zeroed.
    MayBeZeroed,
}

/// All that one message needs but its text.
pub struct Cipher<'a> {
    /// Which cipher.
    pub aead: Aead,
    /// A key of that cipher's length.
    pub key: &'a [u8],
    /// It must never be used twice with one key.
    pub nonce: &'a [u8; NONCE_LEN],
    /// Data that is authenticated but not carried.
    pub aad: &'a [u8],
}

/// One library's cipher. Each function takes an input and an output of one length.
#[derive(Clone, Copy)]
struct Library {
    seal: fn(&Cipher<'_>, plaintext: &[u8], body: &mut [u8], &mut Tag),
    open: fn(&Cipher<'_>, body: &[u8], &Tag, plaintext: &mut [u8]) -> bool,
}

const CHECKED: &str = "the lengths were checked";

impl Cipher<'_> {
    /// Writes the encrypted text, and then its tag.
    pub fn seal(&self, plaintext: &[u8], ciphertext: &mut [u8]) -> Result<(), Error> {
        let library = self.library(plaintext.len(), OnError::MayBeZeroed)?;
        expect_output(plaintext.len() + TAG_LEN, ciphertext)?;
        let (body, tag) = ciphertext.split_last_chunk_mut().expect(CHECKED);
        wiping_stack(|| (library.seal)(self, plaintext, body, tag));
        Ok(())
    }

    /// Checks the tag, and decrypts. After an error, `plaintext` holds none of the text.
    pub fn open(
        &self,
        ciphertext: &[u8],
        plaintext: &mut [u8],
        on_error: OnError,
    ) -> Result<(), Error> {
        let library = self.library(plaintext.len(), on_error)?;
        let (body, tag) = ciphertext.split_last_chunk().ok_or(Error::Open)?;
        expect_output(body.len(), plaintext)?;
        wiping_stack(|| (library.open)(self, body, tag, plaintext)).then_some(()).ok_or(Error::Open)
    }

    fn library(&self, text_len: usize, on_error: OnError) -> Result<Library, Error> {
        if text_len as u64 > MAX_TEXT_LEN {
            return Err(Error::Limit);
        }
        Ok(match (self.aead, on_error) {
            (Aead::ExportOnly, _) => return Err(Error::ExportOnly),
            #[cfg(all(any(unix, windows), any(panic = "unwind", feature = "std")))]
            (Aead::ChaCha20Poly1305, _) => fast_chacha::LIBRARY,
            #[cfg(all(
                target_arch = "x86_64",
                any(unix, windows),
                any(panic = "unwind", feature = "std")
            ))]
            (_, OnError::MayBeZeroed) if fast_gcm::runs_here() => fast_gcm::LIBRARY,
            (aead, _) => portable::library(aead),
        })
    }
}

#[cfg(test)]
mod tests;

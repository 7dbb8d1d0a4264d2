//! The ciphers that HPKE and `fleetkem-age` share, each from the fastest library that runs here.
//!
//! | Where | ChaCha20-Poly1305 | AES-GCM |
//! |---|---|---|
//! | x86-64 with AVX2 and no AVX-512 IFMA, on a Unix without musl | `ring` | `ring` |
//! | Any other x86-64 with AVX2, under an operating system | `dryoc` | `graviola` |
//! | Other CPUs under an operating system | `dryoc` | RustCrypto |
//! | Elsewhere | RustCrypto | RustCrypto |
//!
//! `ring` and `graviola` write before they have checked the tag, so [`OnError::Untouched`] passes them over.
//!
//! A cipher is keyed for each call, on a stack that is wiped afterwards, so it keeps no key.

mod portable;

// These link `std`, which would break a program that has its own panic handler.
#[cfg(all(any(unix, windows), any(panic = "unwind", feature = "std")))]
mod fast;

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
    /// What `open` does to the plaintext's buffer if the tag is wrong.
    on_error: OnError,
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
        if self.aead == Aead::ExportOnly {
            return Err(Error::ExportOnly);
        }
        let will_do = |it: &Library| on_error == OnError::MayBeZeroed || it.on_error == on_error;
        Ok(libraries(self.aead).find(will_do).expect("RustCrypto's always does"))
    }
}

/// The libraries that run a cipher here, the fastest first.
fn libraries(aead: Aead) -> impl Iterator<Item = Library> {
    let anywhere = [portable::library(aead)].into_iter();
    #[cfg(all(any(unix, windows), any(panic = "unwind", feature = "std")))]
    let anywhere = fast::libraries(aead).chain(anywhere);
    anywhere
}

#[cfg(test)]
mod tests;

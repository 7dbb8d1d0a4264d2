//! What an encoder or a decoder is lent: a stream, and a way to ask for a passphrase.

use std::ptr;

use zeroize::Zeroizing;

use super::abi::{OSSL_CORE_BIO, OSSL_PASSPHRASE_CALLBACK, PEM_BUFSIZE, StandsFor};
use super::boundary::{Core, required};
use super::params::CallbackState;
use crate::error::{Reason, Result};

/// Only OpenSSL can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Stream(*mut OSSL_CORE_BIO);

// SAFETY: it is transparent.
unsafe impl StandsFor<*mut OSSL_CORE_BIO> for Stream {}

impl Stream {
    /// Fills `buffer`, unless the stream ends first.
    pub fn read(self, core: Core, mut buffer: &mut [u8]) -> Option<()> {
        while !buffer.is_empty() {
            let (read_ex, mut len) = (core.functions().BIO_read_ex, 0);
            // SAFETY: the stream is OpenSSL's, and the buffer has that room.
            if unsafe { read_ex(self.0, buffer.as_mut_ptr().cast(), buffer.len(), &mut len) } != 1 {
                return None;
            }
            buffer = buffer.get_mut(len..).filter(|_| len > 0)?;
        }
        Some(())
    }

    pub fn write(self, core: Core, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let (write_ex, mut len) = (core.functions().BIO_write_ex, 0);
            // SAFETY: the stream is OpenSSL's, and only reads the bytes.
            let status = unsafe { write_ex(self.0, bytes.as_ptr().cast(), bytes.len(), &mut len) };
            let rest = bytes.get(len..).filter(|_| status == 1 && len > 0);
            bytes = rest.ok_or_else(|| Reason::KeyFile.because("the output cannot be written"))?;
        }
        Ok(())
    }
}

/// Only OpenSSL can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct PassphrasePrompt(OSSL_PASSPHRASE_CALLBACK);

// SAFETY: it is transparent.
unsafe impl StandsFor<OSSL_PASSPHRASE_CALLBACK> for PassphrasePrompt {}

impl PassphrasePrompt {
    pub fn ask(self, state: CallbackState) -> Result<Zeroizing<Vec<u8>>> {
        let ask = required(self.0, "the passphrase callback")?;
        let (mut passphrase, mut len) = (Zeroizing::new(vec![0; PEM_BUFSIZE]), 0);
        let buffer = passphrase.as_mut_ptr().cast();
        // SAFETY: the buffer has that room, and the parameters are optional.
        if unsafe { ask(buffer, PEM_BUFSIZE, &mut len, ptr::null(), state.as_ptr()) } != 1 {
            return Err(Reason::KeyFile.because("no passphrase was given"));
        }
        passphrase.truncate(len);
        Ok(passphrase)
    }
}

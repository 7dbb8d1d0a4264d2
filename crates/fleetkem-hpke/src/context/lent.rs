//! Lends a context's next key and nonce to WebAssembly's host, whose own ciphers are far faster than a
//! module's. It is for the npm package, and may change in any release.

use super::{Receiver, Sender};
use crate::Error;
use crate::cipher::Cipher;

impl Sender {
    /// Runs `seal` on the next message's cipher. If it fails, it must have released no ciphertext, as
    /// the nonce is then used again.
    #[doc(hidden)]
    pub fn lend(
        &mut self,
        aad: &[u8],
        seal: impl FnOnce(Cipher<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.0.with_nonce(aad, seal)
    }
}

impl Receiver {
    /// Runs `open` on the next message's cipher. If it fails, that message is still expected.
    #[doc(hidden)]
    pub fn lend(
        &mut self,
        aad: &[u8],
        open: impl FnOnce(Cipher<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.0.with_nonce(aad, open)
    }
}

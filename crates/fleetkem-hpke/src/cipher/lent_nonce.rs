//! The schedule's half of `lent.rs`.

use super::{Cipher, Error, Schedule};

impl Schedule {
    pub fn lend(
        &mut self,
        aad: &[u8],
        work: impl FnOnce(Cipher<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.with_nonce(aad, work)
    }
}

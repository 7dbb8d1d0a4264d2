//! `dryoc`'s ChaCha20-Poly1305. It picks its vectors at run time, and checks the tag before it writes.

use dryoc::classic::crypto_aead_chacha20poly1305_ietf::{
    crypto_aead_chacha20poly1305_ietf_decrypt_detached as decrypt,
    crypto_aead_chacha20poly1305_ietf_encrypt_detached as encrypt,
};

use crate::Aead;
use crate::cipher::{CHECKED, Library, OnError};

pub fn library(aead: Aead) -> Option<Library> {
    (aead == Aead::ChaCha20Poly1305).then_some(LIBRARY)
}

const LIBRARY: Library = Library {
    seal: |cipher, plaintext, body, tag| {
        let key = cipher.key.try_into().expect(CHECKED);
        encrypt(body, tag, plaintext, Some(cipher.aad), cipher.nonce, key).expect(CHECKED);
    },
    open: |cipher, body, tag, plaintext| {
        let key = cipher.key.try_into().expect(CHECKED);
        decrypt(plaintext, body, tag, Some(cipher.aad), cipher.nonce, key).is_ok()
    },
    on_error: OnError::Untouched,
};

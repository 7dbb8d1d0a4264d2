//! `dryoc`'s ChaCha20-Poly1305. It picks its vectors at run time, and checks the tag before it writes.

use dryoc::classic::crypto_aead_chacha20poly1305_ietf::{
    crypto_aead_chacha20poly1305_ietf_decrypt_detached as decrypt,
    crypto_aead_chacha20poly1305_ietf_encrypt_detached as encrypt,
};

use super::{CHECKED, Library};

pub const LIBRARY: Library = Library {
    seal: |cipher, plaintext, body, tag| {
        let key = cipher.key.try_into().expect(CHECKED);
        encrypt(body, tag, plaintext, Some(cipher.aad), cipher.nonce, key).expect(CHECKED);
    },
    open: |cipher, body, tag, plaintext| {
        let key = cipher.key.try_into().expect(CHECKED);
        decrypt(plaintext, body, tag, Some(cipher.aad), cipher.nonce, key).is_ok()
    },
};

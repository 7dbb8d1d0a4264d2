//! RustCrypto's ciphers, which run anywhere, and check the tag before they write.

use aes_gcm::aead::consts::{U12, U16};
use aes_gcm::aead::inout::InOutBuf;
use aes_gcm::aead::{AeadInOut, KeyInit};
use aes_gcm::{Aes128Gcm, Aes256Gcm};
use chacha20poly1305::ChaCha20Poly1305;

use super::{CHECKED, Library, OnError};
use crate::Aead;

pub fn library(aead: Aead) -> Library {
    match aead {
        Aead::Aes128Gcm => of::<Aes128Gcm>(),
        Aead::Aes256Gcm => of::<Aes256Gcm>(),
        _ => of::<ChaCha20Poly1305>(),
    }
}

fn of<C: KeyInit + AeadInOut<NonceSize = U12, TagSize = U16>>() -> Library {
    Library {
        seal: |cipher, plaintext, body, tag| {
            let keyed = C::new_from_slice(cipher.key).expect(CHECKED);
            let text = InOutBuf::new(plaintext, body).expect(CHECKED);
            let made = keyed.encrypt_inout_detached(cipher.nonce.into(), cipher.aad, text);
            *tag = made.expect(CHECKED).into();
        },
        open: |cipher, body, tag, plaintext| {
            let keyed = C::new_from_slice(cipher.key).expect(CHECKED);
            let text = InOutBuf::new(body, plaintext).expect(CHECKED);
            keyed.decrypt_inout_detached(cipher.nonce.into(), cipher.aad, text, tag.into()).is_ok()
        },
        on_error: OnError::Untouched,
    }
}

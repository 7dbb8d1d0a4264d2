//! `graviola`'s AES-GCM. It works in place and in one pass, and zeroes a text whose tag is wrong.

use graviola::aead::AesGcm;

use crate::Aead;
use crate::cipher::{Library, OnError};

cpufeatures::new!(has_features, "adx", "aes", "avx2", "bmi1", "bmi2", "pclmulqdq");

/// `graviola` asserts its CPU features instead of falling back.
pub fn library(aead: Aead) -> Option<Library> {
    (aead != Aead::ChaCha20Poly1305 && has_features::get()).then_some(LIBRARY)
}

const LIBRARY: Library = Library {
    seal: |cipher, plaintext, body, tag| {
        body.copy_from_slice(plaintext);
        AesGcm::new(cipher.key).encrypt(cipher.nonce, cipher.aad, body, tag);
    },
    open: |cipher, body, tag, plaintext| {
        plaintext.copy_from_slice(body);
        AesGcm::new(cipher.key).decrypt(cipher.nonce, cipher.aad, plaintext, tag).is_ok()
    },
    on_error: OnError::MayBeZeroed,
};

//! `ring`'s ciphers. They work in place and in one pass, and zero a text whose tag is wrong.
//!
//! `ring` has C in it. So it is used only on targets whose linker is a C compiler anyway.

use ring::aead::{
    AES_128_GCM, AES_256_GCM, Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey,
};

use crate::Aead;
use crate::cipher::{CHECKED, Cipher, Library, OnError};

cpufeatures::new!(has_avx2, "aes", "avx2", "pclmulqdq");
cpufeatures::new!(has_ifma, "avx512ifma");

/// With AVX2 it is nearly twice as fast as the others. It has no AVX-512, so CPUs with that are left to
/// them, though on Ice Lake, whose wide AES is no faster, `graviola` takes a tenth longer.
pub fn library(_: Aead) -> Option<Library> {
    (has_avx2::get() && !has_ifma::get()).then_some(LIBRARY)
}

const LIBRARY: Library = Library {
    seal: |cipher, plaintext, body, tag| {
        let (key, nonce, aad) = parts(cipher);
        body.copy_from_slice(plaintext);
        let made = key.seal_in_place_separate_tag(nonce, aad, body).expect(CHECKED);
        tag.copy_from_slice(made.as_ref());
    },
    open: |cipher, body, tag, plaintext| {
        let (key, nonce, aad) = parts(cipher);
        plaintext.copy_from_slice(body);
        key.open_in_place_separate_tag(nonce, aad, (*tag).into(), plaintext, 0..).is_ok()
    },
    on_error: OnError::MayBeZeroed,
};

fn parts<'a>(cipher: &Cipher<'a>) -> (LessSafeKey, Nonce, Aad<&'a [u8]>) {
    let algorithm = match cipher.aead {
        Aead::Aes128Gcm => &AES_128_GCM,
        Aead::Aes256Gcm => &AES_256_GCM,
        _ => &CHACHA20_POLY1305,
    };
    let key = LessSafeKey::new(UnboundKey::new(algorithm, cipher.key).expect(CHECKED));
    (key, Nonce::assume_unique_for_key(*cipher.nonce), Aad::from(cipher.aad))
}

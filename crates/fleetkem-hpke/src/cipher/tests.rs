//! The libraries that run here, against RustCrypto's.

use alloc::vec;
use alloc::vec::Vec;

use super::*;

fn cipher(aead: Aead, aad: &[u8]) -> Cipher<'_> {
    Cipher { aead, key: &[0x5c; 32][..aead.key_len()], nonce: b"twelve bytes", aad }
}

fn sealed_by_rust_crypto(cipher: &Cipher<'_>, plaintext: &[u8]) -> Vec<u8> {
    let mut sealed = vec![0; plaintext.len() + TAG_LEN];
    let (body, tag) = sealed.split_last_chunk_mut().unwrap();
    (portable::library(cipher.aead).seal)(cipher, plaintext, body, tag);
    sealed
}

#[track_caller]
fn assert_agrees(cipher: &Cipher<'_>, plaintext: &[u8]) {
    let (expected, len) = (sealed_by_rust_crypto(cipher, plaintext), plaintext.len());
    for (number, library) in libraries(cipher.aead).enumerate() {
        let what = (cipher.aead, number, len);
        let (mut body, mut tag, mut opened) = (vec![0; len], [0; TAG_LEN], vec![0; len]);
        (library.seal)(cipher, plaintext, &mut body, &mut tag);
        assert!(expected == [&body[..], &tag].concat(), "{what:?}");
        assert!((library.open)(cipher, &body, &tag, &mut opened), "{what:?}");
        assert!(opened == plaintext, "{what:?}");

        *body.iter_mut().chain(&mut tag).nth(len * 7 % (len + TAG_LEN)).unwrap() ^= 1;
        opened.fill(0xee);
        assert!(!(library.open)(cipher, &body, &tag, &mut opened), "{what:?}");
        let left = if library.on_error == OnError::Untouched { 0xee } else { 0 };
        assert!(opened.iter().all(|&byte| byte == left), "{what:?}");
    }
}

/// The widest kernels take 1,024 bytes at once, so this passes every way to end after two of them.
#[test]
fn every_length_agrees() {
    let bytes: Vec<u8> = (0..66_000).map(|at| (at % 251) as u8 + 1).collect();
    for aead in [Aead::Aes128Gcm, Aead::Aes256Gcm, Aead::ChaCha20Poly1305] {
        for len in (0..=3200).chain(65_535..=65_537) {
            assert_agrees(&cipher(aead, &bytes[..len % 67]), &bytes[..len]);
        }
    }
}

/// Poly1305 reads the associated data and the ciphertext, so both are chosen to fill its limbs.
#[test]
fn poly1305_agrees_on_extreme_blocks() {
    for block in [u128::MAX, u128::MAX - 4, u128::MAX << 44, (1 << 88) - 1, (1 << 26) - 1, 0] {
        for count in (1..=130).chain([4096]) {
            let blocks = block.to_le_bytes().repeat(count);
            let cipher = cipher(Aead::ChaCha20Poly1305, &blocks);
            // A stream cipher is its own inverse, so this text encrypts to `blocks`.
            let plaintext = &sealed_by_rust_crypto(&cipher, &blocks)[..blocks.len()];
            assert!(sealed_by_rust_crypto(&cipher, plaintext).starts_with(&blocks));
            assert_agrees(&cipher, plaintext);
        }
    }
}

/// The cipher derives Poly1305's key, so the last carries can be reached only by calling it alone.
/// With r = 1 the tag is the blocks' sum modulo p = 2^130 - 5, plus s, modulo 2^128.
#[cfg(any(unix, windows))]
#[test]
fn poly1305_carries_around_its_modulus() {
    for groups in [1, 2, 8, 16, 33, 256] {
        for below in 1..=30 {
            // Each block counts 2^128 more than its bytes, so these sum to
            // (groups + 1) · 2^130 - 4 - below. And 2^130 is 5 modulo p.
            let mut blocks = vec![0; 4 * groups];
            blocks[..4].copy_from_slice(&[u128::MAX, u128::MAX, u128::MAX, u128::MAX - below]);
            let sum = (5 * (groups as u128 + 1)).wrapping_sub(4 + below);
            // A negative sum has p added, which is -5 modulo 2^128.
            let reduced = if (sum as i128) < 0 { sum.wrapping_sub(5) } else { sum };
            let message: Vec<u8> = blocks.iter().flat_map(|block| block.to_le_bytes()).collect();
            for s in [0, u128::MAX] {
                let key = [1, s].map(u128::to_le_bytes);
                let (key, mut tag) = (key.as_flattened().try_into().unwrap(), [0; TAG_LEN]);
                dryoc::classic::crypto_onetimeauth::crypto_onetimeauth(&mut tag, &message, key);
                assert_eq!(u128::from_le_bytes(tag), reduced.wrapping_add(s), "{groups} {below}");
            }
        }
    }
}

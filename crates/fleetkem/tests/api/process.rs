//! The library in a real process: guard pages, odd addresses and `fork`.

#![allow(unsafe_code, reason = "mapping pages and forking")]

use std::io::{Read, Write};
use std::{io, ptr, slice};

use common::*;
use fleetkem::internals::given;
use fleetkem::{Algorithm, Kem, OsRandom, PrivateKey, PublicKey};

/// Memory between two pages that fault when touched.
struct Guarded(&'static mut [u8]);

#[derive(Clone, Copy, Debug)]
enum Place {
    AfterGuard(usize),
    BeforeGuard,
}

impl Guarded {
    /// A multiple of every page size, and more than any string.
    const LEN: usize = 1 << 16;

    fn new() -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: the slice is the middle third of a new mapping, which is never unmapped.
        unsafe {
            let all = libc::mmap(ptr::null_mut(), 3 * Self::LEN, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(all, libc::MAP_FAILED);
            let middle = all.byte_add(Self::LEN);
            assert_eq!(libc::mprotect(middle, Self::LEN, libc::PROT_READ | libc::PROT_WRITE), 0);
            Self(slice::from_raw_parts_mut(middle.cast(), Self::LEN))
        }
    }
}

/// Seed, public key, private key, coins, ciphertext, and both sides' secrets.
type Strings = [Vec<u8>; 7];

fn exchange(kem: impl Kem, label: &str) -> Strings {
    let (algorithm, mut bytes) = (kem.algorithm(), Bytes::new(label));
    let (seed, coins) = (bytes.take(algorithm.seed_len()), bytes.take(algorithm.coins_len()));
    let (pk, sk) = keygen(kem, &seed);
    let (ct, sent) = encapsulate(kem, &pk, &coins).unwrap();
    let received = decapsulate(kem, &sk, &ct).unwrap();
    assert_eq!(sent, received, "{kem:?}");
    [seed, pk, sk, coins, ct, sent, received]
}

/// Repeats an exchange with every string at `place`, in memory that is full of `pattern`.
fn exchange_at(way: Way, expected: &Strings, pages: &mut [Guarded; 7], place: Place, pattern: u8) {
    const MARGIN: usize = 64;
    let mut lens = expected.iter().map(Vec::len);
    let mut parts = pages.each_mut().map(|Guarded(page)| {
        let len = lens.next().unwrap();
        let (window, start) = match place {
            Place::AfterGuard(offset) => (&mut page[..offset + len + MARGIN], offset),
            Place::BeforeGuard => (&mut page[Guarded::LEN - len - MARGIN..], MARGIN),
        };
        window.fill(pattern);
        let (before, rest) = window.split_at_mut(start);
        let (string, after) = rest.split_at_mut(len);
        (before, string, after)
    });
    let [seed, pk, sk, coins, ct, sent, received] = parts.each_mut().map(|part| &mut *part.1);
    seed.copy_from_slice(&expected[0]);
    coins.copy_from_slice(&expected[3]);
    way.keygen_from_seed(seed, pk, sk).unwrap();
    way.encapsulate(&mut given(coins), pk, ct, sent).unwrap();
    way.decapsulate(sk, ct, received).unwrap();
    if matches!(place, Place::BeforeGuard | Place::AfterGuard(0)) {
        let public = PublicKey::from_bytes(way, pk).unwrap().prepare();
        let private = PrivateKey::from_bytes(way, sk).unwrap().prepare();
        assert_eq!(public.encapsulate(&mut given(coins)).unwrap().1.as_bytes(), sent);
        assert_eq!(private.decapsulate(ct).unwrap().as_bytes(), sent);
    }
    for ((before, string, after), expected) in parts.iter().zip(expected) {
        assert!(string == expected, "{way:?}, {place:?}");
        assert!(before.iter().chain(&**after).all(|&byte| byte == pattern), "{way:?}, {place:?}");
    }
}

#[test]
fn buffers_against_guard_pages_and_at_every_offset() {
    let mut pages = [(); 7].map(|()| Guarded::new());
    for &algorithm in Algorithm::ALL {
        let expected = exchange(algorithm, "guarded");
        for way in ways(algorithm) {
            exchange_at(way, &expected, &mut pages, Place::BeforeGuard, 0xff);
            // No kernel loads more than 32 bytes at once. A hybrid's are ML-KEM's, and its curve is slow.
            for offset in 0..if algorithm.is_hybrid() { 2 } else { 32 } {
                exchange_at(
                    way,
                    &expected,
                    &mut pages,
                    Place::AfterGuard(offset),
                    8 * offset as u8,
                );
            }
        }
    }
}

#[test]
fn parent_and_child_draw_different_keys_and_ciphertexts() {
    let keys = Algorithm::ALL.iter().map(|&kem| PrivateKey::generate(kem, &mut OsRandom).unwrap());
    let senders: Vec<_> = keys.map(|key| key.public_key().prepare()).collect();
    // It allocates nothing, so it is safe in the child of a process with threads.
    let draw = |give: &mut dyn FnMut(&[u8])| {
        for sender in &senders {
            let key = PrivateKey::generate(sender.kem(), &mut OsRandom).unwrap();
            give(&key.public_key().as_bytes()[..32]);
            give(&sender.encapsulate(&mut OsRandom).unwrap().0[..32]);
        }
    };
    let (mut reader, mut writer) = io::pipe().unwrap();
    // SAFETY: the child takes no lock, and ends with `_exit`.
    let child = unsafe { libc::fork() };
    if child == 0 {
        draw(&mut |bytes| writer.write_all(bytes).unwrap());
        // SAFETY: it only ends the process.
        unsafe { libc::_exit(0) };
    }
    assert!(child > 0);
    drop(writer);
    draw(&mut |parents| {
        let mut childs = [0; 32];
        reader.read_exact(&mut childs).unwrap();
        assert_ne!(parents, childs);
    });
    // SAFETY: it waits for our own child, and asks for no status.
    assert_eq!(unsafe { libc::waitpid(child, ptr::null_mut(), 0) }, child);
}

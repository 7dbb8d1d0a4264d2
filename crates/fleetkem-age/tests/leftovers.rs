//! After a file or an HPKE context, no key and no plaintext stays anywhere in this process's memory.
//!
//! Each check copies the memory first, and works out what to look for afterwards. There is one test,
//! so that no other thread holds a secret.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::sync::Barrier;
use std::{mem, thread};

use base64ct::{Base64Unpadded, Encoding};
use fleetkem::{OsRandom, PrivateKey, XWing};
use fleetkem_hpke::{Aead, Kdf, Suite};
use hkdf::Hkdf;
use sha2::Sha256;

/// What `work` returns, and all writable memory while its thread still has its stack. Each bit is
/// flipped, so that a copy does not hold the secrets for the next one to find.
fn memory_after<T: Send>(work: impl FnOnce() -> T + Send) -> (T, Vec<u8>) {
    let barrier = Barrier::new(2);
    thread::scope(|scope| {
        let worker = scope.spawn(|| (work(), barrier.wait(), barrier.wait()).0);
        barrier.wait();
        let (maps, memory) =
            (fs::read_to_string("/proc/self/maps").unwrap(), File::open("/proc/self/mem").unwrap());
        let mut copy = Vec::new();
        for line in maps.lines().filter(|line| line.contains(" rw")) {
            let mut ends = line.split(['-', ' ']).map(|it| u64::from_str_radix(it, 16).unwrap());
            for page in (ends.next().unwrap()..ends.next().unwrap()).step_by(4096) {
                let mut bytes = [0; 4096];
                if memory.read_exact_at(&mut bytes, page).is_ok() && bytes != [0; 4096] {
                    copy.extend(bytes.iter().map(|byte| !byte));
                }
            }
        }
        barrier.wait();
        (worker.join().unwrap(), copy)
    })
}

fn holds(memory: &[u8], secret: &[u8]) -> bool {
    let flipped = Vec::from_iter(secret.iter().map(|byte| !byte));
    flipped.chunks_exact(16).any(|half| memory.windows(16).any(|it| it[0] == half[0] && it == half))
}

fn hkdf(secret: &[u8], salt: &[u8], info: &[u8]) -> Vec<u8> {
    let mut key = vec![0; 32];
    Hkdf::<Sha256>::new(Some(salt), secret).expand(info, &mut key).unwrap();
    key
}

/// The file key, the header's key and the payload's key of a file for one X-Wing recipient.
fn keys_of(file: &[u8], key: &PrivateKey<XWing>) -> [Vec<u8>; 3] {
    let parts = Vec::from_iter(file.splitn(5, |&byte| byte == b'\n'));
    let decode = |digits| Base64Unpadded::decode_vec(str::from_utf8(digits).unwrap()).unwrap();
    let message = [decode(&parts[1]["-> mlkem768x25519 ".len()..]), decode(parts[2])].concat();
    let suite = Suite::new(Kdf::HkdfSha256, Aead::ChaCha20Poly1305);
    let file_key = suite.open(key, b"age-encryption.org/mlkem768x25519", b"", &message).unwrap();
    [hkdf(&file_key, b"", b"header"), hkdf(&file_key, &parts[4][..16], b"payload"), file_key]
}

/// The first 16 bytes of the cipher's key in an HPKE context with HKDF-SHA256 and no `info`.
fn key_of_context(aead: Aead, enc: &[u8], key: &PrivateKey<XWing>) -> Vec<u8> {
    let label =
        |name: &str| [&b"HPKE-v1HPKE\x64\x7a\0\x01\0"[..], &[aead as u8], name.as_bytes()].concat();
    let hash = |name| Hkdf::<Sha256>::extract(None, &label(name)).0.to_vec();
    let len = if aead == Aead::Aes128Gcm { 16 } else { 32 };
    let info =
        [vec![0, len], label("key"), vec![0], hash("psk_id_hash"), hash("info_hash")].concat();
    hkdf(&label("secret"), key.decapsulate(enc).unwrap().as_bytes(), &info)[..16].into()
}

#[test]
fn nothing_stays() {
    let key = &PrivateKey::generate(XWing, &mut OsRandom).unwrap();
    // Enough for a second thread.
    let text = || io::repeat(0x3d).take(1_500_000);
    let (file, after_sealing) = memory_after(|| {
        let (mut file, mut encryptor) = (Vec::new(), fleetkem_age::Encryptor::new().unwrap());
        encryptor.add(key.public_key()).unwrap();
        encryptor.copy_in_parallel(text(), &mut file).map(|()| file).unwrap()
    });
    let reader = || {
        let mut decryptor = fleetkem_age::Decryptor::new(&file[..]).unwrap();
        decryptor.try_key(key).unwrap();
        decryptor.reader().unwrap()
    };
    let ((), after_opening) = memory_after(|| reader().copy_in_parallel(io::sink()).unwrap());
    let ((), while_open) = memory_after(|| mem::forget(reader()));
    let keys = keys_of(&file, key);
    assert!(holds(&while_open, &keys[1]), "the search cannot find a key that is in use");
    for memory in [after_sealing, after_opening] {
        assert!(keys.iter().all(|key| !holds(&memory, key)));
        // Registers, and the room that a thread's end saves them in, hold less than this.
        assert!(!memory.windows(1024).any(|run| run.iter().all(|&byte| byte == !0x3d)));
    }

    for aead in [Aead::Aes128Gcm, Aead::Aes256Gcm, Aead::ChaCha20Poly1305] {
        for is_dropped in [false, true] {
            let (enc, memory) = memory_after(|| {
                let suite = Suite::new(Kdf::HkdfSha256, aead);
                let (enc, mut sender) = suite.sender(key.public_key(), &mut OsRandom, b"").unwrap();
                let mut receiver = suite.receiver(key, b"", &enc).unwrap();
                let [first, second] = [(); 2].map(|()| sender.seal(b"", &[0; 3000]).unwrap());
                receiver
                    .open(b"", &first)
                    .and(receiver.open_into(b"", &second, &mut [0; 3000]))
                    .unwrap();
                if !is_dropped {
                    mem::forget(sender);
                }
                enc
            });
            assert_eq!(holds(&memory, &key_of_context(aead, &enc, key)), !is_dropped, "{aead}");
        }
    }
}

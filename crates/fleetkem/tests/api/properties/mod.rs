//! The fuzzers' properties, on seeded inputs. `scripts/test fuzz` searches for better ones.

mod back_ends;
mod key_files;

use common::Bytes;
use fleetkem::{Algorithm, PrivateKey};

#[test]
fn back_ends_agree() {
    let mut bytes = Bytes::new("back ends");
    for choice in 0..back_ends::CHOICES as u8 {
        for len in [0, 100, 130, 160, 200, 3000] {
            back_ends::agree(&[&[choice], &bytes.take(len)[..]].concat());
        }
    }
}

#[test]
fn damaged_key_files_are_refused_or_read_consistently() {
    let (mut bytes, mut read, mut refused) = (Bytes::new("key files"), 0, 0);
    for &algorithm in Algorithm::ALL {
        let key = PrivateKey::from_seed(algorithm, &bytes.take(algorithm.seed_len())).unwrap();
        let expanded = PrivateKey::from_bytes(algorithm, key.as_bytes()).unwrap();
        let public = key.public_key();
        let private = [key.to_der(), key.to_pem(), expanded.to_der()].map(|file| file.to_vec());
        for file in private.into_iter().chain([public.to_der(), public.to_pem().into()]) {
            assert!(key_files::read(&file), "{algorithm}");
            for &[how, at, value] in bytes.take(3 * 24).as_chunks().0 {
                // The structure is at the beginning.
                let (mut file, at) = (file.clone(), usize::from(at) % 48);
                match how % 4 {
                    0 => file.truncate(at),
                    1 => file.insert(at, value),
                    _ => file[at] = value,
                }
                *(if key_files::read(&file) { &mut read } else { &mut refused }) += 1;
            }
        }
    }
    assert!(read > 0 && refused > read, "{read} read, {refused} refused");
}

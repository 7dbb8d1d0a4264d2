//! Keys and ciphertexts that this library once wrote must open for ever, and give the same secret.
//!
//! The files in `data/compatibility` are never made again. Their private keys protect nothing. For
//! a new algorithm, run `cargo test --test api -- --ignored write_missing_files`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use common::*;
use fleetkem::internals::given;
use fleetkem::keyfile::{Format, KeyFile};
use fleetkem::{Algorithm, OsRandom, PrivateKey, PublicKey};

const KINDS: [&str; 4] = ["key", "pub", "ct", "secret"];

fn path(algorithm: Algorithm, kind: &str) -> PathBuf {
    stored("compatibility").join(format!("{algorithm}.{kind}"))
}

#[test]
fn stored_keys_and_ciphertexts_give_the_stored_secret() {
    for &algorithm in Algorithm::ALL {
        let [private_pem, public_pem, ct, secret] = KINDS.map(|kind| {
            fs::read(path(algorithm, kind)).unwrap_or_else(|e| panic!("{algorithm}.{kind}: {e}"))
        });
        let private = PrivateKey::import_any(&private_pem).unwrap();
        let public = PublicKey::import_any(&public_pem).unwrap();
        assert_eq!((private.kem(), private.public_key()), (algorithm, &public));
        assert!(*private.to_pem() == private_pem && public.to_pem().as_bytes() == public_pem);

        let (pk, sk) = keygen_every_way(algorithm, private.seed().unwrap());
        assert!(pk == public.as_bytes(), "{algorithm}");
        assert_eq!(decapsulate_every_way(algorithm, &sk, &ct), Ok(secret.clone()), "{algorithm}");
        let sent = encapsulate_every_way(algorithm, &pk, &coins(algorithm));
        assert!(sent == Ok((ct, secret)), "{algorithm}");
    }
    let files = fs::read_dir(stored("compatibility")).unwrap().count();
    assert_eq!(files, KINDS.len() * Algorithm::ALL.len(), "an algorithm has been dropped");
}

/// The files in `data/formats` are never made again either. `fleetkem-age`'s tests open the
/// encrypted files there.
#[test]
fn stored_keys_of_other_formats_are_the_same_keys() {
    let read =
        |name: &str| fs::read(stored("compatibility").join("../formats").join(name)).unwrap();
    for name in [
        "locked.key",
        "openssl-pbkdf2.key",
        "openssl-scrypt.key",
        "scrypt.key",
        "both.key",
        "X-Wing.identity",
    ] {
        let file = KeyFile::parse_with_passphrase(&read(name), None, None, b"stored").unwrap();
        let key = file.private_key(file.algorithm()).unwrap();
        assert!(*key.to_pem() == fs::read(path(key.kem(), "key")).unwrap(), "{name}");
    }
    let key = PrivateKey::import_any(&read("X-Wing.identity")).unwrap();
    assert!(*key.export(Format::Age, None).unwrap() == read("X-Wing.identity"));
    assert!(key.public_key().export(Format::Age).unwrap() == read("X-Wing.recipient"));
    assert_eq!(&PublicKey::import_any(&read("X-Wing.recipient")).unwrap(), key.public_key());
}

fn coins(algorithm: Algorithm) -> Vec<u8> {
    Bytes::new(algorithm.name()).take(algorithm.coins_len())
}

#[test]
#[ignore = "it writes the files of algorithms that have none"]
fn write_missing_files() {
    for &algorithm in Algorithm::ALL.iter().filter(|&&algorithm| !path(algorithm, "key").exists()) {
        let key = PrivateKey::generate(algorithm, &mut OsRandom).unwrap();
        let (ct, secret) = key.public_key().encapsulate(&mut given(&coins(algorithm))).unwrap();
        let (private_pem, public_pem) = (key.to_pem(), key.public_key().to_pem());
        let contents = [&*private_pem, public_pem.as_bytes(), &ct, secret.as_bytes()];
        for (kind, bytes) in KINDS.into_iter().zip(contents) {
            File::create_new(path(algorithm, kind)).unwrap().write_all(bytes).unwrap();
        }
    }
}

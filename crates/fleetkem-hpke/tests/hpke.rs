//! Outside answers, stored messages, and everything that must not open.

use std::fs;
use std::path::Path;

use common::filled_key;
use fleetkem::{Algorithm, OsRandom, PrivateKey, RandomError, RandomSource};
use fleetkem_hpke::{Aead, Error, Kdf, OpeningKey, Psk, SealingKey, Suite, derive_key, kem_id};
use serde_json::Value;
use sha2::{Digest, Sha256};

fn kems() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|&kem| kem_id(kem).is_ok())
}

fn suites() -> impl Iterator<Item = Suite> {
    let ciphers = || Aead::ALL.iter().filter(|&&aead| aead != Aead::ExportOnly);
    Kdf::ALL.iter().flat_map(move |&kdf| ciphers().map(move |&aead| Suite::new(kdf, aead)))
}

/// Gives these coins. P-256's vectors lack its last candidate, which is not reached.
fn giving(coins: &[u8]) -> impl RandomSource {
    |bytes: &mut [u8]| {
        bytes[..coins.len()].copy_from_slice(coins);
        Ok(())
    }
}

/// The HKDF suite of draft-ietf-hpke-pq's vectors (commit 74dafaa) for X-Wing: the start of
/// the SHA-256 of enc, its first ciphertext and its first export.
#[test]
fn known_answer() {
    let [seed, coins, info, plaintext] = [
        "3ec47fa82dd5689d27c6190e724c74ec8f608df3331ce331929e37b829676630",
        "2a1c0a3745fe8a48fb62034d300f54dfe1974a5b2e169e580a8789cb1cf5fd19\
         0fc00f3fd899594e01a8b15334b9f3fa03d8de44da86e19f5776850fb689e6c8",
        "3466363436353230366636653230363132303437373236353633363936313665\
         3230353537323665",
        "3432363536313735373437393230363937333230373437323735373436383263\
         3230373437323735373436383230363236353631373537343739",
    ]
    .map(|text| hex::decode(text).unwrap());
    let key = PrivateKey::from_seed(Algorithm::XWing, &seed).unwrap();
    let suite = Suite::new(Kdf::HkdfSha256, Aead::ChaCha20Poly1305);
    let (enc, mut sender) = suite.sender(key.public_key(), &mut giving(&coins), &info).unwrap();
    let mut exported = vec![0; 32];
    sender.export(b"pseudorandom0", &mut exported).unwrap();
    let answers = [enc, sender.seal(b"Count-0", &plaintext).unwrap(), exported].concat();
    assert_eq!(hex::encode(&Sha256::digest(answers)[..16]), "654dc924336e969339be596e01d83d59");
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_vector_file() {
    let path = common::vectors("hpke-pq/test-vectors.json");
    let cases: Vec<Value> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let bytes = |object: &Value, name| hex::decode(object[name].as_str().unwrap()).unwrap();
    let mut tried = Vec::new();
    for case in &cases {
        let id = |name| case[name].as_u64().unwrap() as u16;
        let Some(kem) = kems().find(|&kem| kem_id(kem) == Ok(id("kem_id"))) else { continue };
        let kdf = Kdf::from_id(id("kdf_id")).unwrap();
        let suite = Suite::new(kdf, Aead::from_id(id("aead_id")).unwrap());
        let [seed, coins, info] = ["skRm", "ikmE", "info"].map(|name| bytes(case, name));
        let key = derive_key(kem, &bytes(case, "ikmR")).unwrap();
        assert_eq!(key.seed().unwrap(), seed);

        let (enc, mut sender) = suite.sender(key.public_key(), &mut giving(&coins), &info).unwrap();
        assert!(enc == bytes(case, "enc"), "{kem}");
        let mut receiver = suite.receiver(&key, &info, &enc).unwrap();
        for (index, message) in case["encryptions"].as_array().unwrap().iter().enumerate() {
            let [aad, pt, ct] = ["aad", "pt", "ct"].map(|name| bytes(message, name));
            assert_eq!(sender.seal(&aad, &pt).unwrap(), ct, "{kem}");
            assert_eq!(receiver.open(&aad, &ct).unwrap(), pt, "{kem}");
            if index == 0 {
                let single = suite.seal(key.public_key(), &mut giving(&coins), &info, &aad, &pt);
                assert!(single.unwrap() == [&enc[..], &ct].concat(), "{kem}");
            }
        }
        for export in case["exports"].as_array().unwrap() {
            let [context, value] =
                ["exporter_context", "exported_value"].map(|name| bytes(export, name));
            let [mut sent, mut received] = [(); 2].map(|()| vec![0; value.len()]);
            sender.export(&context, &mut sent).unwrap();
            receiver.export(&context, &mut received).unwrap();
            assert!(sent == value && received == value, "{kem}");
        }
        tried.push(kem);
    }
    assert!(tried.len() == 9 && kems().all(|kem| tried.contains(&kem)));
}

/// The files in `stored` are never made again, and must open for ever.
#[test]
fn stored_messages_open() {
    for (kem, kdf, aead) in [
        (Algorithm::MlKem512, Kdf::HkdfSha256, Aead::Aes128Gcm),
        (Algorithm::MlKem768, Kdf::HkdfSha384, Aead::ChaCha20Poly1305),
        (Algorithm::MlKem1024, Kdf::HkdfSha384, Aead::Aes256Gcm),
        (Algorithm::XWing, Kdf::HkdfSha256, Aead::Aes256Gcm),
        (Algorithm::MlKem768P256, Kdf::HkdfSha256, Aead::ChaCha20Poly1305),
        (Algorithm::MlKem1024P384, Kdf::HkdfSha384, Aead::Aes128Gcm),
    ] {
        let suite = Suite::new(kdf, aead);
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/{kem}.hpke"));
        let opened = suite.open(&filled_key(kem, 1), b"info", b"aad", &fs::read(path).unwrap());
        assert_eq!(opened.unwrap(), b"stored", "{kem}");
    }
}

/// Likewise, for each later KDF. These are under a pre-shared key, and to a derived key.
#[test]
fn stored_messages_under_a_psk_open() {
    let key = derive_key(Algorithm::MlKem512, &[1; 32]).unwrap();
    for kdf in ["HKDF-SHA512", "SHAKE128", "SHAKE256", "TurboSHAKE128", "TurboSHAKE256"] {
        let suite = Suite::new(kdf.parse().unwrap(), Aead::ChaCha20Poly1305);
        let suite = suite.with_psk(Psk::new(&[2; 32], b"id").unwrap());
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/{kdf}.hpke"));
        let opened = suite.open(&key, b"info", b"aad", &fs::read(path).unwrap());
        assert_eq!(opened.unwrap(), b"stored", "{kdf}");
    }
}

#[test]
fn a_psk_and_its_id_must_both_match() {
    let key = filled_key(Algorithm::MlKem512, 1);
    let psk = |key: &'static [u8], id: &'static [u8]| Psk::new(key, id).ok();
    for suite in suites() {
        let right = suite.with_psk(psk(&[2; 32], b"id"));
        let message = right.seal(key.public_key(), &mut OsRandom, b"", b"", b"text").unwrap();
        assert_eq!(right.open(&key, b"", b"", &message).unwrap(), b"text");
        for wrong in [None, psk(&[3; 32], b"id"), psk(&[2; 33], b"id"), psk(&[2; 32], b"ID")] {
            assert_eq!(suite.with_psk(wrong).open(&key, b"", b"", &message), Err(Error::Open));
        }
    }
    assert_eq!(Psk::new(&[2; 31], b"id").err(), Some(Error::ShortSecret));
    assert_eq!(Psk::new(&[2; 32], b"").err(), Some(Error::NoPskId));
    assert_eq!(Psk::new(&[2; 32], &[0; 1 << 16]).err(), Some(Error::InputTooLong));
    assert_eq!(derive_key(Algorithm::XWing, &[2; 31]).err(), Some(Error::ShortSecret));
    assert_eq!(format!("{:?}", psk(&[2; 32], b"id").unwrap()), "Psk(..)");
}

#[test]
fn an_export_only_context_has_no_messages() {
    let (key, suite) =
        (filled_key(Algorithm::MlKem512, 1), Suite::new(Kdf::Shake256, Aead::ExportOnly));
    let (enc, mut sender) = suite.sender(key.public_key(), &mut OsRandom, b"").unwrap();
    let mut receiver = suite.receiver(&key, b"", &enc).unwrap();
    let [mut sent, mut received] = [[0; 65535], [1; 65535]];
    sender.export(b"", &mut sent).and(receiver.export(b"", &mut received)).unwrap();
    assert!(sent == received);
    let too_long = [0; 1 << 16];
    assert!(matches!(sender.export(b"", &mut too_long.clone()), Err(Error::ExportTooLong { .. })));
    assert_eq!(suite.receiver(&key, &too_long, &enc).err(), Some(Error::InputTooLong));
    assert_eq!(sender.seal(b"", b""), Err(Error::ExportOnly));
    assert_eq!(receiver.open(b"", &[0; 16]), Err(Error::ExportOnly));
    let single = suite.seal(key.public_key(), &mut OsRandom, b"", b"", b"");
    assert_eq!(single, Err(Error::ExportOnly));
}

#[test]
fn every_form_of_key() {
    for (kem, len) in kems().zip([0, 1, 15, 16, 1000, 70_000]) {
        let (key, suite, text) = (filled_key(kem, 1), Suite::default(), vec![7; len]);
        let public = key.public_key();
        let senders: [&dyn SealingKey; 3] =
            [public, &public.try_prepare().unwrap(), &(kem, public.as_bytes())];
        let receivers: [&dyn OpeningKey; 3] =
            [&(kem, key.as_bytes()), &key, &key.try_prepare().unwrap()];
        for (sender, receiver) in senders.into_iter().zip(receivers) {
            let message = suite.seal(sender, &mut OsRandom, b"", b"", &text).unwrap();
            assert_eq!(Ok(message.len() - len), Suite::overhead(kem));
            assert!(suite.open(receiver, b"", b"", &message).unwrap() == text, "{kem}");
        }
    }
}

#[test]
fn whatever_is_wrong_is_one_error_and_releases_nothing() {
    for (kem, suite) in Vec::from_iter(kems()).into_iter().cycle().zip(suites()) {
        let key = filled_key(kem, 1).prepare();
        let good = suite
            .seal(filled_key(kem, 1).public_key(), &mut OsRandom, b"info", b"aad", b"text")
            .unwrap();
        let refuses =
            |suite: Suite, key: &dyn OpeningKey, info: &[u8], aad: &[u8], message: &[u8]| {
                let mut out = vec![0xa5; message.len().saturating_sub(good.len() - 4)];
                assert_eq!(
                    suite.open_into(key, info, aad, message, &mut out),
                    Err(Error::Open),
                    "{kem}"
                );
                assert!(out.iter().all(|&byte| byte == 0xa5), "{kem}");
            };
        refuses(suite, &filled_key(kem, 2), b"info", b"aad", &good);
        refuses(suite, &key, b"", b"aad", &good);
        refuses(suite, &key, b"info", b"aae", &good);
        suites()
            .filter(|&other| other != suite)
            .for_each(|other| refuses(other, &key, b"info", b"aad", &good));
        refuses(suite, &key, b"info", b"aad", &[&good[..], &[0]].concat());
        // In the KEM's ciphertext, a hybrid's point, the text and the tag.
        for at in [0, 700, good.len() - 21, good.len() - 20, good.len() - 16, good.len() - 1] {
            let mut changed = good.clone();
            changed[at] ^= 0x80;
            refuses(suite, &key, b"info", b"aad", &changed);
            refuses(suite, &key, b"info", b"aad", &good[..at]);
        }
        refuses(suite, &key, b"info", b"aad", &vec![0; good.len()]);
    }
}

#[test]
fn a_context_keeps_its_order_and_its_limits() {
    let (key, suite) = (filled_key(Algorithm::MlKem512, 1), Suite::default());
    let (enc, mut sender) = suite.sender(key.public_key(), &mut OsRandom, b"").unwrap();
    assert_eq!(suite.receiver(&key, b"", &enc[1..]).err(), Some(Error::Open));
    let mut receiver = suite.receiver(&key, b"", &enc).unwrap();
    assert!(matches!(
        sender.seal_into(b"", b"same", &mut [0; 19]),
        Err(Error::OutputLength { expected: 20, .. })
    ));
    let [first, second] = [(); 2].map(|()| sender.seal(b"", b"same").unwrap());
    for (ciphertext, opens) in
        [(&second[..], false), (&[], false), (&first, true), (&first, false), (&second, true)]
    {
        assert_eq!(
            receiver.open(b"", ciphertext),
            opens.then(|| b"same".to_vec()).ok_or(Error::Open)
        );
    }
    assert_eq!(sender.export(b"", &mut [0; 8160]), Ok(()));
    assert!(matches!(
        sender.export(b"", &mut [0; 8161]),
        Err(Error::ExportTooLong { limit: 8160, .. })
    ));
    assert_eq!(format!("{sender:?} {receiver:?}"), "Sender(..) Receiver(..)");
}

#[test]
fn what_cannot_encrypt() {
    let seal = |key: &dyn SealingKey, random: &mut dyn RandomSource| {
        Suite::default().seal(key, random, b"", b"", b"").unwrap_err()
    };
    let (hqc, ml_kem) = (Algorithm::Hqc1V5_1, Algorithm::MlKem512);
    assert_eq!(seal(filled_key(hqc, 1).public_key(), &mut OsRandom), Error::UnsupportedKem(hqc));
    assert_eq!(
        seal(&(ml_kem, &[0xff; 800][..]), &mut OsRandom),
        fleetkem::Error::InvalidPublicKey.into()
    );
    assert_eq!(
        seal(filled_key(ml_kem, 1).public_key(), &mut |_: &mut [u8]| Err(RandomError)),
        fleetkem::Error::Random.into()
    );
    assert_eq!("chacha20_poly1305".parse(), Ok(Aead::ChaCha20Poly1305));
    assert_eq!("HKDF-SHA1".parse::<Kdf>(), Err(Error::UnknownKdf));
    assert_eq!("AES".parse::<Aead>(), Err(Error::UnknownAead));
}

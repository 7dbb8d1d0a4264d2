//! Keys under a passphrase. `scripts/test command/openssl` and `python` exchange them with other programs.

use fleetkem::OsRandom;
use fleetkem::keyfile::{Format, Kdf, MAX_PBKDF2_ITERATIONS};
use pkcs5::pbes2::Parameters;

use crate::*;

const PBKDF2: &str = "2a864886f70d01050c";
const SCRYPT: &str = "2b06010401da47040b";
const AES_256_CBC: &str = "60864801650304012a";

fn integer(value: u128) -> Vec<u8> {
    tlv(2, &[&value.to_be_bytes()[(value.leading_zeros() as usize - 1) / 8..]])
}

/// PBES2's parameters, with `numbers` after the salt.
fn parameters(kdf: &str, numbers: &[u128], cipher: &str) -> Vec<u8> {
    let numbers: Vec<u8> = numbers.iter().flat_map(|&number| integer(number)).collect();
    let kdf = tlv(0x30, &[&oid(kdf), &tlv(0x30, &[&tlv(4, &[b"saltsalt"]), &numbers])]);
    tlv(0x30, &[&kdf, &tlv(0x30, &[&oid(cipher), &tlv(4, &[&[3; 16]])])])
}

fn file(parameters: &[u8], encrypted: &[u8]) -> Vec<u8> {
    tlv(0x30, &[&tlv(0x30, &[&oid("2a864886f70d01050d"), parameters]), &tlv(4, &[encrypted])])
}

fn locked(parameters: &[u8], der: &[u8]) -> Vec<u8> {
    let cipher = <Parameters as der::Decode>::from_der(parameters).unwrap();
    file(parameters, &cipher.encrypt("right", der).unwrap())
}

fn open(file: &[u8], passphrase: &str) -> Result<KeyFile, Error> {
    KeyFile::parse_with_passphrase(file, None, None, passphrase.as_bytes())
}

#[test]
fn what_is_written_has_the_stated_scheme_and_opens() {
    let key = example(DEFAULT);
    let mut sevens = |bytes: &mut [u8]| {
        bytes.fill(7);
        Ok(())
    };
    let der = key.export_encrypted(Format::Der, Some(Form::Both), b"right", &mut sevens).unwrap();
    let sha256 = tlv(0x30, &[&oid("2a864886f70d0209"), &[5, 0]]);
    let numbers = tlv(0x30, &[&tlv(4, &[&[7; 16]]), &integer(600_000), &sha256]);
    let cipher = tlv(0x30, &[&oid(AES_256_CBC), &tlv(4, &[&[7; 16]])]);
    let scheme = tlv(0x30, &[&tlv(0x30, &[&oid(PBKDF2), &numbers]), &cipher]);
    assert_eq!(*der, file(&scheme, &der[der.len() - 2512..]));

    let found = open(&der, "right").unwrap();
    assert!(found.is_encrypted() && found.form() == Form::Both);
    assert_eq!(found.private_key(DEFAULT).unwrap().seed(), key.seed());

    let mut broken = |_: &mut [u8]| Err(fleetkem::RandomError);
    assert_refused(key.export_encrypted(Format::Pem, None, b"x", &mut broken), "random source");
    assert_refused(key.export_encrypted(Format::Pem, None, b"", &mut OsRandom), "is empty");
    assert_refused(
        key.export_encrypted(Format::Raw, None, b"x", &mut OsRandom),
        "only PEM and DER",
    );
}

#[test]
fn every_algorithm_opens_in_every_spelling() {
    for (&algorithm, (kdf, numbers)) in
        Algorithm::ALL.iter().zip([(PBKDF2, &[2][..]), (SCRYPT, &[4, 8, 2])].into_iter().cycle())
    {
        let key = example(algorithm);
        let der = locked(&parameters(kdf, numbers, AES_256_CBC), &key.to_der());
        let text = pem("ENCRYPTED PRIVATE KEY", &der) + &key.public_key().to_pem();
        for input in [hex::encode(&der).into(), der].into_iter().chain(saved(&text)) {
            assert_eq!(PrivateKey::import_any(&input).err(), Some(Error::Encrypted));
            let found = open(&input, "right").unwrap().private_key(algorithm).unwrap();
            assert_eq!(found.seed(), key.seed());
        }
        assert_eq!(&PublicKey::import_any(text.as_bytes()).unwrap(), key.public_key());
        assert!(!open(&key.to_pem(), "needless").unwrap().is_encrypted());
    }
}

#[test]
fn a_key_is_written_again_under_no_weaker_a_kdf() {
    let key = example(DEFAULT);
    let (scrypt, pbkdf2) =
        (Kdf::Scrypt { log_n: 14, r: 8, p: 1 }, Kdf::Pbkdf2 { iterations: 600_001 });
    let weak = Kdf::Pbkdf2 { iterations: 2048 };
    for (asked, written) in [(scrypt, scrypt), (pbkdf2, pbkdf2), (weak, Kdf::default())] {
        let der = key.export_encrypted_with(Format::Der, None, b"x", asked, &mut OsRandom).unwrap();
        assert_eq!(open(&der, "x").unwrap().kdf(), Some(written));
    }
}

/// Enough of them that some leave valid padding.
#[test]
fn a_wrong_passphrase_is_always_named() {
    let file = locked(&parameters(PBKDF2, &[1], AES_256_CBC), &example(DEFAULT).to_der());
    for guess in 0..3000 {
        assert_eq!(open(&file, &guess.to_string()).err(), Some(Error::WrongPassphrase));
    }
}

#[test]
fn absurd_and_unknown_schemes_are_refused_untried() {
    let (key, cheap) = (example(DEFAULT), parameters(PBKDF2, &[1], AES_256_CBC));
    let most = u128::from(MAX_PBKDF2_ITERATIONS);
    for (kdf, numbers, cause) in [
        (PBKDF2, &[most + 1][..], "too much work or memory"),
        (PBKDF2, &[1 << 70], "too much work or memory"),
        (SCRYPT, &[1 << 19, 8, 1], "too much work or memory"),
        (SCRYPT, &[2, 65535, 65535], "too much work or memory"),
        (SCRYPT, &[1 << 63, 2, 1], "too much work or memory"),
        (PBKDF2, &[0], "cost is zero"),
        (SCRYPT, &[4, 0, 1], "cost is zero"),
        (SCRYPT, &[0, 8, 1], "parameters are not valid"),
        (SCRYPT, &[3, 8, 1], "parameters are not valid"),
        (AES_256_CBC, &[1], "an unknown scheme (OID 2.16.840.1.101.3.4.1.42); convert it"),
    ] {
        assert_refused(open(&file(&parameters(kdf, numbers, AES_256_CBC), &[0; 96]), "x"), cause);
    }
    let sm4 = parameters(PBKDF2, &[1], "2a811ccf55016802");
    assert_refused(open(&file(&sm4, &[0; 96]), "x"), "encrypted with SM4");

    let once = locked(&cheap, &key.to_der());
    for inner in [&once, &key.public_key().to_der()] {
        assert_refused(open(&locked(&cheap, inner), "right"), "is not a private key");
    }
    let two = pem("ENCRYPTED PRIVATE KEY", &once).repeat(2);
    assert_eq!(open(two.as_bytes(), "right").err(), Some(Error::SeveralKeys));
    let list = keyfile::KeyList::parse(two.as_bytes(), None, None, Some(b"right"));
    assert_refused(list, "line 7: a second key under a passphrase");
}

//! age's identities and recipients. `scripts/test command/files` exchanges them with the `age` command.

use bech32::{ByteIterExt, Fe32IterExt};
use fleetkem::keyfile::Format;

use crate::*;

fn x_wing(byte: u8) -> (PrivateKey, String, String) {
    let key = PrivateKey::from_seed(Algorithm::XWing, &[byte; 32]).unwrap();
    let identity = String::from_utf8(key.export(Format::Age, None).unwrap().to_vec()).unwrap();
    let recipient = String::from_utf8(key.public_key().export(Format::Age).unwrap()).unwrap();
    (key, identity, recipient)
}

pub const CLASSICAL_RECIPIENT: &str =
    "age1qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq\n";

#[test]
fn keys_are_read_as_people_have_them() {
    let (key, identity, recipient) = x_wing(1);
    assert!(identity.starts_with("AGE-SECRET-KEY-PQ-1QYQSZQGP") && identity.len() == 78);
    assert!(recipient.starts_with("age1pq1") && recipient.len() == 1960);
    let generated = format!("# created: 2026-01-01\n# public key: {recipient}\n{identity}");
    for text in [&identity, &generated, &(classical_identity() + &identity)] {
        for file in [text.clone(), format!("\u{feff}{}", text.replace('\n', " \r\n"))] {
            assert_eq!(PrivateKey::import_any(file.as_bytes()).unwrap().seed(), key.seed());
        }
    }
    let commented = format!("# Alice\n{} # her laptop\n", recipient.trim());
    let all = [saved(&recipient), saved(&wrap(&recipient, 72)), vec![commented.into()]];
    for file in all.concat() {
        assert_eq!(&PublicKey::import_any(&file).unwrap(), key.public_key());
    }
    let is_alone = |text: &str| KeyFile::parse(text.as_bytes(), None, None).unwrap().is_alone();
    assert!(is_alone(&identity) && !is_alone(&generated));
    assert_refused(PublicKey::import_any(generated.as_bytes()), "this is a private key");
    assert_refused(PublicKey::import(DEFAULT, recipient.as_bytes()), "the key is X-Wing");
}

#[test]
fn a_file_for_one_key_holds_no_other_recipient() {
    let ((_, _, first), (_, _, second)) = (x_wing(1), x_wing(2));
    for (other, cause) in [
        (&second[..], "several"),
        (CLASSICAL_RECIPIENT, "a classical or plugin age recipient"),
        (&second[1..], "neither one of them nor a # comment"),
    ] {
        assert_refused(PublicKey::import_any(format!("{first}{other}").as_bytes()), cause);
    }
    assert_refused(PrivateKey::import_any(classical_identity().as_bytes()), "age-keygen -pq");
    assert_eq!(
        PrivateKey::import_any(b"age-encryption.org/v1\n\x01\x02").err(),
        Some(Error::AgeFile)
    );
}

/// Bech32 by the `bech32` crate, without its limit on length.
fn spelled(prefix: &str, bytes: &[u8]) -> String {
    let prefix = bech32::Hrp::parse(prefix).unwrap();
    let digits = bytes.iter().copied().bytes_to_fes().with_checksum::<bech32::Bech32>(&prefix);
    let line = digits.chars().collect::<String>() + "\n";
    if prefix.as_str().starts_with("AGE") { line.to_uppercase() } else { line }
}

pub fn classical_identity() -> String {
    spelled("AGE-SECRET-KEY-", &[5; 32])
}

#[test]
fn every_algorithm_is_spelled_as_another_bech32_has_it() {
    for &algorithm in Algorithm::ALL {
        let key = example(algorithm);
        let (identity, recipient) = match (algorithm, key.public_key()) {
            (Algorithm::XWing, public) => (
                spelled("AGE-SECRET-KEY-PQ-", key.as_bytes()),
                spelled("age1pq", public.as_bytes()),
            ),
            (_, public) => (
                spelled("AGE-PLUGIN-FLEETKEM-", &key.to_der()),
                spelled("age1fleetkem", &public.to_der()),
            ),
        };
        assert_eq!(*key.export(Format::Age, None).unwrap(), *identity.as_bytes());
        assert_eq!(key.public_key().export(Format::Age).unwrap(), recipient.as_bytes());
        assert_eq!(PrivateKey::import(algorithm, identity.as_bytes()).unwrap().seed(), key.seed());
        let wrapped = wrap(&recipient, 76);
        assert_eq!(&PublicKey::import_any(wrapped.as_bytes()).unwrap(), key.public_key());
    }
    let older = PrivateKey::import_any(spelled("AGE-PLUGIN-PQ-", &[1; 32]).as_bytes());
    assert_eq!(older.unwrap().seed(), x_wing(1).0.seed());
    let swapped = spelled("age1fleetkem", &example(DEFAULT).to_der());
    assert_refused(KeyFile::parse(swapped.as_bytes(), None, None), "damaged age key");
    assert_refused(
        PrivateKey::import_any(spelled("AGE-SECRET-KEY-PQ-", &[1; 33]).as_bytes()),
        "damaged",
    );
}

#[test]
fn any_other_character_in_an_identity_is_refused() {
    let (_, identity, _) = x_wing(0xa7);
    for (at, character) in [19, 50, 76].into_iter().flat_map(|at| (0..=255).map(move |it| (at, it)))
    {
        let mut changed = identity.clone().into_bytes();
        let is_same = std::mem::replace(&mut changed[at], character) == character;
        assert_eq!(PrivateKey::import_any(&changed).is_ok(), is_same, "{character} at {at}");
    }
}

#[test]
fn a_tokens_recipient_is_never_taken_for_a_bare_key() {
    let (kem, key) = (Algorithm::MlKem768P256, example(Algorithm::MlKem768P256));
    let tagged = key.public_key().export(Format::AgeTag).unwrap();
    assert_eq!(tagged, spelled("age1tagpq", key.public_key().as_bytes()).as_bytes());
    let file = KeyFile::parse(&tagged, None, None).unwrap();
    assert_eq!(&file.tagged_public_key(kem).unwrap(), key.public_key());
    assert_refused(file.public_key(kem), "a hardware token's recipient");
    assert_refused(example(DEFAULT).public_key().export(Format::AgeTag), "can be tagged");
}

//! age's identities and recipients. `scripts/test age` exchanges them with the `age` command.

use fleetkem::keyfile::Format;

use crate::*;

fn x_wing(byte: u8) -> (PrivateKey, String, String) {
    let key = PrivateKey::from_seed(Algorithm::XWing, &[byte; 32]).unwrap();
    let identity = String::from_utf8(key.export(Format::Age, None).unwrap().to_vec()).unwrap();
    let recipient = String::from_utf8(key.public_key().export(Format::Age).unwrap()).unwrap();
    (key, identity, recipient)
}

const CLASSICAL_IDENTITY: &str =
    "AGE-SECRET-KEY-1QQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQQ\n";
const CLASSICAL_RECIPIENT: &str =
    "age1qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq\n";

#[test]
fn keys_are_read_as_people_have_them() {
    let (key, identity, recipient) = x_wing(1);
    assert!(identity.starts_with("AGE-SECRET-KEY-PQ-1QYQSZQGP") && identity.len() == 78);
    assert!(recipient.starts_with("age1pq1") && recipient.len() == 1960);
    let generated = format!("# created: 2026-01-01\n# public key: {recipient}\n{identity}");
    for text in [&identity, &generated, &format!("{CLASSICAL_IDENTITY}{identity}")] {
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
fn a_list_gives_every_recipient_or_an_error() {
    let ((alice, _, first), (bob, _, second)) = (x_wing(1), x_wing(2));
    let all = |text: String| KeyFile::parse_all(text.as_bytes(), Some(Kind::Public), None);
    let files = all(format!("{first}\n# Bob\n{second}")).unwrap();
    let keys: Vec<_> =
        files.iter().map(|file| file.public_key(Algorithm::XWing).unwrap()).collect();
    assert_eq!(keys, [alice.public_key().clone(), bob.public_key().clone()]);
    assert_refused(PublicKey::import_any(format!("{first}{second}").as_bytes()), "several");

    for (other, cause) in [
        (CLASSICAL_RECIPIENT, "a classical or plugin age recipient"),
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5\n", "neither one of them nor a # comment"),
        (&second[1..], "neither one of them nor a # comment"),
        (&format!("{}\n", &second[..1000]), "cut short"),
        (&second.replacen("qq", "qp", 1).replacen('7', "8", 1), "checksum is wrong"),
    ] {
        assert_refused(all(format!("{first}{other}")), cause);
        assert_refused(all(format!("{other}{first}")), cause);
    }
    assert_refused(PrivateKey::import_any(CLASSICAL_IDENTITY.as_bytes()), "age-keygen -pq");
    assert_refused(
        PrivateKey::import_any(b"age-encryption.org/v1\n\x01\x02"),
        "encrypted age file",
    );
}

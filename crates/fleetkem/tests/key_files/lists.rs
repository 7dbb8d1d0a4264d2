//! Lists of keys: every key is used, or the line that cannot be is named.

use common::filled_key;
use fleetkem::keyfile::{Format, KeyList, MAX_LIST_KEYS, MAX_LIST_LEN};

use crate::age::{CLASSICAL_RECIPIENT, classical_identity};
use crate::*;

fn public(key: &PrivateKey, format: Format) -> String {
    String::from_utf8(key.public_key().export(format).unwrap()).unwrap()
}

fn private(key: &PrivateKey, format: Format) -> String {
    String::from_utf8(key.export(format, None).unwrap().to_vec()).unwrap()
}

fn recipients(list: impl AsRef<[u8]>) -> Result<Vec<PublicKey>, Error> {
    let files =
        KeyList::parse(list.as_ref(), Some(Kind::Public), None, None).map(|list| list.keys)?;
    files.iter().map(|file| file.public_key(file.algorithm())).collect()
}

#[track_caller]
fn assert_gives(list: impl AsRef<[u8]>, keys: &[&PrivateKey]) {
    let expected = Vec::from_iter(keys.iter().map(|key| key.public_key().clone()));
    assert_eq!(recipients(&list), Ok(expected), "{}", list.as_ref().escape_ascii());
}

#[test]
fn pem_and_age_keys_mix_in_any_order() {
    let keys = [
        filled_key(Algorithm::XWing, 1),
        filled_key(DEFAULT, 2),
        filled_key(Algorithm::Hqc1V5_1, 3),
    ];
    for choice in 0..8 {
        let format = |at: usize| [Format::Pem, Format::Age][choice >> at & 1];
        let list: String = (0..3).map(|at| public(&keys[at], format(at))).collect();
        for file in saved(&list) {
            assert_gives(file, &keys.each_ref());
        }
        let ring: String = (0..3).map(|at| private(&keys[at], format(at))).collect();
        let ring = format!("{list}{}{ring}", classical_identity());
        let found = KeyList::parse(ring.as_bytes(), Some(Kind::Private), None, None).unwrap();
        let loaded = found.keys.iter().map(|file| file.private_key(file.algorithm()).unwrap());
        assert!(
            loaded.map(|it| it.to_der().to_vec()).eq(keys.iter().map(|it| it.to_der().to_vec()))
        );
        assert_eq!(Vec::from_iter(found.classical.iter().map(|it| it.to_vec())), [[5; 32]]);
    }
}

#[test]
fn no_key_is_ever_taken_from_a_comment() {
    let (new, old) = (filled_key(Algorithm::XWing, 1), filled_key(Algorithm::XWing, 2));
    let formats = [Format::Pem, Format::Age];
    for (kept, dropped) in
        formats.iter().flat_map(|a| formats.map(|b| (public(&new, *a), public(&old, b))))
    {
        let marked = |mark: &str| dropped.lines().map(|line| format!("{mark}{line}\n")).collect();
        let escaped = format!("# was \"{}\"\n", dropped.replace('\n', "\\n"));
        let odd = "# C:\\new\\keys, Bob's \"old -----BEGIN PUBLIC KEY----- one\n".into();
        let comments: [String; _] =
            [marked("# "), marked("#"), marked("\t ## "), marked("> # "), escaped, odd];
        for comment in comments {
            for list in [format!("{kept}{comment}"), format!("{comment}{kept}")] {
                let json = format!(
                    "\"{}\"",
                    list.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
                );
                let wide =
                    format!("\u{feff}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect();
                for file in
                    [wide, list.replace('\n', "\r\n").into(), json.into(), list.into_bytes()]
                {
                    assert_gives(&file, &[&new]);
                    assert_eq!(&PublicKey::import_any(&file).unwrap(), new.public_key());
                }
            }
            assert_refused(recipients(&comment), "only # comments");
        }
    }
    let hex = format!("# {}\n", hex::encode(old.seed().unwrap()));
    assert_refused(PrivateKey::import(Algorithm::XWing, hex.as_bytes()), "only # comments");
    let both = format!("{hex}{} # the new one\n", hex::encode(new.seed().unwrap()));
    assert_eq!(PrivateKey::import(Algorithm::XWing, both.as_bytes()).unwrap().seed(), new.seed());
}

#[test]
fn what_cannot_be_used_is_named_by_its_line() {
    let (alice, bob) = (filled_key(Algorithm::XWing, 1), filled_key(DEFAULT, 2));
    let (bob_pem, bob_age) = (public(&bob, Format::Pem), public(&bob, Format::Age));
    let rsa = spki(&tlv(0x30, &[&oid("2a864886f70d010101"), &[5, 0]]), &[0; 300]);
    let body: String = bob_pem.lines().skip(1).take(26).map(|line| format!("{line}\n")).collect();
    let cases = [
        (CLASSICAL_RECIPIENT.into(), 0, "a classical or plugin age recipient"),
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 bob\n".into(), 0, "an OpenSSH public key"),
        (pem("PUBLIC KEY", &rsa), 0, "an RSA key"),
        (pem("RSA PUBLIC KEY", &[7; 99]), 0, "\"RSA PUBLIC KEY\" block"),
        (pem("AGE ENCRYPTED FILE", &[7; 99]), 0, "an encrypted age file"),
        (private(&bob, Format::Pem), 0, "this is a private key"),
        (private(&bob, Format::Age), 0, "this is a private key"),
        (format!("{}\n", &bob_age[..1000]), 0, "cut short"),
        (bob_age.replacen("qq", "qp", 1), 0, "checksum is wrong"),
        (format!("{}\n", &bob_pem[..300]), 0, "END line is missing"),
        (pem("PUBLIC KEY", &spki(&identifier(DEFAULT), &[0xff; 1184])), 0, "out of range"),
        (format!("# {bob_pem}"), 1, "key"),
        (body, 0, "neither"),
        (bob_age[1..].into(), 0, "neither"),
    ];
    for good in [Format::Pem, Format::Age].map(|format| public(&alice, format)) {
        for (bad, offset, cause) in &cases {
            let after = good.lines().count() + 3;
            for (list, line) in
                [(format!("#\n\n{bad}{good}"), 3), (format!("{good}#\n\n{bad}"), after)]
            {
                for list in [list.replace('\n', "\r\n"), list] {
                    assert_refused(recipients(&list), &format!("line {}: ", line + offset));
                    assert_refused(recipients(&list), cause);
                }
            }
        }
    }
    let wide = format!("\u{feff}{bob_pem}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let appended = public(&filled_key(Algorithm::AigisEnc1Sm3, 1), Format::Pem).into_bytes();
    assert_refused(recipients([wide, appended].concat()), "line 29: this looks like a key");
    let both = public(&alice, Format::Age) + &bob_pem;
    let of_bob = KeyList::parse(both.as_bytes(), Some(Kind::Public), Some(DEFAULT), None);
    assert_refused(of_bob, "line 1: wrong algorithm");
    let token = format!("{}AGE-PLUGIN-YUBIKEY-1QQQQQQQQQQ\n", private(&alice, Format::Age));
    assert_refused(KeyList::parse(token.as_bytes(), None, None, None), "line 2: unsupported");
}

#[test]
fn what_leaves_nobody_out_is_passed_over() {
    let key = filled_key(DEFAULT, 1);
    let (ours, theirs) = (public(&key, Format::Pem), private(&key, Format::Pem));
    assert_gives(
        format!("Dear Bob,\n{ours}{}\n-- \nAlice\n", pem("PGP SIGNATURE", &[7; 999])),
        &[&key],
    );
    assert_gives(theirs + &ours, &[&key]);

    let issued = |issuer: &[u8], subject: &[u8], spki: &[u8]| {
        let ([issuer, subject], blank) =
            ([issuer, subject].map(|it| tlv(0x30, &[it])), tlv(0x30, &[]));
        let signed = tlv(0x30, &[&[2, 1, 7], &blank, &issuer, &blank, &subject, spki]);
        pem("CERTIFICATE", &tlv(0x30, &[&signed, &blank, &[3, 1, 0]]))
    };
    let signing = spki(&tlv(0x30, &[&oid("608648016503040312")]), &[0; 200]);
    let leaf = issued(b"root", b"alice", &key.public_key().to_der());
    assert_gives(format!("{leaf}{}", issued(b"root", b"root", &signing)), &[&key]);
    for issuer in [&b"root"[..], b"bob"] {
        assert_refused(recipients(issued(issuer, b"bob", &signing) + &leaf), "line 1: unsupported");
    }
}

#[test]
fn a_list_holds_a_thousand_of_the_largest_keys() {
    let largest = filled_key(Algorithm::Hqc5V5_1, 1);
    let list =
        [Format::Age, Format::Pem].map(|format| public(&largest, format).repeat(500)).concat();
    assert_eq!(KeyList::parse(list.as_bytes(), None, None, None).unwrap().keys.len(), 1000);
    assert!(2 * (public(&largest, Format::Age).len() + 200) * 1000 < MAX_LIST_LEN);
    assert_eq!(recipients(vec![b' '; MAX_LIST_LEN + 1]), Err(Error::TooLarge));
    let ring = private(&filled_key(Algorithm::XWing, 1), Format::Age).repeat(MAX_LIST_KEYS + 1);
    assert_refused(KeyList::parse(ring.as_bytes(), None, None, None), "too many keys");
}

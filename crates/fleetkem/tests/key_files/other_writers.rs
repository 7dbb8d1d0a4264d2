//! What other programs write, and what only looks like a key.

use fleetkem::keyfile::Format;

use crate::*;

#[test]
fn forms_from_before_the_rfc_are_read_with_the_usual_checks() {
    for &algorithm in Algorithm::ALL.iter().filter(|algorithm| !algorithm.private_key_is_seed()) {
        let (key, id) = (example(algorithm), identifier(algorithm));
        let (expanded, public) = (key.as_bytes(), key.public_key().as_bytes());
        let pair = |expanded: &[u8], public: &[u8]| pkcs8(&id, &tlv(4, &[expanded, public]));
        for file in [pkcs8(&id, key.seed().unwrap()), pkcs8(&id, expanded), pair(expanded, public)]
        {
            assert_eq!(PrivateKey::import_any(&file).unwrap().as_bytes(), expanded);
        }
        let other = PrivateKey::from_seed(algorithm, &[9; 64]).unwrap();
        let mismatch = PrivateKey::import_any(&pair(expanded, other.public_key().as_bytes()));
        assert_eq!(mismatch.err(), Some(Error::PublicKeyMismatch));
        let mut damaged = expanded.to_vec();
        damaged[expanded.len() - 33] ^= 1;
        for file in [pkcs8(&id, &damaged), pair(&damaged, public)] {
            assert_eq!(PrivateKey::import_any(&file).err(), fault(KeyFault::Hash));
        }
    }
    // A bare seed may itself be valid DER.
    for tag in [4, 0x30, 0x80] {
        let seed = tlv(tag, &[&[7; 62]]);
        let key = PrivateKey::import_any(&pkcs8(&identifier(DEFAULT), &seed)).unwrap();
        assert_eq!(key.seed().unwrap(), seed);
    }
}

#[test]
fn each_form_is_written_on_request() {
    let (key, id) = (example(DEFAULT), identifier(DEFAULT));
    let (seed, expanded) = (key.seed().unwrap(), key.as_bytes());
    for (form, choice) in [
        (Form::Seed, tlv(0x80, &[seed])),
        (Form::Expanded, tlv(4, &[expanded])),
        (Form::Both, both(seed, expanded)),
    ] {
        let der = pkcs8(&id, &choice);
        assert_eq!(*key.export(Format::Der, Some(form)).unwrap(), der);
        assert_eq!(
            *key.export(Format::Pem, Some(form)).unwrap(),
            *pem("PRIVATE KEY", &der).as_bytes()
        );
    }
    assert_eq!(*key.export(Format::Raw, Some(Form::Seed)).unwrap(), *seed);
    assert_eq!(*key.export(Format::Raw, None).unwrap(), *expanded);

    let seedless = PrivateKey::from_bytes(DEFAULT, expanded).unwrap();
    assert_refused(seedless.export(Format::Pem, Some(Form::Seed)), "has no seed");
    assert_refused(seedless.export(Format::Pem, Some(Form::Both)), "has no seed");
    assert_refused(key.export(Format::Raw, Some(Form::Both)), "cannot hold both");
    assert_refused(key.export(Format::Pem, Some(Form::Public)), "seed, expanded or both");
    let hqc = example(Algorithm::Hqc1V5_1);
    assert_refused(hqc.export(Format::Pem, Some(Form::Expanded)), "only the seed form");
}

#[test]
fn other_labels_versions_and_escapes_are_read() {
    let key = PrivateKey::from_seed(DEFAULT, &[0xfb; 64]).unwrap();
    let (der, public) = (key.to_der(), key.public_key());
    let with_version = |version: u8| [&der[..4], &[version], &der[5..]].concat();
    let json = pem("PRIVATE KEY", &der).replace('\n', "\\r\\n");
    assert!(json.contains('+') && json.contains('='));
    let all_escaped = pem("PRIVATE KEY", &der).bytes().map(|c| format!("\\u{c:04x}")).collect();
    for file in [
        with_version(1),
        pem("ML-KEM-768 PRIVATE KEY", &der).into(),
        pem("ML-KEM PRIVATE KEY", &der).into(),
        json.replace('+', "\\u002B").replace('=', "\\u003d").into(),
        String::into_bytes(all_escaped),
    ] {
        assert_eq!(PrivateKey::import_any(&file).unwrap().seed(), key.seed());
    }
    let trusted = [certificate(&public.to_der()), tlv(0x30, &[&tlv(0x0c, &[b"alias"])])].concat();
    for file in [pem("TRUSTED CERTIFICATE", &trusted), pem("MLKEM768 PUBLIC KEY", &public.to_der())]
    {
        assert_eq!(&PublicKey::import_any(file.as_bytes()).unwrap(), public);
    }
    assert_refused(PublicKey::import_any(pem("CERTIFICATE", &trusted).as_bytes()), "trailing");
    for (file, cause) in [
        (with_version(3), "unknown version of PKCS#8"),
        (pem("ML-KEM-512 PRIVATE KEY", &der).into(), "label does not match"),
        (pem("ML-KEM-768 PRIVATE KEY", key.as_bytes()).into(), "holds a raw key"),
        (pem("KYBER PRIVATE KEY", &der).into(), "\"KYBER PRIVATE KEY\" block, which is not read"),
    ] {
        assert_refused(PrivateKey::import_any(&file), cause);
    }
}

#[test]
fn text_is_never_a_raw_public_key_or_ciphertext() {
    for algorithm in [DEFAULT, Algorithm::AigisEnc1Sm3, Algorithm::Hqc1V5_1] {
        let public = example(algorithm).public_key().as_bytes().repeat(2);
        let cut = |text: &[u8], len: usize| text[..len].to_vec();
        for text in [hex::encode(&public), wrap(&Base64::encode_string(&public), 76)] {
            for text in saved(&text) {
                let (key, ct) = (algorithm.public_key_len(), algorithm.ciphertext_len());
                assert!(PublicKey::import(algorithm, &cut(&text, key)).is_err());
                assert!(keyfile::read_ciphertext(algorithm, &cut(&text, ct)).is_err());
            }
        }
    }
    let half = &hex::encode(example(DEFAULT).public_key())[..1184];
    assert_refused(PublicKey::import(DEFAULT, half.as_bytes()), "592 bytes (read as hex)");
    let twice = Base64::encode_string(half.as_bytes());
    assert_refused(PublicKey::import(DEFAULT, twice.as_bytes()), "spells other text");
    let prose = "密文".repeat(181) + ".\n";
    assert_refused(keyfile::read_ciphertext(DEFAULT, prose.as_bytes()), "not PEM, hex or base64");
}

#[test]
fn text_is_never_a_seed_but_converts_as_hex() {
    let utf16: Vec<u8> = format!("{:32}", "\u{feff}paste it here")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let (german, chinese) = (format!("{:62}\n", "der Schlüssel fehlt"), "密钥".repeat(10) + "在!");
    for text in [&[b'5'; 64][..], &[b' '; 64], german.as_bytes(), chinese.as_bytes(), &utf16] {
        for input in [text, Base64::encode_string(text).as_bytes()] {
            assert_refused(PrivateKey::import(DEFAULT, input), "convert it as hex: od -An -v -tx1");
        }
        let by_od = wrap(&text.iter().map(|byte| format!(" {byte:02x}")).collect::<String>(), 48);
        assert_eq!(PrivateKey::import(DEFAULT, by_od.as_bytes()).unwrap().seed(), Ok(text));
    }
    // Each has the 43 digits of a seed in base64.
    for words in [
        "correct horse battery staple and other words 12340\n",
        "correct-horse-battery-staple-and-more-words",
        "CorrectHorseBatteryStapleAndSomeOtherWordss",
    ] {
        assert_refused(PrivateKey::import(Algorithm::XWing, words.as_bytes()), "looks like words");
        let padded = format!("{words}=");
        assert!(PrivateKey::import(Algorithm::XWing, padded.as_bytes()).is_ok());
    }
    for count in 0..2000u32 {
        let seed = Sha3_256::digest(count.to_le_bytes());
        for input in [&seed[..], Base64UrlUnpadded::encode_string(&seed).as_bytes()] {
            assert!(KeyFile::parse(input, None, Some(Algorithm::XWing)).is_ok(), "{count}");
        }
    }
}

#[test]
fn other_spellings_are_refused_as_such() {
    let seed = Sha3_256::digest(b"seed").repeat(2);
    // These have the 128 digits of a seed in hex.
    let decimal = [&[100u8, 5][..], &[42; 62]].concat();
    for text in [
        format!("{{\"kty\": \"AKP\", \"priv\": \"{}\"}}", Base64UrlUnpadded::encode_string(&seed)),
        format!("00000000: {}  K_,..7..)..I.h..\n", hex::encode(&seed)),
        format!("{seed:?}"),
        format!("{decimal:?}"),
        format!("{decimal:?}").replace(',', ""),
    ] {
        for algorithm in [None, Some(DEFAULT)] {
            let found = KeyFile::parse(text.as_bytes(), None, algorithm);
            assert_refused(found, "this text is not PEM, hex or base64");
        }
    }
    assert_refused(PrivateKey::import_any(b"no key yet\n"), "not PEM, hex or base64");
    assert_refused(PrivateKey::import_any(hex::encode(seed).as_bytes()), "needs its algorithm");
}

#[test]
fn older_revisions_of_hqc_are_named() {
    for (algorithm, public, private) in [
        (Algorithm::Hqc1V5_1, 2249, [2289, 2305, 2321]),
        (Algorithm::Hqc3V5_1, 4522, [4562, 4586, 4602]),
        (Algorithm::Hqc5V5_1, 7245, [7285, 7317, 7333]),
    ] {
        let (id, public) = (identifier(algorithm), vec![1; public]);
        let private = private.map(|len| pkcs8(&id, &tlv(4, &[&vec![1; len]])));
        for file in [spki(&id, &public), hex::encode(&public).into(), public].iter().chain(&private)
        {
            assert_refused(KeyFile::parse(file, None, Some(algorithm)), "older HQC revision");
        }
    }
}

#[test]
fn a_file_tells_whether_it_holds_more_than_its_key() {
    let key = example(DEFAULT);
    let (text, public) = (pem("PRIVATE KEY", &key.to_der()), key.public_key().to_der());
    let is_alone = |file: &[u8]| KeyFile::parse(file, None, None).unwrap().is_alone();
    assert!(saved(&text).iter().all(|file| is_alone(file)) && is_alone(&public));
    assert!(!is_alone(&certificate(&public)));
    for more in [pem("CERTIFICATE", &certificate(&public)), "password: hunter2\n".into()] {
        assert!(
            !is_alone((text.clone() + &more).as_bytes()) && !is_alone((more + &text).as_bytes())
        );
    }
}

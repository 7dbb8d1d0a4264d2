//! Key files: the bytes written, the forms read, and what is refused.

mod age;
mod lists;
mod other_writers;
mod passphrase;

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use fleetkem::internals::given;
use fleetkem::keyfile::{self, Error, Form, KeyFile, Kind};
use fleetkem::{Algorithm, KeyFault, MlKem512, MlKem768, PrivateKey, PublicKey};
use proptest::prelude::*;
use sha3::{Digest, Sha3_256};

const DEFAULT: Algorithm = Algorithm::MlKem768;

/// The key of the seed `00 01 02 …`, as in RFC 9935's examples.
fn example(algorithm: Algorithm) -> PrivateKey {
    PrivateKey::from_seed(algorithm, &(0..algorithm.seed_len() as u8).collect::<Vec<_>>()).unwrap()
}

// DER and PEM, built without the library.
fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    let length = match value.len() {
        len @ 0..0x80 => vec![len as u8],
        len @ 0x80..0x100 => vec![0x81, len as u8],
        len => vec![0x82, (len >> 8) as u8, len as u8],
    };
    [&[tag][..], &length, &value].concat()
}

fn oid(hex: &str) -> Vec<u8> {
    tlv(6, &[&hex::decode(hex).unwrap()])
}

/// Stored files depend on these: they never change.
fn identifier(algorithm: Algorithm) -> Vec<u8> {
    const NIST: &str = "6086480165030404";
    const BOUNCY_CASTLE: &str = "2b0601040181b01a0509";
    const OURS: &str = "2a864886f71401be40937a81fe4b819e5483fa2b819b5582d92787accb0d86dad743";
    let (arc, last) = match algorithm.name() {
        "ML-KEM-512" => (NIST, 1),
        "ML-KEM-768" => (NIST, 2),
        "ML-KEM-1024" => (NIST, 3),
        "HQC-1-v5.1" => (BOUNCY_CASTLE, 1),
        "HQC-3-v5.1" => (BOUNCY_CASTLE, 2),
        "HQC-5-v5.1" => (BOUNCY_CASTLE, 3),
        "AKCN-MLWE-768-1" => (OURS, 1),
        "AKCN-MLWE-768-2" => (OURS, 2),
        "Aigis-enc-1-SHAKE" => (OURS, 11),
        "Aigis-enc-2-SHAKE" => (OURS, 12),
        "Aigis-enc-3-SHAKE" => (OURS, 13),
        "Aigis-enc-4-SHAKE" => (OURS, 14),
        "Aigis-enc-1-SM3" => (OURS, 21),
        "Aigis-enc-2-SM3" => (OURS, 22),
        "Aigis-enc-3-SM3" => (OURS, 23),
        "Aigis-enc-4-SM3" => (OURS, 24),
        "Aigis-enc-768-2019-SHAKE" => (OURS, 31),
        "X-Wing" => ("2b0601040183e62d81c8", 0x7a),
        "MLKEM768-P256" => (OURS, 41),
        "MLKEM1024-P384" => (OURS, 42),
        name => panic!("pin the identifier of {name}"),
    };
    tlv(0x30, &[&oid(&format!("{arc}{last:02x}"))])
}

fn pkcs8(identifier: &[u8], choice: &[u8]) -> Vec<u8> {
    tlv(0x30, &[&[2, 1, 0], identifier, &tlv(4, &[choice])])
}

fn both(seed: &[u8], expanded: &[u8]) -> Vec<u8> {
    tlv(0x30, &[&tlv(4, &[seed]), &tlv(4, &[expanded])])
}

fn spki(identifier: &[u8], key: &[u8]) -> Vec<u8> {
    tlv(0x30, &[identifier, &tlv(3, &[&[0], key])])
}

fn certificate(spki: &[u8]) -> Vec<u8> {
    let (version, blank) = (tlv(0xa0, &[&[2, 1, 2]]), tlv(0x30, &[]));
    let signed = tlv(0x30, &[&version, &[2, 1, 7], &blank.repeat(4), spki]);
    tlv(0x30, &[&signed, &blank, &[3, 1, 0]])
}

fn wrap(text: &str, width: usize) -> String {
    text.as_bytes().chunks(width).map(|line| String::from_utf8_lossy(line) + "\n").collect()
}

fn pem_of_width(label: &str, der: &[u8], width: usize) -> String {
    let body = wrap(&Base64::encode_string(der), width);
    format!("-----BEGIN {label}-----\n{body}-----END {label}-----\n")
}

fn pem(label: &str, der: &[u8]) -> String {
    pem_of_width(label, der, 64)
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, cause: &str) {
    let message = result.map(drop).expect_err(cause).to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

fn fault(fault: KeyFault) -> Option<Error> {
    Some(Error::Key(fleetkem::Error::InvalidPrivateKey(fault)))
}

#[test]
fn every_algorithm_writes_its_pinned_form_and_reads_all_forms() {
    for &algorithm in Algorithm::ALL {
        let (key, identifier) = (example(algorithm), identifier(algorithm));
        let (seed, public) = (key.seed().unwrap(), key.public_key());
        let is_hqc = algorithm.family() == "HQC";
        let wrapped = tlv(if is_hqc { 4 } else { 0x80 }, &[seed]);
        let der = pkcs8(&identifier, if algorithm.is_hybrid() { seed } else { &wrapped });
        assert_eq!(*key.to_der(), der);
        assert_eq!(&*key.to_pem(), pem("PRIVATE KEY", &der).as_bytes());
        assert_eq!(public.to_der(), spki(&identifier, public.as_bytes()));
        assert_eq!(public.to_pem(), pem("PUBLIC KEY", &public.to_der()));

        for input in [&der[..], &key.to_pem(), seed] {
            assert_eq!(PrivateKey::import(algorithm, input).unwrap().seed(), Ok(seed));
        }
        for input in [&public.to_der(), public.to_pem().as_bytes(), public.as_bytes()] {
            assert_eq!(&PublicKey::import(algorithm, input).unwrap(), public);
        }
        for &other in Algorithm::ALL.iter().filter(|&&other| other != algorithm) {
            assert_refused(PrivateKey::import(other, &der), "wrong algorithm");
            assert_refused(PublicKey::import(other, public.to_pem().as_bytes()), "wrong algorithm");
        }
        if algorithm.private_key_is_seed() {
            continue;
        }

        let combined = pkcs8(&identifier, &both(seed, key.as_bytes()));
        assert_eq!(*PrivateKey::import_any(&combined).unwrap().to_der(), der);
        let expanded = pkcs8(&identifier, &tlv(4, &[key.as_bytes()]));
        for input in [&expanded, key.as_bytes()] {
            let read = PrivateKey::import(algorithm, input).unwrap();
            assert_eq!(read.seed(), Err(fleetkem::Error::NoSeed));
            assert_eq!(*read.to_der(), expanded);
        }
    }
}

/// The digests are of the examples for RFC 9935, in lamps-wg/kyber-certificates at commit b013568.
#[test]
fn files_equal_the_rfc_examples() {
    let digest = |file: &[u8]| hex::encode(&Sha3_256::digest(file)[..16]);
    let key = PrivateKey::from_seed(MlKem768, example(DEFAULT).seed().unwrap()).unwrap();
    let expanded = PrivateKey::from_bytes(MlKem768, key.as_bytes()).unwrap();
    let combined = pkcs8(&identifier(DEFAULT), &both(key.seed().unwrap(), key.as_bytes()));
    assert_eq!(digest(&key.to_pem()), "c5bfae2ac3483c1087bbc5bb2962414c");
    assert_eq!(digest(&expanded.to_pem()), "4fbe041c459371e31453cab07c579df2");
    assert_eq!(
        digest(pem("PRIVATE KEY", &combined).as_bytes()),
        "8e0e3d8a1f6742ec29f6f2bfe0db148e"
    );
    assert_eq!(digest(key.public_key().to_pem().as_bytes()), "5b59343f8f5e4b2c11787d8d71aad67d");
    assert_refused(PrivateKey::import(MlKem512, &key.to_pem()), "ML-KEM-768, not ML-KEM-512");
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_example_folder() {
    let folder = common::vectors("ml-kem/pem");
    let read = |name: String| std::fs::read(folder.join(name)).unwrap();
    for algorithm in [Algorithm::MlKem512, Algorithm::MlKem768, Algorithm::MlKem1024] {
        let key = example(algorithm);
        for (form, written) in [("seed", "seed"), ("expanded", "expanded"), ("both", "seed")] {
            let found = PrivateKey::import_any(&read(format!("{algorithm}-{form}.priv"))).unwrap();
            assert_eq!(found.as_bytes(), key.as_bytes());
            assert_eq!(*found.to_pem(), read(format!("{algorithm}-{written}.priv")));
        }
        for extension in ["pub", "crt"] {
            let found = PublicKey::import_any(&read(format!("{algorithm}.{extension}"))).unwrap();
            assert_eq!(found.to_pem().as_bytes(), read(format!("{algorithm}.pub")));
        }
    }
    for (n, expected) in
        (1..).zip([KeyFault::Seed, KeyFault::Trial, KeyFault::Hash, KeyFault::Seed])
    {
        let file = read(format!("bad-ML-KEM-512-{n}.priv"));
        assert_eq!(PrivateKey::import_any(&file).err(), fault(expected));
    }
}

#[test]
fn inconsistent_keys_are_refused() {
    for &algorithm in Algorithm::ALL.iter().filter(|algorithm| !algorithm.private_key_is_seed()) {
        let (key, identifier) = (example(algorithm), identifier(algorithm));
        let len = key.as_bytes().len();
        let flipped = |at: usize| {
            let mut bytes = key.as_bytes().to_vec();
            bytes[at] ^= 1;
            bytes
        };
        for at in [0, len - 1] {
            let file = pkcs8(&identifier, &both(key.seed().unwrap(), &flipped(at)));
            assert_eq!(PrivateKey::import_any(&file).err(), fault(KeyFault::Seed));
        }
        assert_eq!(PrivateKey::import(algorithm, &flipped(len - 33)).err(), fault(KeyFault::Hash));

        // Another key's secret is in range, and leaves the stored hash right.
        let other = PrivateKey::from_seed(algorithm, &[9; 64]).unwrap();
        let secret_len = len - algorithm.public_key_len() - 64;
        let mixed = [&other.as_bytes()[..secret_len], &key.as_bytes()[secret_len..]].concat();
        assert_eq!(PrivateKey::import(algorithm, &mixed).err(), fault(KeyFault::Trial));
    }
    assert_refused(
        PublicKey::import_any(&spki(&identifier(DEFAULT), &[0xff; 1184])),
        "out of range",
    );
}

#[test]
fn der_is_read_strictly() {
    let (key, id) = (example(DEFAULT), identifier(DEFAULT));
    let (seed, der) = (key.seed().unwrap(), key.to_der());
    let choice = tlv(0x80, &[seed]);
    for (file, cause) in [
        ([&der[..], &[0]].concat(), "trailing bytes"),
        (der[..der.len() - 1].to_vec(), "truncated"),
        (pkcs8(&id, &[&choice[..], &[0]].concat()), "not in the seed, expanded or combined form"),
        (pkcs8(&id, &seed[1..]), "not in the seed, expanded or combined form"),
        (pkcs8(&id, &tlv(4, &[&choice])), "wrong private key length"),
        (pkcs8(&id, &tlv(4, &[seed])), "wrong private key length"),
        (pkcs8(&id, &tlv(0x80, &[&seed[1..]])), "wrong seed length"),
        (pkcs8(&id, &both(seed, &[])), "wrong private key length"),
        (pkcs8(&tlv(0x30, &[&id[2..], &[5, 0]]), &choice), "has parameters"),
    ] {
        assert_refused(PrivateKey::import_any(&file), cause);
        assert_refused(PrivateKey::import_any(pem("PRIVATE KEY", &file).as_bytes()), cause);
    }
    assert_refused(PublicKey::import_any(&spki(&id, &[0; 1183])), "wrong public key length");
}

#[test]
fn attributes_and_version_2_are_read() {
    let (key, id) = (example(DEFAULT), identifier(DEFAULT));
    let private = tlv(4, &[&tlv(0x80, &[key.seed().unwrap()])]);
    let key_usage = tlv(0xa0, &[&tlv(0x30, &[&oid("551d0f"), &tlv(0x31, &[&[3, 2, 5, 0x20]])])]);
    let version_2 = |public: &[u8]| {
        tlv(0x30, &[&[2, 1, 1], &id, &private, &key_usage, &tlv(0x81, &[&[0], public])])
    };
    let version_1 = tlv(0x30, &[&[2, 1, 0], &id, &private, &key_usage]);
    for file in [version_1, version_2(key.public_key().as_bytes())] {
        assert_eq!(PrivateKey::import_any(&file).unwrap().seed(), key.seed());
    }
    assert_eq!(
        PrivateKey::import_any(&version_2(&[0; 1184])).err(),
        Some(Error::PublicKeyMismatch)
    );
}

/// One text as editors and shells save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " ").into(),
        text.replace('\n', " \u{a0}\n\n\t  ").into(),
        format!("{text}\0").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        marked.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect(),
        marked.into(),
    ]
}

/// One byte string as people paste it.
fn pasted(bytes: &[u8]) -> Vec<Vec<u8>> {
    let each = |prefix: &str, separator: &str| {
        bytes.iter().map(|byte| format!("{prefix}{byte:02X}")).collect::<Vec<_>>().join(separator)
    };
    [
        hex::encode(bytes) + "\n",
        format!("0x{}\n", hex::encode(bytes)),
        wrap(&each("", ":"), 45),
        each("", " "),
        each("", "-"),
        each("\\x", ""),
        format!("{{ {} }};\n", each("0x", ", ")),
        wrap(&Base64::encode_string(bytes), 76),
        format!("\"{}\"", Base64UrlUnpadded::encode_string(bytes)),
    ]
    .iter()
    .flat_map(|text| saved(text))
    .collect()
}

#[test]
fn files_as_people_have_them_are_read() {
    let key = example(DEFAULT);
    let (der, public) = (key.to_der(), key.public_key());
    let text = pem("PRIVATE KEY", &der);
    let texts = [
        format!("Bag Attributes -- 密钥\n  name: BEGIN here\n{text}\n-- \nAlice\n"),
        text.lines().map(|line| format!("> {line}\n")).collect(),
        format!("{{\"key\": \"{}\"}}", text.replace('\n', "\\n").replace('/', "\\/")),
        text.replace("-----", "\u{2014}\u{2013}"),
        text.replace('\n', ""),
        pem_of_width("PRIVATE KEY", &der, 1),
        pem_of_width("PRIVATE KEY", &der, 76),
        Base64::encode_string(text.as_bytes()),
    ];
    let named = texts.iter().flat_map(|text| saved(text)).chain(pasted(&der));
    for input in named.chain([[b"Schl\xfcssel\n", text.as_bytes()].concat()]) {
        let found = PrivateKey::import_any(&input);
        assert_eq!(
            found.as_ref().map(PrivateKey::seed),
            Ok(key.seed()),
            "{}",
            input.escape_ascii()
        );
    }
    for input in pasted(key.seed().unwrap()) {
        assert_eq!(PrivateKey::import(DEFAULT, &input).unwrap().seed(), key.seed());
    }
    for input in pasted(public.as_bytes()).into_iter().chain(pasted(&public.to_der())) {
        assert_eq!(&PublicKey::import(DEFAULT, &input).unwrap(), public);
    }
    let (ciphertext, _) = public.encapsulate(&mut given(&[1; 32])).unwrap();
    for ciphertext in [&ciphertext[..], &[0; 1088], &[0xff; 1088]] {
        for input in pasted(ciphertext).into_iter().chain([ciphertext.to_vec()]) {
            assert_eq!(keyfile::read_ciphertext(DEFAULT, &input).unwrap(), ciphertext);
        }
    }
}

#[test]
fn lengths_decide_between_readings() {
    // PEM wins over a raw length.
    let key = example(DEFAULT);
    let padded = format!("{:2400}", pem("PRIVATE KEY", &key.to_der()));
    assert_eq!(PrivateKey::import(DEFAULT, padded.as_bytes()).unwrap().seed(), key.seed());
    assert_refused(keyfile::read_ciphertext(DEFAULT, &padded.as_bytes()[..1088]), "a private key");
    // Hex that is cut short is not base64, though 86 digits of that would make a seed.
    assert_refused(PrivateKey::import(DEFAULT, &b"1f".repeat(43)), "43 bytes (read as hex)");
    assert_refused(PrivateKey::import(DEFAULT, b"1f1"), "odd number of hex digits");

    for len in [1183, 1185] {
        assert_refused(PublicKey::import(DEFAULT, &vec![1; len]), "a public key of 1184");
    }
    for len in [1087, 1089] {
        assert_refused(keyfile::read_ciphertext(DEFAULT, &vec![0; len]), "a ciphertext of 1088");
    }
}

#[test]
fn one_key_is_chosen_among_several_blocks() {
    let (key, small) = (example(DEFAULT), example(Algorithm::MlKem512));
    let public = key.public_key();
    let authority = spki(&tlv(0x30, &[&oid("608648016503040312")]), &[0; 200]);
    let bundle = [
        pem("CERTIFICATE", &certificate(&authority)),
        pem("EC PARAMETERS", &[5, 0]),
        pem("CERTIFICATE", &certificate(&public.to_der())),
        public.to_pem(),
        pem("PRIVATE KEY", &key.to_der()),
    ]
    .concat();
    assert_eq!(&PublicKey::import_any(bundle.as_bytes()).unwrap(), public);
    assert_eq!(PrivateKey::import_any(bundle.as_bytes()).unwrap().seed(), key.seed());
    assert_eq!(KeyFile::parse(bundle.as_bytes(), None, None).unwrap().kind(), Kind::Private);
    let alone = KeyFile::parse(&certificate(&public.to_der()), None, None).unwrap();
    assert_eq!(alone.form(), Form::Certificate);

    let two = bundle + &small.public_key().to_pem();
    assert_eq!(PublicKey::import_any(two.as_bytes()).err(), Some(Error::SeveralKeys));
    assert_eq!(&PublicKey::import(DEFAULT, two.as_bytes()).unwrap(), public);
}

#[test]
fn other_files_are_named() {
    let key = example(DEFAULT);
    let text = pem("PRIVATE KEY", &key.to_der());
    let encrypted = tlv(0x30, &[&tlv(0x30, &[&oid("2a864886f70d01050d")]), &tlv(4, &[&[7; 96]])]);
    let rsa = pkcs8(&tlv(0x30, &[&oid("2a864886f70d010101"), &[5, 0]]), &[0; 300]);
    let cases: [(Vec<u8>, &str); _] = [
        (vec![], "empty"),
        ("\u{feff}\r\n".into(), "empty"),
        (vec![0; keyfile::MAX_INPUT_LEN + 1], "over 1 MiB"),
        (pem("ENCRYPTED PRIVATE KEY", &encrypted).into(), "encrypted"),
        (encrypted, "encrypted"),
        (pem("PRIVATE KEY", &rsa).into(), "an RSA key"),
        (rsa, "an RSA key"),
        (tlv(0x30, &[&[2, 1, 1], &tlv(4, &[&[7; 32]])]), "(EC) key"),
        (pem("OPENSSH PRIVATE KEY", &[7; 99]).into(), "OPENSSH PRIVATE KEY"),
        ("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 alice@example.org\n".into(), "OpenSSH"),
        (key.public_key().to_pem().into(), "this is a public key, but a private key is needed"),
        (key.public_key().as_bytes().into(), "this is a public key"),
        (pem("PUBLIC KEY", &key.to_der()).into(), "label does not match"),
        (text[..90].into(), "END line is missing"),
        (text[30..].into(), "no BEGIN line"),
        (text.replacen("MF", "M*", 1).into(), "invalid base64"),
    ];
    for (file, cause) in cases {
        assert_refused(PrivateKey::import(DEFAULT, &file), cause);
    }
    assert_refused(PublicKey::import(DEFAULT, key.as_bytes()), "this is a private key");
    assert_eq!(PrivateKey::import_any(key.as_bytes()).err(), Some(Error::AlgorithmNeeded));
    assert_eq!(format!("{:?}", key.to_pem()), "SecretBytes(..)");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Damage outside the seed's own bytes never panics, and never yields another key.
    #[test]
    fn damaged_framing_is_refused_or_harmless(
        is_pem: bool,
        at in 0..22usize,
        removed in 0..3usize,
        inserted in proptest::collection::vec(prop_oneof![any::<u8>(), Just(b'-'), Just(0)], 0..3),
    ) {
        let key = example(DEFAULT);
        let mut file = if is_pem { key.to_pem().to_vec() } else { key.to_der().to_vec() };
        file.splice(at..(at + removed).min(22), inserted);
        if let Ok(found) = PrivateKey::import_any(&file) {
            prop_assert_eq!(found.seed(), key.seed());
        }
    }
}

//! Files for every algorithm, stored files, and what is said of bad ones.

#[path = "properties/decrypt.rs"]
mod property;

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use age::armor::{ArmoredWriter, Format};
use fleetkem::{Algorithm, PrivateKey};
use fleetkem_age::{Error, MAX_HEADER_LEN, MAX_RECIPIENTS};

const CHUNK: usize = 64 << 10;
const SEALED_CHUNK: usize = CHUNK + 16;

fn key(algorithm: Algorithm, byte: u8) -> PrivateKey {
    PrivateKey::from_seed(algorithm, &vec![byte; algorithm.seed_len()]).unwrap()
}

fn text(len: usize) -> Vec<u8> {
    (0..len).map(|at| (at % 251) as u8).collect()
}

fn encrypt(keys: &[&PrivateKey], text: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    fleetkem_age::encrypt(keys.iter().map(|key| key.public_key()), text, &mut file).unwrap();
    file
}

fn decrypt(key: &PrivateKey, file: impl Read) -> Result<Vec<u8>, Error> {
    let mut text = Vec::new();
    fleetkem_age::decrypt([key], file, &mut text).map(|()| text)
}

fn armoured(file: &[u8]) -> String {
    let mut writer = ArmoredWriter::wrap_output(Vec::new(), Format::AsciiArmor).unwrap();
    writer.write_all(file).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[track_caller]
fn assert_refused(key: &PrivateKey, file: &[u8], cause: &str) {
    let message = decrypt(key, file).map(drop).expect_err(cause).to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

fn header_len(file: &[u8]) -> usize {
    file.windows(5).position(|five| five == b"\n--- ").unwrap() + 49
}

#[test]
fn each_recipient_opens_a_file_and_nobody_else() {
    let keys: Vec<_> = Algorithm::ALL.iter().map(|&algorithm| key(algorithm, 1)).collect();
    let file = encrypt(&Vec::from_iter(&keys), b"to all");
    for recipient in &keys {
        let stranger = key(recipient.kem(), 2);
        assert_refused(&stranger, &file, "encrypted to someone else");
        let mut text = Vec::new();
        fleetkem_age::decrypt([&stranger, recipient], &file[..], &mut text).unwrap();
        assert_eq!(text, b"to all");
    }
    let x_wing = key(Algorithm::XWing, 1);
    assert_refused(&keys[0], &encrypt(&[&x_wing], b""), "someone else (X-Wing)");
}

#[test]
fn any_length_comes_back_armoured_or_not() {
    let key = key(Algorithm::XWing, 1);
    for len in [0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, 40 * CHUNK + 5] {
        let file = encrypt(&[&key], &text(len));
        assert_eq!(file.len(), header_len(&file) + 16 + len + 16 * len.div_ceil(CHUNK).max(1));
        assert!(decrypt(&key, &file[..]).unwrap() == text(len), "{len}");
        assert!(decrypt(&key, armoured(&file).as_bytes()).unwrap() == text(len), "{len}");
    }
    let armour = armoured(&encrypt(&[&key], b"pasted"));
    let notepad = format!("\u{feff}\r\n{}\r\n", armour.replace('\n', "\r\n"));
    let wide = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let indented = armour.lines().map(|line| format!("    {line}  \n")).collect();
    for saved in [wide, notepad.into(), armour.trim_end().into(), String::into_bytes(indented)] {
        assert_eq!(decrypt(&key, &saved[..]).unwrap(), b"pasted");
    }
}

#[test]
fn damage_and_cuts_are_told_apart() {
    let key = key(Algorithm::MlKem768, 1);
    let file = encrypt(&[&key], &text(2 * CHUNK + 100));
    let (header, payload) = (header_len(&file), header_len(&file) + 16);
    let changed = |at: usize| {
        let mut file = file.clone();
        file[at] = if file[at] == b'A' { b'Q' } else { b'A' };
        file
    };
    for (file, cause) in [
        (changed(header - 10), "damaged: its header"),
        (changed(header - 47), "damaged: its header"),
        (changed(header), "damaged, after 0 sound bytes"),
        (changed(payload + SEALED_CHUNK), "damaged, after 65536 sound bytes"),
        (changed(file.len() - 1), "or damaged in its last 64 KiB"),
        ([&file[..], b"more"].concat(), "or damaged in its last 64 KiB"),
        (changed(3), "not an age file"),
        (Vec::new(), "not an age file"),
        (b"-----BEGIN PUBLIC KEY-----\n".into(), "not an age file"),
    ] {
        assert_refused(&key, &file, cause);
    }
    for len in [5, 22, 500, header - 1, header, payload - 1, payload, payload + SEALED_CHUNK] {
        assert!(matches!(decrypt(&key, &file[..len]), Err(Error::CutOff)), "{len}");
    }
    assert!(matches!(decrypt(&key, &file[..payload + 999]), Err(Error::DamagedEnd)));

    let armour = armoured(&file);
    for len in [20, 40, 1000, 100_000, armour.len() - 40] {
        assert_refused(&key, &armour.as_bytes()[..len], "cut off");
    }
    assert_refused(&key, [&armour[..9000], "*", &armour[9001..]].concat().as_bytes(), "is damaged");
}

#[test]
fn a_malformed_stanza_of_our_types_is_refused() {
    for algorithm in [Algorithm::XWing, Algorithm::MlKem512] {
        let key = key(algorithm, 1);
        let file = encrypt(&[&key], b"");
        let mut ends = (0..file.len()).filter(|&at| file[at] == b'\n');
        let end = ends.nth(1).unwrap();
        let with = |more: &[u8], at: usize| [&file[..at], more, &file[at..]].concat();
        assert_refused(&key, &with(b" extra", end), "its header");
        assert_refused(&key, &with(&[&[b'A'; 64][..], b"\n"].concat(), end + 1), "its header");
        if algorithm == Algorithm::XWing {
            assert_refused(&key, &with(b"AAAA", end - 8), "its header");
            assert_refused(&key, &with(b"==", end), "its header");
        }
    }
}

#[test]
fn limits_hold_both_ways() {
    let (small, large) = (key(Algorithm::MlKem512, 1), key(Algorithm::Hqc5V5_1, 1));
    let to = |key: &PrivateKey, count| {
        fleetkem_age::encrypt(vec![key.public_key(); count], io::empty(), io::sink())
    };
    assert!(matches!(to(&small, 0), Err(Error::NoRecipients)));
    assert!(matches!(to(&small, MAX_RECIPIENTS + 1), Err(Error::TooManyRecipients)));
    assert!(matches!(to(&large, 107), Err(Error::TooManyRecipients)));
    let file = encrypt(&[&large; 106], b"full");
    assert!(header_len(&file) > MAX_HEADER_LEN * 98 / 100);
    assert_eq!(decrypt(&large, &file[..]).unwrap(), b"full");

    // None of these ends.
    for (start, filler) in [
        ("age-encryption.org/v1\n-> x ", b'A'),
        ("age-encryption.org/v1\n", b'\n'),
        ("-----BEGIN AGE ENCRYPTED FILE-----\n", b'A'),
        ("", 0),
    ] {
        assert!(decrypt(&small, start.as_bytes().chain(io::repeat(filler))).is_err());
    }
}

#[test]
fn a_failed_read_or_write_is_not_called_damage() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::InvalidData.into())
        }
    }
    let key = key(Algorithm::XWing, 1);
    let (file, mut small) = (encrypt(&[&key], &text(9 * CHUNK)), [0; 3000]);
    for len in [0, 100, 2 * CHUNK] {
        assert!(matches!(decrypt(&key, file[..len].chain(Broken)), Err(Error::Read(_))));
        let sealed =
            fleetkem_age::encrypt([key.public_key()], file[..len].chain(Broken), io::sink());
        assert!(matches!(sealed, Err(Error::Read(_))));
    }
    let opened = fleetkem_age::decrypt([&key], &file[..], &mut small[..]);
    assert!(matches!(opened, Err(Error::Write(_))));
    let sealed = fleetkem_age::encrypt([key.public_key()], io::repeat(0), &mut small[..]);
    assert!(matches!(sealed, Err(Error::Write(_))));
}

/// `all.age` is for every stored key of its day, and is never made again. For a new algorithm, add
/// another file.
#[test]
fn stored_files_open_for_ever() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fleetkem/tests/data");
    let read = |name: String| fs::read(data.join(name)).unwrap();
    for algorithm in Algorithm::ALL {
        let key = PrivateKey::import_any(&read(format!("compatibility/{algorithm}.key"))).unwrap();
        assert_eq!(decrypt(&key, &read("formats/all.age".into())[..]).unwrap(), b"for every key\n");
    }
    let key = PrivateKey::import_any(&read("formats/X-Wing.identity".into())).unwrap();
    assert!(decrypt(&key, &read("formats/two-chunks.age".into())[..]).unwrap() == [0; CHUNK + 1]);
    assert_eq!(decrypt(&key, &read("formats/by-age.txt".into())[..]).unwrap(), b"from age 1.3.2\n");
}

#[test]
fn no_changed_file_opens() {
    let identity = include_bytes!("../../fleetkem/tests/data/formats/X-Wing.identity");
    let file = &encrypt(&[&PrivateKey::import_any(identity).unwrap()], &[0; 99])[..];
    assert!(property::opens(file));
    for at in (0..file.len()).step_by(7) {
        let mut changed = file.to_vec();
        changed[at] ^= 1 << (at % 8);
        assert!(!property::opens(&changed) && !property::opens(&file[..at]), "{at}");
    }
}

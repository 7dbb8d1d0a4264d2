//! Files for every algorithm, stored files, and what is said of bad ones.

#[path = "properties/decrypt.rs"]
mod property;

use std::fs;
use std::io::{self, Read, Write};

use base64ct::{Base64, Encoding};
use common::filled_key;
use fleetkem::keyfile::{Format, KeyFile, KeyList};
use fleetkem::{Algorithm, PrivateKey, PublicKey};
use fleetkem_age::{Decryptor, Encryptor, Error, MAX_HEADER_LEN, MAX_RECIPIENTS, locked};

const CHUNK: usize = 64 << 10;
const SEALED_CHUNK: usize = CHUNK + 16;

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
    let lines: String = file.chunks(48).map(|line| Base64::encode_string(line) + "\n").collect();
    format!("-----BEGIN AGE ENCRYPTED FILE-----\n{lines}-----END AGE ENCRYPTED FILE-----\n")
}

fn encryptor(key: &PrivateKey) -> Encryptor {
    let mut file = Encryptor::new().unwrap();
    file.add(key.public_key()).map(|()| file).unwrap()
}

fn reader<R: Read>(key: &PrivateKey, file: R) -> fleetkem_age::Reader<R> {
    let mut file = Decryptor::new(file).unwrap();
    file.try_key(key).and_then(|()| file.reader()).unwrap()
}

/// Gives its bytes in pieces of changing lengths, as a pipe does, and is interrupted now and then.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 += 1;
        match buffer.len().min([1, 70_000, 0, 333, 300_000, 7][self.1 % 6]) {
            0 => Err(io::ErrorKind::Interrupted.into()),
            len => self.0.read(&mut buffer[..len]),
        }
    }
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
    let keys: Vec<_> = Algorithm::ALL.iter().map(|&algorithm| filled_key(algorithm, 1)).collect();
    let file = encrypt(&Vec::from_iter(&keys), b"to all");
    for recipient in &keys {
        let stranger = filled_key(recipient.kem(), 2);
        assert_refused(&stranger, &file, "encrypted to someone else");
        let mut text = Vec::new();
        fleetkem_age::decrypt([&stranger, recipient], &file[..], &mut text).unwrap();
        assert_eq!(text, b"to all");
    }
    let x_wing = filled_key(Algorithm::XWing, 1);
    assert_refused(&keys[0], &encrypt(&[&x_wing], b""), "someone else (X-Wing)");
}

/// X-Wing's stanzas are made in batches of eight, and the later ones are also tried in batches.
#[test]
fn many_recipients_keep_their_order_and_each_opens_the_file() {
    let algorithm = |n| if n == 11 { Algorithm::MlKem768 } else { Algorithm::XWing };
    let keys = Vec::from_iter((0..140).map(|n| filled_key(algorithm(n), n)));
    let file = encrypt(&Vec::from_iter(&keys), b"to all");
    let recipients = Decryptor::new(&file[..]).unwrap().recipients();
    let kinds = recipients.iter().map(|recipient| recipient.kind.unwrap());
    assert!(kinds.eq(keys.iter().map(|key| key.kem().name())));
    for n in (0..13).chain([128, 129, 136, 137, 139]) {
        assert_eq!(decrypt(&keys[n], &file[..]).unwrap(), b"to all", "{n}");
    }
    assert_refused(&filled_key(Algorithm::XWing, 200), &file, "encrypted to someone else");
}

#[test]
fn any_length_comes_back_armoured_or_not() {
    let key = filled_key(Algorithm::XWing, 1);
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
    let quoted: String = armour.lines().map(|line| format!("> {line}\n")).collect();
    let mail = format!("as promised -- the file:\n\n{quoted}\n-- \nAlice Müller\n");
    let texts = [notepad, armour.trim_end().into(), indented, mail, armour.replace('\n', " ")];
    for saved in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(decrypt(&key, Trickle(&saved, 0)).unwrap(), b"pasted");
    }
    assert_refused(&key, armour.repeat(2).as_bytes(), "a second encrypted file");

    let binary = String::from_utf8_lossy(&encrypt(&[&key], b"")).replace('\n', "\r\n");
    let by_powershell: Vec<u8> =
        format!("\u{feff}{binary}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [by_powershell, binary.into()] {
        assert_refused(&key, &saved, "saved as text, as by PowerShell's >");
    }
}

#[test]
fn every_way_to_write_agrees_with_every_way_to_read() {
    let key = filled_key(Algorithm::MlKem512, 1);
    let edges = [0, 1, 4, 8, 16, 17, 20, 37].map(|chunks| chunks * CHUNK);
    for (turn, len) in
        edges.into_iter().flat_map(|edge| edge.saturating_sub(1)..=edge + 1).enumerate()
    {
        let (text, file) = (text(len), || encryptor(&key).armored(turn % 4 == 3));
        let [mut alone, mut in_turns] = [Vec::new(), Vec::new()];
        file().copy(Trickle(&text, turn), &mut alone).unwrap();
        file().copy_in_parallel(Trickle(&text, turn), &mut in_turns).unwrap();
        let mut writer = file().writer(Vec::new()).unwrap();
        for piece in text.chunks([CHUNK, 100_000, 5 * CHUNK][turn % 3]) {
            writer
                .write_all(piece)
                .and_then(|()| if turn % 2 == 0 { writer.flush() } else { Ok(()) })
                .unwrap();
        }
        let written = writer.finish().unwrap();
        assert!(alone.len() == in_turns.len() && alone.len() == written.len(), "{len}");
        let file_len = Some(alone.len() as u64);
        assert_eq!(
            Decryptor::new(&alone[..]).unwrap().plaintext_len(file_len).unwrap(),
            len as u64
        );

        let mut opened = [Vec::new(), Vec::new(), vec![0; len.min(5)]];
        reader(&key, Trickle(&in_turns, turn)).copy(&mut opened[0]).unwrap();
        reader(&key, Trickle(&written, turn)).read_to_end(&mut opened[1]).unwrap();
        let mut begun = reader(&key, Trickle(&alone, turn));
        begun.read_exact(&mut opened[2]).unwrap();
        begun.copy_in_parallel(&mut opened[2]).unwrap();
        assert!(opened.iter().all(|it| *it == text), "{len}");
    }
    for len in 0..48 {
        let mut armour = Vec::new();
        encryptor(&key).armored(true).copy(&text(len)[..], &mut armour).unwrap();
        let lines = Vec::from_iter(str::from_utf8(&armour).unwrap().lines());
        let file = Base64::decode_vec(&lines[1..lines.len() - 1].concat()).unwrap();
        assert_eq!(armoured(&file).as_bytes(), armour);
    }
}

#[test]
fn two_threads_release_nothing_past_the_first_damage() {
    let (key, text) = (filled_key(Algorithm::MlKem512, 1), text(40 * CHUNK));
    let file = encrypt(&[&key], &text);
    for chunk in 16..32 {
        let (mut damaged, mut opened) = (file.clone(), Vec::new());
        [chunk, chunk + 4]
            .iter()
            .for_each(|it| damaged[header_len(&file) + 99 + it * SEALED_CHUNK] ^= 1);
        let error = reader(&key, &damaged[..]).copy_in_parallel(&mut opened).unwrap_err();
        assert!(matches!(error, Error::Damaged { offset, .. } if offset == (chunk * CHUNK) as u64));
        assert!(opened == text[..chunk * CHUNK]);

        let mut stream = reader(&key, &damaged[..]);
        assert!(stream.read_to_end(&mut opened).is_err() && stream.read(&mut [0]).is_err());
    }
}

#[test]
fn a_passphrase_stands_alone() {
    let mut file = Encryptor::with_passphrase(b"right").unwrap();
    assert!(matches!(
        file.add(filled_key(Algorithm::XWing, 1).public_key()),
        Err(Error::Misuse(_))
    ));
    let mut sealed = Vec::new();
    file.copy(&b"text"[..], &mut sealed).unwrap();
    assert_eq!(Decryptor::new(&sealed[..]).unwrap().work_factor(), Some(18));
    assert_refused(&filled_key(Algorithm::XWing, 1), &sealed, "someone else (a passphrase)");
    assert!(matches!(Encryptor::with_passphrase(b""), Err(Error::Misuse(_))));
}

#[test]
fn damage_and_cuts_are_told_apart() {
    let key = filled_key(Algorithm::MlKem768, 1);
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
        let key = filled_key(algorithm, 1);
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
    let (small, large) = (filled_key(Algorithm::MlKem512, 1), filled_key(Algorithm::Hqc5V5_1, 1));
    let to = |key: &PrivateKey, count| {
        fleetkem_age::encrypt(vec![key.public_key(); count], io::empty(), io::sink())
    };
    assert!(matches!(to(&small, 0), Err(Error::NoRecipients)));
    assert!(matches!(to(&small, MAX_RECIPIENTS + 1), Err(Error::TooManyRecipients)));
    let file = encrypt(&[&large; 110], b"full");
    assert!(header_len(&file) / 110 * MAX_RECIPIENTS < MAX_HEADER_LEN);
    assert_eq!(decrypt(&large, &file[..]).unwrap(), b"full");
    // That is more than age reads, and only age can ask a token.
    let mut file = encryptor(&large);
    (1..110).try_for_each(|_| file.add(large.public_key())).unwrap();
    file.add_tagged(filled_key(Algorithm::MlKem768P256, 1).public_key()).unwrap();
    assert!(matches!(file.copy(io::empty(), io::sink()), Err(Error::Misuse(_))));

    // None of these ends.
    for (start, filler) in [
        ("age-encryption.org/v1\n-> x ", b'A'),
        ("age-encryption.org/v1\n", b'\n'),
        ("-----BEGIN AGE ENCRYPTED FILE-----\n", b'A'),
        ("-----BEGIN AGE ENCRYPTED FILE-----\n", b' '),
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
    let key = filled_key(Algorithm::XWing, 1);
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
    let data = common::stored("");
    let read = |name: String| fs::read(data.join(name)).unwrap();
    for algorithm in Algorithm::ALL {
        let key = PrivateKey::import_any(&read(format!("compatibility/{algorithm}.key"))).unwrap();
        assert_eq!(decrypt(&key, &read("formats/all.age".into())[..]).unwrap(), b"for every key\n");
    }
    let key = PrivateKey::import_any(&read("formats/X-Wing.identity".into())).unwrap();
    assert!(decrypt(&key, &read("formats/two-chunks.age".into())[..]).unwrap() == [0; CHUNK + 1]);
    assert_eq!(decrypt(&key, &read("formats/by-age.txt".into())[..]).unwrap(), b"from age 1.3.2\n");
}

/// Likewise never made again. age 1.3 made those whose names say so, and fleetkem the rest.
#[test]
fn stored_files_of_ages_other_kinds_open_for_ever() {
    let data = common::stored("");
    let read = |name: &str| fs::read(data.join(name)).unwrap();
    let stored =
        |name| PrivateKey::import_any(&read(&format!("compatibility/{name}.key"))).unwrap();

    let (hqc, token) = (stored("HQC-1-v5.1"), stored("MLKEM768-P256"));
    let unlocked = locked::unlock(&read("formats/HQC-1-v5.1.locked-identity"), b"stored").unwrap();
    assert_eq!(unlocked.as_ref(), read("formats/HQC-1-v5.1.identity"));
    assert_eq!(PrivateKey::import_any(unlocked.as_ref()).unwrap().seed(), hqc.seed());
    assert_eq!(
        &PublicKey::import_any(&read("formats/HQC-1-v5.1.recipient")).unwrap(),
        hqc.public_key()
    );
    let recipient = KeyFile::parse(&read("formats/MLKEM768-P256.recipient"), None, None).unwrap();
    assert_eq!(recipient.format(), Format::AgeTag);
    assert_eq!(&recipient.tagged_public_key(token.kem()).unwrap(), token.public_key());
    for (key, name) in [
        (&hqc, "armoured.txt"),
        (&token, "armoured.txt"),
        (&token, "tagged-by-age.age"),
        (&token, "tagged-v2-by-age.age"),
    ] {
        assert_eq!(decrypt(key, &read(&format!("formats/{name}"))[..]).unwrap(), b"stored\n");
    }

    let identity =
        KeyList::parse(&read("formats/classical-by-age.identity"), None, None, None).unwrap();
    for name in ["formats/classical-by-age.age", "formats/passphrase.age"] {
        let (file, mut text) = (read(name), Vec::new());
        let mut file = Decryptor::new(&file[..]).unwrap();
        file.try_classical(&identity.classical[0]).and(file.try_passphrase(b"stored")).unwrap();
        file.reader().unwrap().copy(&mut text).unwrap();
        assert_eq!(text, b"stored\n");
    }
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

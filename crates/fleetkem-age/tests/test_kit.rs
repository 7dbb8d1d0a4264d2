//! The cases of C2SP's test kit for age, through each way to read a file.

use std::fs;
use std::io::Read;

use fleetkem::keyfile::{KeyList, Kind};
use fleetkem_age::{Decryptor, Error, Reader};
use sha2::{Digest, Sha256};

/// Armour that the kit calls malformed, and that holds a sound file as mail or an editor may leave it.
const FORGIVEN: &[&str] = &[
    "armor_empty_last_line",
    "armor_empty_line_begin",
    "armor_empty_line_end",
    "armor_garbage_leading",
    "armor_long_line",
    "armor_no_padding",
    "armor_short_line",
    "armor_whitespace_end",
    "armor_whitespace_eol",
    "armor_whitespace_last_line",
];

fn unlocked<'a>(fields: &[(&str, &str)], file: &'a [u8]) -> Result<Reader<&'a [u8]>, Error> {
    let mut file = Decryptor::new(file)?;
    for &(name, value) in fields {
        if name == "passphrase" {
            file.try_passphrase(value.as_bytes())?;
        } else if name == "identity" {
            let list = KeyList::parse(value.as_bytes(), Some(Kind::Private), None, None).unwrap();
            for key in &list.keys {
                file.try_key(&key.private_key(key.algorithm()).unwrap())?;
            }
            list.classical.iter().try_for_each(|scalar| file.try_classical(scalar))?;
        }
    }
    file.reader()
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_test_kit_gives_its_expected_results() {
    let folder = common::vectors("age/cases");
    let mut count = 0;
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, case) =
            (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
        let (head, file) = case.split_at(case.windows(2).position(|it| it == b"\n\n").unwrap() + 2);
        let fields = Vec::from_iter(
            str::from_utf8(head).unwrap().lines().filter_map(|it| it.split_once(": ")),
        );
        let field = |name| fields.iter().find(|field| field.0 == name).map(|field| field.1);
        let file = match field("compressed") {
            Some(_) => miniz_oxide::inflate::decompress_to_vec_zlib(file).unwrap(),
            None => file.into(),
        };
        let expected =
            if FORGIVEN.contains(&&*name) { "success" } else { field("expect").unwrap() };
        for way in 0..3 {
            let mut text = Vec::new();
            let found = match unlocked(&fields, &file) {
                Err(Error::WrongKey { .. } | Error::WrongPassphrase) => "no match",
                Err(_) => "header failure",
                Ok(mut reader) => {
                    let is_whole = match way {
                        0 => reader.copy(&mut text).is_ok(),
                        1 => reader.copy_in_parallel(&mut text).is_ok(),
                        _ => reader.read_to_end(&mut text).is_ok(),
                    };
                    if is_whole { "success" } else { "payload failure" }
                }
            };
            match expected {
                "armor failure" => assert!(found.ends_with("failure"), "{name}: {found}"),
                "HMAC failure" => assert_eq!(found, "header failure", "{name}"),
                _ => assert_eq!(found, expected, "{name}"),
            }
            match field("payload").filter(|_| expected != "armor failure") {
                Some(digest) => assert_eq!(hex::encode(Sha256::digest(&text)), digest, "{name}"),
                None => assert!(text.is_empty() || expected == "success", "{name}"),
            }
        }
        count += 1;
    }
    assert!(count > 100);
}

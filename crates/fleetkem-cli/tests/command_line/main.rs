//! The commands, run as a user runs them.

#![cfg(unix)]

mod encryption;
mod folder;
mod keys;
mod outputs;

use std::process::Stdio;

use base64ct::{Base64, Encoding};
use fleetkem::internals::given;
use fleetkem::{Algorithm, Backend, PrivateKey};
use folder::Folder;
use serde_json::Value;

#[test]
fn every_algorithm_gives_the_librarys_bytes_through_files() {
    for &algorithm in Algorithm::ALL {
        let (seed, coins) = (vec![1; algorithm.seed_len()], vec![2; algorithm.coins_len()]);
        let key = PrivateKey::from_seed(algorithm, &seed).unwrap();
        let (ciphertext, secret) = key.public_key().encapsulate(&mut given(&coins)).unwrap();
        let line = hex::encode(secret.as_bytes()) + "\n";
        let (seed, coins) = (hex::encode(seed), hex::encode(coins));

        let folder = Folder::new();
        folder.ok(&format!("keygen -a {algorithm} --key key --pub pub --seed {seed}"));
        assert_eq!(folder.read("key"), *key.to_pem());
        assert_eq!(folder.ok(&format!("encaps --pub pub --ct ct --coins {coins}")), line);
        assert_eq!(folder.read("ct"), *ciphertext);
        assert_eq!(folder.ok("--backend portable decaps --key key --ct ct"), line);
        assert_eq!(folder.ok("pubkey --key key"), key.public_key().to_pem());

        folder.ok("convert key --out raw --format raw");
        assert_eq!(folder.read("raw"), key.as_bytes());
        assert_eq!(folder.ok(&format!("decaps -a {algorithm} --key raw --ct ct")), line);

        let report = folder.ok("inspect key");
        assert!(report.contains(algorithm.name()) && report.contains("private key, seed form"));
        assert_eq!(report.contains("cannot show its revision"), algorithm.family() == "HQC");
    }
}

#[test]
fn fresh_keys_agree_in_every_format() {
    let mut secrets = Vec::new();
    for format in ["pem", "der", "raw"] {
        let folder = Folder::new();
        folder.ok(&format!("keygen --key key --pub pub --format {format}"));
        assert_eq!(folder.ok("encaps -a mlkem768 --pub pub --ct ct --secret sent"), "");
        assert_eq!(folder.ok("decaps -a ML_KEM_768 --key key --ct ct --secret received"), "");
        folder.ok(&format!("pubkey -a ml-kem-768 --key key --pub again --format {format}"));
        assert_eq!(folder.read("again"), folder.read("pub"));
        assert_eq!(folder.read("sent"), folder.read("received"));
        assert_eq!(["key", "sent", "received"].map(|name| folder.mode(name)), [0o600; 3]);
        assert!(!secrets.contains(&folder.read("sent")));
        secrets.push(folder.read("sent"));
    }
}

#[test]
fn standard_streams_and_pasted_text_work() {
    let (folder, line) = Folder::after_exchange();
    let pasted = format!("\u{feff}{}\r\n", Base64::encode_string(&folder.read("ct")));
    folder.write("utf16", pasted.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.ok("decaps --key key --ct - <utf16"), line);
    assert_eq!(folder.ok("decaps --key - --ct ct <key"), line);
    folder.ok("decaps --key key --ct ct --secret - >secret");
    assert_eq!(hex::encode(folder.read("secret")), line.trim());

    folder.ok(
        "encaps --pub - --ct - --secret sent <pub | fleetkem decaps --key key --ct - --secret got",
    );
    assert_eq!(folder.read("sent"), folder.read("got"));
}

#[test]
fn a_wrong_ciphertext_gives_another_secret() {
    let (folder, line) = Folder::after_exchange();
    folder.write("zeros", [0; 1088]);
    let rejected = folder.ok("decaps --key key --ct zeros");
    assert!(rejected.len() == line.len() && rejected != line);
}

#[test]
fn inspect_shows_one_fingerprint_for_a_pair() {
    let (folder, _) = Folder::after_exchange();
    folder.ok("convert pub --out der --format der");
    let digest = hex::encode(<sha2::Sha256 as sha2::Digest>::digest(folder.read("der")));
    for file in ["key", "pub", "der"] {
        assert!(folder.ok(&format!("inspect {file}")).contains(&digest));
    }
    assert!(folder.ok("inspect -a ml-kem-768 ct").contains("a ciphertext"));
}

#[test]
fn bad_inputs_name_the_file_and_the_cause() {
    let (folder, _) = Folder::after_exchange();
    folder.ok("convert key --out raw --format raw");
    let mut damaged = folder.read("raw");
    damaged[2400 - 33] ^= 1;
    folder.write("damaged", damaged);
    folder.write("range", [0xff; 1184]);
    folder.write("short", &folder.read("ct")[1..]);
    folder.write("empty", "");
    for (command, message) in [
        ("decaps --key key --ct short --secret out", "short: wrong length: 1087 bytes"),
        ("decaps --key key --ct pub", "pub: this is a public key, but a ciphertext is needed"),
        ("decaps --key pub --ct ct", "pub: this is a public key, but a private key is needed"),
        ("decaps --key raw --ct ct", "needs its algorithm named with -a"),
        ("decaps -a ml-kem-512 --key key --ct ct", "key: wrong algorithm: the key is ML-KEM-768"),
        ("decaps -a ml-kem-768 --key damaged --ct ct", "damaged: inconsistent private key"),
        ("decaps --key key --ct /dev/zero", "/dev/zero: too large"),
        ("encaps --pub key --ct out", "key: this is a private key"),
        ("encaps -a ml-kem-768 --pub range --ct out", "range: invalid public key"),
        ("convert empty --out out", "empty: the file is empty"),
        ("inspect - </dev/zero", "standard input: too large"),
        ("inspect .", ".: cannot read: Is a directory"),
        ("inspect 'no\nsuch'", "no\\nsuch: cannot read: No such file"),
    ] {
        folder.fails(1, command, message);
    }
}

#[test]
fn wrong_usage_has_status_2() {
    let (folder, _) = Folder::after_exchange();
    for (command, message) in [
        ("keygen --key a", "--pub <FILE>"),
        ("keygen -a aigis-enc-2 --key a --pub b", "Aigis-enc-2-SHAKE or Aigis-enc-2-SM3"),
        ("keygen -a kyber --key a --pub b", "unknown algorithm"),
        ("keygen --key a --pub b --seed 00", "--seed: wrong length: 1 bytes"),
        ("keygen --key - --pub -", "cannot both go to standard output"),
        ("encaps --pub pub --ct -", "cannot both go to standard output"),
        ("encaps --pub pub --ct a --coins zz", "--coins: not hex"),
        ("decaps --key - --ct -", "cannot both come from standard input"),
        ("list --backend sse2", "possible values: auto, portable, avx2"),
        ("bench rsa", "unknown algorithm"),
        ("kegen", "'keygen'"),
    ] {
        folder.fails(2, command, message);
    }
    assert!(folder.ok("keygen --help").contains("Only for reproducing tests"));
}

#[test]
fn list_shows_the_librarys_table() {
    let folder = Folder::new();
    let (table, json) = (folder.ok("list"), folder.ok("list --json"));
    let rows: Vec<Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(rows.len(), Algorithm::ALL.len());
    for (row, algorithm) in rows.iter().zip(Algorithm::ALL) {
        assert_eq!(row["name"], algorithm.name());
        assert_eq!(row["ciphertext_bytes"], algorithm.ciphertext_len());
        assert!(
            table.contains(algorithm.name()) && table.contains(algorithm.caveat().unwrap_or(""))
        );
    }
}

#[test]
fn bench_takes_beginnings_and_shows_its_back_end() {
    let folder = Folder::new();
    let json = folder.ok("bench aigis-enc-1 Aigis-enc-1-SM3 --backend portable --json 2>progress");
    let rows: Vec<Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(rows.len(), 20);
    assert_eq!(rows.iter().filter(|row| row["mode"] == "prepared-batch").count(), 4);
    assert!(rows.iter().all(|row| row["backend"] == "portable" && row["ns"].as_u64() > Some(0)));
    assert!(String::from_utf8(folder.read("progress")).unwrap().contains("[2/2] Aigis-enc-1-SM3"));

    let table = folder.ok("bench ml-kem-512 2>/dev/null");
    assert!(table.contains(&format!("Back end: {}", Backend::fastest())));
    assert!(table.contains("ML-KEM-512") && table.contains("Both sides agreed"));
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_files_of_pqmagics_raw_keys_convert_and_come_back() {
    let vectors = common::vectors("aigis-enc");
    for algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.revision() == "PQMagic") {
        let name = format!("{}.json", algorithm.name().to_lowercase());
        let file = std::fs::read(vectors.join(name)).unwrap();
        let case = &serde_json::from_slice::<Value>(&file).unwrap()["cases"][0];
        let field = |name: &str| case[name].as_str().unwrap();
        let folder = Folder::new();
        for key in ["pk", "sk"] {
            folder.write(key, hex::decode(field(key)).unwrap());
            folder.ok(&format!("convert -a {algorithm} {key} --out {key}.pem"));
            folder.ok(&format!("convert {key}.pem --out {key}.raw --format raw"));
            assert_eq!(folder.read(&format!("{key}.raw")), folder.read(key));
        }
        folder.write("ct", field("ct"));
        assert_eq!(folder.ok("decaps --key sk.pem --ct ct").trim(), field("ss"));
    }
}

/// The digest is that of the HQC team's file for v5.1.0. `scripts/test c` has the other algorithms.
#[test]
fn kat_gives_the_official_file() {
    let file = Folder::new().ok("kat -a HQC-1-v5.1");
    let digest = hex::encode(<sha2::Sha256 as sha2::Digest>::digest(file));
    assert_eq!(digest, "c3f6ce304a00685e3aa356ef7cd81dbb35d985a1ff7123610bed9582e3638c1e");
}

#[test]
fn completions_and_the_manual_page_name_every_option() {
    let folder = Folder::new();
    for command in ["completions bash", "completions zsh", "completions fish", "manual"] {
        let text = folder.ok(command).replace("\\-", "-");
        for word in ["encrypt", "inspect", "armor", "no-passphrase", "backend"] {
            assert!(text.contains(word), "{command} lacks {word}");
        }
    }
}

#[test]
fn the_environment_chooses_the_back_end_unless_an_option_does() {
    let folder = Folder::new();
    let used = |name: &str, option: &str| {
        let script =
            format!("export FLEETKEM_BACKEND={name}; fleetkem bench ml-kem-512 --json {option}");
        let rows: Vec<Value> =
            serde_json::from_slice(&folder.shell(&script, Stdio::piped()).stdout).unwrap();
        rows[0]["backend"].as_str().unwrap().to_owned()
    };
    let fastest = Backend::fastest().name();
    assert_eq!(used("Portable", ""), "portable");
    assert_eq!(used("portable", &format!("--backend {fastest}")), fastest);
    assert_eq!(used("avx2", ""), fastest.replace("avx512", "avx2"));
    let misspelt = "export FLEETKEM_BACKEND=avx-2; fleetkem keygen --key key --pub pub";
    folder.script_fails(1, misspelt, Stdio::piped(), "FLEETKEM_BACKEND must be");
}

//! Keys, exchanges and reports, on any system.

use common::{Bytes, stored};
use fleetkem::{Algorithm, Backend, PrivateKey};
use serde_json::Value;

use crate::folder::{Folder, printed_by};

#[test]
fn every_algorithm_gives_its_stored_answers() {
    for &algorithm in Algorithm::ALL {
        let [private, public, ciphertext, secret] = ["key", "pub", "ct", "secret"].map(|kind| {
            std::fs::read(stored(&format!("compatibility/{algorithm}.{kind}"))).unwrap()
        });
        let key = PrivateKey::import_any(&private).unwrap();
        let seed = hex::encode(key.seed().unwrap());
        let coins = hex::encode(Bytes::new(algorithm.name()).take(algorithm.coins_len()));
        let line = hex::encode(&secret) + "\n";

        let folder = Folder::new();
        folder.ok(&format!("keygen -a {algorithm} --key key --pub pub --seed {seed}"));
        assert_eq!(folder.ok(&format!("encaps --pub pub --ct ct --coins {coins}")), line);
        assert_eq!(folder.ok("pubkey --key key").as_bytes(), public);
        assert_eq!(
            ["key", "pub", "ct"].map(|name| folder.read(name)),
            [private, public, ciphertext]
        );
        let decaps = "--backend portable decaps --key key --ct ct --secret -";
        assert_eq!(printed_by(&mut folder.fleetkem(decaps)), secret);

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
        #[cfg(unix)]
        if !crate::folder::is_for_windows() {
            assert_eq!(["key", "sent", "received"].map(|name| folder.mode(name)), [0o600; 3]);
        }
        assert!(!secrets.contains(&folder.read("sent")));
        secrets.push(folder.read("sent"));
    }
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
        ("encaps --pub key --ct out", "key: this is a private key"),
        ("encaps -a ml-kem-768 --pub range --ct out", "range: invalid public key"),
        ("convert empty --out out", "empty: the file is empty"),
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
        ("encrypt --pub -", "--pub and --in cannot both come from standard input"),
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
    let bench = |arguments| {
        let output = folder.fleetkem(arguments).output().unwrap();
        assert!(output.status.success());
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    let [json, progress] = bench("bench aigis-enc-1 Aigis-enc-1-SM3 --backend portable --json");
    let rows: Vec<Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(rows.len(), 20);
    assert_eq!(rows.iter().filter(|row| row["mode"] == "prepared-batch").count(), 4);
    assert!(rows.iter().all(|row| row["backend"] == "portable" && row["ns"].as_u64() > Some(0)));
    assert!(progress.contains("[2/2] Aigis-enc-1-SM3"));

    let [table, _] = bench("bench ml-kem-512");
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
        let mut bench = folder.fleetkem(&format!("bench ml-kem-512 --json {option}"));
        let json = bench.env("FLEETKEM_BACKEND", name).output().unwrap().stdout;
        let rows: Vec<Value> = serde_json::from_slice(&json).unwrap();
        rows[0]["backend"].as_str().unwrap().to_owned()
    };
    let fastest = Backend::fastest().name();
    assert_eq!(used("Portable", ""), "portable");
    assert_eq!(used("portable", &format!("--backend {fastest}")), fastest);
    assert_eq!(used("avx2", ""), fastest.replace("avx512", "avx2"));
    let mut misspelt = folder.fleetkem("keygen --key key --pub pub");
    folder.assert_refuses(1, misspelt.env("FLEETKEM_BACKEND", "avx-2"), "FLEETKEM_BACKEND must be");
}

//! Forms, passphrases, warnings, and converting in place.

use std::process::Stdio;

use crate::folder::Folder;

#[test]
fn form_chooses_what_is_kept() {
    let (folder, line) = Folder::after_exchange();
    for (form, len) in [("seed", 86), ("expanded", 2428), ("both", 2498)] {
        folder.ok(&format!("convert key --out {form} --form {form} --format der"));
        folder.ok(&format!("keygen --force --key new --pub new.pub --form {form} --format der"));
        assert_eq!([form, "new"].map(|name| folder.read(name).len()), [len; 2]);
        assert_eq!(folder.ok(&format!("decaps --key {form} --ct ct")), line);
    }
    folder.fails(1, "convert expanded --out out --form seed", "the key has no seed");
    folder.fails(1, "convert pub --out out --form seed", "this is a public key");
    folder.fails(1, "keygen -a HQC-1-v5.1 --key a --pub b --form both", "only the seed form");
    folder.fails(1, "convert key --out out --format age", "only X-Wing keys");
}

#[test]
fn a_passphrase_is_its_files_first_line() {
    let (folder, line) = Folder::after_exchange();
    folder.write("words", "pass wörd \nnot this line\n");
    let notepad = "\u{feff}pass wörd \r\n".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("notepad", notepad.collect::<Vec<_>>());
    folder.write("wrong", "pass wörd\n");
    folder.write("blank", "\npass wörd \n");
    folder.ok("convert key --out locked --new-passphrase-file words");
    assert!(folder.read("locked").starts_with(b"-----BEGIN ENCRYPTED PRIVATE KEY-----\n"));
    assert_eq!(folder.ok("decaps --key locked --ct ct --passphrase-file - <notepad"), line);

    let unlocked = "the key was written without a passphrase";
    folder.warns("convert locked --out plain --passphrase-file words", unlocked);
    assert_eq!(folder.read("plain"), folder.read("key"));

    folder.fails(1, "inspect locked --passphrase-file wrong", "locked: wrong passphrase");
    folder.fails(1, "encaps --pub locked --ct out", "this is a private key");
    folder.fails(1, "keygen --key a --pub b --new-passphrase-file blank", "passphrase is empty");
    folder.fails(1, "keygen --force --key words --pub b --new-passphrase-file words", "be lost");
    folder.fails(2, "keygen --key a --pub b --format raw --new-passphrase", "pem or der");
    folder.fails(2, "pubkey --key - --passphrase-file -", "both come from standard input");
    let detached = "setsid -w \"$0\" pubkey --key locked";
    folder.script_fails(1, detached, Stdio::piped(), "no terminal to ask on");
}

#[test]
fn a_terminal_is_asked_for_passphrases() {
    let folder = Folder::new();
    let keygen = "keygen --key key --pub pub --new-passphrase";
    let typed = |second| [("New passphrase: ", "sesame\n"), ("The same again: ", second)];
    assert!(folder.on_terminal(keygen, &typed("sesami\n")).contains("passphrases differ"));
    assert!(folder.snapshot().is_empty());
    folder.on_terminal(keygen, &typed("sesame\n"));
    let screen = folder.on_terminal("inspect key", &[("Passphrase for key: ", "sesame\n")]);
    assert!(screen.contains("private key, seed form, under a passphrase"), "{screen}");
}

#[test]
fn doubtful_names_and_seeds_get_a_warning() {
    let (folder, _) = Folder::after_exchange();
    folder.write("note", format!("{:63}\n", "the seed goes here"));
    folder.warns("decaps -a ml-kem-768 --key note --ct ct", "note: text was taken as a raw seed");
    folder.fails(
        2,
        "keygen -a hqc-128 --key a --pub b",
        "HQC-1-v5.1; warning: what other libraries",
    );
}

#[test]
fn converting_in_place_loses_nothing() {
    let (folder, _) = Folder::after_exchange();
    folder.write("pair", [folder.read("key"), folder.read("pub")].concat());
    folder.write("noted", [b"Made on Monday\n".to_vec(), folder.read("pub")].concat());
    for file in ["pair", "noted"] {
        folder.fails(
            1,
            &format!("convert {file} --out ./{file} --force"),
            "more in it than this key",
        );
        folder.ok(&format!("convert {file} --out copy --force"));
    }
}

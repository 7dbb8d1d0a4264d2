//! Forms, passphrases, secrets in the wrong place, and converting in place.

use std::process::Stdio;

use super::Shell;

#[test]
fn form_chooses_what_is_kept() {
    let (folder, line) = Shell::after_exchange();
    for (form, len) in [("seed", 86), ("expanded", 2428), ("both", 2498)] {
        folder.ok(&format!("convert key --out {form} --form {form} --format der"));
        folder.ok(&format!("keygen --force --key new --pub new.pub --form {form} --format der"));
        assert_eq!([form, "new"].map(|name| folder.read(name).len()), [len; 2]);
        assert_eq!(folder.ok(&format!("decaps --key {form} --ct ct")), line);
    }
    folder.fails(1, "convert expanded --out out --form seed", "the key has no seed");
    folder.fails(1, "convert pub --out out --form seed", "this is a public key");
    folder.fails(1, "keygen -a HQC-1-v5.1 --key a --pub b --form both", "only the seed form");
    folder.ok("convert expanded --out identity --format age");
    assert_eq!(folder.ok("decaps --key identity --ct ct"), line);
}

#[test]
fn a_passphrase_is_its_files_first_line() {
    let (folder, line) = Shell::after_exchange();
    folder.write("words", "pass wörd \n\n");
    folder.write("more", "pass wörd \nnot this line\n");
    let notepad = "\u{feff}pass wörd \r\n".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("notepad", notepad.collect::<Vec<_>>());
    folder.write("wrong", "pass wörd\n");
    folder.write("blank", "\n");
    folder.write("random", b"k\x01\xd3");
    folder.write("crlf", "pass wörd\r\n");
    folder.ok("convert key --out locked --new-passphrase-file words");
    assert!(folder.read("locked").starts_with(b"-----BEGIN ENCRYPTED PRIVATE KEY-----\n"));
    assert_eq!(folder.ok("decaps --key locked --ct ct --passphrase-file - <notepad"), line);

    folder.ok("convert locked --out plain --passphrase-file more --no-passphrase");
    assert_eq!(folder.read("plain"), folder.read("key"));

    folder.fails(1, "inspect locked --passphrase-file wrong", "locked: wrong passphrase");
    folder.fails(
        1,
        "inspect locked --passphrase-file crlf",
        "CR at the line's end, which OpenSSL keeps",
    );
    folder.write("spaced", "pass word \n");
    for (file, cause) in [("blank", "is empty"), ("spaced", "a space"), ("random", "not UTF-8")] {
        folder.fails(1, &format!("inspect locked --passphrase-file {file}"), cause);
    }
    for file in ["more", "random"] {
        let keygen = format!("keygen --key a --pub b --new-passphrase-file {file}");
        folder.fails(1, &keygen, "must be one line of text");
    }
    folder.fails(1, "encaps --pub locked --ct out", "this is a private key");
    folder.fails(1, "keygen --key a --pub b --new-passphrase-file blank", "passphrase is empty");
    folder.fails(1, "keygen --force --key words --pub b --new-passphrase-file words", "be lost");
    folder.fails(2, "keygen --key a --pub b --format raw --new-passphrase", "pem or der");
    folder.fails(2, "pubkey --key - --passphrase-file -", "both come from standard input");
    folder.fails(1, "pubkey --key locked", "no terminal to ask on");
}

#[test]
fn a_terminal_is_asked_for_passphrases() {
    let folder = Shell::new();
    let keygen = "keygen --key key --pub pub --new-passphrase";
    let typed = |second| [("New passphrase: ", "sesame\n"), ("The same again: ", second)];
    assert!(folder.on_terminal(keygen, &typed("sesami\n")).contains("passphrases differ"));
    assert!(folder.snapshot().is_empty());
    folder.on_terminal(keygen, &typed("sesame\n"));
    let screen = folder.on_terminal("inspect key", &[("Passphrase for key: ", "sesame\n")]);
    assert!(screen.contains("private key, seed form, under a passphrase"), "{screen}");
}

#[test]
fn convert_keeps_a_passphrase_in_every_format() {
    let (folder, line) = Shell::after_exchange();
    folder.write("words", "sesame\n");
    folder.ok("convert key --out key --force --new-passphrase-file words");
    let convert = "convert key --out key --force --passphrase-file words";
    folder.fails(1, &format!("{convert} --format raw --form seed"), "--no-passphrase takes it off");
    for format in ["der", "age"] {
        folder.ok(&format!("{convert} --format {format}"));
        folder.fails(1, "pubkey --key key", "it is encrypted");
    }
    assert!(folder.read("key").starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----\n"));
    folder.ok(&format!("{convert} --format raw --form seed --no-passphrase"));
    assert_eq!(folder.ok("decaps -a ml-kem-768 --key key --ct ct"), line);
}

#[test]
fn text_is_no_seed_until_it_is_converted_as_the_message_says() {
    let (folder, text) = (Shell::new(), "correct horse battery staple 123");
    folder.write("note", text);
    let conversion = "od -An -v -tx1 FILE | fleetkem convert -a ALG - --out KEY";
    folder.fails(1, "pubkey -a X-Wing --key note", conversion);
    folder.shell(&conversion.replace("FILE", "note").replace("ALG", "X-Wing"), Stdio::null());
    assert_eq!(folder.ok("convert KEY --out - --format raw"), text);
}

#[test]
fn names_are_explained_and_escaped() {
    let folder = Shell::new();
    folder.fails(
        2,
        "keygen -a hqc-128 --key a --pub b",
        "HQC-1-v5.1; warning: what other libraries",
    );
    folder.fails(2, "keygen -a X25519X-Wing --key a --pub b", "unknown algorithm");
    folder.fails(1, "inspect \"Zoë's\u{202e}fdp.key\"", "Zoë's\\u{202e}fdp.key: cannot read");
}

#[test]
fn no_error_repeats_a_secret() {
    let folder = Shell::new();
    folder.ok("keygen --format age --key id --pub id.pub");
    folder.ok("convert id --out pem; fleetkem convert id --out seed --format raw");
    folder.write("words", "seven lazy otters");
    folder.ok("convert id --out locked --new-passphrase-file words");
    let spellings = ["cat id", "cat pem", "od -An -v -tx1 seed | tr -d ' \\n'", "sed -n 2p pem"];
    let places =
        ["decrypt --key ", "decrypt --key=", "encrypt -r ", "inspect ", "keygen -a ", "list ", ""];
    let keys = spellings.into_iter().flat_map(|spelling| places.map(|place| (spelling, place)));
    for (spelling, place) in keys.chain([("cat words", "inspect locked --passphrase-file ")]) {
        let secret = folder.shell(spelling, Stdio::piped()).stdout;
        let output = folder.shell(&format!("fleetkem {place}\"$({spelling})\""), Stdio::piped());
        let error = String::from_utf8(output.stderr).unwrap();
        let piece = str::from_utf8(&secret[secret.len() / 2..][..8]).unwrap();
        assert!(!output.status.success() && !error.contains(piece), "{place}: {error}");
    }
    folder.fails(
        2,
        "decrypt --key \"$(cat id)\"",
        "a private key was given where a file is wanted",
    );
}

#[test]
fn converting_in_place_loses_nothing() {
    let (folder, _) = Shell::after_exchange();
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
    let raw = "--out key --force --format raw";
    for convert in
        ["fleetkem convert key", "fleetkem convert - <key", "cat key | fleetkem convert -"]
    {
        folder.script_fails(1, &format!("{convert} {raw}"), "whose seed would be lost");
    }
    folder.ok("convert key --out copy --force --format raw");
    folder.ok(&format!("convert key {raw} --form expanded"));
    assert_eq!(folder.read("key"), folder.read("copy"));
}

//! `encrypt` and `decrypt`.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{Shell, is_asleep};
use crate::folder::{send, wait_until};

/// A folder with `text`, and `sealed` for `alice` (X-Wing, as age spells it) and `bob` (ML-KEM).
fn with_file() -> Shell {
    let folder = Shell::new();
    folder.write("text", "line of text\n".repeat(200_000));
    folder.ok("keygen --format age --key alice --pub alice.pub");
    folder.ok("keygen --key bob --pub bob.pub");
    folder.ok("encrypt --pub alice.pub --pub bob.pub --in text --out sealed");
    folder
}

#[test]
fn files_and_pipes_come_back_for_each_recipient() {
    let folder = with_file();
    for key in ["alice", "bob"] {
        folder.ok(&format!("decrypt --key {key} --in sealed --out {key}.txt"));
        assert!(folder.read(&format!("{key}.txt")) == folder.read("text"));
        assert_eq!(folder.mode(&format!("{key}.txt")), 0o600);
    }
    folder.ok("keygen --format age --key carol --pub carol.pub");
    folder.write(
        "team",
        [b"# Team\n".into(), folder.read("alice.pub"), folder.read("carol.pub")].concat(),
    );
    folder.ok("keygen --format age --key old --pub old.pub");
    folder.write("ring", [folder.read("old"), folder.read("carol")].concat());
    let piped = folder.ok("encrypt --pub team <text | fleetkem decrypt --key ring");
    assert!(piped.as_bytes() == folder.read("text"));
    assert_eq!(folder.ok("pubkey --key carol --format age").as_bytes(), folder.read("carol.pub"));
}

#[test]
fn a_signal_ends_a_wait_for_input_and_leaves_no_plaintext() {
    let folder = with_file();
    let (before, sealed) = (folder.snapshot(), folder.read("sealed"));
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGKILL] {
        let script = "exec \"$0\" decrypt --key bob --out out";
        let mut child = folder.command(script).stdin(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // More than a pipe holds, and enough to start the second thread.
        input.write_all(&sealed[..sealed.len() - 1000]).unwrap();
        wait_until(|| is_asleep(&child));
        send(signal, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(folder.snapshot() == before);
    }
}

#[test]
fn damage_is_reported_though_the_input_falls_silent() {
    let folder = with_file();
    let mut sealed = folder.read("sealed");
    sealed[2_400_000] ^= 1;
    let script = "fleetkem decrypt --key bob >/dev/null";
    let mut child = folder.command(script).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    _ = input.write_all(&sealed[..2_500_000]);
    let error = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    assert!(error.contains("damaged, after 2359296 sound bytes"), "{error}");
}

#[test]
fn a_list_gives_every_key_but_those_in_comments() {
    let folder = with_file();
    folder.ok("keygen -a X-Wing --key old --pub old.pub");
    folder.ok("list >/dev/null; { cat alice.pub; sed 's/^/# /' old.pub; cat bob.pub; } >team");
    folder.ok("encrypt --pub team --in text --out for-team; cat old bob >ring");
    for keys in ["alice", "bob", "ring", "old --key alice"] {
        folder.ok(&format!("decrypt --key {keys} --in for-team | cmp - text"));
    }
    folder.fails(1, "decrypt --key old --in for-team", "wrong key");

    let listed: Value = serde_json::from_str(&folder.ok("inspect team --json")).unwrap();
    let rows =
        listed.as_array().unwrap().iter().map(|it| (it["algorithm"].clone(), it["line"].clone()));
    assert!(rows.eq([(json!("X-Wing"), json!(1)), (json!("ML-KEM-768"), json!(30))]), "{listed}");
    folder.write("team", [folder.read("alice.pub"), b"ssh-ed25519 AAAA bob\n".into()].concat());
    for command in ["encrypt --pub team --in text --out out", "inspect team"] {
        folder.fails(1, command, "team: line 2: unsupported: this is an OpenSSH public key");
    }
}

#[test]
fn armour_and_recipients_on_the_command_line() {
    let folder = with_file();
    let bob = "$(fleetkem pubkey --key bob --format age)";
    folder.ok(&format!("encrypt --armor -r $(cat alice.pub) --recipient {bob} <text >letter"));
    assert!(folder.read("letter").starts_with(b"-----BEGIN AGE ENCRYPTED FILE-----\n"));
    for key in ["alice", "bob"] {
        folder.ok(&format!("decrypt --key {key} --in letter | cmp - text"));
    }
    for (source, is_armoured) in [("letter", true), ("sealed", false)] {
        for command in [
            format!("inspect --json {source}"),
            format!("list >/dev/null; cat {source} | fleetkem inspect --json -"),
        ] {
            let [file]: [Value; 1] = serde_json::from_str(&folder.ok(&command)).unwrap();
            assert_eq!(
                (&file["armored"], &file["post_quantum"]),
                (&json!(is_armoured), &json!(true))
            );
            assert_eq!(file["plaintext_bytes"], folder.read("text").len());
            assert_eq!(
                [0, 1].map(|at| file["recipients"][at]["key"].clone()),
                ["X-Wing", "ML-KEM-768"]
            );
        }
    }
    assert!(folder.ok("inspect sealed").contains("Recipients:  1 for X-Wing (mlkem768x25519)"));
    folder.fails(1, "encrypt -r alice.pub <text", "a key's file goes after --pub");
    folder.fails(2, "encrypt <text", "required arguments");
    folder.fails(1, "decrypt <sealed", "give --key");
}

#[test]
fn a_file_may_be_under_a_passphrase_and_nothing_else() {
    let folder = with_file();
    folder.write("words", "pass wörd\n");
    folder.ok("encrypt --new-passphrase-file words --in text --out locked");
    folder.on_terminal(
        "decrypt --in locked --out out",
        &[("Passphrase for locked: ", "pass wörd\n")],
    );
    assert!(folder.read("out") == folder.read("text"));
    folder.write("spaced", "pass wörd \n");
    folder.fails(
        1,
        "decrypt --passphrase-file spaced --in locked --out new",
        "locked: wrong passphrase; the passphrase's file has a space",
    );
    folder.fails(1, "decrypt --key bob --in locked", "leave --key out");
    folder.fails(2, "encrypt --new-passphrase-file words --pub bob.pub", "cannot be used with");
}

#[test]
fn a_terminal_shows_progress_and_only_text() {
    let folder = with_file();
    assert!(
        folder.on_terminal("decrypt --key bob --in sealed --out out", &[]).contains("of 2 MB (")
    );
    assert!(!folder.on_terminal("encrypt --pub bob.pub --in text", &[]).contains("age-encryption"));
    for (text, shown) in [("Grüße\n", "Grüße"), ("\x1b[2J", "binary output to a terminal")] {
        folder.write("note", text);
        folder.ok("encrypt --pub bob.pub --in note --out note.age --force");
        let screen = folder.on_terminal("decrypt --key bob --in note.age", &[]);
        assert!(screen.contains(shown) && !screen.contains('\x1b'), "{screen}");
    }
}

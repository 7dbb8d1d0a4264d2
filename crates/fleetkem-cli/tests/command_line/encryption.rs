//! `encrypt` and `decrypt`.

use std::io::Write;
use std::process::Stdio;

use crate::folder::{Folder, is_asleep, wait_until};

/// A folder with `text`, and `sealed` for `alice` (X-Wing, as age spells it) and `bob` (ML-KEM).
fn with_file() -> Folder {
    let folder = Folder::new();
    folder.write("text", "line of text\n".repeat(100_000));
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
fn a_refusal_says_why_and_leaves_no_file() {
    let folder = with_file();
    let mut sealed = folder.read("sealed");
    folder.write("cut", &sealed[..sealed.len() / 2]);
    sealed[500_000] ^= 1;
    folder.write("damaged", sealed);
    folder.ok("keygen --key eve --pub eve.pub");
    for (command, message) in [
        ("decrypt --key bob --in cut --out out", "cut: the file is cut off"),
        ("decrypt --key bob --in damaged --out text --force", "damaged: the file is damaged"),
        ("decrypt --key eve --in sealed --out out", "sealed: wrong key"),
        ("decrypt --key bob --in text --out out", "text: not an age file"),
        ("decrypt --key bob --in . --out out", ".: cannot read: Is a directory"),
        ("decrypt --key bob --in sealed --out text", "text: already exists"),
        ("decrypt --key bob --in sealed --out bob --force", "the same file as the input (--key)"),
        ("decrypt --key cut --in bob", "this is an encrypted age file"),
        ("encrypt --pub bob.pub --in text --out text --force", "the same file as the input (--in)"),
        ("encrypt --pub bob.pub <text >>text", "the same file as the input (--in)"),
        ("encrypt --pub bob.pub --in text --out /dev/full", "cannot write: No space left"),
        ("encrypt --pub alice --in text --out out", "alice: this is a private key"),
    ] {
        folder.fails(1, command, message);
    }
    folder.fails(2, "encrypt --pub -", "--pub and --in cannot both come from standard input");
}

#[test]
fn a_signal_ends_a_wait_for_input_and_leaves_no_plaintext() {
    let folder = with_file();
    let before = folder.snapshot();
    let script = "exec env --default-signal \"$0\" decrypt --key bob --out out";
    let mut child = folder.command(script).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(&folder.read("sealed")[..1_000_000]).unwrap();
    wait_until(|| is_asleep(&child) && folder.snapshot().len() > before.len());
    folder.shell(&format!("kill -s TERM {}", child.id()), Stdio::null());
    assert!(child.wait_with_output().unwrap().stderr.ends_with(b"interrupted\n"));
    assert!(folder.snapshot() == before);
}

#[test]
fn a_terminal_shows_progress_and_only_text() {
    let folder = with_file();
    assert!(
        folder.on_terminal("decrypt --key bob --in sealed --out out", &[]).contains("of 1 MB (")
    );
    assert!(!folder.on_terminal("encrypt --pub bob.pub --in text", &[]).contains("age-encryption"));
    for (text, shown) in [("Grüße\n", "Grüße"), ("\x1b[2J", "binary output to a terminal")] {
        folder.write("note", text);
        folder.ok("encrypt --pub bob.pub --in note --out note.age --force");
        let screen = folder.on_terminal("decrypt --key bob --in note.age", &[]);
        assert!(screen.contains(shown) && !screen.contains('\x1b'), "{screen}");
    }
}

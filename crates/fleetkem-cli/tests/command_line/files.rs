//! Encrypted files, and the rules for outputs, on any system.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use common::stored;

use crate::folder::{Folder, is_for_windows, printed_by, program, wait_until};

/// Several of age's chunks, with the bytes that a text mode would change.
fn text() -> Vec<u8> {
    b"line\r\nline\n\x1a\x00\xff".repeat(20_000)
}

/// A folder with `key`, `pub`, `text`, and `sealed` for that key.
fn with_file() -> Folder {
    let folder = Folder::new();
    folder.write("text", text());
    folder.ok("keygen -a X-Wing --key key --pub pub");
    folder.ok("encrypt --pub pub --in text --out sealed");
    folder
}

/// What the command makes of `input`, with a pipe on each side.
fn piped(folder: &Folder, arguments: &str, input: &[u8]) -> Vec<u8> {
    let (reader, mut writer) = io::pipe().unwrap();
    thread::scope(|scope| {
        scope.spawn(move || writer.write_all(input));
        printed_by(folder.fleetkem(arguments).stdin(reader))
    })
}

#[test]
fn files_and_pipes_come_back() {
    let folder = with_file();
    folder.ok("decrypt --key key --in sealed --out opened");
    assert!(folder.read("opened") == text());
    let sealed = piped(&folder, "encrypt --pub pub", &text());
    assert!(sealed != folder.read("sealed"));
    assert!(piped(&folder, "decrypt --key key", &sealed) == text());
}

#[test]
fn a_file_from_age_opens() {
    let folder = Folder::new();
    fs::copy(stored("formats/X-Wing.identity"), folder.path("key")).unwrap();
    fs::copy(stored("formats/by-age.txt"), folder.path("sealed")).unwrap();
    assert_eq!(folder.ok("decrypt --key key --in sealed"), "from age 1.3.2\n");
}

#[test]
fn names_and_passphrases_need_not_be_ascii() {
    let (folder, _) = Folder::after_exchange();
    let notepad = "\u{feff}pass wörd\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    folder.write("wörter", notepad.collect::<Vec<_>>());
    printed_by(folder.fleetkem("convert key --new-passphrase-file wörter --out").arg("密 钥"));
    let public = printed_by(folder.fleetkem("pubkey --passphrase-file wörter --key").arg("密 钥"));
    assert_eq!(public, folder.read("pub"));
}

#[test]
fn force_replaces_and_leaves_nothing_else() {
    let folder = with_file();
    let (names, old_key) = (folder.names(), folder.read("key"));
    folder.ok("decrypt --key key --in sealed --out pub --force");
    assert!(folder.read("pub") == text() && folder.read("key") == old_key);
    folder.ok("keygen --key key --pub pub --force");
    assert_ne!(folder.read("key"), old_key);
    folder.ok("convert key --out key --format der --force");
    assert_eq!(folder.ok("pubkey --key key").as_bytes(), folder.read("pub"));
    assert_eq!(folder.names(), names);
    #[cfg(unix)]
    if is_for_windows() {
        // Wine shows an access list as a mode, in which the user's rights are the group's too.
        assert_eq!(["key", "pub"].map(|name| folder.mode(name) & 0o007), [0, 0o004]);
    } else {
        assert_eq!(folder.mode("key"), 0o600);
    }
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let folder = with_file();
    folder.ok("encaps --pub pub --ct ct");
    folder.ok("keygen -a X-Wing --key eve --pub eve.pub");
    fs::hard_link(folder.path("key"), folder.path("twin")).unwrap();
    let mut sealed = folder.read("sealed");
    folder.write("cut", &sealed[..150_000]);
    sealed[150_000] ^= 1;
    folder.write("damaged", sealed);
    for (command, message) in [
        ("keygen --key key --pub new", "key: already exists"),
        ("keygen --key new --pub pub", "pub: already exists"),
        ("encaps --pub pub --ct ct", "ct: already exists"),
        ("convert key --out key --format der", "key: already exists"),
        ("decrypt --key key --in sealed --out text", "text: already exists"),
        ("keygen --force --key key --pub missing/pub", "missing/pub: cannot write"),
        ("keygen --force --key key --pub .", "is a directory"),
        ("keygen --force --key key --pub new/", "is a directory"),
        ("keygen --force --key new --pub ./new", "--key and --pub are the same file"),
        ("keygen --force --key key --pub twin", "--key and --pub are the same file"),
        ("encaps --force --pub pub --ct pub", "the same file as the input"),
        ("decaps --force --key key --ct ct --secret ct", "the same file as the input"),
        ("encrypt --force --pub pub --in text --out text", "the same file as the input (--in)"),
        ("decrypt --force --key key --in sealed --out twin", "the same file as the input (--key)"),
        ("decrypt --key key --in cut --out new", "cut: the file is cut off"),
        ("decrypt --force --key key --in damaged --out text", "damaged: the file is damaged"),
        ("decrypt --key eve --in sealed --out new", "sealed: wrong key"),
        ("decrypt --key key --in text --out new", "text: not an age file"),
        ("decrypt --key cut --in key", "this is an encrypted age file"),
        ("encrypt --pub key --in text --out new", "key: this is a private key"),
    ] {
        folder.fails(1, command, message);
    }
}

#[test]
fn an_input_is_protected_behind_a_standard_stream() {
    let (folder, arguments) = (with_file(), "encrypt --pub pub --out text --force");
    let mut command = folder.fleetkem(arguments);
    if cfg!(unix) && is_for_windows() {
        // Wine knows which file a handle is only if it opened the file itself.
        command = folder.start("wine");
        command.args(["cmd", "/c", &format!("Z:{}", program().replace('/', "\\"))]);
        command.args(arguments.split(' ')).arg("<text");
    }
    command.stdin(File::open(folder.path("text")).unwrap());
    folder.assert_refuses(1, &mut command, "the same file as the input");
}

#[test]
fn a_late_failure_is_undone() {
    let (folder, _) = Folder::after_exchange();
    for arguments in [
        "encaps --pub pub --ct new",
        "encaps --pub pub --ct ct --force",
        "keygen --key new --pub -",
        "keygen --key key --pub - --force",
        "list",
        "--help",
    ] {
        // A pipe whose reader has gone. Another test's child may hold its end for a moment.
        let (reader, mut pipe) = io::pipe().unwrap();
        drop(reader);
        while pipe.write_all(b"\n").is_ok() {}
        let message = "standard output: cannot write";
        folder.assert_refuses(1, folder.fleetkem(arguments).stdout(pipe), message);
    }
}

#[test]
#[cfg(unix)]
fn two_commands_cannot_mix_their_pairs() {
    let (folder, _) = Folder::after_exchange();
    let ((reader, mut full), old) = (io::pipe().unwrap(), folder.read("key"));
    // The command would widen the pipe, and so make room.
    printed_by(folder.fleetkem("pubkey --key key").stdout(full.try_clone().unwrap()));
    rustix::io::ioctl_fionbio(&full, true).unwrap();
    while full.write(&[0; 512]).is_ok() {}
    rustix::io::ioctl_fionbio(&full, false).unwrap();

    let mut first =
        folder.fleetkem("keygen --force --key key --pub -").stdout(full).spawn().unwrap();
    wait_until(|| fs::read(folder.path("key")).is_ok_and(|key| key != old));
    folder.fails(1, "keygen --force --key key --pub pub", "key: cannot write: another process");
    let printed = io::read_to_string(reader).unwrap();
    assert!(first.wait().unwrap().success());
    assert_eq!(printed.rsplit('\0').next().unwrap(), folder.ok("pubkey --key key"));
}

#[test]
fn the_null_device_takes_any_outputs() {
    let (folder, null) = (with_file(), if is_for_windows() { "NUL" } else { "/dev/null" });
    let before = folder.snapshot();
    folder.ok(&format!("decrypt --key key --in sealed --out {null}"));
    folder.ok(&format!("keygen --key {null} --pub {null}"));
    assert!(folder.snapshot() == before);
}

#[test]
fn names_that_differ_in_case_never_share_a_file() {
    let folder = Folder::new();
    match folder.fleetkem("keygen --force --key new --pub NEW").output().unwrap().status.code() {
        Some(0) => assert_eq!(folder.ok("pubkey --key new").as_bytes(), folder.read("NEW")),
        status => assert!(status == Some(1) && folder.names().is_empty()),
    }
}

#[cfg(unix)]
fn interruptible(command: &mut Command) -> &mut Command {
    crate::folder::detached(command)
}

#[cfg(unix)]
fn interrupt(child: &mut Child) {
    crate::folder::send(libc::SIGINT, child);
}

/// Windows can send only Ctrl-Break to one process, and only if that leads a group.
#[cfg(windows)]
fn interruptible(command: &mut Command) -> &mut Command {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP)
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "std cannot send Ctrl-Break")]
fn interrupt(child: &mut Child) {
    const CTRL_BREAK_EVENT: u32 = 1;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GenerateConsoleCtrlEvent(event: u32, group: u32) -> i32;
    }
    assert_ne!(GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, child.id()), 0);
}

/// Stops a decryption half-way, which must leave no file.
fn stopped_by(stop: fn(&mut Child)) -> std::process::Output {
    let folder = with_file();
    let (names, sealed) = (folder.names(), piped(&folder, "encrypt --pub pub", &text().repeat(12)));
    let mut command = folder.fleetkem("decrypt --key key --out opened");
    let mut child = interruptible(&mut command).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // The write ends only when the command has read far more than a pipe holds.
    input.write_all(&sealed[..3_000_000]).unwrap();
    stop(&mut child);
    if is_for_windows() {
        // Windows gives the signal to a thread of its own, which must run before the input ends.
        thread::sleep(Duration::from_secs(2));
    }
    _ = input.write_all(&sealed[3_000_000..]);
    drop(input);
    let output = child.wait_with_output().unwrap();
    wait_until(|| folder.names() == names);
    output
}

#[test]
fn an_interruption_leaves_no_plaintext() {
    let output = stopped_by(interrupt);
    if is_for_windows() {
        assert!(output.status.code() == Some(1) && output.stderr.ends_with(b"interrupted\n"));
    } else {
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::process::ExitStatusExt::signal(&output.status),
            Some(libc::SIGINT)
        );
    }
}

#[test]
fn a_killed_command_leaves_no_plaintext() {
    assert!(!stopped_by(|child| child.kill().unwrap()).status.success());
}

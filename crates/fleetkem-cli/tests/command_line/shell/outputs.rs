//! A command writes all of its outputs or none, and destroys nothing unasked.

use std::fs::{self, Permissions};
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use super::{Shell, is_asleep};
use crate::folder::{send, wait_until};

#[test]
fn a_refusal_changes_nothing() {
    let (folder, _) = Shell::after_exchange();
    symlink("key", folder.path("link")).unwrap();
    symlink("new", folder.path("dangling")).unwrap();
    fs::hard_link(folder.path("key"), folder.path("twin")).unwrap();
    for (command, message) in [
        ("keygen --key dangling --pub other", "dangling: already exists"),
        ("keygen --force --key key --pub missing/pub", "missing/pub: cannot write: No such file"),
        ("keygen --force --key new --pub dangling", "the same file"),
        ("keygen --force --key link --pub twin", "the same file"),
        ("encaps --force --pub pub --ct ct >>ct", "the same file"),
        ("keygen --force --key key --pub /dev/fd/3 3>&-", "it is not open"),
        ("encaps --pub pub --ct /dev/fd/1", "the same file"),
        ("decaps --force --key key --ct ct --secret link", "the same file as the input"),
        ("encrypt --pub pub <ct >>ct", "the same file as the input (--in)"),
        ("encrypt --pub pub --in ct --out /dev/full", "cannot write: No space left"),
        ("pubkey --force --key - --pub key <key", "the same file as the input"),
    ] {
        folder.fails(1, command, message);
    }
}

#[test]
fn a_file_past_the_size_limit_undoes_the_other() {
    let (folder, _) = Shell::after_exchange();
    // The private key fits in one block, and the public key does not.
    let script = "ulimit -f 1; fleetkem keygen --key key --pub pub --force";
    folder.script_fails(1, script, "pub: cannot write: File too large");
}

#[test]
fn force_replaces_privately_and_follows_links() {
    let (folder, _) = Shell::after_exchange();
    symlink("key", folder.path("link")).unwrap();
    fs::set_permissions(folder.path("key"), Permissions::from_mode(0o666)).unwrap();
    let old = folder.read("pub");
    folder.ok("keygen --key link --pub pub --force");
    folder.ok("convert key --out key --format der --force");

    assert!(folder.path("link").is_symlink());
    assert_eq!((folder.mode("key"), folder.read("key").len()), (0o600, 86));
    assert_ne!(folder.read("pub"), old);
    assert_eq!(folder.ok("pubkey --key key").as_bytes(), folder.read("pub"));
    assert_eq!(folder.snapshot().len(), 4, "a temporary file is left");
}

#[test]
fn streams_are_written_and_never_replaced() {
    let (folder, _) = Shell::after_exchange();
    let public = String::from_utf8(folder.read("pub")).unwrap();
    assert_eq!(folder.ok("pubkey --key key --pub /dev/stdout"), public);

    for redirection in ["--pub /dev/stdout >>log", "--pub /dev/fd/3 3>>log"] {
        folder.write("log", "before\n");
        folder.ok(&format!("pubkey --key key {redirection}"));
        assert_eq!(folder.read("log"), format!("before\n{public}").as_bytes());
    }

    let script = "mkfifo pipe; fleetkem pubkey --key key --pub pipe --force & cat pipe; wait";
    assert_eq!(folder.shell(script, Stdio::piped()).stdout, public.as_bytes());
    assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn a_descriptor_itself_is_written() {
    let (folder, line) = Shell::after_exchange();
    let decaps = "fleetkem decaps --key key --ct ct --secret /dev/fd/3";
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let script = format!("{decaps} 3>&1 >/dev/null");
    assert!(folder.shell(&script, OwnedFd::from(theirs).into()).status.success());
    let mut secret = [0; 32];
    ours.read_exact(&mut secret).unwrap();
    assert_eq!(hex::encode(secret), line.trim());

    folder.write("log", [b'.'; 40]);
    folder.shell(&format!("exec 3<>log; printf ab >&3; {decaps}; printf cd >&3"), Stdio::null());
    assert_eq!(folder.read("log"), [b"ab", &secret[..], b"cd...."].concat());
    folder.script_fails(1, &format!("{decaps} 3<log"), "Bad file descriptor");
    folder.script_fails(1, &format!("{decaps} 3<&-"), "it is not open");
    assert!(
        folder.on_terminal("encaps --pub pub --ct - --secret s", &[]).contains("binary output")
    );
    assert!(!folder.path("s").exists());
}

/// A `keygen` that has put its private key in place, and waits to print the public one.
fn stalled_keygen(folder: &Shell, before: &str) -> (Child, UnixStream) {
    let (reader, mut full) = UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(&[0; 4096]).is_ok() {}
    full.set_nonblocking(false).unwrap();
    let old = folder.read("key");
    let script = format!("ulimit -c 0; {before} exec \"$0\" keygen --force --key key --pub -");
    let child = folder.command(&script).stdout(OwnedFd::from(full)).spawn().unwrap();
    wait_until(|| folder.read("key") != old && is_asleep(&child));
    (child, reader)
}

#[test]
fn a_signal_undoes_everything_unless_it_is_ignored() {
    let (folder, _) = Shell::after_exchange();
    let before = folder.snapshot();
    for signal in [
        libc::SIGINT,
        libc::SIGQUIT,
        libc::SIGTERM,
        libc::SIGHUP,
        libc::SIGUSR1,
        libc::SIGALRM,
        libc::SIGXCPU,
    ] {
        let (child, _reader) = stalled_keygen(&folder, "");
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert!(output.status.signal() == Some(signal) && folder.snapshot() == before, "{signal}");
    }
    let (mut child, mut reader) = stalled_keygen(&folder, "trap '' HUP;");
    send(libc::SIGHUP, &child);
    reader.read_to_end(&mut Vec::new()).unwrap();
    assert!(child.wait().unwrap().success());
}

//! A scratch folder with a shell in it, for redirections and pipes.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with `key`, `pub` and `ct`, and the line that `encaps` printed.
    pub fn after_exchange() -> (Self, String) {
        let folder = Self::new();
        folder.ok("keygen --key key --pub pub");
        let line = folder.ok("encaps --pub pub --ct ct");
        (folder, line)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().mode() & 0o777
    }

    /// Every entry's mode, inode and contents.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, (u32, u64, Option<Vec<u8>>)> {
        let describe = |path: PathBuf| {
            let metadata = path.symlink_metadata().unwrap();
            let contents = metadata.is_file().then(|| fs::read(&path).unwrap());
            (path, (metadata.mode(), metadata.ino(), contents))
        };
        fs::read_dir(self.0.path()).unwrap().map(|entry| describe(entry.unwrap().path())).collect()
    }

    /// A script in which `fleetkem` and `$0` are the program under test.
    pub fn command(&self, script: &str) -> Command {
        let script = format!("fleetkem() {{ \"$0\" \"$@\"; }}; {script}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_fleetkem")]).current_dir(self.0.path());
        shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    pub fn shell(&self, script: &str, stdout: Stdio) -> Output {
        self.command(script).stdout(stdout).output().unwrap()
    }

    /// Runs a command on a terminal, answers its prompts, and returns what the screen got.
    pub fn on_terminal(&self, arguments: &str, dialogue: &[(&str, &str)]) -> String {
        let script = format!("script -qc \"'$0' {arguments}\" /dev/null");
        let mut child = self.command(&script).stdin(Stdio::piped()).spawn().unwrap();
        let (mut display, mut screen) = (child.stdout.take().unwrap(), Vec::new());
        for (prompt, answer) in dialogue {
            while !screen.ends_with(prompt.as_bytes()) {
                let mut byte = [0];
                display
                    .read_exact(&mut byte)
                    .unwrap_or_else(|_| panic!("{}", screen.escape_ascii()));
                screen.extend(byte);
            }
            child.stdin.as_ref().unwrap().write_all(answer.as_bytes()).unwrap();
        }
        display.read_to_end(&mut screen).unwrap();
        child.wait().unwrap();
        String::from_utf8(screen).unwrap()
    }

    /// Runs a command that must succeed quietly, and returns what it printed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let output = self.shell(&format!("fleetkem {arguments}"), Stdio::piped());
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, status: i32, arguments: &str, message: &str) {
        self.script_fails(status, &format!("fleetkem {arguments}"), Stdio::piped(), message);
    }

    /// Runs a script that must fail with one line, print nothing, and change no file.
    #[track_caller]
    pub fn script_fails(&self, status: i32, script: &str, stdout: Stdio, message: &str) {
        let before = self.snapshot();
        let output = self.shell(script, stdout);
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{script}: {error}");
        assert!(error.contains(message) && error.lines().count() == 1, "{script}: {error}");
        assert!(output.stdout.is_empty(), "{script} printed something");
        assert!(self.snapshot() == before, "{script} changed the folder");
    }
}

#[track_caller]
pub fn wait_until(is_ready: impl Fn() -> bool) {
    let mut minute = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(minute.any(|_| is_ready()), "it never happened");
}

/// Whether it waits for a pipe or the like.
pub fn is_asleep(child: &Child) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", &child.id().to_string()]).output();
    state.unwrap().stdout.trim_ascii().starts_with(b"S")
}

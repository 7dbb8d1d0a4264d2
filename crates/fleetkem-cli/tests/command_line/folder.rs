//! A scratch folder to run the command in, on any system.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use std::{env, fs};

pub const CARGOS_PROGRAM: &str = env!("CARGO_BIN_EXE_fleetkem");

pub fn program() -> String {
    env::var("FLEETKEM_PROGRAM").unwrap_or(CARGOS_PROGRAM.into())
}

/// Whether the program is one for Windows, which may be running under Wine.
pub fn is_for_windows() -> bool {
    program().ends_with(".exe")
}

pub struct Folder(tempfile::TempDir);

/// A file's contents, and on Unix its mode and inode.
#[derive(PartialEq)]
pub struct Entry(Option<Vec<u8>>, #[cfg(unix)] (u32, u64));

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

    #[cfg(unix)]
    pub fn mode(&self, name: &str) -> u32 {
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(self.path(name)).unwrap()) & 0o777
    }

    pub fn names(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        names.sort();
        names
    }

    pub fn snapshot(&self) -> BTreeMap<PathBuf, Entry> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        let describe = |path: PathBuf| {
            let metadata = path.symlink_metadata().unwrap();
            let entry = Entry(
                metadata.is_file().then(|| fs::read(&path).unwrap()),
                #[cfg(unix)]
                (metadata.mode(), metadata.ino()),
            );
            (path, entry)
        };
        self.names().into_iter().map(describe).collect()
    }

    /// Any program, to be run in this folder with no input.
    pub fn start(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The program under test, with arguments that are separated by spaces.
    pub fn fleetkem(&self, arguments: &str) -> Command {
        let runner = env::var("FLEETKEM_RUNNER").ok().filter(|runner| !runner.is_empty());
        let mut command = self.start(runner.as_ref().unwrap_or(&program()));
        command.args(runner.map(|_| program())).args(arguments.split_whitespace());
        command
    }

    /// Runs the program, which must succeed quietly, and returns the text that it printed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        String::from_utf8(printed_by(&mut self.fleetkem(arguments))).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, status: i32, arguments: &str, message: &str) {
        self.assert_refuses(status, &mut self.fleetkem(arguments), message);
    }

    /// Runs a command that must fail with one line, print nothing, and change no file.
    #[track_caller]
    pub fn assert_refuses(&self, status: i32, command: &mut Command, message: &str) {
        let before = self.snapshot();
        let Output { status: actual, stdout, stderr } = command.output().unwrap();
        let error = String::from_utf8(stderr).unwrap();
        assert_eq!(actual.code(), Some(status), "{command:?}: {error}");
        assert!(error.contains(message) && error.lines().count() == 1, "{command:?}: {error}");
        assert!(stdout.is_empty(), "{command:?} printed something");
        assert!(self.snapshot() == before, "{command:?} changed the folder");
    }
}

/// Runs a command that must succeed quietly, and returns its standard output.
#[track_caller]
pub fn printed_by(command: &mut Command) -> Vec<u8> {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let error = String::from_utf8_lossy(&stderr);
    assert!(status.success() && error.is_empty(), "{command:?}: {status}: {error}");
    stdout
}

#[track_caller]
pub fn wait_until(is_ready: impl Fn() -> bool) {
    let mut minute = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(minute.any(|_| is_ready()), "it never happened");
}

/// Gives the command every signal's default action, which the tests' own parent may have changed,
/// and a session of its own, in which it cannot reach the user's terminal.
#[cfg(unix)]
#[allow(unsafe_code, reason = "std can do neither")]
pub fn detached(command: &mut Command) -> &mut Command {
    let detach = || {
        // SAFETY: these calls touch no memory of ours.
        unsafe {
            (1..32).for_each(|signal| _ = libc::signal(signal, libc::SIG_DFL));
            libc::setsid();
        }
        Ok(())
    };
    // SAFETY: both calls are safe between `fork` and `exec`.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, detach) }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "std sends only SIGKILL")]
pub fn send(signal: i32, child: &std::process::Child) {
    // SAFETY: it touches no memory, and the child has not been waited for, so the id is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

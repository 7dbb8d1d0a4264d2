//! What needs a shell's redirections, a terminal, signals or Linux's devices.

mod encryption;
mod inputs;
mod keys;
mod outputs;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::ops::Deref;
use std::process::{Child, Command, Output, Stdio};

use rustix::pty::{self, OpenptFlags};

use crate::folder::{CARGOS_PROGRAM, Folder, detached, printed_by};

/// A folder in which `sh` reads the command's arguments.
pub struct Shell(Folder);

impl Deref for Shell {
    type Target = Folder;

    fn deref(&self) -> &Folder {
        &self.0
    }
}

impl Shell {
    fn new() -> Self {
        Self(Folder::new())
    }

    fn after_exchange() -> (Self, String) {
        let (folder, line) = Folder::after_exchange();
        (Self(folder), line)
    }

    /// A script in which `fleetkem` and `$0` are the program under test.
    fn command(&self, script: &str) -> Command {
        let script = format!("fleetkem() {{ \"$0\" \"$@\"; }}; {script}");
        let mut shell = self.start("sh");
        detached(&mut shell).args(["-c", &script, CARGOS_PROGRAM]);
        shell
    }

    fn shell(&self, script: &str, stdout: Stdio) -> Output {
        self.command(script).stdout(stdout).output().unwrap()
    }

    /// Runs a command on a terminal, answers its prompts, and returns what the screen got.
    fn on_terminal(&self, arguments: &str, dialogue: &[(&str, &str)]) -> String {
        let user = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC);
        let mut user = File::from(user.unwrap());
        pty::unlockpt(&user).unwrap();
        let device = pty::ptsname(&user, []).unwrap().into_string().unwrap();
        // The first terminal that a session's leader opens becomes the session's own.
        let script = format!("exec \"$0\" {arguments} <>{device} >&0 2>&0");
        let (mut child, mut screen) = (self.command(&script).spawn().unwrap(), Vec::new());
        for (prompt, answer) in dialogue {
            while !screen.ends_with(prompt.as_bytes()) {
                let mut byte = [0];
                user.read_exact(&mut byte).unwrap_or_else(|_| panic!("{}", screen.escape_ascii()));
                screen.extend(byte);
            }
            user.write_all(answer.as_bytes()).unwrap();
        }
        // Reading ends with an error, once the program has closed its side.
        _ = user.read_to_end(&mut screen);
        child.wait().unwrap();
        String::from_utf8(screen).unwrap()
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        String::from_utf8(printed_by(&mut self.command(&format!("fleetkem {arguments}")))).unwrap()
    }

    #[track_caller]
    fn fails(&self, status: i32, arguments: &str, message: &str) {
        self.script_fails(status, &format!("fleetkem {arguments}"), message);
    }

    #[track_caller]
    fn script_fails(&self, status: i32, script: &str, message: &str) {
        self.assert_refuses(status, &mut self.command(script), message);
    }
}

/// Whether it waits for a pipe or the like.
fn is_asleep(child: &Child) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap().contains(") S ")
}

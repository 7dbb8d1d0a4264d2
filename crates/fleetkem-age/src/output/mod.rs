//! Writing a file whole or not at all.
//!
//! ```
//! use std::io::Write;
//!
//! use fleetkem_age::output::{Access, Destination};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("plain");
//! let mut output = Destination::of(&path)?.open(Access::OwnerOnly)?;
//! output.write_all(b"a secret")?;
//! assert!(!path.exists());
//! output.finish()?;
//! assert_eq!(std::fs::read(&path)?, b"a secret");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! A secret has no name in any folder while it is written, so nothing stays of it however the process
//! ends. A file gets its name once it has been flushed to the disk, and never takes that of a file
//! that was not to be replaced. A pipe, a device or `/dev/stdout` is written to as it is.

mod behind;
mod destination;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;
mod staged;

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use behind::WriteBehind;
pub use destination::Destination;
pub use platform::widen_pipe;
pub use staged::Installed;
use staged::Staged;

/// Who may read a new file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Its owner alone: mode 0600, or such an access list on Windows.
    OwnerOnly,
    /// Whoever may read any new file there.
    Usual,
}

/// A file or a stream that is being written. If it is dropped, no file appears.
#[derive(Debug)]
pub struct Output {
    // First, so that its thread has let go of the file before that is removed.
    behind: Option<WriteBehind>,
    file: File,
    /// `None` for a stream.
    staged: Option<Staged>,
}

impl Output {
    fn new(file: File, staged: Option<Staged>) -> Self {
        widen_pipe(&file);
        let is_regular = file.metadata().is_ok_and(|metadata| metadata.is_file());
        Self { behind: is_regular.then(|| WriteBehind::new(staged.is_some())), file, staged }
    }

    /// Whether it is a terminal.
    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Whether a write may wait for another program, as on a pipe.
    pub fn may_wait(&self) -> bool {
        self.behind.is_none() && platform::may_wait(&self.file)
    }

    /// Flushes a regular file to the disk, and reports every error that the system kept back.
    pub fn sync(&mut self) -> io::Result<()> {
        let Some(behind) = self.behind.take() else { return Ok(()) };
        behind.finish(&self.file)?;
        match &mut self.staged {
            Some(staged) => staged.sync(&mut self.file),
            None => platform::sync(&self.file),
        }
    }

    /// Flushes it, and gives a file its name.
    pub fn finish(self) -> io::Result<()> {
        self.install(false).map(Installed::keep)
    }

    /// [`finish`](Self::finish) for one of several files that belong together. Until the result is
    /// kept it can be undone, and another process that does the same to this name gets an error.
    pub fn finish_tentatively(self) -> io::Result<Installed> {
        self.install(true)
    }

    fn install(mut self, is_tentative: bool) -> io::Result<Installed> {
        self.sync()?;
        match self.staged {
            Some(staged) => staged.install(self.file, is_tentative),
            None => Ok(Installed::default()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = self.file.write(bytes)?;
        self.behind.iter_mut().for_each(|behind| behind.add(len, &self.file));
        Ok(len)
    }

    /// It keeps no buffer. [`sync`](Self::sync) waits for the disk.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

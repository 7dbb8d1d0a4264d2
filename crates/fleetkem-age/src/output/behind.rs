//! Sending a large file to the disk while it is still being written, so that little is left for the
//! last flush to wait for.

use std::fs::File;
use std::io;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use super::platform;

/// Bytes between two rounds.
const PERIOD: u64 = 8 << 20;
/// The bytes that a new file is given ahead of its writes, which then cost the system less.
const RESERVE: u64 = 64 << 20;

/// A round takes milliseconds, so it has a thread of its own.
#[derive(Debug)]
pub struct WriteBehind {
    /// Whether the file is ours from its first byte.
    is_new: bool,
    written: u64,
    worker: Option<(SyncSender<()>, JoinHandle<io::Result<()>>)>,
}

impl WriteBehind {
    pub fn new(is_new: bool) -> Self {
        Self { is_new, written: 0, worker: None }
    }

    /// Counts bytes that were written to `file`.
    pub fn add(&mut self, len: usize, file: &File) {
        let before = self.written;
        self.written += len as u64;
        let passes = |step: u64, first: u64| {
            (before + step - first) / step != (self.written + step - first) / step
        };
        if self.is_new && passes(RESERVE, PERIOD) {
            platform::reserve(file, self.written, RESERVE);
        }
        if passes(PERIOD, PERIOD) {
            // Without a thread, the last flush does it all.
            self.worker = self.worker.take().or_else(|| start(file).ok());
            // If a round is already due, it will take these bytes too.
            self.worker.iter().for_each(|(rounds, _)| _ = rounds.try_send(()));
        }
    }

    /// Ends the rounds, and gives back what was reserved. The system tells of a failure only once,
    /// so one that a round met is returned.
    pub fn finish(mut self, file: &File) -> io::Result<()> {
        self.join()?;
        if self.is_new && self.written >= PERIOD { file.set_len(self.written) } else { Ok(()) }
    }

    fn join(&mut self) -> io::Result<()> {
        let Some((rounds, thread)) = self.worker.take() else { return Ok(()) };
        drop(rounds);
        thread.join().expect("a round cannot panic")
    }
}

fn start(file: &File) -> io::Result<(SyncSender<()>, JoinHandle<io::Result<()>>)> {
    let ((rounds, due), file) = (sync_channel(1), file.try_clone()?);
    let work = move || due.iter().try_for_each(|()| platform::write_out(&file));
    Ok((rounds, thread::Builder::new().spawn(work)?))
}

impl Drop for WriteBehind {
    fn drop(&mut self) {
        _ = self.join();
    }
}

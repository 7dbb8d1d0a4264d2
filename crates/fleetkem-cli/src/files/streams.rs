//! Input and output of any length.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use fleetkem_age::Error;
use fleetkem_age::output::{Access, widen_pipe};

use super::output::Sink;
use super::progress::Progress;
use super::{Named, Outputs, input, io_failure, is_standard_stream};
use crate::failure::Failure;
use crate::options::Overwrite;
use crate::signals;

/// `--in` and `--out`.
#[derive(clap::Args)]
pub struct Streams {
    /// What to read
    #[arg(long = "in", value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// Where to write
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub struct Transfer<'a> {
    streams: &'a Streams,
    outputs: Outputs<1>,
}

impl Streams {
    /// Checks them against each other, and against the command's other inputs.
    pub fn beside<'a>(
        &'a self,
        inputs: impl IntoIterator<Item = Named<'a>>,
    ) -> Result<Transfer<'a>, Failure> {
        let outputs = Outputs::new([("--out", Some(&self.out))], &self.overwrite)?;
        outputs
            .protect(&Vec::from_iter(inputs.into_iter().chain([("--in", Some(&*self.input))])))?;
        outputs.refuse_existing()?;
        Ok(Transfer { streams: self, outputs })
    }

    fn writes_to_a_terminal(&self) -> bool {
        is_standard_stream(&self.out) && io::stdout().is_terminal()
    }

    /// Whether the output goes to a terminal that is not to get binary.
    pub fn takes_only_text(&self) -> bool {
        self.writes_to_a_terminal() && !self.overwrite.force
    }
}

/// The failure of the file that messages call `input`.
pub fn age_failure(input: &str, error: Error) -> Failure {
    match error {
        Error::Read(error) => io_failure(input, "read", &error),
        _ => Failure::about(input, error),
    }
}

impl Transfer<'_> {
    /// The input's name for messages, and the input.
    pub fn open(&self) -> Result<(String, Source), Failure> {
        let (name, file) = input::open(&self.streams.input)?;
        widen_pipe(&file);
        let has_room = io::stderr().is_terminal()
            && !file.is_terminal()
            && !self.streams.writes_to_a_terminal();
        let may_wait = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        Ok((name, Source { progress: has_room.then(|| Progress::new(&file)), file, may_wait }))
    }

    /// Has `work` fill the output from the input that is called `input`.
    pub fn run(
        self,
        input: &str,
        access: Access,
        work: impl FnOnce(&mut Sink) -> Result<(), Error>,
    ) -> Result<(), Failure> {
        let mut work = Some(work);
        self.outputs.fill([access], |_, sink| {
            work.take().expect("there is one output")(sink).map_err(|error| match error {
                Error::Write(error) => io_failure(&sink.name, "write", &error),
                _ => age_failure(input, error),
            })
        })
    }
}

/// An input being read. It stops at a signal.
pub struct Source {
    file: File,
    may_wait: bool,
    progress: Option<Progress>,
}

impl Source {
    /// Whether two threads can share it. Windows has no way to end a wait for a pipe.
    pub fn is_shareable(&self) -> bool {
        cfg!(unix) || !self.may_wait
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        signals::check()?;
        // A signal wakes one thread, and a failure none. So a silent pipe is waited for only briefly.
        #[cfg(unix)]
        if self.may_wait {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let briefly = Timespec { tv_sec: 0, tv_nsec: 100_000_000 };
            if poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&briefly))? == 0 {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        let len = self.file.read(buffer)?;
        self.progress.iter_mut().for_each(|progress| progress.add(len));
        Ok(len)
    }
}

//! Input and output of any length, with progress.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use fleetkem_age::Error;

use super::{Named, Outputs, input, io_failure, platform};
use crate::failure::Failure;
use crate::options::Overwrite;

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
    pub fn beside(&self, inputs: &[Named<'_>]) -> Result<Transfer<'_>, Failure> {
        let outputs = Outputs::new([("--out", Some(&self.out))], &self.overwrite)?;
        outputs.protect(&[inputs, &[("--in", Some(&self.input))]].concat())?;
        outputs.refuse_existing()?;
        Ok(Transfer { streams: self, outputs })
    }
}

impl Transfer<'_> {
    pub fn run(
        self,
        gives_secret: bool,
        work: impl Fn(&mut dyn Read, &mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Failure> {
        let (name, file) = input::open(&self.streams.input)?;
        self.outputs.fill([gives_secret], |_, sink| {
            let has_room = io::stderr().is_terminal() && !file.is_terminal() && !sink.is_terminal;
            let mut source =
                Source { file: &file, progress: has_room.then(|| Progress::new(&file)) };
            work(&mut source, sink).map_err(|error| match error {
                Error::Read(error) => io_failure(&name, "read", &error),
                Error::Write(error) => io_failure(sink.name, "write", &error),
                _ => Failure::about(&name, error),
            })
        })
    }
}

/// An input being read. It stops at a signal.
struct Source<'a> {
    file: &'a File,
    progress: Option<Progress>,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        platform::check_signals()?;
        let len = self.file.read(buffer)?;
        self.progress.iter_mut().for_each(|progress| progress.add(len));
        Ok(len)
    }
}

/// An output being written. It stops at a signal, and lets nothing but text reach a terminal.
pub struct Sink<'a> {
    pub name: &'a str,
    pub is_terminal: bool,
    pub force: bool,
    pub file: &'a File,
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const BROKEN: char = char::REPLACEMENT_CHARACTER;
        platform::check_signals()?;
        let is_binary = |c: char| c == BROKEN || c.is_control() && !"\t\r\n".contains(c);
        // A long text's pieces may begin and end inside a character.
        let text = || String::from_utf8_lossy(bytes);
        if self.is_terminal && !self.force && text().trim_matches(BROKEN).contains(is_binary) {
            return Err(io::Error::other(
                "binary output to a terminal: name a file, or use --force",
            ));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One line on standard error, from the first megabyte until it is dropped.
struct Progress {
    done: u64,
    total: Option<u64>,
    drawn: Option<Instant>,
}

impl Progress {
    const MEGABYTE: u64 = 1_000_000;
    const WIDTH: usize = 40;

    fn new(file: &File) -> Self {
        let total = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        Self { done: 0, total, drawn: None }
    }

    fn add(&mut self, len: usize) {
        self.done += len as u64;
        let is_due = self.drawn.is_none_or(|drawn| drawn.elapsed() > Duration::from_millis(100));
        if self.done >= Self::MEGABYTE && is_due {
            let done = self.done / Self::MEGABYTE;
            Self::draw(&match self.total.filter(|&total| total >= self.done) {
                Some(total) => {
                    format!(
                        "{done} of {} MB ({}%)",
                        total / Self::MEGABYTE,
                        100 * self.done / total
                    )
                }
                None => format!("{done} MB"),
            });
            self.drawn = Some(Instant::now());
        }
    }

    fn draw(line: &str) {
        let _ = io::stderr().write_all(format!("\r{line:0$}\r", Self::WIDTH).as_bytes());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.drawn.is_some() {
            Self::draw("");
        }
    }
}

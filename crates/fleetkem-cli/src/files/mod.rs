//! Reading a command's inputs, and writing all of its outputs or none.

pub mod input;
mod output;
mod progress;
mod streams;

use std::io::{self, Write};
use std::path::Path;

pub use input::Input;
pub use output::{Contents, Outputs};
pub use streams::{Streams, age_failure};

use crate::failure::Failure;

/// An option's flag, and its file if it was given.
pub type Named<'a> = (&'a str, Option<&'a Path>);

/// Each file of an option that may be repeated.
pub fn each<'a>(flag: &'a str, paths: &'a [impl AsRef<Path>]) -> impl Iterator<Item = Named<'a>> {
    paths.iter().map(move |path| (flag, Some(path.as_ref())))
}

fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn name_of(path: &Path, standard: &str) -> String {
    if is_standard_stream(path) { standard.into() } else { path.display().to_string() }
}

fn one_standard_stream(files: &[Named<'_>], action: &str) -> Result<(), Failure> {
    let mut standard = files.iter().filter(|(_, path)| path.is_some_and(is_standard_stream));
    standard.next().zip(standard.next()).map_or(Ok(()), |((a, _), (b, _))| {
        Err(Failure::usage(format!("{a} and {b} cannot both {action}")))
    })
}

/// Prints a report. Unlike `print!`, it does not panic on a closed pipe or a full disk.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let printed = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    printed.map_err(|error| io_failure("standard output", "write", &error))
}

/// The system's words for the cause, without its number, or the name of a temporary file.
fn io_failure(name: &str, action: &str, error: &io::Error) -> Failure {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or_default();
    Failure::about(name, format_args!("cannot {action}: {cause}"))
}

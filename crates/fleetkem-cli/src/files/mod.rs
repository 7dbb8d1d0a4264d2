//! Reading a command's inputs, and writing all of its outputs or none.

mod destination;
mod input;
mod output;
mod platform;

use std::io::{self, Write};
use std::path::Path;

pub use input::Input;
pub use output::{Contents, Outputs};

use crate::failure::Failure;

const STANDARD_OUTPUT: &str = "standard output";

/// The name of standard input or output.
pub fn standard_stream() -> &'static Path {
    Path::new("-")
}

pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == standard_stream().as_os_str()
}

/// Prints a report. Unlike `print!`, it does not panic on a closed pipe or a full disk.
pub fn print(text: &str) -> Result<(), Failure> {
    platform::stdout()
        .and_then(|mut stdout| stdout.write_all(text.as_bytes()))
        .map_err(|error| io_failure(STANDARD_OUTPUT, "write", &error))
}

/// The system's words for the cause, without its number, or the name of a temporary file.
fn io_failure(name: &str, action: &str, error: &io::Error) -> Failure {
    let text = error.to_string();
    let cause = text.split(" (os error").next().unwrap_or_default();
    Failure::about(name, format_args!("cannot {action}: {cause}"))
}

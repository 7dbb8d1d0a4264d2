//! How a command fails: one line on standard error, and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::arguments::without_secrets;

pub struct Failure {
    message: String,
    status: u8,
}

impl Failure {
    /// The command was refused, or failed.
    pub fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string(), status: 1 }
    }

    /// The same, because of one file.
    pub fn about(file: impl Display, cause: impl Display) -> Self {
        Self::new(format_args!("{file}: {cause}"))
    }

    /// The command line itself is wrong.
    pub fn usage(cause: impl Display) -> Self {
        Self { status: 2, ..Self::new(cause) }
    }

    pub fn report(self) -> ExitCode {
        note(format_args!("error: {}", without_secrets(&self.message)));
        ExitCode::from(self.status)
    }
}

/// `text` such that names and labels in it cannot break the line, drive the terminal or turn the
/// direction of writing.
pub fn printable(text: &str) -> String {
    const KEPT: [char; 3] = ['\\', '\'', '"'];
    let escaped = |piece: &str| {
        let bare = piece.strip_suffix(KEPT).unwrap_or(piece);
        format!("{}{}", bare.escape_debug(), &piece[bare.len()..])
    };
    text.split_inclusive(KEPT).map(escaped).collect()
}

/// Writes one line to standard error.
pub fn note(message: impl Display) {
    let line = format!("fleetkem: {}\n", printable(&message.to_string()));
    // If this fails too, only the exit status is left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}

impl From<fleetkem::Error> for Failure {
    fn from(error: fleetkem::Error) -> Self {
        Self::new(error)
    }
}

/// Clap's message and tips on one line, without its usage summary.
impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let paragraphs: Vec<String> = text
            .trim_start_matches("error: ")
            .split("\n\n")
            .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"))
            .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        Self::usage(format_args!("{} (see --help)", paragraphs.join("; ")))
    }
}

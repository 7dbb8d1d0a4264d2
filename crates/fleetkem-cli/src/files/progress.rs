//! How far an input has been read, on a terminal.

use std::fs::File;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// One line on standard error, from the first megabyte until it is dropped.
pub struct Progress {
    done: u64,
    total: Option<u64>,
    drawn: Option<Instant>,
}

impl Progress {
    const MEGABYTE: u64 = 1_000_000;
    const WIDTH: usize = 40;

    pub fn new(file: &File) -> Self {
        let total = file.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
        Self { done: 0, total, drawn: None }
    }

    pub fn add(&mut self, len: usize) {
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

//! Telling `scripts/test` of a check that cannot run. Other crates' tests include this by path.

#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::{Write, stderr};
use std::path::{Path, PathBuf};

/// Prints the line that the summary repeats. The test harness would swallow an `eprintln!`.
pub fn report(what: &str, why: &str) {
    stderr().write_all(format!("NOT RUN: {what}: {why}\n").as_bytes()).unwrap();
}

/// A file or folder of the whole vectors. Without `FLEETKEM_VECTORS`, it reports their absence.
pub fn vectors(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("FLEETKEM_VECTORS").filter(|folder| !folder.is_empty());
    if folder.is_none() {
        let family = name.split('/').next()?;
        report(&format!("the whole vector files of {family}"), "FLEETKEM_VECTORS is not set");
    }
    Some(Path::new(&folder?).join(name))
}

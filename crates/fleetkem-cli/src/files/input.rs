//! A file that a command reads.

use std::fs::File;
use std::io::{self, Read};
#[cfg(unix)]
use std::os::fd::AsFd;
#[cfg(windows)]
use std::os::windows::io::AsHandle;
use std::path::Path;

use fleetkem::keyfile::{MAX_INPUT_LEN, MAX_LIST_LEN};
use zeroize::Zeroizing;

use super::{Named, io_failure, is_standard_stream, name_of, one_standard_stream};
use crate::failure::Failure;

/// Keys, a ciphertext or a passphrase. At most one byte more is read than the library accepts, so an
/// endless input ends too.
pub struct Input {
    pub name: String,
    pub bytes: Zeroizing<Vec<u8>>,
    /// What follows those bytes.
    pub rest: File,
}

impl Input {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        Self::read_as(name_of(path, "standard input"), path, MAX_INPUT_LEN)
    }

    pub fn read_list(path: &Path) -> Result<Self, Failure> {
        Self::read_as(name_of(path, "standard input"), path, MAX_LIST_LEN)
    }

    /// Messages call it `name`.
    pub fn read_as(name: String, path: &Path, limit: usize) -> Result<Self, Failure> {
        let failed = |error| io_failure(&name, "read", &error);
        let (rest, mut bytes) = (open_file(path).map_err(failed)?, Zeroizing::new(Vec::new()));
        // Each buffer is filled and never grown, so that no copy of a secret is left behind.
        let mut room = 0;
        while bytes.len() == room && room <= limit {
            room = (4 * room).clamp(16 << 10, limit + 1);
            let mut larger = Zeroizing::new(Vec::with_capacity(room));
            larger.extend_from_slice(&bytes);
            (&rest).take((room - bytes.len()) as u64).read_to_end(&mut larger).map_err(failed)?;
            bytes = larger;
        }
        Ok(Self { name, bytes, rest })
    }
}

/// Standard input is copied, as std's stream has a buffer that would keep secrets.
fn open_file(path: &Path) -> io::Result<File> {
    if !is_standard_stream(path) {
        return File::open(path);
    }
    #[cfg(unix)]
    return io::stdin().as_fd().try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    return io::stdin().as_handle().try_clone_to_owned().map(File::from);
}

/// The file's name for messages, and the file.
pub(super) fn open(path: &Path) -> Result<(String, File), Failure> {
    let name = name_of(path, "standard input");
    let file = open_file(path).map_err(|error| io_failure(&name, "read", &error))?;
    Ok((name, file))
}

/// Refuses two readers of standard input.
pub fn check(inputs: &[Named<'_>]) -> Result<(), Failure> {
    one_standard_stream(inputs, "come from standard input")
}

/// Opens what may be a regular file, which an output could destroy. Opening a pipe would wait.
pub(super) fn peek(path: &Path) -> Option<File> {
    (is_standard_stream(path) || path.is_file()).then(|| open_file(path).ok())?
}

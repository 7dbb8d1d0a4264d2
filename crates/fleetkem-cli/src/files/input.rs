//! A file that a command reads.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use fleetkem::keyfile::MAX_INPUT_LEN;
use same_file::Handle;
use zeroize::Zeroizing;

use super::{Named, io_failure, is_standard_stream, name_of, one_standard_stream, platform};
use crate::failure::Failure;

/// A key, a ciphertext or a passphrase.
pub struct Input {
    pub name: String,
    pub bytes: Zeroizing<Vec<u8>>,
}

impl Input {
    /// Reads at most one byte more than the library accepts, so an endless input ends too.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (name, file) = open(path)?;
        // Never grown, so that no copy of a secret is left behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(MAX_INPUT_LEN + 1));
        let read = file.take(MAX_INPUT_LEN as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| io_failure(&name, "read", &error))?;
        Ok(Self { name, bytes })
    }
}

/// The file's name for messages, and the file.
pub(super) fn open(path: &Path) -> Result<(String, File), Failure> {
    let name = name_of(path, "standard input");
    let file = if is_standard_stream(path) { platform::descriptor(0) } else { File::open(path) };
    let file = file.map_err(|error| io_failure(&name, "read", &error))?;
    Ok((name, file))
}

/// Refuses two readers of standard input.
pub fn check(inputs: &[Named<'_>]) -> Result<(), Failure> {
    one_standard_stream(inputs, "come from standard input")
}

/// Of a regular file, which an output could destroy.
pub(super) fn identity(path: &Path) -> Option<Handle> {
    let (_, file) = (is_standard_stream(path) || path.is_file()).then(|| open(path).ok())??;
    file.metadata().ok()?.is_file().then(|| Handle::from_file(file).ok())?
}

//! What an output's name stands for, found out before anything is written.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::platform::{self, Identity};
use super::{STANDARD_OUTPUT, is_standard_stream};

pub struct Destination {
    pub identity: Option<Identity>,
    pub target: Target,
    /// Whether a file or a link has the name already.
    pub is_taken: bool,
}

pub enum Target {
    Stdout,
    /// A pipe, a terminal or an open descriptor: written to, never replaced.
    Stream(PathBuf),
    /// A regular file, by its path with every link resolved.
    File {
        path: PathBuf,
        exists: bool,
    },
}

pub fn name(path: &Path) -> String {
    if is_standard_stream(path) { STANDARD_OUTPUT.into() } else { path.display().to_string() }
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        let stdout = platform::stdout().and_then(|stdout| stdout.metadata()).ok();
        let stdout = stdout.and_then(|metadata| platform::identity(path, &metadata));
        if is_standard_stream(path) {
            return Ok(Self { identity: stdout, target: Target::Stdout, is_taken: false });
        }

        // This also lets the kernel refuse a link that it would not follow.
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        let identity = metadata.as_ref().and_then(|metadata| platform::identity(path, metadata));
        let target = match (&metadata, resolve(path)?) {
            (Some(metadata), _) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            (_, None) if identity.is_some() && identity == stdout => Target::Stdout,
            (_, None) => Target::Stream(path.into()),
            (Some(metadata), _) if platform::is_stream(metadata) => Target::Stream(path.into()),
            (Some(metadata), _) if !metadata.is_file() => {
                return Err(io::Error::other("not a regular file"));
            }
            (_, Some(path)) => Target::File { path, exists: metadata.is_some() },
        };
        let is_taken = matches!(target, Target::File { .. }) && path.symlink_metadata().is_ok();
        Ok(Self { identity, target, is_taken })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.target, &other.target) {
            (Target::Stdout, Target::Stdout) => true,
            (Target::File { path: a, .. }, Target::File { path: b, .. }) if a == b => true,
            _ => self.identity.is_some() && self.identity == other.identity,
        }
    }

    /// Opens it if it is a stream. A named pipe waits here for its reader.
    pub fn open_stream(&self) -> io::Result<Option<File>> {
        match &self.target {
            Target::Stdout => platform::stdout().map(Some),
            Target::Stream(path) => OpenOptions::new().append(true).open(path).map(Some),
            Target::File { .. } => Ok(None),
        }
    }
}

/// Follows links to the name that a write would reach, existing or not. `None` means an open
/// descriptor such as `/dev/stdout`: replacing the file behind it would cut its owner off.
fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    const MOST_LINKS: usize = 40;

    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) =
            (path.parent(), path.file_name(), ends_in_separator)
        else {
            return Err(ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

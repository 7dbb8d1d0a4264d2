//! What an output's name stands for, found out before anything is written.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
#[cfg(unix)]
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::{is_standard_stream, platform};

#[derive(PartialEq)]
pub enum Target {
    /// `-`, `/dev/stdout` or `/dev/fd/N`: replacing the file behind it would cut its owner off.
    Descriptor(i32),
    /// A pipe, a terminal or the like of `/dev/null`.
    Stream(PathBuf),
    /// A regular file, existing or not, by its path with every link resolved.
    File(PathBuf),
}

impl Target {
    pub fn of(name: &Path) -> io::Result<Self> {
        if is_standard_stream(name) {
            return Ok(Self::Descriptor(1));
        }
        #[cfg(windows)]
        if std::path::absolute(name)?.to_string_lossy().starts_with(r"\\.\") {
            return Ok(Self::Stream(name.into()));
        }
        // This also lets the kernel refuse a loop of links, and a link that it would not follow.
        let metadata = match fs::metadata(name) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            metadata => Some(metadata?),
        };
        let mut path = std::path::absolute(name)?;
        loop {
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator)
                || metadata.as_ref().is_some_and(|metadata| metadata.is_dir());
            let (Some(folder), Some(last), false) = (path.parent(), path.file_name(), is_folder)
            else {
                return Err(ErrorKind::IsADirectory.into());
            };
            let folder = folder.canonicalize()?;
            if Path::new("/dev/fd").canonicalize().is_ok_and(|descriptors| descriptors == folder) {
                let number = metadata.and(last.to_string_lossy().parse().ok());
                return number.map(Self::Descriptor).ok_or(io::Error::other("it is not open"));
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => break path = folder.join(last),
            }
        }
        match metadata.map(|metadata| metadata.file_type()) {
            #[cfg(unix)]
            Some(kind) if kind.is_block_device() => Err(io::Error::other("not a regular file")),
            Some(kind) if !kind.is_file() => Ok(Self::Stream(name.into())),
            _ => Ok(Self::File(path)),
        }
    }

    /// What is equal for all names of an existing file or an open descriptor. Any number of
    /// outputs may share a terminal or `/dev/null`.
    pub fn identity(&self) -> Option<Handle> {
        let handle = match self {
            Self::Descriptor(number) => Handle::from_file(platform::descriptor(*number).ok()?),
            Self::File(path) => Handle::from_path(path),
            Self::Stream(_) => return None,
        };
        #[cfg(unix)]
        handle
            .as_ref()
            .ok()?
            .as_file()
            .metadata()
            .ok()
            .filter(|m| !m.file_type().is_char_device())?;
        handle.ok()
    }

    /// Opens it if it is a stream. A named pipe waits here for its reader.
    pub fn open_stream(&self) -> io::Result<Option<File>> {
        match self {
            Self::Descriptor(number) => platform::descriptor(*number).map(Some),
            Self::Stream(path) => File::options().append(true).open(path).map(Some),
            Self::File(_) => Ok(None),
        }
    }
}

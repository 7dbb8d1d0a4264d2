//! What an output's name stands for, found out before anything is written.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
#[cfg(unix)]
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::staged::Staged;
use super::{Access, Output, platform};

#[derive(Debug, PartialEq)]
enum Target {
    /// `/dev/stdout` or `/dev/fd/N`: replacing the file behind it would cut its owner off.
    Descriptor(u16),
    /// A pipe, a terminal or the like of `/dev/null`.
    Stream(PathBuf),
    /// A regular file, existing or not, by its path with every link resolved.
    File(PathBuf),
}

impl Target {
    fn of(name: &Path) -> io::Result<Self> {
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
    fn identity(&self) -> Option<Handle> {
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
}

/// A place to write to, as it was found. Nothing there has been created or changed.
#[derive(Debug)]
pub struct Destination {
    target: Target,
    identity: Option<Handle>,
    /// Whether a file or a link has the name already, and whether a file is behind it.
    is_taken: bool,
    exists: bool,
    is_device: bool,
    may_replace: bool,
}

impl Destination {
    /// Looks at what `path` names. If that is a symbolic link, the output goes to its target.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Target::of(path).map(|target| Self::at(path, target))
    }

    /// The same for the outputs of one command, where `None` is standard output. Every name is
    /// resolved before any is opened, so that `/dev/fd/N` cannot name a descriptor of our own.
    pub fn of_each<const N: usize>(paths: [Option<&Path>; N]) -> [io::Result<Self>; N] {
        paths.map(|path| path.map(|path| (path, Target::of(path)))).map(|found| match found {
            Some((path, target)) => Ok(Self::at(path, target?)),
            None => Ok(Self::standard_output()),
        })
    }

    fn at(path: &Path, target: Target) -> Self {
        // In this order, a file that appears meanwhile is not taken for one to replace.
        let (exists, identity) = (path.exists(), target.identity());
        let is_taken = matches!(target, Target::File(_)) && path.symlink_metadata().is_ok();
        let is_device = exists && path.starts_with("/dev")
            || cfg!(windows) && matches!(target, Target::Stream(_));
        Self { target, identity, is_taken, exists, is_device, may_replace: false }
    }

    /// Standard output, whatever that is.
    pub fn standard_output() -> Self {
        let target = Target::Descriptor(1);
        let identity = target.identity();
        Self {
            target,
            identity,
            is_taken: false,
            exists: true,
            is_device: false,
            may_replace: false,
        }
    }

    /// Whether a file or a link that has the name may be replaced. Otherwise that is an error.
    pub fn replacing(self, may_replace: bool) -> Self {
        Self { may_replace, ..self }
    }

    /// Fails with [`ErrorKind::AlreadyExists`] if [`open`](Self::open) would.
    pub fn check(&self) -> io::Result<()> {
        if self.is_taken && !self.may_replace {
            Err(ErrorKind::AlreadyExists.into())
        } else {
            Ok(())
        }
    }

    /// Whether it is written as it is, so that nothing can be taken back.
    pub fn is_stream(&self) -> bool {
        !matches!(self.target, Target::File(_))
    }

    /// Whether writing to both would mix or lose one of them.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.target == other.target && !self.is_device
            || self.identity.is_some() && self.identity == other.identity
    }

    /// Whether it is this regular file, under whichever name.
    pub fn is(&self, file: &File) -> bool {
        let is_regular = file.metadata().is_ok_and(|metadata| metadata.is_file());
        let handle = file.try_clone().and_then(Handle::from_file).ok();
        is_regular && handle.is_some() && handle == self.identity
    }

    /// Begins to write. A named pipe waits here for its reader.
    pub fn open(self, access: Access) -> io::Result<Output> {
        self.check()?;
        let (file, staged) = match self.target {
            Target::Descriptor(number) => (platform::descriptor(number)?, None),
            Target::Stream(path) => (File::options().append(true).open(path)?, None),
            Target::File(path) => {
                let (file, staged) = Staged::create(path, access, self.exists, self.identity)?;
                (file, Some(staged))
            }
        };
        Ok(Output::new(file, staged))
    }
}

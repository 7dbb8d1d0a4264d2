//! A file on its way into place.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::{Builder, NamedTempFile, TempPath};

use super::{Access, platform};

const PREFIX: &str = ".fleetkem-";

pub fn folder_of(path: &Path) -> &Path {
    path.parent().expect("the path is absolute and names a file")
}

/// Has `make` create a file under a new hidden name beside `path`.
fn beside<T>(path: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Builder::new().prefix(PREFIX).make_in(folder_of(path), make).map(NamedTempFile::into_parts)
}

#[derive(Debug)]
enum Name {
    /// None yet, and the system can give it one: Linux's `O_TMPFILE`.
    Linkable,
    /// None, so it must be copied to get one.
    Removed,
    Temporary(TempPath),
}

/// What is known of a new file beside its handle.
#[derive(Debug)]
pub struct Staged {
    path: PathBuf,
    access: Access,
    name: Name,
    replaces: bool,
    old: Option<Handle>,
}

impl Staged {
    /// An empty file that will be `path`, where it `replaces` the file `old`.
    pub fn create(
        path: PathBuf,
        access: Access,
        replaces: bool,
        old: Option<Handle>,
    ) -> io::Result<(File, Self)> {
        let (file, name) = match platform::create_linkable(folder_of(&path), access) {
            Some(file) => (file, Name::Linkable),
            None => match beside(&path, |name| platform::create(name, access))? {
                (file, name) if access == Access::Usual => (file, Name::Temporary(name)),
                (file, name) => {
                    let name = platform::remove_on_close(&file, name)?;
                    (file, name.map_or(Name::Removed, Name::Temporary))
                }
            },
        };
        if access == Access::OwnerOnly && !platform::is_private(&file)? {
            let cause = "this file system would let others read the secret; \
                         to accept that, write it to standard output and redirect it";
            return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
        }
        Ok((file, Self { path, access, name, replaces, old }))
    }

    /// Puts the contents on the disk, in a file that can be given a name.
    pub fn sync(&mut self, file: &mut File) -> io::Result<()> {
        if let Name::Removed = self.name {
            let (mut copy, name) = beside(&self.path, |name| platform::create(name, self.access))?;
            self.name = Name::Temporary(name);
            file.rewind().and_then(|()| io::copy(file, &mut copy))?;
            *file = copy;
        }
        platform::sync(file)
    }

    /// Gives the flushed file its name. A tentative one is locked, and the file it replaces is kept.
    pub fn install(mut self, mut file: File, is_tentative: bool) -> io::Result<Installed> {
        let mut installed = Installed::default();
        if let Name::Linkable = self.name {
            installed.locks.extend(is_tentative.then(|| platform::lock_new(&file)).transpose()?);
            if self.link(&mut file)? == Linked::InPlace {
                return installed.undone_by(Undo::Remove, self.path).made_durable();
            }
        }
        let Self { path, name: Name::Temporary(new), replaces, old, .. } = self else {
            unreachable!("a file that has been flushed has a name, or has just been given one")
        };
        if is_tentative {
            installed.locks.extend([platform::lock_new(&file)?, platform::lock_name(&path, old)?]);
        } else {
            // Windows replaces no file that is open.
            drop(old);
        }
        platform::close_and_keep(file)?;
        let (undo, to_rename) = match (replaces, is_tentative) {
            (true, true) => (Undo::Restore(set_aside(&path)?), Some(new)),
            (true, false) => (Undo::Impossible, Some(new)),
            (false, _) => (Undo::Remove, claim(&path, new)?),
        };
        let installed = installed.undone_by(undo, path.clone());
        to_rename.map(|new| new.persist(&path)).transpose()?;
        installed.made_durable()
    }

    /// Names a file that has no name yet. If the system will not link it, it is copied.
    fn link(&mut self, file: &mut File) -> io::Result<Linked> {
        // A link never replaces a file, so only a new one can have its final name at once.
        let linked = match self.replaces {
            true => beside(&self.path, |name| platform::link(file, name)).map(|((), name)| {
                self.name = Name::Temporary(name);
                Linked::Beside
            }),
            false => platform::link(file, &self.path).map(|()| Linked::InPlace),
        };
        match linked {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                self.name = Name::Removed;
                self.sync(file).map(|()| Linked::Beside)
            }
            linked => linked,
        }
    }
}

/// Whether a file has got its final name, or a temporary one.
#[derive(PartialEq)]
enum Linked {
    InPlace,
    Beside,
}

/// Moves `new` to `path`, but never over a file that has appeared since the check. Where neither
/// links nor an exclusive rename exist (exFAT), an empty file takes the name, and `new` is returned
/// to be renamed over it.
fn claim(path: &Path, new: TempPath) -> io::Result<Option<TempPath>> {
    match new.persist_noclobber(path) {
        Ok(()) => Ok(None),
        Err(refusal) => File::create_new(path).map(|_| Some(refusal.path)),
    }
}

/// A second name for the file at `path`. Without links it is moved, and `path` is empty for a moment.
fn set_aside(path: &Path) -> io::Result<TempPath> {
    let link_or_move = |name: &Path| match fs::hard_link(path, name) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::rename(path, name),
        linked => linked,
    };
    beside(path, link_or_move).map(|((), name)| name)
}

#[derive(Debug)]
enum Undo {
    Remove,
    Restore(TempPath),
    Impossible,
}

/// A name that has been given to a new file. Dropping it takes that back, unless it is kept.
#[derive(Debug, Default)]
#[must_use = "dropping it removes the new file"]
pub struct Installed {
    undo: Option<(Undo, PathBuf)>,
    locks: Vec<platform::Lock>,
}

impl Installed {
    fn undone_by(mut self, undo: Undo, path: PathBuf) -> Self {
        self.undo = Some((undo, path));
        self
    }

    fn made_durable(self) -> io::Result<Self> {
        self.undo.iter().try_for_each(|(_, path)| platform::sync_folder(folder_of(path)))?;
        Ok(self)
    }

    /// Lets the new file stay, and removes the one that it replaced.
    pub fn keep(mut self) {
        self.undo = None;
    }

    /// Takes it back, as dropping it does. If the old file cannot be restored, the error says where
    /// it is.
    pub fn undo(&mut self) -> io::Result<()> {
        match self.undo.take() {
            None | Some((Undo::Impossible, _)) => Ok(()),
            Some((Undo::Remove, path)) => fs::remove_file(path),
            // Renaming one link over another to the same file leaves both, so `old` is still dropped.
            Some((Undo::Restore(mut old), path)) => fs::rename(&old, path).map_err(|error| {
                old.disable_cleanup(true);
                io::Error::other(format!("the old file is now {}: {error}", old.display()))
            }),
        }
    }
}

impl Drop for Installed {
    fn drop(&mut self) {
        _ = self.undo();
    }
}

pub fn busy() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another process is writing it too")
}

/// Fails if `path` no longer names the file that was to be replaced.
pub fn expect_same(path: &Path, old: Option<&Handle>) -> io::Result<()> {
    let is_same = old.is_none_or(|old| Handle::from_path(path).ok().as_ref() == Some(old));
    is_same.then_some(()).ok_or_else(busy)
}

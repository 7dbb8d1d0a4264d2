//! A file on its way into place.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use same_file::Handle;
use tempfile::{Builder, NamedTempFile, TempPath};

use crate::failure::note;

const PREFIX: &str = ".fleetkem-";

fn folder_of(path: &Path) -> &Path {
    path.parent().expect("the path is absolute and names a file")
}

/// An empty file beside `path`.
#[cfg_attr(not(unix), expect(unused_variables, reason = "a file gets its folder's access rules"))]
pub fn create(path: &Path, is_secret: bool) -> io::Result<NamedTempFile> {
    let mut builder = Builder::new();
    #[cfg(unix)]
    builder.permissions(fs::Permissions::from_mode(if is_secret { 0o600 } else { 0o666 }));
    let new = builder.prefix(PREFIX).tempfile_in(folder_of(path))?;
    #[cfg(unix)]
    if is_secret && new.as_file().metadata()?.permissions().mode() & 0o077 != 0 {
        note(format!("warning: {}: cannot be made 0600 here: others may read it", path.display()));
    }
    Ok(new)
}

/// Locks the old file and the new one, so that two commands cannot mix their sets of outputs.
pub fn lock(path: &Path, old: Option<&Handle>, new: &File) -> io::Result<()> {
    let is_busy = |file: &File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    let is_lost = |old: &Handle| Handle::from_path(path).ok().as_ref() != Some(old);
    let is_ours = !is_busy(new) && old.is_none_or(|old| !is_busy(old.as_file()) && !is_lost(old));
    is_ours.then_some(()).ok_or(io::Error::other("another process is writing it too"))
}

/// A name that has been given to a new file. Dropping it takes that back, unless it `is_kept`.
pub struct Installed<'a> {
    path: &'a Path,
    old: Option<TempPath>,
    pub is_kept: bool,
}

pub fn install(new: TempPath, path: &Path, replaces: bool) -> io::Result<Installed<'_>> {
    // A link keeps the name filled throughout. Without links, move the file aside.
    let set_aside = |name: &Path| match fs::hard_link(path, name) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::rename(path, name),
        linked => linked,
    };
    let old = replaces.then(|| Builder::new().prefix(PREFIX).make_in(folder_of(path), set_aside));
    let old = old.transpose()?.map(NamedTempFile::into_temp_path);
    // A file that has appeared since the check is never overwritten. Where neither links nor an
    // exclusive rename exist (exFAT), an empty file claims the name.
    let pending =
        if replaces { Some(new) } else { new.persist_noclobber(path).err().map(|e| e.path) };
    if !replaces && pending.is_some() {
        File::create_new(path)?;
    }
    let installed = Installed { path, old, is_kept: false };
    pending.map(|new| new.persist(path)).transpose()?;
    // Makes the name durable, where the file system can.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
    Ok(installed)
}

impl Drop for Installed<'_> {
    fn drop(&mut self) {
        let undone = match &mut self.old {
            _ if self.is_kept => return,
            // Renaming one link over another to the same file leaves both, so `old` is still dropped.
            Some(old) => fs::rename(&old, self.path).inspect_err(|_| old.disable_cleanup(true)),
            None => fs::remove_file(self.path),
        };
        if let Err(cause) = undone {
            let old = self.old.as_ref().map(|old| format!("; the old file is {}", old.display()));
            let (name, old) = (self.path.display(), old.unwrap_or_default());
            note(format!("error: cannot restore {name}: {cause}{old}"));
        }
    }
}

//! What outputs need from Unix.

#![allow(unsafe_code, reason = "std neither takes a descriptor by number nor checks `close`")]

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, IsTerminal};
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, CWD};
use same_file::Handle;
use tempfile::TempPath;

use super::{Access, staged};

/// A copy of an open descriptor. Unlike std's streams it has no buffer, which would keep secrets.
pub fn descriptor(number: u16) -> io::Result<File> {
    // SAFETY: it is standard output or listed in /dev/fd, and is only duplicated.
    unsafe { BorrowedFd::borrow_raw(number.into()) }.try_clone_to_owned().map(File::from)
}

/// Gives a pipe room for several batches, where the system lets us. Anything else is left as it is.
pub fn widen_pipe(_file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(_file, 1 << 20);
}

pub fn may_wait(file: &File) -> bool {
    file.is_terminal() || !file.metadata().is_ok_and(|it| it.file_type().is_char_device())
}

fn options(access: Access) -> std::fs::OpenOptions {
    let mut options = File::options();
    options.read(true).write(true).mode(if access == Access::OwnerOnly { 0o600 } else { 0o666 });
    options
}

pub fn create(path: &Path, access: Access) -> io::Result<File> {
    options(access).create_new(true).open(path)
}

/// A file without a name, which [`link`] can give one.
pub fn create_linkable(_folder: &Path, _access: Access) -> Option<File> {
    #[cfg(target_os = "linux")]
    return options(_access).custom_flags(libc::O_TMPFILE).open(_folder).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

pub fn link(file: &File, name: &Path) -> io::Result<()> {
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(rustix::fs::linkat(CWD, unnamed, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

/// Makes the file go when its handle does, and returns the name that it has until then.
pub fn remove_on_close(_: &File, name: TempPath) -> io::Result<Option<TempPath>> {
    name.close().map(|()| None)
}

/// Closes a file that has its temporary name.
pub fn close_and_keep(file: File) -> io::Result<()> {
    // SAFETY: the descriptor is ours, and is not used again.
    match unsafe { libc::close(file.into_raw_fd()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

pub fn is_private(file: &File) -> io::Result<bool> {
    Ok(file.metadata()?.permissions().mode() & 0o077 == 0)
}

fn is_unsupported(error: &io::Error) -> bool {
    error.raw_os_error().is_some_and(|it| [libc::EINVAL, libc::ENOTSUP, libc::ENOTTY].contains(&it))
}

fn flush(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // On macOS std asks for `F_FULLFSYNC`, which some file systems lack.
        Err(error) if is_unsupported(&error) => Ok(rustix::fs::fsync(file)?),
        synced => synced,
    }
}

/// Waits until the contents are on the disk. A network's file system may tell of a failure only when
/// a descriptor is closed, so a copy of this one is.
pub fn sync(file: &File) -> io::Result<()> {
    flush(file).and_then(|()| close_and_keep(file.try_clone()?))
}

/// Makes a new name durable, where the folder can be opened and flushed at all.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder).and_then(|folder| flush(&folder)) {
        Err(error) if is_unsupported(&error) || error.kind() == ErrorKind::PermissionDenied => {
            Ok(())
        }
        synced => synced,
    }
}

/// Sends what has been written so far to the disk, which may keep it in its own cache.
pub fn write_out(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fsync(file)?)
}

/// Asks for blocks beyond the file's end. If there are none, a later write says so.
pub fn reserve(_file: &File, _start: u64, _len: u64) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fallocate(_file, rustix::fs::FallocateFlags::KEEP_SIZE, _start, _len);
}

/// A lock lasts while a descriptor of its file is open.
pub type Lock = Option<File>;

/// Keeps others from replacing the new file, once it has its name.
pub fn lock_new(file: &File) -> io::Result<Lock> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(staged::busy()),
        _ => file.try_clone().map(Some),
    }
}

/// Keeps others from replacing the old file.
pub fn lock_name(path: &Path, old: Option<Handle>) -> io::Result<Lock> {
    let lock = old.as_ref().map_or(Ok(None), |old| lock_new(old.as_file()))?;
    staged::expect_same(path, old.as_ref()).map(|()| lock)
}

//! What outputs need from Windows.

#![allow(unsafe_code, reason = "std can set neither an access list nor a pending removal")]

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle};
use std::path::Path;
use std::ptr::null_mut;

use same_file::Handle;
use tempfile::TempPath;
use windows_sys::Win32::Foundation::{
    GENERIC_READ, GENERIC_WRITE, INVALID_HANDLE_VALUE, LocalFree,
};
use windows_sys::Win32::Security::Authorization::{
    ConvertStringSecurityDescriptorToSecurityDescriptorW, SDDL_REVISION_1,
};
use windows_sys::Win32::Security::SECURITY_ATTRIBUTES;
use windows_sys::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateFileW, DELETE, FILE_ATTRIBUTE_NORMAL, FILE_DISPOSITION_INFO,
    FILE_FLAG_DELETE_ON_CLOSE, FILE_SHARE_DELETE, FileDispositionInfo, SetFileInformationByHandle,
};
use windows_sys::w;

use super::{Access, staged};

/// A copy of standard output, the only descriptor that has a name here. Unlike std's stream it has no
/// buffer, which would keep secrets.
pub fn descriptor(_: u16) -> io::Result<File> {
    io::stdout().as_handle().try_clone_to_owned().map(File::from)
}

/// Gives a pipe more room where the system lets us, which Windows does not.
pub fn widen_pipe(_: &File) {}

pub fn may_wait(_: &File) -> bool {
    true
}

/// `path` is canonical, so it may have any length.
pub fn create(path: &Path, access: Access) -> io::Result<File> {
    let path: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut attributes = SECURITY_ATTRIBUTES {
        nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
        lpSecurityDescriptor: null_mut(),
        bInheritHandle: 0,
    };
    // It inherits nothing from its folder, and gives its owner all access.
    let (owner_only, rules) = (w!("D:P(A;;FA;;;OW)"), &raw mut attributes.lpSecurityDescriptor);
    // SAFETY: both strings end in NUL. The descriptor is null or the system's, and is freed once,
    // after its last use. A valid handle is new, and ours.
    unsafe {
        if access == Access::OwnerOnly
            && ConvertStringSecurityDescriptorToSecurityDescriptorW(
                owner_only,
                SDDL_REVISION_1,
                rules,
                null_mut(),
            ) == 0
        {
            return Err(io::Error::last_os_error());
        }
        let handle = CreateFileW(
            path.as_ptr(),
            GENERIC_READ | GENERIC_WRITE | DELETE,
            FILE_SHARE_DELETE,
            &attributes,
            CREATE_NEW,
            FILE_ATTRIBUTE_NORMAL,
            null_mut(),
        );
        let error = io::Error::last_os_error();
        LocalFree(attributes.lpSecurityDescriptor);
        if handle == INVALID_HANDLE_VALUE { Err(error) } else { Ok(File::from_raw_handle(handle)) }
    }
}

pub fn create_linkable(_: &Path, _: Access) -> Option<File> {
    None
}

pub fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

/// The system removes such a file when its last handle is closed, however the process ends.
fn set_pending_removal(file: &File, is_pending: bool) -> io::Result<()> {
    let disposition = FILE_DISPOSITION_INFO { DeleteFile: is_pending };
    let (pointer, len) = ((&raw const disposition).cast(), size_of_val(&disposition) as u32);
    // SAFETY: the handle is open, and that is the structure of this class.
    match unsafe {
        SetFileInformationByHandle(file.as_raw_handle(), FileDispositionInfo, pointer, len)
    } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Makes the file go when its handle does, and returns the name that it has until then.
pub fn remove_on_close(file: &File, name: TempPath) -> io::Result<Option<TempPath>> {
    set_pending_removal(file, true).map(|()| Some(name))
}

/// Closes a file that has its temporary name.
pub fn close_and_keep(file: File) -> io::Result<()> {
    set_pending_removal(&file, false)
}

pub fn is_private(_: &File) -> io::Result<bool> {
    Ok(true)
}

pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Windows has no way to flush a folder.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A flush would hold up the writes to this handle, and the system starts writing by itself.
pub fn write_out(_: &File) -> io::Result<()> {
    Ok(())
}

pub fn reserve(_: &File, _start: u64, _len: u64) {}

pub type Lock = Option<File>;

/// The lock on its name covers the new file too.
pub fn lock_new(_: &File) -> io::Result<Lock> {
    Ok(None)
}

/// Keeps others from replacing whichever file has the name. Windows replaces no file that is open, so
/// the lock is a file of its own, which nobody else can open and which goes with its handle.
pub fn lock_name(path: &Path, old: Option<Handle>) -> io::Result<Lock> {
    let mut name = path.as_os_str().to_owned();
    name.push(".fleetkem-lock");
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let lock = options.open(name).map_err(|_| staged::busy())?;
    staged::expect_same(path, old.as_ref()).map(|()| Some(lock))
}

//! What outputs need from Windows.

#![allow(unsafe_code, reason = "std can set neither an access list nor a pending removal")]

use std::ffi::c_void;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle};
use std::path::Path;
use std::ptr::null_mut;

use same_file::Handle;
use tempfile::TempPath;
use windows_sys::Win32::Foundation::{GENERIC_READ, GENERIC_WRITE, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Security::{
    ACL_REVISION, AddAccessAllowedAce, GetTokenInformation, InitializeAcl,
    InitializeSecurityDescriptor, SE_DACL_PROTECTED, SECURITY_ATTRIBUTES, SECURITY_DESCRIPTOR,
    SetSecurityDescriptorControl, SetSecurityDescriptorDacl, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateFileW, DELETE, FILE_ALL_ACCESS, FILE_ATTRIBUTE_NORMAL, FILE_DISPOSITION_INFO,
    FILE_FLAG_DELETE_ON_CLOSE, FILE_SHARE_DELETE, FileDispositionInfo, SetFileInformationByHandle,
};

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

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Lends `work` a security descriptor that gives this process's user all access, and inherits nothing
/// from the folder. "The owner" would not do: what an administrator makes belongs to their group.
fn with_private_rules<T>(work: impl FnOnce(*mut c_void) -> io::Result<T>) -> io::Result<T> {
    /// `GetCurrentProcessToken`, which the headers define inline.
    const OUR_TOKEN: HANDLE = std::ptr::without_provenance_mut(-4isize as usize);
    /// Room for an identifier of at most 68 bytes, and what stands before it.
    const LEN: u32 = 128;
    let [mut user, mut list] = [[0u64; LEN as usize / 8]; 2];
    let (user, list) = (user.as_mut_ptr().cast::<TOKEN_USER>(), list.as_mut_ptr().cast());
    let mut descriptor = SECURITY_DESCRIPTOR::default();
    let rules = (&raw mut descriptor).cast();
    // SAFETY: each buffer is aligned, has the length that is given, is initialised by the call before
    // its use, and outlives `work`.
    unsafe {
        checked(GetTokenInformation(OUR_TOKEN, TokenUser, user.cast(), LEN, &mut 0))?;
        checked(InitializeAcl(list, LEN, ACL_REVISION))?;
        checked(AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, (*user).User.Sid))?;
        checked(InitializeSecurityDescriptor(rules, 1))?;
        checked(SetSecurityDescriptorDacl(rules, 1, list, 0))?;
        checked(SetSecurityDescriptorControl(rules, SE_DACL_PROTECTED, SE_DACL_PROTECTED))?;
    }
    work(rules)
}

/// `path` is canonical, so it may have any length.
pub fn create(path: &Path, access: Access) -> io::Result<File> {
    let path: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let create = |rules| {
        let attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: rules,
            bInheritHandle: 0,
        };
        let (rights, usual) = (GENERIC_READ | GENERIC_WRITE | DELETE, FILE_ATTRIBUTE_NORMAL);
        // SAFETY: the path ends in NUL, and the descriptor is null or valid. A valid handle is new,
        // and ours.
        unsafe {
            let (name, sharing) = (path.as_ptr(), FILE_SHARE_DELETE);
            match CreateFileW(name, rights, sharing, &attributes, CREATE_NEW, usual, null_mut()) {
                INVALID_HANDLE_VALUE => Err(io::Error::last_os_error()),
                handle => Ok(File::from_raw_handle(handle)),
            }
        }
    };
    if access == Access::OwnerOnly { with_private_rules(create) } else { create(null_mut()) }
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
    checked(unsafe {
        SetFileInformationByHandle(file.as_raw_handle(), FileDispositionInfo, pointer, len)
    })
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

//! Putting a passphrase on a private key's file, and taking it off.

use core::ffi::c_void;

use fleetkem::keyfile::{KeyFile, Kind};

use crate::buffer::Buffer;
use crate::key_files::{fleetkem_format, write};
use crate::random::{fleetkem_random_fn, source};
use crate::status::*;

/// Encrypts a private key's file under a passphrase, as PKCS#8 with 600,000 iterations of PBKDF2.
/// It writes `locked` as fleetkem_write_public_key writes a file. Asking for the length costs as
/// much as the work itself, so give it FLEETKEM_MAX_KEY_FILE_LEN bytes.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_lock_key_file(
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    file: *const u8,
    file_len: usize,
    passphrase: *const u8,
    passphrase_len: usize,
    format: fleetkem_format,
    locked: *mut u8,
    capacity: usize,
    locked_len: *mut usize,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its buffers and its random source.
    guard(|| unsafe {
        let mut random = source(random, random_context)?;
        let inputs = inputs((file, file_len), (passphrase, passphrase_len))?;
        if passphrase_len == 0 {
            return Err(Failure(FLEETKEM_ERROR_PASSPHRASE));
        }
        write(inputs, format, (locked, capacity, locked_len), |[file, passphrase], format| {
            let file = KeyFile::parse(file, Some(Kind::Private), None)?;
            let key = file.private_key(file.algorithm())?;
            key.export_encrypted(format, Some(file.form()), passphrase, &mut random)
        })
    })
}

/// Decrypts and checks a private key's file, for fleetkem_read_private_key or fleetkem_read_seed.
/// A file that has no passphrase is taken too. It writes `file` as fleetkem_lock_key_file writes its
/// output. Wipe that with fleetkem_wipe after use.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_unlock_key_file(
    locked: *const u8,
    locked_len: usize,
    passphrase: *const u8,
    passphrase_len: usize,
    format: fleetkem_format,
    file: *mut u8,
    capacity: usize,
    file_len: *mut usize,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its buffers.
    guard(|| unsafe {
        let inputs = inputs((locked, locked_len), (passphrase, passphrase_len))?;
        write(inputs, format, (file, capacity, file_len), |[locked, passphrase], format| {
            let file =
                KeyFile::parse_with_passphrase(locked, Some(Kind::Private), None, passphrase)?;
            file.private_key(file.algorithm())?.export(format, Some(file.form()))
        })
    })
}

/// # Safety
/// As for [`Buffer::new`].
unsafe fn inputs(
    (file, file_len): (*const u8, usize),
    (passphrase, passphrase_len): (*const u8, usize),
) -> Result<[Buffer; 2], Failure> {
    let unusable = Failure(FLEETKEM_ERROR_PASSPHRASE);
    // SAFETY: as the caller vouches.
    unsafe {
        let file = Buffer::of_any_len(file, file_len, Failure(FLEETKEM_ERROR_KEY_FILE))?;
        Ok([file, Buffer::of_any_len(passphrase, passphrase_len, unusable)?])
    }
}

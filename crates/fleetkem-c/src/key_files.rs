//! Keys as PEM and DER.

use core::ffi::c_int;
use core::ptr;

use fleetkem::keyfile::{Error, Format, KeyFile, Kind, export_seed};
use fleetkem::{Item, PrivateKey, PublicKey};

use crate::algorithm::{fleetkem_algorithm, fleetkem_algorithm_at};
use crate::buffer::{Buffer, given, non_null};
use crate::status::*;

/// FLEETKEM_PEM or FLEETKEM_DER.
pub type fleetkem_format = c_int;
/// DER in base64, between BEGIN and END lines. No NUL ends it.
pub const FLEETKEM_PEM: fleetkem_format = 1;
/// PKCS#8 for a private key, SubjectPublicKeyInfo for a public one.
pub const FLEETKEM_DER: fleetkem_format = 2;
/// Room for any key file that this release writes.
#[allow(dead_code, reason = "it is for the header")]
pub const FLEETKEM_MAX_KEY_FILE_LEN: usize = 10240;

/// Writes a public key's file into `capacity` bytes, and its length to *file_len. If it does not
/// fit, the error is FLEETKEM_ERROR_CAPACITY and only *file_len is written; so a null file with no
/// capacity asks for the length.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_write_public_key(
    algorithm: Option<&fleetkem_algorithm>,
    public_key: *const u8,
    public_key_len: usize,
    format: fleetkem_format,
    file: *mut u8,
    capacity: usize,
    file_len: *mut usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        // SAFETY: the caller vouches for its buffers.
        unsafe {
            let pk = Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)?;
            write([pk], format, (file, capacity, file_len), |[pk], format| {
                PublicKey::from_bytes(algorithm, pk)?.export(format)
            })
        }
    })
}

/// fleetkem_write_public_key for a private key or, told by its length, a seed. Prefer the seed: its
/// file is short, and is the only form that some programs read. The file is not encrypted:
/// fleetkem_lock_key_file does that.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_write_private_key(
    algorithm: Option<&fleetkem_algorithm>,
    key_or_seed: *const u8,
    key_or_seed_len: usize,
    format: fleetkem_format,
    file: *mut u8,
    capacity: usize,
    file_len: *mut usize,
) -> fleetkem_status {
    guard(|| {
        let algorithm = given(algorithm)?.id;
        let is_seed = key_or_seed_len == algorithm.seed_len();
        let item = if is_seed { Item::Seed } else { Item::PrivateKey };
        // SAFETY: the caller vouches for its buffers.
        unsafe {
            let key = Buffer::new(algorithm, item, key_or_seed, key_or_seed_len)?;
            write([key], format, (file, capacity, file_len), |[key], format| {
                if is_seed {
                    export_seed(algorithm, key, format)
                } else {
                    PrivateKey::from_bytes(algorithm, key)?.export(format, None)
                }
            })
        }
    })
}

/// Finds the algorithm that a key file names, for a program that takes any. *algorithm is null after
/// an error.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_key_file_algorithm(
    file: *const u8,
    file_len: usize,
    algorithm: *mut *const fleetkem_algorithm,
) -> fleetkem_status {
    guard(|| {
        let out = non_null(algorithm)?;
        // SAFETY: the caller vouches for its buffer and for the place of the result.
        let file = unsafe {
            out.write_unaligned(ptr::null());
            Buffer::of_any_len(file, file_len, Failure(FLEETKEM_ERROR_KEY_FILE))?
        };
        let id = Buffer::lend([file], [], |[file], []| {
            Ok(KeyFile::parse(file, None, None)?.algorithm())
        })?;
        // A hosted library holds every algorithm, in the table's order.
        let row = fleetkem_algorithm_at(id as usize);
        // SAFETY: as above.
        unsafe { out.write_unaligned(row) };
        Ok(())
    })
}

/// Reads and checks a public key of this algorithm, from PEM, DER or an age recipient. It also takes
/// the key out of a certificate, without verifying the certificate.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_read_public_key(
    algorithm: Option<&fleetkem_algorithm>,
    file: *const u8,
    file_len: usize,
    public_key: *mut u8,
    public_key_len: usize,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its buffers.
    guard(|| unsafe {
        read(algorithm, (file, file_len), [(Item::PublicKey, public_key, public_key_len)])
    })
}

/// Reads and checks a private key of this algorithm, from PEM, DER or an age identity, and gives its
/// public key too.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_read_private_key(
    algorithm: Option<&fleetkem_algorithm>,
    file: *const u8,
    file_len: usize,
    public_key: *mut u8,
    public_key_len: usize,
    private_key: *mut u8,
    private_key_len: usize,
) -> fleetkem_status {
    let outputs = [
        (Item::PublicKey, public_key, public_key_len),
        (Item::PrivateKey, private_key, private_key_len),
    ];
    // SAFETY: the caller vouches for its buffers.
    guard(|| unsafe { read(algorithm, (file, file_len), outputs) })
}

/// Reads a private key's seed. A file that has only the expanded key gives FLEETKEM_ERROR_NO_SEED.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_read_seed(
    algorithm: Option<&fleetkem_algorithm>,
    file: *const u8,
    file_len: usize,
    seed: *mut u8,
    seed_len: usize,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its buffers.
    guard(|| unsafe { read(algorithm, (file, file_len), [(Item::Seed, seed, seed_len)]) })
}

/// Writes the file that `export` makes of the inputs, and its length.
///
/// # Safety
/// As for [`Buffer::new`], and `file_len` is null or writable.
pub(crate) unsafe fn write<const N: usize, F: AsRef<[u8]>>(
    inputs: [Buffer; N],
    format: fleetkem_format,
    (file, capacity, file_len): (*mut u8, usize, *mut usize),
    export: impl FnOnce([&[u8]; N], Format) -> Result<F, Error>,
) -> Result<(), Failure> {
    let format = match format {
        FLEETKEM_PEM => Format::Pem,
        FLEETKEM_DER => Format::Der,
        _ => return Err(Failure(FLEETKEM_ERROR_FORMAT)),
    };
    let (file_len, too_small) = (non_null(file_len)?, Failure(FLEETKEM_ERROR_CAPACITY));
    // SAFETY: as the caller vouches.
    let room = unsafe { Buffer::of_any_len(file, capacity, too_small)? };
    let len = Buffer::lend(inputs, [room], |inputs, [room]| {
        let made = export(inputs, format)?;
        let made = made.as_ref();
        if let Some(room) = room.get_mut(..made.len()) {
            room.copy_from_slice(made);
        }
        Ok(made.len())
    })?;
    // SAFETY: as the caller vouches.
    unsafe { file_len.write_unaligned(len) };
    if len <= capacity { Ok(()) } else { Err(too_small) }
}

/// Fills `outputs` from a key file, which is a public key's only if nothing else is asked for.
///
/// # Safety
/// As for [`Buffer::new`].
unsafe fn read<const N: usize>(
    algorithm: Option<&fleetkem_algorithm>,
    (file, file_len): (*const u8, usize),
    outputs: [(Item, *mut u8, usize); N],
) -> Result<(), Failure> {
    let (algorithm, items) = (given(algorithm)?.id, outputs.map(|(item, ..)| item));
    // SAFETY: as the caller vouches.
    let file = unsafe { Buffer::of_any_len(file, file_len, Failure(FLEETKEM_ERROR_KEY_FILE))? };
    let mut buffers = [file; N];
    for (buffer, (item, start, len)) in buffers.iter_mut().zip(outputs) {
        // SAFETY: as the caller vouches.
        *buffer = unsafe { Buffer::new(algorithm, item, start, len)? };
    }
    Buffer::lend([file], buffers, |[file], outputs| {
        let kind = if items[..] == [Item::PublicKey] { Kind::Public } else { Kind::Private };
        let file = KeyFile::parse(file, Some(kind), Some(algorithm))?;
        if file.format() == Format::Raw {
            return Err(Failure(FLEETKEM_ERROR_KEY_FILE));
        } else if kind == Kind::Public {
            outputs[0].copy_from_slice(file.public_key(algorithm)?.as_bytes());
            return Ok(());
        }
        let key = file.private_key(algorithm)?;
        for (item, output) in items.into_iter().zip(outputs) {
            output.copy_from_slice(match item {
                Item::PublicKey => key.public_key().as_bytes(),
                Item::Seed => key.seed().map_err(|_| Failure(FLEETKEM_ERROR_NO_SEED))?,
                _ => key.as_bytes(),
            });
        }
        Ok(())
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(match error {
            // The length is the file's fault, and not that of an argument.
            Error::Key(fleetkem::Error::Length { .. }) => FLEETKEM_ERROR_KEY_FILE,
            Error::Key(error) => return error.into(),
            Error::PublicKeyMismatch => FLEETKEM_ERROR_INVALID_PRIVATE_KEY,
            Error::WrongAlgorithm { .. } | Error::WrongKind { .. } => FLEETKEM_ERROR_OTHER_KEY,
            Error::Encrypted => FLEETKEM_ERROR_ENCRYPTED_KEY,
            Error::WrongPassphrase => FLEETKEM_ERROR_PASSPHRASE,
            _ => FLEETKEM_ERROR_KEY_FILE,
        })
    }
}

//! Which algorithms the library holds, finding one, and its sizes.

use core::ffi::{CStr, c_char};
use core::ptr;

use fleetkem::Algorithm;

use crate::buffer::non_null;
use crate::status::*;
use crate::table::with_table;

/// An algorithm. The library owns it, and a pointer to it stays valid and can be compared.
#[derive(Clone, Copy)]
pub struct fleetkem_algorithm {
    pub(crate) id: Algorithm,
    name: &'static CStr,
}

macro_rules! rows {
    ($($(#[$hosted:meta])? $Name:ident $name:literal)*) => {
        [$($(#[$hosted])? fleetkem_algorithm { id: Algorithm::$Name, name: $name }),*]
    };
}

const ROWS: &[fleetkem_algorithm] = &with_table!(rows);

/// The names of a bare-metal library's algorithms, with commas between; `None` for all of them.
const CHOICE: Option<&str> =
    if cfg!(target_os = "none") { option_env!("FLEETKEM_ALGORITHMS") } else { None };

/// One bit for each row that the library holds.
const CHOSEN: u64 = match CHOICE {
    None => (1 << ROWS.len()) - 1,
    Some(names) => {
        let (mut chosen, mut rest, mut len) = (0, names.as_bytes(), 0);
        loop {
            if len < rest.len() && rest[len] != b',' {
                len += 1;
                continue;
            }
            let Some(index) = position(ROWS, rest.split_at(len).0) else {
                panic!(
                    "FLEETKEM_ALGORITHMS must be full algorithm names, with commas between, and no hybrid"
                )
            };
            chosen |= 1 << index;
            if len == rest.len() {
                break chosen;
            }
            (rest, len) = (rest.split_at(len + 1).1, 0);
        }
    }
};

pub(crate) const fn is_chosen(name: &CStr) -> bool {
    matches!(position(ROWS, name.to_bytes()), Some(index) if CHOSEN >> index & 1 == 1)
}

static ALGORITHMS: [fleetkem_algorithm; CHOSEN.count_ones() as usize] = {
    let (mut chosen, mut count, mut index) = ([ROWS[0]; _], 0, 0);
    while index < ROWS.len() {
        if is_chosen(ROWS[index].name) {
            chosen[count] = ROWS[index];
            count += 1;
        }
        index += 1;
    }
    chosen
};

/// Evaluates `$body` with `$kem` bound to the algorithm. `Algorithm` links every algorithm, so bare
/// metal takes the unit types, and the compiler drops the arms of those that were not chosen.
macro_rules! with_kem {
    ($algorithm:ident, |$kem:ident| $body:expr) => {{
        #[cfg(target_os = "none")]
        let result = $crate::table::with_table!($crate::algorithm::typed, $algorithm, $kem, $body;);
        #[cfg(not(target_os = "none"))]
        let result = {
            let $kem = $algorithm;
            $body
        };
        result.map_err($crate::status::Failure::from)
    }};
}
pub(crate) use with_kem;

#[cfg(target_os = "none")]
macro_rules! typed {
    ($algorithm:ident, $kem:ident, $body:expr; $($(#[$hosted:meta])? $Name:ident $name:literal)*) => {
        match $algorithm {
            $($(#[$hosted])? fleetkem::Algorithm::$Name if const { $crate::algorithm::is_chosen($name) } => {
                let $kem = fleetkem::$Name;
                $body
            })*
            _ => unreachable!("only chosen algorithms are handed out"),
        }
    };
}
#[cfg(target_os = "none")]
pub(crate) use typed;

/// `Algorithm::from_name`'s rule over some rows only, and also at compile time.
const fn position(rows: &[fleetkem_algorithm], name: &[u8]) -> Option<usize> {
    let mut index = 0;
    while index < rows.len() {
        let (mut given, mut full) = (name, rows[index].name.to_bytes());
        loop {
            match (given, full) {
                ([], []) => return Some(index),
                ([a, a_rest @ ..], [b, b_rest @ ..]) if a.eq_ignore_ascii_case(b) => {
                    (given, full) = (a_rest, b_rest)
                }
                ([b'-' | b'_' | b'.', rest @ ..], _) => given = rest,
                (_, [b'-' | b'_' | b'.', rest @ ..]) => full = rest,
                _ => break,
            }
        }
        index += 1;
    }
    None
}

fn with_id(id: Algorithm) -> Option<&'static fleetkem_algorithm> {
    ALGORITHMS.iter().find(|algorithm| algorithm.id == id)
}

/// Bare metal knows only its own full names, to spare its flash the facts of every algorithm.
fn find(name: &CStr) -> Result<&'static fleetkem_algorithm, Failure> {
    let unknown = Failure(FLEETKEM_ERROR_UNKNOWN_ALGORITHM);
    if cfg!(target_os = "none") {
        return position(&ALGORITHMS, name.to_bytes()).map(|at| &ALGORITHMS[at]).ok_or(unknown);
    }
    match Algorithm::from_name(name.to_str().map_err(|_| unknown)?) {
        Ok(id) => with_id(id).ok_or(unknown),
        Err(error) if error.is_tls_group() => Err(Failure(FLEETKEM_ERROR_TLS_GROUP)),
        Err(error) if error.candidates().count() > 0 => {
            Err(Failure(FLEETKEM_ERROR_UNFINISHED_NAME))
        }
        Err(_) => Err(unknown),
    }
}

fn candidate(name: &CStr, index: usize) -> Option<&'static fleetkem_algorithm> {
    if cfg!(target_os = "none") {
        return None;
    }
    with_id(Algorithm::from_name(name.to_str().ok()?).err()?.candidates().nth(index)?)
}

/// Finds an algorithm by its full name, ignoring case, '-', '_' and '.'. An unfinished name such
/// as "Aigis-enc-2" is an error, since revisions of one scheme would silently disagree.
/// After an error, *algorithm is null.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_algorithm_find(
    name: *const c_char,
    algorithm: *mut *const fleetkem_algorithm,
) -> fleetkem_status {
    guard(|| {
        let out = non_null(algorithm)?;
        // SAFETY: neither is null; the caller vouches for a pointer's room and a terminated string.
        let name = unsafe {
            out.write(ptr::null());
            CStr::from_ptr(non_null(name)?.as_ptr())
        };
        let found = find(name)?;
        // SAFETY: as above.
        unsafe { out.write(found) };
        Ok(())
    })
}

/// The algorithms that an unfinished name could mean, or the one to use instead of a TLS group,
/// from index 0; null past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fleetkem_algorithm_candidate(
    name: *const c_char,
    index: usize,
) -> *const fleetkem_algorithm {
    if name.is_null() {
        return ptr::null();
    }
    // SAFETY: not null, and the caller vouches for a terminated string.
    candidate(unsafe { CStr::from_ptr(name) }, index).map_or(ptr::null(), ptr::from_ref)
}

/// The library's algorithms, from index 0; null past the last. The order may change between
/// releases: store a name, never an index.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_algorithm_at(index: usize) -> *const fleetkem_algorithm {
    ALGORITHMS.get(index).map_or(ptr::null(), ptr::from_ref)
}

/// The full name, which means the same bytes for ever; null for a null algorithm.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_algorithm_name(algorithm: Option<&fleetkem_algorithm>) -> *const c_char {
    algorithm.map_or(ptr::null(), |algorithm| algorithm.name.as_ptr())
}

/// Bytes of a public key. This and the other lengths are 0 for a null algorithm.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_public_key_len(algorithm: Option<&fleetkem_algorithm>) -> usize {
    algorithm.map_or(0, |algorithm| algorithm.id.public_key_len())
}

/// Bytes of a private key: expanded for the lattice schemes, and otherwise the seed itself.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_private_key_len(algorithm: Option<&fleetkem_algorithm>) -> usize {
    algorithm.map_or(0, |algorithm| algorithm.id.private_key_len())
}

/// Bytes of a ciphertext.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_ciphertext_len(algorithm: Option<&fleetkem_algorithm>) -> usize {
    algorithm.map_or(0, |algorithm| algorithm.id.ciphertext_len())
}

/// Bytes of a shared secret.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_shared_secret_len(algorithm: Option<&fleetkem_algorithm>) -> usize {
    algorithm.map_or(0, |algorithm| algorithm.id.shared_secret_len())
}

/// Bytes of randomness that key generation draws.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_seed_len(algorithm: Option<&fleetkem_algorithm>) -> usize {
    algorithm.map_or(0, |algorithm| algorithm.id.seed_len())
}

/// Bytes of randomness that encapsulation draws.
#[unsafe(no_mangle)]
pub extern "C" fn fleetkem_coins_len(algorithm: Option<&fleetkem_algorithm>) -> usize {
    algorithm.map_or(0, |algorithm| algorithm.id.coins_len())
}

#[test]
fn names_are_found_as_the_library_finds_them() {
    for name in Algorithm::ALL.iter().map(|algorithm| algorithm.name()) {
        let bare = name.replace(['-', '.'], "");
        let spellings = [name.to_lowercase(), format!("_{}.", name.replace('-', "__")), bare];
        let near_misses = [format!("{name}0"), format!(" {name}"), name[..name.len() - 1].into()];
        for spelling in spellings.iter().chain(&near_misses) {
            let found = position(ROWS, spelling.as_bytes()).map(|index| ROWS[index].id);
            assert_eq!(found, Algorithm::from_name(spelling).ok(), "{spelling}");
        }
    }
}

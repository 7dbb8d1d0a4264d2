//! The rows of the library's table that this module has. JavaScript names one by its place here.

use alloc::string::ToString;

use fleetkem::{Backend, Kem};

use crate::host;

#[cfg(feature = "full")]
pub use fleetkem::Algorithm as Row;
// A unit type links its own algorithm alone.
#[cfg(feature = "ml-kem-512")]
use fleetkem::MlKem512 as Unit;
#[cfg(feature = "ml-kem-768")]
use fleetkem::MlKem768 as Unit;
#[cfg(feature = "ml-kem-1024")]
use fleetkem::MlKem1024 as Unit;
#[cfg(feature = "x-wing")]
use fleetkem::XWing as Unit;
#[cfg(not(feature = "full"))]
pub type Row = fleetkem::OnHeap<Unit>;

#[cfg(feature = "full")]
pub const ROWS: &[Row] = Row::ALL;
#[cfg(not(feature = "full"))]
pub const ROWS: &[Row] = &[fleetkem::OnHeap(Unit)];

/// Gives the back end, the default algorithm's name, and the number of rows.
#[unsafe(no_mangle)]
pub extern "C" fn summary() {
    host::text(Backend::fastest().name());
    host::text(Row::default().algorithm().name());
    host::number(ROWS.len());
}

/// Gives a row's facts, in the order of `FACTS` in `js/algorithms.ts`.
#[unsafe(no_mangle)]
pub extern "C" fn facts(row: usize) {
    let it = ROWS[row].algorithm();
    let (standing, caveat) = (it.standing().to_string(), it.caveat().unwrap_or_default());
    [it.name(), it.family(), it.revision(), &standing, it.claimed_security(), caveat, it.oid()]
        .into_iter()
        .for_each(host::text);
    host::number(it.public_key_len());
    host::number(it.private_key_len());
    host::number(it.ciphertext_len());
    host::number(it.shared_secret_len());
    host::number(it.seed_len());
}

/// Takes a name, and gives its usual spelling. That links the whole table, a tenth of a small module.
#[cfg(feature = "full")]
#[unsafe(no_mangle)]
pub extern "C" fn full_name() {
    host::answer(|| {
        let name = host::input()?;
        host::text(Row::from_name(str::from_utf8(&name).unwrap_or_default())?.name());
        Ok(())
    });
}

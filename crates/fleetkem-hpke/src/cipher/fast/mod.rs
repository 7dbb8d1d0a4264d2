//! The libraries that are faster than RustCrypto's, and need an operating system.

mod dryoc;
#[cfg(target_arch = "x86_64")]
mod graviola;
#[cfg(all(target_arch = "x86_64", unix, not(target_env = "musl")))]
mod ring;

use super::Library;
use crate::Aead;

/// Those that have this cipher and suit this CPU, the fastest first.
pub fn libraries(aead: Aead) -> impl Iterator<Item = Library> {
    let each: &[fn(Aead) -> Option<Library>] = &[
        #[cfg(all(target_arch = "x86_64", unix, not(target_env = "musl")))]
        ring::library,
        #[cfg(target_arch = "x86_64")]
        graviola::library,
        dryoc::library,
    ];
    each.iter().filter_map(move |library| library(aead))
}

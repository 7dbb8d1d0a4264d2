//! `FLEETKEM_BACKEND`, with which an operator chooses the back end of a whole process.

extern crate std;

use core::sync::atomic::{AtomicU8, Ordering};

use super::{Backend, Cpu, Portable};
use crate::Error;

const NAMED: [Backend; 4] = [Backend::Portable, Backend::Avx2, Backend::Avx512, Backend::Neon];

impl Backend {
    /// The back end that `FLEETKEM_BACKEND` names, or [`Error::UnknownBackend`]. A program can call
    /// this as it starts, to report a misspelt name.
    pub fn from_environment() -> Result<Option<Self>, Error> {
        let name = std::env::var_os("FLEETKEM_BACKEND").unwrap_or_default();
        if name.is_empty() || name.eq_ignore_ascii_case("auto") {
            return Ok(None);
        }
        let found = NAMED.into_iter().find(|backend| name.eq_ignore_ascii_case(backend.name()));
        found.map(Some).ok_or(Error::UnknownBackend)
    }
}

/// What runs on a CPU whose fastest back end is `detected`. The variable is read once.
#[inline]
pub fn apply(detected: Cpu) -> Cpu {
    const UNREAD: u8 = 0;
    const UNSET: u8 = 1;
    const PORTABLE: u8 = 2;
    const AVX2: u8 = 3;
    // No lock, which a fork could leave held. Threads that race store the same value.
    static CHOICE: AtomicU8 = AtomicU8::new(UNREAD);

    #[cold]
    fn read() -> u8 {
        let choice = match Backend::from_environment() {
            // Whoever misspelt a name meant to turn something off.
            Ok(Some(Backend::Portable)) | Err(_) => PORTABLE,
            Ok(Some(Backend::Avx2)) => AVX2,
            // Nothing is faster than the others, so they change nothing.
            Ok(_) => UNSET,
        };
        CHOICE.store(choice, Ordering::Relaxed);
        choice
    }

    let choice = CHOICE.load(Ordering::Relaxed);
    match if choice == UNREAD { read() } else { choice } {
        PORTABLE => Cpu::Portable(Portable),
        AVX2 => without_avx512(detected),
        _ => detected,
    }
}

/// The last AVX2 on the chain, which does not hash with AVX-512VL either.
#[cold]
fn without_avx512(detected: Cpu) -> Cpu {
    detected.chain(false).filter(|cpu| cpu.backend() == Backend::Avx2).last().unwrap_or(detected)
}

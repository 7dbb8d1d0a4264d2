//! An algorithm with a choice of the caller's: how it runs, or where its keys live.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::kem::Sealed;
use crate::backend::Cpu;
use crate::scheme::{Context, Sizes};
use crate::{Algorithm, Backend, Error, Kem, Schedule};
#[cfg(feature = "alloc")]
use crate::{scheme::Layout, secret::heap::Boxed};

/// An algorithm with its back end or schedule chosen by the caller. Keys made with it keep the choice.
///
/// ```
/// use fleetkem::{Backend, Kem, MlKem768, OsRandom, PrivateKey, Schedule};
///
/// let small = MlKem768.with_backend(Backend::Portable)?.with_schedule(Schedule::Streamed);
/// let key = PrivateKey::generate(small, &mut OsRandom)?;
/// assert_eq!(key.kem().backend(), Backend::Portable);
/// # Ok::<(), fleetkem::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Configured<K> {
    pub(super) kem: K,
    pub(super) context: Context,
}

impl<K: Kem> Configured<K> {
    /// Changes the back end, if this CPU can run it.
    #[inline]
    pub fn with_backend(self, backend: Backend) -> Result<Self, Error> {
        Ok(Self { kem: self.kem, context: Kem::with_backend(self, backend)?.context })
    }

    /// Changes the schedule.
    #[inline]
    pub fn with_schedule(self, schedule: Schedule) -> Self {
        Self { kem: self.kem, context: Context { schedule, ..self.context } }
    }
}

/// `kem` on exactly these kernels.
#[inline]
pub fn on_cpu<K: Kem>(kem: K, cpu: Cpu) -> Configured<K> {
    Configured { kem, context: Context { cpu, ..kem.context() } }
}

impl<K: Kem> Kem for Configured<K> {}

impl<K: Kem> Sealed for Configured<K> {
    type Scheme = K::Scheme;
    type PublicBytes = K::PublicBytes;
    type PrivateBytes = K::PrivateBytes;
    type CiphertextBytes = K::CiphertextBytes;
    type SeedBytes = K::SeedBytes;
    type CoinsBytes = K::CoinsBytes;
    type PreparedPublic = K::PreparedPublic;
    type PreparedPrivate = K::PreparedPrivate;

    #[inline]
    fn scheme(self) -> &'static K::Scheme {
        self.kem.scheme()
    }

    #[inline]
    fn table_row(self) -> Algorithm {
        self.kem.table_row()
    }

    #[inline]
    fn row_sizes(self) -> Sizes {
        self.kem.row_sizes()
    }

    #[inline]
    fn context(self) -> Context {
        self.context
    }
}

/// A unit type whose keys live on the heap, as those of an [`Algorithm`] do.
///
/// Such a key is built where it lies, and moving it moves only a pointer, so no copy of it is left
/// on the stack. A program still links only this algorithm.
///
/// ```
/// use fleetkem::{MlKem768, OnHeap, OsRandom, PrivateKey};
///
/// let key = PrivateKey::generate(OnHeap(MlKem768), &mut OsRandom)?;
/// assert!(size_of_val(&key) < 100);
/// # Ok::<(), fleetkem::Error>(())
/// ```
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OnHeap<K>(pub K);

#[cfg(feature = "alloc")]
impl<K: Kem<Scheme: Layout>> Kem for OnHeap<K> {}

#[cfg(feature = "alloc")]
impl<K: Kem<Scheme: Layout>> Sealed for OnHeap<K> {
    type Scheme = K::Scheme;
    type PublicBytes = Vec<u8>;
    type PrivateBytes = Vec<u8>;
    type CiphertextBytes = Vec<u8>;
    type SeedBytes = K::SeedBytes;
    type CoinsBytes = K::CoinsBytes;
    type PreparedPublic = Option<Boxed<<K::Scheme as Layout>::PreparedPublic>>;
    type PreparedPrivate = Option<Boxed<<K::Scheme as Layout>::PreparedPrivate>>;

    #[inline]
    fn scheme(self) -> &'static K::Scheme {
        self.0.scheme()
    }

    #[inline]
    fn table_row(self) -> Algorithm {
        self.0.table_row()
    }

    #[inline]
    fn row_sizes(self) -> Sizes {
        K::Scheme::SIZES
    }

    #[inline]
    fn context(self) -> Context {
        self.0.context()
    }
}

//! Where randomness comes from.

use core::fmt;

use crate::Error;

/// A cryptographically secure random generator that may fail.
///
/// A closure will do, for instance around a microcontroller's generator:
///
/// ```
/// use fleetkem::{Error, MlKem768, PrivateKey, RandomError};
///
/// let mut broken = |_: &mut [u8]| Err(RandomError);
/// assert_eq!(PrivateKey::generate(MlKem768, &mut broken).err(), Some(Error::Random));
/// ```
pub trait RandomSource {
    /// Fills all of `bytes`, or fails. An operation calls this once, and does not retry.
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError>;

    /// Fills `bytes` for several items of a batch, by one call of `fill` for each, as single
    /// operations would. A source whose calls are slow can fill them all at once instead.
    fn fill_many(&mut self, bytes: &mut [u8], item_len: usize) -> Result<(), RandomError> {
        bytes.chunks_mut(item_len).try_for_each(|item| self.fill(item))
    }
}

/// A [`RandomSource`] could not give its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomError;

impl<F: FnMut(&mut [u8]) -> Result<(), RandomError>> RandomSource for F {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
        self(bytes)
    }
}

/// The operating system's generator. It keeps no state, so it is safe across `fork`.
///
/// `wasm32-unknown-unknown` has no operating system, and so no `OsRandom`. There, pass a closure
/// around the host's generator, such as `|bytes: &mut [u8]| getrandom::fill(bytes).map_err(|_| RandomError)`
/// with `getrandom`'s feature `wasm_js`.
#[cfg(all(feature = "os-random", not(all(target_family = "wasm", target_os = "unknown"))))]
#[derive(Clone, Copy, Debug, Default)]
pub struct OsRandom;

#[cfg(all(feature = "os-random", not(all(target_family = "wasm", target_os = "unknown"))))]
impl RandomSource for OsRandom {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
        getrandom::fill(bytes).map_err(|_| RandomError)
    }

    fn fill_many(&mut self, bytes: &mut [u8], _: usize) -> Result<(), RandomError> {
        self.fill(bytes)
    }
}

/// A `rand_core` 0.10 generator as a [`RandomSource`].
#[cfg(feature = "rand_core-0_10")]
#[derive(Debug)]
pub struct RandCore<R>(pub R);

#[cfg(feature = "rand_core-0_10")]
impl<R: rand_core::TryCryptoRng> RandomSource for RandCore<R> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
        self.0.try_fill_bytes(bytes).map_err(|_| RandomError)
    }
}

impl From<RandomError> for Error {
    fn from(_: RandomError) -> Self {
        Self::Random
    }
}

impl fmt::Display for RandomError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::Random.fmt(f)
    }
}

impl core::error::Error for RandomError {}

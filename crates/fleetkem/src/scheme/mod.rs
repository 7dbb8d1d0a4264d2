//! What the API asks of an algorithm.
//!
//! Each operation has one form, which takes any number of items, back to back in its buffers. A
//! single call is a batch of one. The API has checked every length before it calls, and keys have
//! passed their checks unless a method says otherwise. An item that fails has written nothing.

pub mod groups;
pub mod lockstep;

use crate::Error;
use crate::backend::Cpu;
use crate::order::max;

/// When a lattice scheme computes its public matrix. Prepared keys and HQC ignore the choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Schedule {
    /// Several entries at once, sharing hash lanes. The default under an operating system.
    Expanded,
    /// A few coefficients at a time, consumed at once, for about 3 KB of stack. The default on
    /// bare metal.
    Streamed,
}

/// How an operation runs. It is chosen once, when the operation begins.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub cpu: Cpu,
    pub schedule: Schedule,
}

impl Context {
    #[inline]
    pub fn automatic() -> Self {
        let schedule =
            if cfg!(target_os = "none") { Schedule::Streamed } else { Schedule::Expanded };
        Self { cpu: Cpu::fastest(), schedule }
    }
}

/// Whether decapsulation has to check its key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyCheck {
    Now,
    Done,
}

/// The lengths of a scheme's strings, in bytes.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub public_key: usize,
    pub private_key: usize,
    pub ciphertext: usize,
    pub shared_secret: usize,
    pub seed: usize,
    pub coins: usize,
}

impl Sizes {
    /// Room for the strings of any of `all`.
    pub const fn largest(all: &[Self]) -> Self {
        let [first, rest @ ..] = all else { panic!("no sizes") };
        let rest = if rest.is_empty() { *first } else { Self::largest(rest) };
        Self {
            public_key: max(first.public_key, rest.public_key),
            private_key: max(first.private_key, rest.private_key),
            ciphertext: max(first.ciphertext, rest.ciphertext),
            shared_secret: max(first.shared_secret, rest.shared_secret),
            seed: max(first.seed, rest.seed),
            coins: max(first.coins, rest.coins),
        }
    }
}

/// An algorithm's operations on keys that are bytes. One that is chosen at run time is a `dyn Scheme`.
pub trait Scheme: 'static {
    fn keygen(
        &self,
        cx: Context,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error>;

    fn encapsulate(
        &self,
        cx: Context,
        pks: &[u8],
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error>;

    /// With `KeyCheck::Now`, it fails where `check_private` would.
    fn decapsulate(
        &self,
        cx: Context,
        check: KeyCheck,
        sks: &[u8],
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error>;

    /// Writes the public key of one private key.
    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]);

    /// Checks one public key.
    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error>;

    /// Gives the number of the first bad key with its error. Where a key is a seed, none is bad.
    fn check_private(&self, _: Context, _sks: &[u8]) -> Result<(), (usize, Error)> {
        Ok(())
    }

    /// Fails where decapsulating this ciphertext would. Only a hybrid's can be visibly bad.
    #[inline]
    fn check_ciphertext(&self, _ct: &[u8]) -> Result<(), Error> {
        Ok(())
    }
}

/// What is known of a scheme when its type is: how much room its strings and prepared keys take.
pub trait Layout: Scheme + Sized {
    /// The type's one value, which is empty.
    const NEW: Self;
    const SIZES: Sizes;
    type PreparedPublic: PreparedPublic + Default;
    type PreparedPrivate: PreparedPrivate + Default;
}

/// A public key with everything computed that does not depend on the coins. It is made blank where
/// it will live, and filled there.
pub trait PreparedPublic: Send + Sync + 'static {
    fn prepare(&mut self, cx: Context, pk: &[u8]);

    fn encapsulate(
        &self,
        cx: Context,
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error>;
}

/// The same for a private key, which is wiped on drop.
pub trait PreparedPrivate: Send + Sync + 'static {
    fn prepare(&mut self, cx: Context, sk: &[u8]);

    /// Makes one key pair, and keeps what `prepare` would have to compute again.
    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error>;

    fn decapsulate(&self, cx: Context, cts: &[u8], sss: &mut [u8]) -> Result<(), Error>;
}

/// Checks each item of `len` bytes, and gives the number of the first that fails.
pub fn check_each(
    items: &[u8],
    len: usize,
    check: impl Fn(&[u8]) -> Result<(), Error>,
) -> Result<(), (usize, Error)> {
    items
        .chunks(len)
        .enumerate()
        .try_for_each(|(index, item)| check(item).map_err(|error| (index, error)))
}

//! What the API asks of an algorithm.

pub mod lockstep;
pub mod singly;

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

/// One algorithm. The API has checked every length against `sizes` before it calls, and keys have
/// passed their checks unless a method says otherwise. After an error, no output has been written.
///
/// A scheme is a value so that it can be chosen at run time. Most are empty.
pub trait Scheme: 'static {
    /// Its sizes; for a scheme chosen at run time, the largest that they can be.
    const SIZES: Sizes;
    /// Blank by default, and filled in place.
    type PreparedPublic: Default + Send + Sync;
    /// Blank by default, filled in place, and wiped on drop.
    type PreparedPrivate: Default + Send + Sync;

    #[inline]
    fn sizes(&self) -> Sizes {
        Self::SIZES
    }

    fn keygen(&self, cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) -> Result<(), Error>;
    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error>;
    fn check_private(&self, cx: Context, sk: &[u8]) -> Result<(), Error>;
    /// Fails where decapsulation would. Only a hybrid has ciphertexts that are visibly bad.
    #[inline]
    fn check_ciphertext(&self, _ct: &[u8]) -> Result<(), Error> {
        Ok(())
    }
    fn public_key(&self, cx: Context, sk: &[u8], pk: &mut [u8]);
    fn encapsulate(
        &self,
        cx: Context,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error>;
    /// With `KeyCheck::Now`, it fails where `check_private` would.
    // Out of line, so that a caller's frame never holds the prepared key.
    #[inline(never)]
    fn decapsulate(
        &self,
        cx: Context,
        check: KeyCheck,
        sk: &[u8],
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        if check == KeyCheck::Now {
            self.check_private(cx, sk)?;
        }
        let mut key = Self::PreparedPrivate::default();
        self.prepare_private(cx, sk, &mut key);
        self.decapsulate_prepared(cx, &key, ct, ss)
    }

    fn prepare_public(&self, cx: Context, pk: &[u8], out: &mut Self::PreparedPublic);
    fn prepare_private(&self, cx: Context, sk: &[u8], out: &mut Self::PreparedPrivate);
    /// `keygen` and `prepare_private` at once, so that what both compute can be kept.
    fn keygen_prepared(
        &self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
        out: &mut Self::PreparedPrivate,
    ) -> Result<(), Error>;
    fn encapsulate_prepared(
        &self,
        cx: Context,
        key: &Self::PreparedPublic,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error>;
    fn decapsulate_prepared(
        &self,
        cx: Context,
        key: &Self::PreparedPrivate,
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error>;

    // Batches: any number of items, back to back. Keys and ciphertexts have passed their checks,
    // and an error may leave outputs written. The defaults run one operation after another.

    fn check_private_many(&self, cx: Context, sks: &[u8]) -> Result<(), (usize, Error)> {
        singly::check_private(self, cx, 0, sks)
    }

    fn keygen_many(
        &self,
        cx: Context,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        singly::keygen(self, cx, 0, seeds, pks, sks)
    }

    fn encapsulate_many(
        &self,
        cx: Context,
        pks: &[u8],
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        singly::encapsulate(self, cx, 0, pks, coins, cts, sss)
    }

    fn decapsulate_many(
        &self,
        cx: Context,
        sks: &[u8],
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        singly::decapsulate(self, cx, 0, sks, cts, sss)
    }

    fn encapsulate_prepared_many(
        &self,
        cx: Context,
        key: &Self::PreparedPublic,
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        singly::encapsulate_prepared(self, cx, 0, key, coins, cts, sss)
    }

    fn decapsulate_prepared_many(
        &self,
        cx: Context,
        key: &Self::PreparedPrivate,
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        singly::decapsulate_prepared(self, cx, 0, key, cts, sss)
    }
}

/// Checks each item of `len` bytes, and gives the index of the first that fails.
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

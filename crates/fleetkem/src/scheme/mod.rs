//! The schemes, each written as its specification reads, and what the API asks of them.

pub mod aigis;
pub mod akcn;
pub mod hqc;
pub mod lattice_kem;
pub mod ml_kem;

use crate::backend::Cpu;
use crate::{Algorithm, Error};

pub const SHARED_SECRET_LEN: usize = 32;
pub type SharedSecretBytes = [u8; SHARED_SECRET_LEN];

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

/// What an operation runs, and on what. It is chosen once, when the operation begins.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub algorithm: Algorithm,
    pub cpu: Cpu,
    pub schedule: Schedule,
}

impl Context {
    #[inline]
    pub fn automatic(algorithm: Algorithm) -> Self {
        let schedule =
            if cfg!(target_os = "none") { Schedule::Streamed } else { Schedule::Expanded };
        Self { algorithm, cpu: Cpu::fastest(), schedule }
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
    pub seed: usize,
    pub coins: usize,
}

impl Sizes {
    pub const fn private_key_is_seed(self) -> bool {
        self.private_key == self.seed
    }

    /// Room for the strings of any of `all`.
    pub const fn largest(all: &[Self]) -> Self {
        const fn max(a: usize, b: usize) -> usize {
            if a > b { a } else { b }
        }
        let [first, rest @ ..] = all else { panic!("no sizes") };
        let rest = if rest.is_empty() { *first } else { Self::largest(rest) };
        Self {
            public_key: max(first.public_key, rest.public_key),
            private_key: max(first.private_key, rest.private_key),
            ciphertext: max(first.ciphertext, rest.ciphertext),
            seed: max(first.seed, rest.seed),
            coins: max(first.coins, rest.coins),
        }
    }
}

/// One algorithm. The API has checked every length against `SIZES` before it calls, and keys have
/// passed their checks unless a method says otherwise. After an error, no output has been written.
pub trait Scheme: 'static {
    const SIZES: Sizes;
    /// Blank by default, and filled in place.
    type PreparedPublic: Default + Send + Sync;
    /// Blank by default, filled in place, and wiped on drop.
    type PreparedPrivate: Default + Send + Sync;

    fn keygen(cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]);
    fn check_public(cx: Context, pk: &[u8]) -> Result<(), Error>;
    fn check_private(cx: Context, sk: &[u8]) -> Result<(), Error>;
    fn public_key(cx: Context, sk: &[u8], pk: &mut [u8]);
    fn encapsulate(cx: Context, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut SharedSecretBytes);
    /// With `KeyCheck::Now`, it fails where `check_private` would.
    fn decapsulate(
        cx: Context,
        check: KeyCheck,
        sk: &[u8],
        ct: &[u8],
        ss: &mut SharedSecretBytes,
    ) -> Result<(), Error>;

    fn prepare_public(cx: Context, pk: &[u8], out: &mut Self::PreparedPublic);
    fn prepare_private(cx: Context, sk: &[u8], out: &mut Self::PreparedPrivate);
    fn encapsulate_prepared(
        cx: Context,
        key: &Self::PreparedPublic,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut SharedSecretBytes,
    );
    fn decapsulate_prepared(
        cx: Context,
        key: &Self::PreparedPrivate,
        ct: &[u8],
        ss: &mut SharedSecretBytes,
    );
}

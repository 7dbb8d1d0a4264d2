//! The first layer: one-shot operations on byte strings.

use core::fmt::Debug;

use super::batch::{self, BatchError};
use super::room::{Place, Room};
use super::wrappers::{Configured, on_cpu};
use crate::backend::Cpu;
use crate::scheme::{Context, KeyCheck, PreparedPrivate, PreparedPublic, Scheme, Sizes};
use crate::secret::Secret;
use crate::{Algorithm, Backend, Error, Item, RandomSource, Schedule};

/// The private half of [`Kem`]: a row of a table, and where its strings and keys live.
pub trait Sealed: Copy + Debug + Send + Sync + 'static {
    type Scheme: Scheme + ?Sized;
    type PublicBytes: Room;
    /// For a private key and its seed.
    type PrivateBytes: Room;
    type CiphertextBytes: Room;
    type SeedBytes: Room;
    type CoinsBytes: Room;
    type PreparedPublic: Place<Key: PreparedPublic>;
    type PreparedPrivate: Place<Key: PreparedPrivate>;

    #[doc(hidden)]
    fn scheme(self) -> &'static Self::Scheme;
    #[doc(hidden)]
    fn table_row(self) -> Algorithm;
    #[doc(hidden)]
    fn row_sizes(self) -> Sizes;
    #[doc(hidden)]
    #[inline]
    fn row_number(self) -> usize {
        self.table_row() as usize
    }
    #[doc(hidden)]
    #[inline]
    fn context(self) -> Context {
        Context::automatic()
    }
}

/// A key-encapsulation mechanism: a unit type such as [`MlKem768`](crate::MlKem768), or an
/// [`Algorithm`].
///
/// Its methods work on borrowed keys and write to the caller's buffers, which must have exactly the
/// algorithm's lengths. After an error, no output has been written.
///
/// ```
/// use fleetkem::{Kem, MlKem768, OsRandom};
///
/// let mut public_key = [0; MlKem768::PUBLIC_KEY_LEN];
/// let mut private_key = [0; MlKem768::PRIVATE_KEY_LEN];
/// let mut ciphertext = [0; MlKem768::CIPHERTEXT_LEN];
/// let (mut sent, mut received) = ([0; 32], [0; 32]);
///
/// MlKem768.keygen(&mut OsRandom, &mut public_key, &mut private_key)?;
/// MlKem768.encapsulate(&mut OsRandom, &public_key, &mut ciphertext, &mut sent)?;
/// MlKem768.decapsulate(&private_key, &ciphertext, &mut received)?;
/// assert_eq!(sent, received);
/// # Ok::<(), fleetkem::Error>(())
/// ```
///
/// # Batches
///
/// A method that ends in `_many` takes the arguments of its single form, with each buffer holding
/// its items back to back. The lengths give the count, which may be any. The outputs are those of
/// single calls in order, and come sooner where operations can share vector lanes. The memory used
/// does not grow with the count: under 256 KiB of stack.
///
/// Every key is checked first: one bad key refuses the whole call, nothing is written, and
/// [`BatchError::index`] says which it was.
///
/// ```
/// use fleetkem::{Kem, MlKem768, OsRandom};
///
/// let mut public_keys = vec![0; 100 * MlKem768::PUBLIC_KEY_LEN];
/// let mut private_keys = vec![0; 100 * MlKem768::PRIVATE_KEY_LEN];
/// let mut ciphertexts = vec![0; 100 * MlKem768::CIPHERTEXT_LEN];
/// let (mut sent, mut received) = ([0; 100 * 32], [0; 100 * 32]);
///
/// MlKem768.keygen_many(&mut OsRandom, &mut public_keys, &mut private_keys)?;
/// MlKem768.encapsulate_many(&mut OsRandom, &public_keys, &mut ciphertexts, &mut sent)?;
/// MlKem768.decapsulate_many(&private_keys, &ciphertexts, &mut received)?;
/// assert_eq!(sent, received);
/// # Ok::<(), fleetkem::BatchError>(())
/// ```
pub trait Kem: Sealed {
    /// The algorithm, which knows its name and sizes.
    #[inline]
    fn algorithm(self) -> Algorithm {
        self.table_row()
    }

    /// The back end that its operations run on.
    fn backend(self) -> Backend {
        self.context().cpu.backend()
    }

    /// The same algorithm on the given back end, if this CPU can run it. The bytes do not change.
    #[inline]
    fn with_backend(self, backend: Backend) -> Result<Configured<Self>, Error> {
        Ok(on_cpu(self, Cpu::for_backend(backend).ok_or(Error::BackendUnavailable(backend))?))
    }

    /// The same algorithm under the given schedule. The bytes do not change.
    #[inline]
    fn with_schedule(self, schedule: Schedule) -> Configured<Self> {
        Configured { kem: self, context: Context { schedule, ..self.context() } }
    }

    /// Makes a key pair.
    #[inline]
    fn keygen(
        self,
        random: &mut (impl RandomSource + ?Sized),
        public_key: &mut [u8],
        private_key: &mut [u8],
    ) -> Result<(), Error> {
        draw::<Self::SeedBytes, _>(random, self.row_sizes().seed, |seed| {
            self.keygen_from_seed(seed, public_key, private_key)
        })
    }

    /// Makes the key pair of a seed: `d ‖ z` for the lattice schemes.
    ///
    /// A seed is as secret as its key, and belongs to one algorithm: under two, it can give the
    /// same secret vector.
    #[inline]
    fn keygen_from_seed(
        self,
        seed: &[u8],
        public_key: &mut [u8],
        private_key: &mut [u8],
    ) -> Result<(), Error> {
        expect_pair(self, seed, public_key, private_key)?;
        self.scheme().keygen(self.context(), seed, public_key, private_key)
    }

    /// Checks a public key's length, and its range or padding where the scheme defines one.
    #[inline]
    fn check_public_key(self, public_key: &[u8]) -> Result<(), Error> {
        Item::PublicKey.expect_len(self.row_sizes().public_key, public_key.len())?;
        self.scheme().check_public(self.context(), public_key)
    }

    /// Checks a private key's length, the range of its coefficients and its stored hash.
    #[inline]
    fn check_private_key(self, private_key: &[u8]) -> Result<(), Error> {
        Item::PrivateKey.expect_len(self.row_sizes().private_key, private_key.len())?;
        self.scheme().check_private(self.context(), private_key).map_err(|(_, error)| error)
    }

    /// Checks a ciphertext's length, and a hybrid's curve point. Nothing else that may be wrong with
    /// a ciphertext shows.
    #[inline]
    fn check_ciphertext(self, ciphertext: &[u8]) -> Result<(), Error> {
        Item::Ciphertext.expect_len(self.row_sizes().ciphertext, ciphertext.len())?;
        self.scheme().check_ciphertext(ciphertext)
    }

    /// Checks a public key, then makes a shared secret and the ciphertext that carries it.
    #[inline]
    fn encapsulate(
        self,
        random: &mut (impl RandomSource + ?Sized),
        public_key: &[u8],
        ciphertext: &mut [u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        expect_exchange(self, ciphertext, shared_secret)?;
        self.check_public_key(public_key)?;
        draw::<Self::CoinsBytes, _>(random, self.row_sizes().coins, |coins| {
            self.scheme().encapsulate(self.context(), public_key, coins, ciphertext, shared_secret)
        })
    }

    /// Checks a private key and recovers a ciphertext's shared secret. A wrong ciphertext of the
    /// right length is not an error: it gives a secret that its sender cannot know. The exception
    /// is a hybrid's bad curve point, which anyone can see: [`Error::InvalidCiphertext`].
    #[inline]
    fn decapsulate(
        self,
        private_key: &[u8],
        ciphertext: &[u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        decapsulate(self, KeyCheck::Now, private_key, ciphertext, shared_secret)
    }

    /// [`decapsulate`](Self::decapsulate) for a key that has already passed
    /// [`check_private_key`](Self::check_private_key), which saves a microcontroller an eighth of
    /// the time. A key that would not pass gives a useless secret instead of an error.
    #[inline]
    fn decapsulate_prechecked(
        self,
        private_key: &[u8],
        ciphertext: &[u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        decapsulate(self, KeyCheck::Done, private_key, ciphertext, shared_secret)
    }

    /// [`keygen`](Self::keygen) as many times as the buffers have room for. See [batches](Kem#batches).
    fn keygen_many(
        self,
        random: &mut (impl RandomSource + ?Sized),
        public_keys: &mut [u8],
        private_keys: &mut [u8],
    ) -> Result<(), BatchError> {
        batch::keygen(self, random, public_keys, private_keys)
    }

    /// [`encapsulate`](Self::encapsulate) once to each key. See [batches](Kem#batches).
    fn encapsulate_many(
        self,
        random: &mut (impl RandomSource + ?Sized),
        public_keys: &[u8],
        ciphertexts: &mut [u8],
        shared_secrets: &mut [u8],
    ) -> Result<(), BatchError> {
        batch::encapsulate(self, random, public_keys, ciphertexts, shared_secrets)
    }

    /// [`decapsulate`](Self::decapsulate) each ciphertext with its own key. See [batches](Kem#batches).
    fn decapsulate_many(
        self,
        private_keys: &[u8],
        ciphertexts: &[u8],
        shared_secrets: &mut [u8],
    ) -> Result<(), BatchError> {
        batch::decapsulate(self, private_keys, ciphertexts, shared_secrets)
    }
}

#[inline]
fn decapsulate<K: Kem>(
    kem: K,
    check: KeyCheck,
    private_key: &[u8],
    ciphertext: &[u8],
    shared_secret: &mut [u8],
) -> Result<(), Error> {
    Item::PrivateKey.expect_len(kem.row_sizes().private_key, private_key.len())?;
    expect_exchange(kem, ciphertext, shared_secret)?;
    kem.scheme().decapsulate(kem.context(), check, private_key, ciphertext, shared_secret)
}

/// Checks the lengths of key generation's strings.
#[inline]
fn expect_pair(kem: impl Kem, seed: &[u8], pk: &[u8], sk: &[u8]) -> Result<(), Error> {
    Item::Seed.expect_len(kem.row_sizes().seed, seed.len())?;
    Item::PublicKey.expect_len(kem.row_sizes().public_key, pk.len())?;
    Item::PrivateKey.expect_len(kem.row_sizes().private_key, sk.len())
}

/// Checks the lengths of a ciphertext and its secret.
#[inline]
pub(super) fn expect_exchange(kem: impl Kem, ct: &[u8], ss: &[u8]) -> Result<(), Error> {
    Item::Ciphertext.expect_len(kem.row_sizes().ciphertext, ct.len())?;
    Item::SharedSecret.expect_len(kem.row_sizes().shared_secret, ss.len())
}

/// Runs `operation` on `len` fresh random bytes, and wipes them.
#[inline]
pub(super) fn draw<S: Room, T>(
    random: &mut (impl RandomSource + ?Sized),
    len: usize,
    operation: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut storage = Secret::<S>::default();
    let bytes = storage.make(len)?;
    random.fill(bytes)?;
    operation(bytes)
}

//! The first layer: one-shot operations on byte strings.

use core::fmt::Debug;

use super::batch::{self, BatchError};
use crate::backend::Cpu;
use crate::scheme::{Context, KeyCheck, Scheme};
use crate::secret::{Secret, Zero};
use crate::{Algorithm, Backend, Error, Item, RandomSource, Schedule};

/// A byte array with room for one kind of string.
pub trait Storage: Zero + AsRef<[u8]> + AsMut<[u8]> + Clone + Send + Sync + 'static {}
impl<const N: usize> Storage for [u8; N] {}

/// The private half of [`Kem`].
pub trait Sealed: Copy + Debug + Send + Sync + 'static {
    type Scheme: Scheme;
    type PublicBytes: Storage;
    type PrivateBytes: Storage;
    type CiphertextBytes: Storage;
    type SeedBytes: Storage;
    type CoinsBytes: Storage;

    #[doc(hidden)]
    fn table_row(self) -> Algorithm;
    #[doc(hidden)]
    fn scheme(self) -> Self::Scheme;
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
        draw::<Self::SeedBytes, _>(random, self.algorithm().seed_len(), |seed| {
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
        Item::PublicKey.expect_len(self.algorithm().public_key_len(), public_key.len())?;
        self.scheme().check_public(self.context(), public_key)
    }

    /// Checks a private key's length, the range of its coefficients and its stored hash.
    #[inline]
    fn check_private_key(self, private_key: &[u8]) -> Result<(), Error> {
        Item::PrivateKey.expect_len(self.algorithm().private_key_len(), private_key.len())?;
        self.scheme().check_private(self.context(), private_key)
    }

    /// Checks a ciphertext's length, and a hybrid's curve point. Nothing else that may be wrong with
    /// a ciphertext shows.
    #[inline]
    fn check_ciphertext(self, ciphertext: &[u8]) -> Result<(), Error> {
        Item::Ciphertext.expect_len(self.algorithm().ciphertext_len(), ciphertext.len())?;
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
        draw::<Self::CoinsBytes, _>(random, self.algorithm().coins_len(), |coins| {
            self.encapsulate_for_tests(coins, public_key, ciphertext, shared_secret)
        })
    }

    /// [`encapsulate`](Self::encapsulate) with its randomness given, **for known-answer tests**.
    /// Whoever knows or guesses `coins` has the secret.
    #[inline]
    fn encapsulate_for_tests(
        self,
        coins: &[u8],
        public_key: &[u8],
        ciphertext: &mut [u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        Item::Coins.expect_len(self.algorithm().coins_len(), coins.len())?;
        expect_exchange(self, ciphertext, shared_secret)?;
        self.check_public_key(public_key)?;
        self.scheme().encapsulate(self.context(), public_key, coins, ciphertext, shared_secret)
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
    Item::PrivateKey.expect_len(kem.algorithm().private_key_len(), private_key.len())?;
    expect_exchange(kem, ciphertext, shared_secret)?;
    kem.scheme().decapsulate(kem.context(), check, private_key, ciphertext, shared_secret)
}

/// Checks the lengths of key generation's strings.
#[inline]
pub(super) fn expect_pair(kem: impl Kem, seed: &[u8], pk: &[u8], sk: &[u8]) -> Result<(), Error> {
    Item::Seed.expect_len(kem.algorithm().seed_len(), seed.len())?;
    Item::PublicKey.expect_len(kem.algorithm().public_key_len(), pk.len())?;
    Item::PrivateKey.expect_len(kem.algorithm().private_key_len(), sk.len())
}

/// Checks the lengths of a ciphertext and its secret.
#[inline]
pub(super) fn expect_exchange(kem: impl Kem, ct: &[u8], ss: &[u8]) -> Result<(), Error> {
    Item::Ciphertext.expect_len(kem.algorithm().ciphertext_len(), ct.len())?;
    Item::SharedSecret.expect_len(kem.algorithm().shared_secret_len(), ss.len())
}

/// Runs `operation` on `len` fresh random bytes, and wipes them.
#[inline]
pub(crate) fn draw<S: Storage, T>(
    random: &mut (impl RandomSource + ?Sized),
    len: usize,
    operation: impl FnOnce(&[u8]) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut storage = Secret::<S>::default();
    let bytes = &mut storage.as_mut()[..len];
    random.fill(bytes)?;
    operation(bytes)
}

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
    kem: K,
    context: Context,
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

    #[inline]
    fn context(self) -> Context {
        self.context
    }

    #[inline]
    fn table_row(self) -> Algorithm {
        self.kem.table_row()
    }

    #[inline]
    fn scheme(self) -> K::Scheme {
        self.kem.scheme()
    }
}

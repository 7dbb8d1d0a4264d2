//! The third layer: keys expanded once for repeated use.

use core::fmt;

use super::kem::{draw, expect_exchange};
use super::outputs::encapsulation;
use super::room::{Place, Room};
use crate::scheme::{PreparedPrivate, PreparedPublic};
use crate::secret::Secret;
use crate::secret::stack::{build, try_build};
use crate::{
    Algorithm, Ciphertext, Error, Item, Kem, PrivateKey, PublicKey, RandomSource, SharedSecret,
};

const HAS_ROOM: &str = "the heap has room for a prepared key";

/// A public key with everything computed that does not depend on the coins. Threads can share it.
///
/// On a CPU with AVX-512 IFMA, an X-Wing key that is used often allocates a table of 60 KiB, once.
///
/// ```
/// use fleetkem::{MlKem768, OsRandom, PrivateKey};
///
/// let key = PrivateKey::generate(MlKem768, &mut OsRandom)?;
/// let (sender, receiver) = (key.public_key().prepare(), key.prepare());
/// for _ in 0..10 {
///     let (ciphertext, secret) = sender.encapsulate(&mut OsRandom)?;
///     assert_eq!(receiver.decapsulate(&ciphertext)?, secret);
/// }
/// # Ok::<(), fleetkem::Error>(())
/// ```
pub struct PreparedPublicKey<K: Kem = Algorithm> {
    kem: K,
    pub(super) place: K::PreparedPublic,
}

/// A private key with everything computed that does not depend on the ciphertext. Threads can
/// share it. It is wiped on drop, and never printed.
pub struct PreparedPrivateKey<K: Kem = Algorithm> {
    kem: K,
    pub(super) place: K::PreparedPrivate,
}

impl<K: Kem> PublicKey<K> {
    /// Expands the key for repeated use. That costs about one encapsulation.
    pub fn prepare(&self) -> PreparedPublicKey<K> {
        let mut prepared = PreparedPublicKey::blank(self.kem());
        prepared.fill(self).expect(HAS_ROOM);
        prepared
    }

    /// [`prepare`](Self::prepare), where a full heap is [`Error::OutOfMemory`] and not a panic.
    pub fn try_prepare(&self) -> Result<PreparedPublicKey<K>, Error> {
        let mut prepared = PreparedPublicKey::blank(self.kem());
        prepared.fill(self).map(|()| prepared)
    }
}

impl<K: Kem> PrivateKey<K> {
    /// Expands the key for repeated use. That costs about one decapsulation.
    pub fn prepare(&self) -> PreparedPrivateKey<K> {
        build(|| PreparedPrivateKey::blank(self.kem()), |it| it.fill(self).expect(HAS_ROOM))
    }

    /// [`prepare`](Self::prepare), where a full heap is [`Error::OutOfMemory`] and not a panic.
    pub fn try_prepare(&self) -> Result<PreparedPrivateKey<K>, Error> {
        try_build(|| PreparedPrivateKey::blank(self.kem()), |it| it.fill(self))
    }

    /// Makes a new key and its prepared form, for about the cost of the key alone.
    pub fn generate_prepared(
        kem: K,
        random: &mut (impl RandomSource + ?Sized),
    ) -> Result<(Self, PreparedPrivateKey<K>), Error> {
        draw::<K::SeedBytes, _>(random, kem.row_sizes().seed, |seed| {
            Self::from_seed_prepared(kem, seed)
        })
    }

    /// [`generate_prepared`](Self::generate_prepared) for the key of a seed.
    pub fn from_seed_prepared(kem: K, seed: &[u8]) -> Result<(Self, PreparedPrivateKey<K>), Error> {
        try_build(
            || (Self::blank(kem), PreparedPrivateKey::blank(kem)),
            |(key, prepared)| key.fill_by(seed, |pk, sk| prepared.keygen(seed, pk, sk)),
        )
    }
}

impl<K: Kem> PreparedPublicKey<K> {
    #[inline]
    fn blank(kem: K) -> Self {
        Self { kem, place: Default::default() }
    }

    fn fill(&mut self, key: &PublicKey<K>) -> Result<(), Error> {
        self.place.make(self.kem.row_number())?.prepare(self.kem.context(), key.as_bytes());
        Ok(())
    }

    /// The algorithm, as it was given.
    pub fn kem(&self) -> K {
        self.kem
    }

    /// Makes a shared secret and the ciphertext that carries it.
    pub fn encapsulate(
        &self,
        random: &mut (impl RandomSource + ?Sized),
    ) -> Result<(Ciphertext<K>, SharedSecret), Error> {
        encapsulation(self.kem, |ct, ss| self.encapsulate_into(random, ct, ss))
    }

    /// [`encapsulate`](Self::encapsulate) into the caller's buffers, which must have exactly the
    /// algorithm's lengths.
    pub fn encapsulate_into(
        &self,
        random: &mut (impl RandomSource + ?Sized),
        ciphertext: &mut [u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        expect_exchange(self.kem, ciphertext, shared_secret)?;
        draw::<K::CoinsBytes, _>(random, self.kem.row_sizes().coins, |coins| {
            self.place.key().encapsulate(self.kem.context(), coins, ciphertext, shared_secret)
        })
    }
}

impl<K: Kem> PreparedPrivateKey<K> {
    /// Makes a key that is never stored, as for one handshake, and writes its public key. Nothing
    /// that key generation has computed is computed again.
    ///
    /// ```
    /// use fleetkem::{MlKem768, OsRandom, PreparedPrivateKey, PublicKey};
    ///
    /// let mut share = [0; MlKem768::PUBLIC_KEY_LEN];
    /// let key = PreparedPrivateKey::generate(MlKem768, &mut OsRandom, &mut share)?;
    /// let (ciphertext, secret) = PublicKey::from_bytes(MlKem768, &share)?.encapsulate(&mut OsRandom)?;
    /// assert_eq!(key.decapsulate(&ciphertext)?, secret);
    /// # Ok::<(), fleetkem::Error>(())
    /// ```
    pub fn generate(
        kem: K,
        random: &mut (impl RandomSource + ?Sized),
        public_key: &mut [u8],
    ) -> Result<Self, Error> {
        let len = kem.row_sizes();
        Item::PublicKey.expect_len(len.public_key, public_key.len())?;
        let fill = |key: &mut Self| {
            let mut sk = Secret::<K::PrivateBytes>::default();
            let sk = sk.make(len.private_key)?;
            draw::<K::SeedBytes, _>(random, len.seed, |seed| key.keygen(seed, public_key, sk))
        };
        try_build(|| Self::blank(kem), fill)
    }

    #[inline]
    fn blank(kem: K) -> Self {
        Self { kem, place: Default::default() }
    }

    fn fill(&mut self, key: &PrivateKey<K>) -> Result<(), Error> {
        self.place.make(self.kem.row_number())?.prepare(self.kem.context(), key.as_bytes());
        Ok(())
    }

    fn keygen(&mut self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) -> Result<(), Error> {
        self.place.make(self.kem.row_number())?.keygen(self.kem.context(), seed, pk, sk)
    }

    /// The algorithm, as it was given.
    pub fn kem(&self) -> K {
        self.kem
    }

    /// Recovers a ciphertext's shared secret. The only errors are a wrong length and a hybrid's bad
    /// point: any other wrong ciphertext gives a secret that its sender cannot know.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        try_build(
            || SharedSecret::blank(self.kem),
            |secret| self.decapsulate_into(ciphertext, secret.bytes_mut()),
        )
    }

    /// [`decapsulate`](Self::decapsulate) into the caller's buffer, which must have exactly the
    /// algorithm's length. Wiping it is up to the caller.
    pub fn decapsulate_into(
        &self,
        ciphertext: &[u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        expect_exchange(self.kem, ciphertext, shared_secret)?;
        self.place.key().decapsulate(self.kem.context(), ciphertext, shared_secret)
    }
}

impl<K: Kem> fmt::Debug for PreparedPublicKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreparedPublicKey({})", self.kem.algorithm())
    }
}

impl<K: Kem> fmt::Debug for PreparedPrivateKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PreparedPrivateKey({})", self.kem.algorithm())
    }
}

//! The third layer: keys expanded once for repeated use.

use core::fmt;

use super::kem::{draw, expect_exchange, expect_pair};
use super::outputs::encapsulation;
use crate::scheme::Scheme;
use crate::secret::Secret;
use crate::secret::stack::{build, try_build};
use crate::{Algorithm, Ciphertext, Error, Kem, PrivateKey, PublicKey, RandomSource, SharedSecret};

/// A public key with everything computed that does not depend on the coins. Threads can share it.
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
    pub(super) key: <K::Scheme as Scheme>::PreparedPublic,
}

/// A private key with everything computed that does not depend on the ciphertext. Threads can
/// share it. It is wiped on drop, and never printed.
pub struct PreparedPrivateKey<K: Kem = Algorithm> {
    kem: K,
    pub(super) key: <K::Scheme as Scheme>::PreparedPrivate,
}

impl<K: Kem> PublicKey<K> {
    /// Expands the key for repeated use. That costs about one encapsulation.
    pub fn prepare(&self) -> PreparedPublicKey<K> {
        let mut prepared = PreparedPublicKey::blank(self.kem());
        prepared.fill(self);
        prepared
    }
}

impl<K: Kem> PrivateKey<K> {
    /// Expands the key for repeated use. That costs about one decapsulation.
    pub fn prepare(&self) -> PreparedPrivateKey<K> {
        build(|| PreparedPrivateKey::blank(self.kem()), |prepared| prepared.fill(self))
    }
}

impl<K: Kem> PreparedPublicKey<K> {
    #[inline]
    pub(super) fn blank(kem: K) -> Self {
        Self { kem, key: Default::default() }
    }

    pub(super) fn fill(&mut self, key: &PublicKey<K>) {
        self.kem.scheme().prepare_public(self.kem.context(), key.as_bytes(), &mut self.key);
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
        draw::<K::CoinsBytes, _>(random, self.kem.algorithm().coins_len(), |coins| {
            self.encapsulate_for_tests(coins)
        })
    }

    /// [`encapsulate`](Self::encapsulate) into the caller's buffers, which must have exactly the
    /// algorithm's lengths. For a key chosen by name, that saves moving the largest ciphertext.
    pub fn encapsulate_into(
        &self,
        random: &mut (impl RandomSource + ?Sized),
        ciphertext: &mut [u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        let (algorithm, cx) = (self.kem.algorithm(), self.kem.context());
        expect_exchange(self.kem, ciphertext, shared_secret)?;
        draw::<K::CoinsBytes, _>(random, algorithm.coins_len(), |coins| {
            self.kem.scheme().encapsulate_prepared(cx, &self.key, coins, ciphertext, shared_secret)
        })
    }

    /// [`encapsulate`](Self::encapsulate) with its randomness given, **for known-answer tests**.
    /// Whoever knows or guesses `coins` has the secret.
    pub fn encapsulate_for_tests(
        &self,
        coins: &[u8],
    ) -> Result<(Ciphertext<K>, SharedSecret), Error> {
        encapsulation(self.kem, coins, |ciphertext, secret| {
            self.kem.scheme().encapsulate_prepared(
                self.kem.context(),
                &self.key,
                coins,
                ciphertext,
                secret,
            )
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
        try_build(|| Self::blank(kem), |key| key.fill_at_random(random, public_key))
    }

    #[inline]
    pub(super) fn blank(kem: K) -> Self {
        Self { kem, key: Default::default() }
    }

    pub(super) fn fill(&mut self, key: &PrivateKey<K>) {
        self.kem.scheme().prepare_private(self.kem.context(), key.as_bytes(), &mut self.key);
    }

    pub(super) fn fill_from_seed(
        &mut self,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        expect_pair(self.kem, seed, pk, sk)?;
        self.kem.scheme().keygen_prepared(self.kem.context(), seed, pk, sk, &mut self.key)
    }

    pub(super) fn fill_at_random(
        &mut self,
        random: &mut (impl RandomSource + ?Sized),
        pk: &mut [u8],
    ) -> Result<(), Error> {
        let (algorithm, mut sk) = (self.kem.algorithm(), Secret::<K::PrivateBytes>::default());
        let sk = &mut sk.as_mut()[..algorithm.private_key_len()];
        draw::<K::SeedBytes, _>(random, algorithm.seed_len(), |seed| {
            self.fill_from_seed(seed, pk, sk)
        })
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
        let kem = self.kem;
        expect_exchange(kem, ciphertext, shared_secret)?;
        kem.scheme().decapsulate_prepared(kem.context(), &self.key, ciphertext, shared_secret)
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

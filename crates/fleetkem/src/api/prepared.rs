//! The third layer: keys expanded once for repeated use.

use core::fmt;

use super::kem::draw;
use super::keys::encapsulation;
use crate::backend::wipe::{build, try_build};
use crate::scheme::Scheme;
use crate::{
    Algorithm, Ciphertext, Error, Item, Kem, PrivateKey, PublicKey, RandomSource, SharedSecret,
};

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
    key: <K::Scheme as Scheme>::PreparedPublic,
}

/// A private key with everything computed that does not depend on the ciphertext. Threads can
/// share it. It is wiped on drop, and never printed.
pub struct PreparedPrivateKey<K: Kem = Algorithm> {
    kem: K,
    key: <K::Scheme as Scheme>::PreparedPrivate,
}

impl<K: Kem> PublicKey<K> {
    /// Expands the key for repeated use. That costs about one encapsulation.
    pub fn prepare(&self) -> PreparedPublicKey<K> {
        let mut prepared = PreparedPublicKey { kem: self.kem(), key: Default::default() };
        self.kem().scheme().prepare_public(
            self.kem().context(),
            self.as_bytes(),
            &mut prepared.key,
        );
        prepared
    }
}

impl<K: Kem> PrivateKey<K> {
    /// Expands the key for repeated use. That costs about one decapsulation.
    pub fn prepare(&self) -> PreparedPrivateKey<K> {
        let (kem, sk) = (self.kem(), self.as_bytes());
        build(
            || PreparedPrivateKey { kem, key: Default::default() },
            |prepared| kem.scheme().prepare_private(kem.context(), sk, &mut prepared.key),
        )
    }
}

impl<K: Kem> PreparedPublicKey<K> {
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
        Item::Ciphertext.expect_len(algorithm.ciphertext_len(), ciphertext.len())?;
        Item::SharedSecret.expect_len(algorithm.shared_secret_len(), shared_secret.len())?;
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
    /// The algorithm, as it was given.
    pub fn kem(&self) -> K {
        self.kem
    }

    /// Recovers a ciphertext's shared secret. The only error is a wrong length: any other wrong
    /// ciphertext gives a secret that its sender cannot know.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        let (algorithm, cx) = (self.kem.algorithm(), self.kem.context());
        Item::Ciphertext.expect_len(algorithm.ciphertext_len(), ciphertext.len())?;
        try_build(
            || SharedSecret::blank(self.kem),
            |secret| {
                self.kem.scheme().decapsulate_prepared(
                    cx,
                    &self.key,
                    ciphertext,
                    secret.bytes_mut(),
                )
            },
        )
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

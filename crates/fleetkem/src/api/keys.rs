//! The second layer: owned keys, checked when they are made.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::kem::{draw, expect_exchange};
use super::outputs::encapsulation;
use super::room::Room;
use crate::backend::constant_time::reveal_difference;
use crate::scheme::Scheme;
use crate::secret::stack::{build, try_build};
use crate::secret::{Secret, Zero};
use crate::{Algorithm, Ciphertext, Error, Item, Kem, KeyFault, RandomSource, SharedSecret};

/// That of a TLS group with P-384.
const MAX_SHARED_SECRET_LEN: usize = 32 + 48;

/// A public key that has passed [`Kem::check_public_key`].
#[derive(Clone)]
pub struct PublicKey<K: Kem = Algorithm> {
    kem: K,
    bytes: K::PublicBytes,
}

impl<K: Kem> PublicKey<K> {
    /// Checks and copies the scheme's own byte string.
    pub fn from_bytes(kem: K, bytes: &[u8]) -> Result<Self, Error> {
        kem.check_public_key(bytes)?;
        let mut key = Self { kem, bytes: Zero::ZERO };
        key.bytes.make(bytes.len())?.copy_from_slice(bytes);
        Ok(key)
    }

    /// The algorithm, as it was given.
    pub fn kem(&self) -> K {
        self.kem
    }

    /// The scheme's own byte string.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.kem.row_sizes().public_key]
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
        let (kem, pk) = (self.kem, self.as_bytes());
        expect_exchange(kem, ciphertext, shared_secret)?;
        draw::<K::CoinsBytes, _>(random, kem.row_sizes().coins, |coins| {
            kem.scheme().encapsulate(kem.context(), pk, coins, ciphertext, shared_secret)
        })
    }
}

/// A private key that has passed [`Kem::check_private_key`], with its public key, and its seed if
/// it was made from one. It is wiped on drop, and never printed.
pub struct PrivateKey<K: Kem = Algorithm> {
    public: PublicKey<K>,
    /// The key, and then room for its seed.
    bytes: Secret<K::PrivateBytes>,
    has_seed: bool,
}

impl<K: Kem> PrivateKey<K> {
    /// Makes a new key.
    pub fn generate(kem: K, random: &mut (impl RandomSource + ?Sized)) -> Result<Self, Error> {
        draw::<K::SeedBytes, _>(random, kem.row_sizes().seed, |seed| Self::from_seed(kem, seed))
    }

    /// Makes the key of a seed: `d ‖ z` for the lattice schemes.
    ///
    /// A seed belongs to one algorithm: under two, it can give the same secret vector.
    ///
    /// ```
    /// use fleetkem::{MlKem768, OsRandom, PrivateKey};
    ///
    /// let key = PrivateKey::generate(MlKem768, &mut OsRandom)?;
    /// let again = PrivateKey::from_seed(MlKem768, key.seed()?)?;
    /// assert_eq!(again.public_key(), key.public_key());
    /// # Ok::<(), fleetkem::Error>(())
    /// ```
    // Out of line, so that the key being built does not stay in the caller's frame.
    #[inline(never)]
    pub fn from_seed(kem: K, seed: &[u8]) -> Result<Self, Error> {
        try_build(|| Self::blank(kem), |key| key.fill_from_seed(seed))
    }

    /// Checks and copies the scheme's own byte string. For a key of unknown origin, also
    /// [`validate`](Self::validate) it.
    pub fn from_bytes(kem: K, bytes: &[u8]) -> Result<Self, Error> {
        try_build(|| Self::blank(kem), |key| key.fill_from_bytes(bytes))
    }

    /// Makes the key of a seed, and checks that it is `bytes`.
    pub fn from_seed_and_bytes(kem: K, seed: &[u8], bytes: &[u8]) -> Result<Self, Error> {
        try_build(|| Self::blank(kem), |key| key.fill_from_both(seed, bytes))
    }

    /// A blank key's public key, private key and seed, to be filled.
    #[inline]
    fn room(&mut self) -> Result<[&mut [u8]; 3], Error> {
        let len = self.kem().row_sizes();
        let (sk, seed) = self.bytes.make(len.private_key + len.seed)?.split_at_mut(len.private_key);
        Ok([self.public.bytes.make(len.public_key)?, sk, seed])
    }

    pub(crate) fn fill_from_seed(&mut self, seed: &[u8]) -> Result<(), Error> {
        let kem = self.kem();
        self.fill_by(seed, |pk, sk| kem.keygen_from_seed(seed, pk, sk))
    }

    /// Has `keygen` write the public and the private key of `seed`.
    pub(super) fn fill_by(
        &mut self,
        seed: &[u8],
        keygen: impl FnOnce(&mut [u8], &mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let [pk, sk, kept_seed] = self.room()?;
        Item::Seed.expect_len(kept_seed.len(), seed.len())?;
        keygen(pk, sk)?;
        kept_seed.copy_from_slice(seed);
        self.has_seed = true;
        Ok(())
    }

    pub(crate) fn fill_from_bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let kem = self.kem();
        kem.check_private_key(bytes)?;
        if kem.algorithm().private_key_is_seed() {
            return self.fill_from_seed(bytes);
        }
        let [pk, sk, _] = self.room()?;
        sk.copy_from_slice(bytes);
        kem.scheme().public_key(kem.context(), bytes, pk);
        Ok(())
    }

    pub(crate) fn fill_from_both(&mut self, seed: &[u8], bytes: &[u8]) -> Result<(), Error> {
        Item::PrivateKey.expect_len(self.kem().row_sizes().private_key, bytes.len())?;
        self.fill_from_seed(seed)?;
        // Public: the caller is told whether the key is consistent.
        if reveal_difference(self.as_bytes(), bytes) {
            return Err(Error::InvalidPrivateKey(KeyFault::Seed));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn blank(kem: K) -> Self {
        Self {
            public: PublicKey { kem, bytes: Zero::ZERO },
            bytes: Secret::default(),
            has_seed: false,
        }
    }

    /// Checks that the secret belongs to the public key, by a trial exchange. A key with a seed
    /// was computed from it, and always passes.
    pub fn validate(&self) -> Result<(), Error> {
        if self.has_seed {
            return Ok(());
        }
        let (len, mut ct) = (self.kem().row_sizes(), K::CiphertextBytes::ZERO);
        let ct = ct.make(len.ciphertext)?;
        let mut secrets = Secret::<[[u8; MAX_SHARED_SECRET_LEN]; 2]>::default();
        let [sent, received] = secrets.each_mut().map(|secret| &mut secret[..len.shared_secret]);
        // The trial looks for damage, so its coins need not be secret. Zero would be no scalar.
        let mut ones = |coins: &mut [u8]| {
            coins.fill(1);
            Ok(())
        };
        self.public.encapsulate_into(&mut ones, ct, sent)?;
        self.decapsulate_into(ct, received)?;
        // Public: the caller is told whether the key is consistent.
        if reveal_difference(sent, received) {
            return Err(Error::InvalidPrivateKey(KeyFault::Trial));
        }
        Ok(())
    }

    /// The algorithm, as it was given.
    pub fn kem(&self) -> K {
        self.public.kem
    }

    /// The public key.
    pub fn public_key(&self) -> &PublicKey<K> {
        &self.public
    }

    /// The scheme's own byte string. It is secret.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes.as_ref()[..self.kem().row_sizes().private_key]
    }

    /// The seed, which is secret, or [`Error::NoSeed`] for a key made from its expanded form.
    pub fn seed(&self) -> Result<&[u8], Error> {
        let len = self.kem().row_sizes();
        let seed = &self.bytes.as_ref()[len.private_key..][..len.seed];
        self.has_seed.then_some(seed).ok_or(Error::NoSeed)
    }

    /// Recovers a ciphertext's shared secret. The only errors are a wrong length and a hybrid's bad
    /// point: any other wrong ciphertext gives a secret that its sender cannot know.
    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SharedSecret, Error> {
        try_build(
            || SharedSecret::blank(self.kem()),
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
        self.kem().decapsulate_prechecked(self.as_bytes(), ciphertext, shared_secret)
    }
}

impl<K: Kem> Clone for PrivateKey<K> {
    fn clone(&self) -> Self {
        build(
            || Self::blank(self.kem()),
            |key| {
                let [pk, sk, seed] = key.room().expect("the heap has room for a key");
                pk.copy_from_slice(self.public.as_bytes());
                sk.copy_from_slice(self.as_bytes());
                seed.copy_from_slice(&self.bytes.as_ref()[sk.len()..][..seed.len()]);
                key.has_seed = self.has_seed;
            },
        )
    }
}

impl<K: Kem> AsRef<[u8]> for PublicKey<K> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl<K: Kem> PartialEq for PublicKey<K> {
    fn eq(&self, other: &Self) -> bool {
        self.kem.algorithm() == other.kem.algorithm() && self.as_bytes() == other.as_bytes()
    }
}

impl<K: Kem> Eq for PublicKey<K> {}

impl<K: Kem> Hash for PublicKey<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kem.algorithm(), self.as_bytes()).hash(state);
    }
}

impl<K: Kem> fmt::Debug for PublicKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({})", self.kem.algorithm())
    }
}

impl<K: Kem> fmt::Debug for PrivateKey<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PrivateKey({})", self.kem().algorithm())
    }
}

//! A key of any type: one of the library's, and the checks on the parts that OpenSSL gives for it.

use fleetkem::keyfile::{Format, KeyFile, Kind};
use fleetkem::tls::ClientKey;
use fleetkem::{
    Item, Kem, OsRandom, PreparedPrivateKey, PrivateKey, PublicKey, RandomError, RandomSource,
};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use crate::error::{Reason, Result, expect_len};
use crate::key_type::KeyType;

/// It was checked when it was made, and never changes.
pub enum Key {
    Public(KeyType, Vec<u8>),
    Pair(PrivateKey, PreparedPrivateKey),
    HybridPair(ClientKey),
}

/// The byte strings that can stand for a key.
#[derive(Clone, Copy, Default)]
pub struct Parts<'a> {
    pub seed: Option<&'a [u8]>,
    pub private: Option<&'a [u8]>,
    pub public: Option<&'a [u8]>,
}

/// The bytes that the caller gave, whose length has been checked, or else fresh ones from the
/// operating system, which leaves no state for `fork` to duplicate.
pub struct Randomness(pub Option<Zeroizing<Vec<u8>>>);

impl RandomSource for Randomness {
    fn fill(&mut self, bytes: &mut [u8]) -> std::result::Result<(), RandomError> {
        let Some(given) = self.0.take() else { return OsRandom.fill(bytes) };
        bytes.copy_from_slice(&given);
        Ok(())
    }
}

impl Key {
    pub fn generate(key_type: KeyType, mut random: Randomness) -> Result<Self> {
        Ok(match key_type {
            KeyType::Algorithm(algorithm) => {
                let (key, prepared) = PrivateKey::generate_prepared(algorithm, &mut random)?;
                Self::Pair(key, prepared)
            }
            KeyType::Hybrid(group) => Self::HybridPair(ClientKey::generate(group, &mut random)?),
        })
    }

    /// Makes a key from the first part that is present, and checks that the others agree with it.
    pub fn from_parts(key_type: KeyType, parts: Parts) -> Result<Self> {
        if let Some(private) = parts.private {
            expect_len(Item::PrivateKey, key_type.private_key_len(), private)?;
        }
        let key = match parts {
            Parts { seed: Some(seed), .. } => {
                expect_len(Item::Seed, key_type.seed_len(), seed)?;
                Self::generate(key_type, Randomness(Some(seed.to_vec().into())))?
            }
            Parts { private: Some(private), .. } => Self::from_private(key_type, private)?,
            Parts { public: Some(public), .. } => return Self::from_public(key_type, public),
            _ => return Err(Reason::MissingKey.because("no seed, private key or public key")),
        };
        // Public: the caller is told whether the key is consistent.
        if let Some(private) = parts.private
            && !bool::from(private.ct_eq(key.private()?))
        {
            return Err(Reason::PrivateKey.because("it is not the key of the seed"));
        }
        if parts.public.is_some_and(|public| public != key.public()) {
            return Err(Reason::PublicKey.because("it does not belong to the private key"));
        }
        Ok(key)
    }

    fn from_private(key_type: KeyType, bytes: &[u8]) -> Result<Self> {
        match key_type {
            KeyType::Algorithm(algorithm) => {
                let key = PrivateKey::from_bytes(algorithm, bytes)?;
                key.validate()?;
                Self::prepared(key)
            }
            KeyType::Hybrid(group) => Ok(Self::HybridPair(ClientKey::from_bytes(group, bytes)?)),
        }
    }

    fn prepared(key: PrivateKey) -> Result<Self> {
        let prepared = key.try_prepare()?;
        Ok(Self::Pair(key, prepared))
    }

    pub fn from_public(key_type: KeyType, bytes: &[u8]) -> Result<Self> {
        expect_len(Item::PublicKey, key_type.public_key_len(), bytes)?;
        match key_type {
            KeyType::Algorithm(algorithm) => algorithm.check_public_key(bytes)?,
            KeyType::Hybrid(group) => group.check_client_share(bytes)?,
        }
        Ok(Self::Public(key_type, bytes.into()))
    }

    pub fn from_file(file: &KeyFile) -> Result<Self> {
        let algorithm = file.algorithm();
        match file.kind() {
            Kind::Private => Self::prepared(file.private_key(algorithm)?),
            Kind::Public => {
                let bytes = file.public_key(algorithm)?.as_bytes().into();
                Ok(Self::Public(KeyType::Algorithm(algorithm), bytes))
            }
        }
    }

    pub fn key_type(&self) -> KeyType {
        match self {
            Self::Public(key_type, _) => *key_type,
            Self::Pair(key, _) => KeyType::Algorithm(key.kem()),
            Self::HybridPair(key) => KeyType::Hybrid(key.group()),
        }
    }

    fn public(&self) -> &[u8] {
        match self {
            Self::Public(_, bytes) => bytes,
            Self::Pair(key, _) => key.public_key().as_bytes(),
            Self::HybridPair(key) => key.share(),
        }
    }

    pub fn parts(&self) -> Parts<'_> {
        let (seed, private) = match self {
            Self::Public(..) => (None, None),
            Self::Pair(key, _) => (key.seed().ok(), Some(key.as_bytes())),
            Self::HybridPair(key) => (key.seed().ok(), Some(key.as_bytes())),
        };
        Parts { seed, private, public: Some(self.public()) }
    }

    pub fn private(&self) -> Result<&[u8]> {
        self.parts().private.ok_or_else(no_private_key)
    }

    /// The private key of an algorithm, which can write its own files.
    pub fn for_file(&self) -> Result<&PrivateKey> {
        let Self::Pair(key, _) = self else { return Err(no_private_key()) };
        Ok(key)
    }

    pub fn public_file(&self, format: Format) -> Result<Vec<u8>> {
        let KeyType::Algorithm(algorithm) = self.key_type() else {
            return Err(Reason::KeyFile.because("a TLS group's keys have no files"));
        };
        Ok(PublicKey::from_bytes(algorithm, self.public())?.export(format)?)
    }

    /// Gives a ciphertext and its secret.
    pub fn encapsulate(&self, mut random: Randomness) -> Result<(Vec<u8>, Zeroizing<Vec<u8>>)> {
        let (key_type, public, random) = (self.key_type(), self.public(), &mut random);
        let (mut ciphertext, mut secret) =
            (vec![0; key_type.ciphertext_len()], self.blank_secret());
        match key_type {
            KeyType::Algorithm(kem) => {
                kem.encapsulate(random, public, &mut ciphertext, &mut secret)
            }
            KeyType::Hybrid(group) => {
                group.encapsulate(random, public, &mut ciphertext, &mut secret)
            }
        }?;
        Ok((ciphertext, secret))
    }

    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<Zeroizing<Vec<u8>>> {
        expect_len(Item::Ciphertext, self.key_type().ciphertext_len(), ciphertext)?;
        let mut secret = self.blank_secret();
        match self {
            Self::Public(..) => return Err(no_private_key()),
            Self::Pair(_, prepared) => prepared.decapsulate_into(ciphertext, &mut secret)?,
            Self::HybridPair(key) => key.decapsulate_into(ciphertext, &mut secret)?,
        }
        Ok(secret)
    }

    fn blank_secret(&self) -> Zeroizing<Vec<u8>> {
        vec![0; self.key_type().shared_secret_len()].into()
    }
}

fn no_private_key() -> crate::error::Error {
    Reason::MissingKey.because("no private key")
}

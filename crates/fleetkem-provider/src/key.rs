//! Keys and their operations, written once for pure and hybrid key types.
//!
//! Each byte string is split after the KEM's part. The rest is X25519's, and empty unless the type
//! is a hybrid.

use fleetkem::{Item, Kem, PrivateKey};
use subtle::ConstantTimeEq;

use crate::error::{Reason, Result, expect_len};
use crate::key_type::KeyType;
use crate::wipe::{SecretBytes, wiping_stack};
use crate::x25519::{self, Peer};

/// More than the stack that holds copies of an owned private key while one is imported.
const IMPORT_STACK: usize = 64 << 10;

/// A public key or a key pair. It was checked when it was made, and never changes.
pub struct Key {
    key_type: KeyType,
    public: Vec<u8>,
    private: Option<SecretBytes>,
    seed: Option<SecretBytes>,
}

/// The byte strings that can stand for a key.
#[derive(Clone, Copy, Default)]
pub struct Parts<'a> {
    pub seed: Option<&'a [u8]>,
    pub private: Option<&'a [u8]>,
    pub public: Option<&'a [u8]>,
}

impl Key {
    pub fn generate(key_type: KeyType) -> Result<Self> {
        Self::from_seed(key_type, &SecretBytes::random(key_type.seed_len())?)
    }

    /// Makes a key from the first part that is present, and checks that the others agree with it.
    pub fn from_parts(key_type: KeyType, parts: Parts) -> Result<Self> {
        let key = match parts {
            Parts { seed: Some(seed), .. } => Self::from_seed(key_type, seed)?,
            Parts { private: Some(private), .. } => Self::from_private(key_type, private)?,
            Parts { public: Some(public), .. } => return Self::from_public(key_type, public),
            _ => return Err(Reason::MissingKey.because("no seed, private key or public key")),
        };
        if let Some(private) = parts.private {
            expect_len(Item::PrivateKey, key_type.private_key_len(), private)?;
            // Public: the caller is told whether the key is consistent.
            if !bool::from(private.ct_eq(key.private()?)) {
                return Err(Reason::PrivateKey.because("it is not the key of the seed"));
            }
        }
        if parts.public.is_some_and(|public| public != key.public) {
            return Err(Reason::PublicKey.because("it does not belong to the private key"));
        }
        Ok(key)
    }

    pub fn from_seed(key_type: KeyType, seed: &[u8]) -> Result<Self> {
        expect_len(Item::Seed, key_type.seed_len(), seed)?;
        let (kem_seed, x25519_key) = seed.split_at(key_type.kem.seed_len());
        let key = Self::pair(key_type, x25519_key, |public, private| {
            Ok(key_type.kem.keygen_from_seed(kem_seed, public, private)?)
        })?;
        Ok(Self { seed: Some(SecretBytes::copy_of(seed)), ..key })
    }

    fn from_private(key_type: KeyType, bytes: &[u8]) -> Result<Self> {
        expect_len(Item::PrivateKey, key_type.private_key_len(), bytes)?;
        if key_type.private_key_len() == key_type.seed_len() {
            // HQC's private key is its seed.
            return Self::from_seed(key_type, bytes);
        }
        let (kem_key, x25519_key) = bytes.split_at(key_type.kem.private_key_len());
        Self::pair(key_type, x25519_key, |public, private| {
            wiping_stack::<IMPORT_STACK, _>(|| {
                let key = PrivateKey::from_bytes(key_type.kem, kem_key)?;
                key.validate()?;
                public.copy_from_slice(key.public_key().as_bytes());
                private.copy_from_slice(kem_key);
                Ok(())
            })
        })
    }

    /// A key pair whose KEM halves, public and private, are written by `fill`.
    fn pair(
        key_type: KeyType,
        x25519_key: &[u8],
        fill: impl FnOnce(&mut [u8], &mut [u8]) -> Result<()>,
    ) -> Result<Self> {
        let mut public = vec![0; key_type.public_key_len()];
        let mut private = SecretBytes::blank(key_type.private_key_len());
        let (kem_public, x25519_public) = public.split_at_mut(key_type.kem.public_key_len());
        let (kem_private, x25519_private) = private.split_at_mut(key_type.kem.private_key_len());
        fill(kem_public, kem_private)?;
        if key_type.is_hybrid {
            x25519_private.copy_from_slice(x25519_key);
            x25519::derive_public_key(x25519_key, x25519_public);
        }
        Ok(Self { key_type, public, private: Some(private), seed: None })
    }

    pub fn from_public(key_type: KeyType, bytes: &[u8]) -> Result<Self> {
        expect_len(Item::PublicKey, key_type.public_key_len(), bytes)?;
        let (kem_key, x25519_key) = bytes.split_at(key_type.kem.public_key_len());
        key_type.kem.check_public_key(kem_key)?;
        x25519_peer(key_type, x25519_key, Reason::PublicKey)?;
        Ok(Self { key_type, public: bytes.into(), private: None, seed: None })
    }

    pub fn key_type(&self) -> KeyType {
        self.key_type
    }

    pub fn parts(&self) -> Parts<'_> {
        Parts {
            seed: self.seed.as_deref(),
            private: self.private.as_deref(),
            public: Some(&self.public),
        }
    }

    pub fn private(&self) -> Result<&[u8]> {
        self.private.as_deref().ok_or_else(|| Reason::MissingKey.because("no private key"))
    }

    /// Gives a ciphertext and its secret. Whoever knows or guesses `coins` has that secret.
    pub fn encapsulate(&self, coins: &[u8]) -> Result<(Vec<u8>, SecretBytes)> {
        let (key_type, kem) = (self.key_type, self.key_type.kem);
        expect_len(Item::Coins, key_type.coins_len(), coins)?;
        let mut ciphertext = vec![0; key_type.ciphertext_len()];
        let mut secret = SecretBytes::blank(key_type.shared_secret_len());

        let (kem_coins, ephemeral_key) = coins.split_at(kem.coins_len());
        let (kem_key, x25519_key) = self.public.split_at(kem.public_key_len());
        let (kem_ciphertext, x25519_share) = ciphertext.split_at_mut(kem.ciphertext_len());
        let (kem_secret, x25519_secret) = secret.split_at_mut(kem.shared_secret_len());
        // The coins of both halves were drawn together, so the KEM is given its own.
        kem.encapsulate_for_tests(kem_coins, kem_key, kem_ciphertext, kem_secret)?;
        if let Some(peer) = x25519_peer(key_type, x25519_key, Reason::PublicKey)? {
            x25519::derive_public_key(ephemeral_key, x25519_share);
            peer.agree(ephemeral_key, x25519_secret);
        }
        Ok((ciphertext, secret))
    }

    pub fn decapsulate(&self, ciphertext: &[u8]) -> Result<SecretBytes> {
        let (key_type, kem) = (self.key_type, self.key_type.kem);
        expect_len(Item::Ciphertext, key_type.ciphertext_len(), ciphertext)?;
        let mut secret = SecretBytes::blank(key_type.shared_secret_len());

        let (kem_key, x25519_key) = self.private()?.split_at(kem.private_key_len());
        let (kem_ciphertext, x25519_share) = ciphertext.split_at(kem.ciphertext_len());
        let (kem_secret, x25519_secret) = secret.split_at_mut(kem.shared_secret_len());
        kem.decapsulate_prechecked(kem_key, kem_ciphertext, kem_secret)?;
        if let Some(peer) = x25519_peer(key_type, x25519_share, Reason::Ciphertext)? {
            peer.agree(x25519_key, x25519_secret);
        }
        Ok(secret)
    }
}

/// The X25519 part of a hybrid's public key or ciphertext, refused with `reason` if it is weak.
fn x25519_peer(key_type: KeyType, bytes: &[u8], reason: Reason) -> Result<Option<Peer>> {
    let checked =
        || Peer::from_bytes(bytes).ok_or_else(|| reason.because("an X25519 point of small order"));
    key_type.is_hybrid.then(checked).transpose()
}

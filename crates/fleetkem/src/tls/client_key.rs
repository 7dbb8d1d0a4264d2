//! A client's key for one handshake.

use core::fmt;

use super::Group;
use super::table::Row;
use crate::backend::Cpu;
use crate::{Error, Item, PreparedPrivateKey, PrivateKey, RandomSource};

/// A client's private key, prepared as it was generated. Its secrets are on the heap, wiped on
/// drop, and never printed.
pub struct ClientKey {
    key: PrivateKey<Row>,
    prepared: PreparedPrivateKey<Row>,
}

impl ClientKey {
    /// Makes a new key.
    pub fn generate(
        group: Group,
        random: &mut (impl RandomSource + ?Sized),
    ) -> Result<Self, Error> {
        let (key, prepared) = PrivateKey::generate_prepared(Row(group), random)?;
        Ok(Self { key, prepared })
    }

    /// Checks and copies what [`as_bytes`](Self::as_bytes) gave, and
    /// [validates](PrivateKey::validate) it.
    pub fn from_bytes(group: Group, bytes: &[u8]) -> Result<Self, Error> {
        // A KEM whose key is its seed is paired only with X25519, whose key is its seed too.
        let key = PrivateKey::from_bytes(Row(group), bytes)?;
        key.validate()?;
        Ok(Self { prepared: key.try_prepare()?, key })
    }

    /// The group.
    pub fn group(&self) -> Group {
        self.key.kem().0
    }

    /// The share to send.
    pub fn share(&self) -> &[u8] {
        self.key.public_key().as_bytes()
    }

    /// The KEM's private key and a hybrid's scalar, in the order of the shares. It is secret.
    pub fn as_bytes(&self) -> &[u8] {
        self.key.as_bytes()
    }

    /// The randomness that it was made from, which is secret, or [`Error::NoSeed`].
    pub fn seed(&self) -> Result<&[u8], Error> {
        self.key.seed()
    }

    /// Writes the secret of a server's share. A wrong length and a bad point are errors. A wrong
    /// ciphertext gives a secret that the server cannot know, so the first record fails.
    pub fn decapsulate_into(
        &self,
        server_share: &[u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        self.prepared.decapsulate_into(server_share, shared_secret)
    }

    /// A hybrid's point, which a client may also offer as a share of the curve's own group. It is
    /// empty for a group without a curve.
    pub fn curve_share(&self) -> &[u8] {
        let Some(curve) = self.group().curve() else { return &[] };
        curve.order().split(self.share(), curve.arithmetic().point_len).1
    }

    /// Writes the secret of the curve alone, for a server that has chosen
    /// [`curve_share`](Self::curve_share). **That exchange is not post-quantum.**
    pub fn agree_on_curve(
        &self,
        server_point: &[u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        let curve = self.group().curve().ok_or(Error::InvalidCiphertext)?;
        let arithmetic = curve.arithmetic();
        Item::Ciphertext.expect_len(arithmetic.point_len, server_point.len())?;
        Item::SharedSecret.expect_len(arithmetic.scalar_len, shared_secret.len())?;
        if !(arithmetic.is_point)(server_point) {
            return Err(Error::InvalidCiphertext);
        }
        let (_, scalar) = curve.order().split(self.as_bytes(), arithmetic.scalar_len);
        arithmetic.agree(Cpu::fastest(), scalar, server_point, shared_secret);
        Ok(())
    }
}

impl fmt::Debug for ClientKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ClientKey({})", self.group())
    }
}

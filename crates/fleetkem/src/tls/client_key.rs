//! A client's key for one handshake.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::Group;
use super::any_scheme::Decapsulator;
use super::table::LARGEST;
use crate::backend::Cpu;
use crate::backend::constant_time::reveal_difference;
use crate::hybrid::CurveFrames;
use crate::hybrid::combiner::Combiner;
use crate::secret::Secret;
use crate::secret::stack::wiping;
use crate::{Boxed, Error, Item, KeyFault, RandomSource};

/// A client's private key, prepared as it was generated. Its secrets are on the heap, wiped on
/// drop, and never printed.
pub struct ClientKey {
    group: Group,
    share: Vec<u8>,
    secrets: Boxed<Secrets>,
    decapsulator: Decapsulator,
}

struct Secrets {
    bytes: [u8; LARGEST.private_key],
    seed: [u8; LARGEST.seed],
    has_seed: bool,
}

impl ClientKey {
    /// Makes a new key.
    pub fn generate(
        group: Group,
        random: &mut (impl RandomSource + ?Sized),
    ) -> Result<Self, Error> {
        Self::build(group, |Secrets { bytes, seed, has_seed }, share| {
            let seed = &mut seed[..group.seed_len()];
            random.fill(seed)?;
            *has_seed = true;
            group.row().scheme.keygen(seed, share, &mut bytes[..group.private_key_len()])
        })
    }

    /// Checks and copies what [`as_bytes`](Self::as_bytes) gave, and tries an exchange with it.
    pub fn from_bytes(group: Group, bytes: &[u8]) -> Result<Self, Error> {
        Item::PrivateKey.expect_len(group.private_key_len(), bytes.len())?;
        let key = Self::build(group, |secrets, share| {
            secrets.bytes[..bytes.len()].copy_from_slice(bytes);
            // Such a KEM is paired only with X25519, whose private key is its seed too.
            if group.kem().private_key_is_seed() {
                secrets.seed[..bytes.len()].copy_from_slice(bytes);
                secrets.has_seed = true;
            }
            group.row().scheme.import(bytes, share)
        })?;
        key.try_exchange().map(|()| key)
    }

    fn build(
        group: Group,
        fill: impl FnOnce(&mut Secrets, &mut [u8]) -> Result<Decapsulator, Error>,
    ) -> Result<Self, Error> {
        let mut secrets = Boxed::new(|| Secrets { bytes: [0; _], seed: [0; _], has_seed: false })?;
        let mut share = vec![0; group.client_share_len()];
        let decapsulator = fill(secrets.place(), &mut share)?;
        Ok(Self { group, share, secrets, decapsulator })
    }

    fn try_exchange(&self) -> Result<(), Error> {
        let (group, len) = (self.group, self.group.shared_secret_len());
        // The trial looks for damage, so its coins need not be secret. Zero would be no scalar.
        let coins = &[1; LARGEST.coins][..group.coins_len()];
        let mut server_share = vec![0; group.server_share_len()];
        let mut sent = [0; LARGEST.shared_secret];
        let mut received = Secret::<[u8; LARGEST.shared_secret]>::default();
        group.row().scheme.encapsulate(&self.share, coins, &mut server_share, &mut sent[..len])?;
        self.decapsulate_into(&server_share, &mut received[..len])?;
        // Public: the caller is told whether the key is consistent.
        if reveal_difference(&sent, &*received) {
            return Err(Error::InvalidPrivateKey(KeyFault::Trial));
        }
        Ok(())
    }

    /// The group.
    pub fn group(&self) -> Group {
        self.group
    }

    /// The share to send.
    pub fn share(&self) -> &[u8] {
        &self.share
    }

    /// The KEM's private key and a hybrid's scalar, in the order of the shares. It is secret.
    pub fn as_bytes(&self) -> &[u8] {
        &self.secrets.bytes[..self.group.private_key_len()]
    }

    /// The randomness that it was made from, which is secret, or [`Error::NoSeed`].
    pub fn seed(&self) -> Result<&[u8], Error> {
        let seed = &self.secrets.seed[..self.group.seed_len()];
        self.secrets.has_seed.then_some(seed).ok_or(Error::NoSeed)
    }

    /// Writes the secret of a server's share. A wrong length and a bad point are errors. A wrong
    /// ciphertext gives a secret that the server cannot know, so the first record fails.
    pub fn decapsulate_into(
        &self,
        server_share: &[u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        self.group.expect_exchange(server_share, shared_secret)?;
        (self.decapsulator)(server_share, shared_secret)
    }

    /// A hybrid's point, which a client may also offer as a share of the curve's own group. It is
    /// empty for a group without a curve.
    pub fn curve_share(&self) -> &[u8] {
        let Some(curve) = self.group.curve() else { return &[] };
        curve.order().split(&self.share, curve.arithmetic().point_len).1
    }

    /// Writes the secret of the curve alone, for a server that has chosen
    /// [`curve_share`](Self::curve_share). **That exchange is not post-quantum.**
    pub fn agree_on_curve(
        &self,
        server_point: &[u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        let curve = self.group.curve().ok_or(Error::InvalidCiphertext)?;
        let arithmetic = curve.arithmetic();
        Item::Ciphertext.expect_len(arithmetic.point_len, server_point.len())?;
        Item::SharedSecret.expect_len(arithmetic.scalar_len, shared_secret.len())?;
        if !(arithmetic.is_point)(server_point) {
            return Err(Error::InvalidCiphertext);
        }
        let (_, scalar) = curve.order().split(self.as_bytes(), arithmetic.scalar_len);
        wiping::<CurveFrames, _>(|| {
            (arithmetic.multiplier(Cpu::fastest()).agree)(scalar, server_point, shared_secret)
        });
        Ok(())
    }
}

impl fmt::Debug for ClientKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ClientKey({})", self.group)
    }
}

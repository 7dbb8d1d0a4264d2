//! TLS 1.3's key-exchange groups, for the authors of TLS libraries. The OpenSSL provider and
//! `fleetkem-rustls` stand on them. The hybrids of ML-KEM with X25519, P-256 and P-384 are RFC 10024's.
//!
//! ```
//! use fleetkem::OsRandom;
//! use fleetkem::tls::{ClientKey, Group};
//!
//! let group = Group::X25519MlKem768;
//! let client = ClientKey::generate(group, &mut OsRandom)?;
//!
//! let (mut server_share, mut sent, mut received) = ([0; 1120], [0; 64], [0; 64]);
//! group.encapsulate(&mut OsRandom, client.share(), &mut server_share, &mut sent)?;
//!
//! client.decapsulate_into(&server_share, &mut received)?;
//! assert_eq!(sent, received);
//! # Ok::<(), fleetkem::Error>(())
//! ```
//!
//! **A hybrid group is safe only inside TLS.** Its secret is just its halves' secrets side by side,
//! and TLS binds that to the shares by hashing its transcript. Elsewhere, use
//! [`XWing`](crate::XWing).
//!
//! Buffers must have exactly the group's lengths. After an error, no output has been written.

mod client_key;
mod curve;
mod table;

use core::fmt;

pub use client_key::ClientKey;
pub use curve::Curve;
pub use table::Group;
use table::Row;

use crate::{Algorithm, Error, Kem, RandomSource};

impl Group {
    /// Finds a group by its name, ignoring case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|group| group.name().eq_ignore_ascii_case(name))
    }

    /// Finds a group by its number in TLS.
    pub fn from_code_point(code_point: u16) -> Option<Self> {
        Self::ALL.iter().copied().find(|group| group.code_point() == code_point)
    }

    /// IANA's name, or for a group of our own the curve's and the algorithm's.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// Its `NamedGroup` in TLS.
    pub const fn code_point(self) -> u16 {
        self.facts().code_point
    }

    /// The post-quantum half, or the whole of a group that is no hybrid.
    pub const fn kem(self) -> Algorithm {
        self.facts().kem
    }

    /// A hybrid's classical half.
    pub const fn curve(self) -> Option<Curve> {
        self.facts().curve
    }

    /// Bytes of a client's share, which is a public key.
    pub fn client_share_len(self) -> usize {
        self.sizes().public_key
    }

    /// Bytes of a server's share, which is a ciphertext.
    pub fn server_share_len(self) -> usize {
        self.sizes().ciphertext
    }

    /// Bytes of a shared secret.
    pub fn shared_secret_len(self) -> usize {
        self.sizes().shared_secret
    }

    /// Bytes of [`ClientKey::as_bytes`].
    pub fn private_key_len(self) -> usize {
        self.sizes().private_key
    }

    /// Bytes of randomness that a client draws.
    pub fn seed_len(self) -> usize {
        self.sizes().seed
    }

    /// Bytes of randomness that a server draws.
    pub fn coins_len(self) -> usize {
        self.sizes().coins
    }

    /// Checks a client's share: its length, its KEM's key, and that its point is on the curve and
    /// not of small order.
    pub fn check_client_share(self, share: &[u8]) -> Result<(), Error> {
        Row(self).check_public_key(share)
    }

    /// A server's whole part: checks the client's share, and writes its own and the secret.
    pub fn encapsulate(
        self,
        random: &mut (impl RandomSource + ?Sized),
        client_share: &[u8],
        server_share: &mut [u8],
        shared_secret: &mut [u8],
    ) -> Result<(), Error> {
        Row(self).encapsulate(random, client_share, server_share, shared_secret)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

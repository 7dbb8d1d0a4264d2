//! The hybrid groups' curves.

use core::fmt;

use crate::hybrid::combiner::Combiner;
use crate::hybrid::{curve, sm2};

/// A hybrid group's classical half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Curve {
    /// RFC 7748's.
    X25519,
    /// NIST's `secp256r1`.
    P256,
    /// NIST's `secp384r1`.
    P384,
    /// Ordinary ECDH on the curve of GB/T 32918, not the SM2 key-exchange protocol.
    Sm2,
}

impl Curve {
    /// The `NamedGroup` of the curve alone.
    pub const fn code_point(self) -> u16 {
        match self {
            Self::X25519 => 29,
            Self::P256 => 23,
            Self::P384 => 24,
            Self::Sm2 => 41,
        }
    }

    /// Bytes of a secret that is agreed on the curve alone.
    pub fn shared_secret_len(self) -> usize {
        self.arithmetic().scalar_len
    }

    pub(super) const fn arithmetic(self) -> &'static curve::Curve {
        match self {
            Self::X25519 => &curve::X25519,
            Self::P256 => &curve::P256,
            Self::P384 => &curve::P384,
            Self::Sm2 => &sm2::SM2,
        }
    }

    /// RFC 10024 puts first the half that FIPS 140 approves of.
    pub(super) const fn order(self) -> Combiner {
        match self {
            Self::X25519 => Combiner::KemFirst,
            Self::P256 | Self::P384 | Self::Sm2 => Combiner::CurveFirst,
        }
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X25519 => "X25519",
            Self::P256 => "P-256",
            Self::P384 => "P-384",
            Self::Sm2 => "SM2",
        })
    }
}

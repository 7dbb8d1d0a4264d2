//! An algorithm's facts.

use core::fmt;

use crate::Algorithm;

/// A row of the table, sizes aside.
pub struct Facts {
    pub name: &'static str,
    pub oid: &'static str,
    pub family: &'static Family,
    pub security: &'static str,
    pub security_bits: u16,
    pub caveat: Option<&'static str>,
    /// Names that other software uses for this set in several incompatible revisions.
    pub also_called: &'static [&'static str],
}

/// What the parameter sets of one revision of a scheme share.
pub struct Family {
    pub name: &'static str,
    pub revision: &'static str,
    pub standing: Standing,
    pub key_encoding: KeyEncoding,
    pub is_hybrid: bool,
}

/// What a private key's byte string is, and how PKCS#8's `privateKey` holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyEncoding {
    /// An expansion of the seed. A file has RFC 9935's choice of the seed, the expansion or both.
    Expanded,
    /// The seed, which a file wraps in one more OCTET STRING.
    WrappedSeed,
    /// The seed, as it is.
    #[cfg_attr(not(feature = "hybrid"), allow(dead_code))]
    BareSeed,
}

/// How far an algorithm has come through public review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standing {
    /// A final standard.
    Standard,
    /// Selected for a standard that is not final, so a later revision may differ.
    Selected,
    /// An entry in a public competition, with far less review than a standard.
    Competition,
    /// A competition scheme's parameters with bytes defined by this library alone.
    OwnDefinition,
    /// An Internet-Draft over standard parts. A later draft may differ.
    Draft,
}

impl Algorithm {
    /// The full name, which means the same bytes for ever.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The scheme's name, without parameter set or revision.
    pub const fn family(self) -> &'static str {
        self.facts().family.name
    }

    /// The document or implementation whose bytes these are.
    pub const fn revision(self) -> &'static str {
        self.facts().family.revision
    }

    /// How far it has come through public review.
    pub const fn standing(self) -> Standing {
        self.facts().family.standing
    }

    /// The object identifier in key files, in dotted form.
    pub const fn oid(self) -> &'static str {
        self.facts().oid
    }

    /// The security that its designers claim, in their own terms.
    pub const fn claimed_security(self) -> &'static str {
        self.facts().security
    }

    /// The largest AES key size, in bits, whose strength that claim reaches.
    pub const fn security_bits(self) -> u16 {
        self.facts().security_bits
    }

    /// What else to know before choosing it.
    pub const fn caveat(self) -> Option<&'static str> {
        self.facts().caveat
    }

    /// Whether it joins a post-quantum KEM to a curve, and is secure while either is.
    pub const fn is_hybrid(self) -> bool {
        self.facts().family.is_hybrid
    }

    pub(crate) const fn key_encoding(self) -> KeyEncoding {
        self.facts().family.key_encoding
    }

    /// Whether a private key's byte string is its seed, as HQC's is, and not an expansion of it.
    pub const fn private_key_is_seed(self) -> bool {
        !matches!(self.key_encoding(), KeyEncoding::Expanded)
    }

    /// Bytes of a public key.
    #[inline]
    pub const fn public_key_len(self) -> usize {
        self.sizes().public_key
    }

    /// Bytes of a private key: expanded for the lattice schemes, and otherwise the seed itself.
    #[inline]
    pub const fn private_key_len(self) -> usize {
        self.sizes().private_key
    }

    /// Bytes of a ciphertext.
    #[inline]
    pub const fn ciphertext_len(self) -> usize {
        self.sizes().ciphertext
    }

    /// Bytes of a shared secret.
    #[inline]
    pub const fn shared_secret_len(self) -> usize {
        self.sizes().shared_secret
    }

    /// Bytes of randomness that key generation draws.
    #[inline]
    pub const fn seed_len(self) -> usize {
        self.sizes().seed
    }

    /// Bytes of randomness that encapsulation draws.
    #[inline]
    pub const fn coins_len(self) -> usize {
        self.sizes().coins
    }
}

/// ML-KEM-768.
impl Default for Algorithm {
    fn default() -> Self {
        Self::MlKem768
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Standard => "standard",
            Self::Selected => "selected, not final",
            Self::Competition => "competition scheme",
            Self::OwnDefinition => "our own definition",
            Self::Draft => "draft",
        })
    }
}

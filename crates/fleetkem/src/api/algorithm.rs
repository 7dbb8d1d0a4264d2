//! An algorithm's facts, and finding one by name.

use core::fmt;
use core::str::FromStr;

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
}

/// What a private key's byte string is, and how PKCS#8's `privateKey` holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyEncoding {
    /// An expansion of the seed. A file has RFC 9935's choice of the seed, the expansion or both.
    Expanded,
    /// The seed, which a file wraps in one more OCTET STRING.
    WrappedSeed,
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
}

impl Algorithm {
    /// Finds an algorithm by its full name, ignoring case, `-`, `_` and `.`.
    ///
    /// An unfinished name is an error that offers the full ones, because revisions of one scheme
    /// have equal sizes and would silently disagree.
    ///
    /// ```
    /// use fleetkem::Algorithm;
    ///
    /// assert_eq!(Algorithm::from_name("mlkem768"), Ok(Algorithm::MlKem768));
    /// let error = Algorithm::from_name("Aigis-enc-2").unwrap_err();
    /// assert!(error.candidates().eq([Algorithm::AigisEnc2Shake, Algorithm::AigisEnc2Sm3]));
    /// ```
    pub fn from_name(name: &str) -> Result<Self, NameError> {
        let is_name = |other: &str| letters(other).eq(letters(name));
        let mut candidates = 0;
        for &algorithm in Self::ALL {
            if is_name(algorithm.name()) {
                return Ok(algorithm);
            }
            let mut full = letters(algorithm.name());
            let begins =
                letters(name).next().is_some() && letters(name).all(|c| full.next() == Some(c));
            if begins || algorithm.facts().also_called.iter().any(|other| is_name(other)) {
                candidates |= 1 << algorithm as u32;
            }
        }
        Err(NameError { candidates })
    }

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

    /// Bytes of a private key: expanded for the lattice schemes, the seed itself for HQC.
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

/// The part of a name that look-up compares.
fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|c| !b"-_.".contains(c)).map(|c| c.to_ascii_lowercase())
}

/// ML-KEM-768.
impl Default for Algorithm {
    fn default() -> Self {
        Self::MlKem768
    }
}

impl FromStr for Algorithm {
    type Err = NameError;
    fn from_str(name: &str) -> Result<Self, NameError> {
        Self::from_name(name)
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
        })
    }
}

/// A name is unknown or unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameError {
    /// One bit for each algorithm that the name could mean.
    candidates: u64,
}

impl NameError {
    /// The algorithms that an unfinished name could mean; none for an unknown name.
    pub fn candidates(&self) -> impl Iterator<Item = Algorithm> + use<> {
        let bits = self.candidates;
        Algorithm::ALL.iter().copied().filter(move |&algorithm| bits >> algorithm as u32 & 1 == 1)
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.candidates == 0 {
            return f.write_str("unknown algorithm");
        }
        let mut separator = "unfinished algorithm name, give it in full: ";
        for algorithm in self.candidates() {
            write!(f, "{separator}{algorithm}")?;
            separator = " or ";
        }
        Ok(())
    }
}

impl core::error::Error for NameError {}

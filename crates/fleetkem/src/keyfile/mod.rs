//! Key files: PKCS#8 and SubjectPublicKeyInfo as PEM or DER, with or without a passphrase; age's
//! identities and recipients; and keys pasted as hex or base64.
//!
//! ```
//! use fleetkem::{Algorithm, MlKem512, MlKem768, OsRandom, PrivateKey, PublicKey};
//!
//! let key = PrivateKey::generate(MlKem768, &mut OsRandom)?;
//! let (private_pem, public_pem) = (key.to_pem(), key.public_key().to_pem());
//!
//! // With the algorithm that the program expects: a key of any other is refused.
//! assert_eq!(PrivateKey::import(MlKem768, &private_pem)?.public_key(), key.public_key());
//! assert!(PrivateKey::import(MlKem512, &private_pem).is_err());
//!
//! // With whichever algorithm the file names.
//! assert_eq!(PublicKey::import_any(public_pem.as_bytes())?.kem(), Algorithm::MlKem768);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Writing is strict: RFC 9935's layout, in the seed form when the key has a seed, and RFC 7468's
//! PEM. Reading detects the format. It forgives what editors, shells and mail do to text, and
//! nothing in the DER or the key inside.

mod age;
mod asn1;
mod bech32;
mod detect;
mod error;
mod export;
mod list;
#[cfg(feature = "passphrase")]
mod passphrase;
mod pem;
mod scan;
#[cfg(feature = "serde")]
mod serde;
mod spelling;
mod text;
mod wanted;

use alloc::vec::Vec;
use core::fmt;

pub use crate::secret::bytes::SecretBytes;
pub use error::Error;
pub use export::export_seed;
pub use list::{KeyList, MAX_LIST_KEYS, MAX_LIST_LEN};
#[cfg(feature = "passphrase")]
pub use passphrase::{MAX_PBKDF2_ITERATIONS, MAX_SCRYPT_BYTES};
use wanted::Wanted;

use crate::secret::stack::{try_build, wiping};
use crate::{Algorithm, Kem, PrivateKey, PublicKey};

/// The most bytes in a file of one key, or a ciphertext: 1 MiB. Stop reading a stream one byte after it.
pub const MAX_INPUT_LEN: usize = 1 << 20;

/// Which half of a key pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The private key.
    Private,
    /// The public key.
    Public,
}

/// What a file holds of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A private key's seed.
    Seed,
    /// An expanded private key, without its seed.
    Expanded,
    /// A private key's seed and its expansion.
    Both,
    /// A public key.
    Public,
    /// A public key in an X.509 certificate. Nothing else in the certificate is checked: not its
    /// signature, its dates or its names.
    Certificate,
}

/// How a file holds a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// DER in base64, between `BEGIN` and `END` lines.
    Pem,
    /// DER, as bytes or spelled in hex or base64.
    Der,
    /// The scheme's own byte string or a seed, as bytes or spelled in hex or base64.
    Raw,
    /// An identity or a recipient of age: its own for X-Wing, and `age-plugin-fleetkem`'s otherwise.
    Age,
    /// An `age1tagpq1…` recipient, whose MLKEM768-P256 key is in a hardware token. See
    /// [`KeyFile::tagged_public_key`].
    AgeTag,
}

/// How a passphrase is stretched to a cipher's key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kdf {
    /// PBKDF2. It is written with HMAC-SHA256.
    Pbkdf2 {
        /// How many times it hashes.
        iterations: u32,
    },
    /// scrypt.
    Scrypt {
        /// The logarithm of N, the blocks in its table.
        log_n: u8,
        /// A block's size, in 128 bytes.
        r: u32,
        /// How many tables it fills.
        p: u32,
    },
}

/// A key found in a file, not yet checked. [`PrivateKey::import`] and [`PublicKey::import`] are
/// shorter, unless the program must look at the file before it chooses how to load it.
pub struct KeyFile {
    algorithm: Algorithm,
    format: Format,
    form: Form,
    // Each is empty where the form has none. PKCS#8 version 2 adds a public key to any form.
    seed: SecretBytes,
    expanded: SecretBytes,
    public: Option<Vec<u8>>,
    kdf: Option<Kdf>,
    /// Whether other keys, blocks or text stand beside it.
    has_more: bool,
    /// Where it begins, if it is one of a list.
    line: Option<usize>,
}

impl KeyFile {
    /// Finds the one key in `input` that is of this `kind` and `algorithm`.
    ///
    /// Without a `kind`, a private key wins over a public one in the same file. Without an
    /// `algorithm`, a raw key cannot be read. Text is never a raw key or a seed.
    pub fn parse(
        input: &[u8],
        kind: Option<Kind>,
        algorithm: Option<Algorithm>,
    ) -> Result<Self, Error> {
        wiping::<(), _>(|| detect::key(input, Wanted { kind, algorithm, passphrase: None }))
    }

    /// [`parse`](Self::parse) for a key that may be encrypted. One that is not needs no passphrase,
    /// and ignores it.
    ///
    /// ```
    /// use fleetkem::keyfile::{Error, Format, KeyFile};
    /// use fleetkem::{MlKem768, OsRandom, PrivateKey};
    ///
    /// let key = PrivateKey::generate(MlKem768, &mut OsRandom)?;
    /// let pem = key.export_encrypted(Format::Pem, None, b"correct horse", &mut OsRandom)?;
    /// assert_eq!(KeyFile::parse(&pem, None, None).err(), Some(Error::Encrypted));
    ///
    /// let file = KeyFile::parse_with_passphrase(&pem, None, None, b"correct horse")?;
    /// assert_eq!(file.private_key(MlKem768)?.public_key(), key.public_key());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "passphrase")]
    pub fn parse_with_passphrase(
        input: &[u8],
        kind: Option<Kind>,
        algorithm: Option<Algorithm>,
        passphrase: &[u8],
    ) -> Result<Self, Error> {
        wiping::<(), _>(|| {
            detect::key(input, Wanted { kind, algorithm, passphrase: Some(passphrase) })
        })
    }

    /// The algorithm that the file names, or that a raw key was read as.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Which half of a key pair it is.
    pub fn kind(&self) -> Kind {
        match self.form {
            Form::Seed | Form::Expanded | Form::Both => Kind::Private,
            Form::Public | Form::Certificate => Kind::Public,
        }
    }

    /// What the file holds of the key.
    pub fn form(&self) -> Form {
        self.form
    }

    /// How the file holds it.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether it was under a passphrase.
    pub fn is_encrypted(&self) -> bool {
        self.kdf.is_some()
    }

    /// How its passphrase was stretched, if it had one.
    pub fn kdf(&self) -> Option<Kdf> {
        self.kdf
    }

    /// The line that it begins on, counting from 1, if it is one of a [`KeyList`]'s several entries.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// Whether the file holds nothing else: no other key, no certificate and no text.
    pub fn is_alone(&self) -> bool {
        !self.has_more && self.form != Form::Certificate
    }

    /// Loads a private key, with every check: its seed against its expansion, its ranges and stored
    /// hash, a trial exchange if it has no seed, and a public key that came with it.
    pub fn private_key<K: Kem>(&self, kem: K) -> Result<PrivateKey<K>, Error> {
        Wanted::exactly(Kind::Private, kem).check(self)?;
        try_build(|| PrivateKey::blank(kem), |key| self.fill(key))
    }

    fn fill<K: Kem>(&self, key: &mut PrivateKey<K>) -> Result<(), Error> {
        match self.form {
            Form::Seed => key.fill_from_seed(&self.seed),
            Form::Both => key.fill_from_both(&self.seed, &self.expanded),
            _ => key.fill_from_bytes(&self.expanded),
        }
        .and_then(|()| key.validate())
        .map_err(|error| self.refusal(error))?;
        if self.public.as_ref().is_some_and(|public| public != key.public_key().as_bytes()) {
            return Err(self.refusal(Error::PublicKeyMismatch));
        }
        Ok(())
    }

    /// Loads and checks a public key. A private key is refused: it was not meant to be handed over.
    pub fn public_key<K: Kem>(&self, kem: K) -> Result<PublicKey<K>, Error> {
        PublicKey::from_bytes(kem, self.public_bytes(kem, false)?).map_err(|it| self.refusal(it))
    }

    /// Loads and checks the key of a [`Format::AgeTag`] recipient. The other methods refuse it,
    /// because its token opens only files whose stanza is tagged, which a bare key does not ask for.
    pub fn tagged_public_key<K: Kem>(&self, kem: K) -> Result<PublicKey<K>, Error> {
        PublicKey::from_bytes(kem, self.public_bytes(kem, true)?).map_err(|it| self.refusal(it))
    }

    fn public_bytes(&self, kem: impl Kem, takes_tagged: bool) -> Result<&[u8], Error> {
        Wanted::exactly(Kind::Public, kem).check(self)?;
        if self.format == Format::AgeTag && !takes_tagged {
            let what = "a hardware token's recipient, to which only age files can be encrypted";
            return Err(self.refusal(Error::Unsupported(what.into())));
        }
        Ok(self.public.as_deref().unwrap_or_default())
    }

    fn refusal(&self, error: impl Into<Error>) -> Error {
        error.into().on_line(self.line)
    }

    /// A key whose form has one part, `bytes`; or of both forms, with its seed still to be set.
    fn new(algorithm: Algorithm, format: Format, form: Form, bytes: &[u8]) -> Self {
        let (seed, expanded) = (SecretBytes::copy_of(&[]), SecretBytes::copy_of(&[]));
        let (public, kdf, has_more, line) = (None, None, false, None);
        let mut file =
            Self { algorithm, format, form, seed, expanded, public, kdf, has_more, line };
        match form {
            Form::Seed => file.seed = SecretBytes::copy_of(bytes),
            Form::Expanded | Form::Both => file.expanded = SecretBytes::copy_of(bytes),
            Form::Public | Form::Certificate => file.public = Some(bytes.to_vec()),
        }
        file
    }
}

/// Reads a ciphertext given as bytes, hex or base64. Text is never taken for the bytes themselves.
pub fn read_ciphertext(algorithm: Algorithm, input: &[u8]) -> Result<Vec<u8>, Error> {
    detect::ciphertext(algorithm, input)
}

/// Decodes hex as people paste it: in either case, with any of `0x`, colons, commas and white
/// space. The time taken does not depend on the digits.
pub fn decode_hex(text: &str) -> Option<SecretBytes> {
    spelling::hex(&text::to_ascii(text.as_bytes())?)
}

impl<K: Kem> PrivateKey<K> {
    /// Reads a private key of this algorithm: PEM, DER, the scheme's own bytes or a seed. It runs
    /// the checks of [`KeyFile::private_key`].
    pub fn import(kem: K, input: &[u8]) -> Result<Self, Error> {
        wiping::<(), _>(|| detect::key(input, Wanted::exactly(Kind::Private, kem)))?
            .private_key(kem)
    }
}

impl PrivateKey {
    /// Reads a PEM or DER private key of whichever algorithm it names.
    pub fn import_any(input: &[u8]) -> Result<Self, Error> {
        let file = KeyFile::parse(input, Some(Kind::Private), None)?;
        file.private_key(file.algorithm)
    }
}

impl<K: Kem> PublicKey<K> {
    /// Reads and checks a public key of this algorithm: PEM, DER or the scheme's own bytes. It also
    /// takes the key out of a certificate, **without verifying the certificate**.
    pub fn import(kem: K, input: &[u8]) -> Result<Self, Error> {
        detect::key(input, Wanted::exactly(Kind::Public, kem))?.public_key(kem)
    }
}

impl PublicKey {
    /// [`import`](Self::import) for a PEM or DER key of whichever algorithm it names.
    pub fn import_any(input: &[u8]) -> Result<Self, Error> {
        let file = KeyFile::parse(input, Some(Kind::Public), None)?;
        file.public_key(file.algorithm)
    }
}

impl fmt::Debug for KeyFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "KeyFile({}, {:?}, {:?})", self.algorithm, self.form, self.format)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Private => "private key",
            Self::Public => "public key",
        })
    }
}

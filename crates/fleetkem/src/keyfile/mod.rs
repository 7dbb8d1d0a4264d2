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
mod detect;
mod error;
mod export;
#[cfg(feature = "passphrase")]
mod passphrase;
mod pem;
mod secret_bytes;
#[cfg(feature = "serde")]
mod serde;
mod spelling;
mod text;
mod wanted;

use alloc::vec::Vec;
use core::fmt;

pub use error::Error;
#[cfg(feature = "passphrase")]
pub use passphrase::{MAX_PBKDF2_ITERATIONS, MAX_SCRYPT_BYTES};
pub use secret_bytes::SecretBytes;
use wanted::Wanted;

use crate::backend::wipe::{try_build, wiping};
use crate::{Algorithm, Boxed, Kem, PrivateKey, PublicKey};

/// The most bytes that any function here reads: 1 MiB. Stop reading a stream one byte after it.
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
    /// An X-Wing key as an identity or a recipient of age.
    Age,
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
    is_encrypted: bool,
    /// Whether other keys, blocks or text stand beside it.
    has_more: bool,
}

impl KeyFile {
    /// Finds the one key in `input` that is of this `kind` and `algorithm`.
    ///
    /// Without a `kind`, a private key wins over a public one in the same file. Without an
    /// `algorithm`, a raw key cannot be read. A seed's exact length wins over hex and base64.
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

    /// [`parse`](Self::parse), but of an age identity or recipients file it gives every key. The
    /// list is never empty.
    pub fn parse_all(
        input: &[u8],
        kind: Option<Kind>,
        algorithm: Option<Algorithm>,
    ) -> Result<Vec<Self>, Error> {
        wiping::<(), _>(|| detect::keys(input, Wanted { kind, algorithm, passphrase: None }))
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
        self.is_encrypted
    }

    /// Whether the file holds nothing else: no other key, no certificate and no text.
    pub fn is_alone(&self) -> bool {
        !self.has_more && self.form != Form::Certificate
    }

    /// What to tell the user, if the file was probably not meant to be read as it was.
    pub fn warning(&self) -> Option<&'static str> {
        (self.format == Format::Raw && text::is_text(&self.seed)).then_some(
            "text was taken as a raw seed, since it has a seed's length: \
             it may be cut-off hex, or no key at all, and may be easy to guess",
        )
    }

    /// Loads a private key, with every check: its seed against its expansion, its ranges and stored
    /// hash, a trial exchange if it has no seed, and a public key that came with it.
    pub fn private_key<K: Kem>(&self, kem: K) -> Result<PrivateKey<K>, Error> {
        Wanted::exactly(Kind::Private, kem).check(self)?;
        try_build(|| PrivateKey::blank(kem), |key| self.fill(key))
    }

    /// [`private_key`](Self::private_key), built in place on the heap.
    pub fn private_key_boxed<K: Kem>(&self, kem: K) -> Result<Boxed<PrivateKey<K>>, Error> {
        Wanted::exactly(Kind::Private, kem).check(self)?;
        let mut key = Boxed::new(|| PrivateKey::blank(kem))?;
        self.fill(key.place()).map(|()| key)
    }

    fn fill<K: Kem>(&self, key: &mut PrivateKey<K>) -> Result<(), Error> {
        match self.form {
            Form::Seed => key.fill_from_seed(&self.seed),
            Form::Both => key.fill_from_both(&self.seed, &self.expanded),
            _ => key.fill_from_bytes(&self.expanded),
        }?;
        key.validate()?;
        if self.public.as_ref().is_some_and(|public| public != key.public_key().as_bytes()) {
            return Err(Error::PublicKeyMismatch);
        }
        Ok(())
    }

    /// Loads and checks a public key. A private key is refused: it was not meant to be handed over.
    pub fn public_key<K: Kem>(&self, kem: K) -> Result<PublicKey<K>, Error> {
        Wanted::exactly(Kind::Public, kem).check(self)?;
        Ok(PublicKey::from_bytes(kem, self.public.as_deref().unwrap_or_default())?)
    }

    /// [`public_key`](Self::public_key), built in place on the heap.
    pub fn public_key_boxed<K: Kem>(&self, kem: K) -> Result<Boxed<PublicKey<K>>, Error> {
        Wanted::exactly(Kind::Public, kem).check(self)?;
        Ok(PublicKey::from_bytes_boxed(kem, self.public.as_deref().unwrap_or_default())?)
    }

    /// A key whose form has one part, `bytes`; or of both forms, with its seed still to be set.
    fn new(algorithm: Algorithm, format: Format, form: Form, bytes: &[u8]) -> Self {
        let (seed, expanded) = (SecretBytes::copy_of(&[]), SecretBytes::copy_of(&[]));
        let (public, is_encrypted, has_more) = (None, false, false);
        let mut file =
            Self { algorithm, format, form, seed, expanded, public, is_encrypted, has_more };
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

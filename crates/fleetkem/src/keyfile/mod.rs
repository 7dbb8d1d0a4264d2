//! Key files: PKCS#8 and SubjectPublicKeyInfo, as PEM or DER, and keys pasted as hex or base64.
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

mod asn1;
mod detect;
mod error;
mod pem;
mod text;

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use zeroize::Zeroizing;

pub use error::Error;

use crate::backend::wipe::{try_build, wiping_frame};
use crate::{Algorithm, Kem, PrivateKey, PublicKey};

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
}

impl KeyFile {
    /// Finds the one key in `input` that is of this `kind` and `algorithm`.
    ///
    /// Without a `kind`, a private key wins over a public one in the same file. Without an
    /// `algorithm`, a raw key cannot be read. An exact raw length wins over hex and base64.
    pub fn parse(
        input: &[u8],
        kind: Option<Kind>,
        algorithm: Option<Algorithm>,
    ) -> Result<Self, Error> {
        wiping_frame(|| detect::key(input, detect::Wanted { kind, algorithm }))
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

    /// Loads a private key, with every check: its seed against its expansion, its ranges and stored
    /// hash, a trial exchange if it has no seed, and a public key that came with it.
    pub fn private_key<K: Kem>(&self, kem: K) -> Result<PrivateKey<K>, Error> {
        detect::Wanted::exactly(Kind::Private, kem).check(self)?;
        try_build(
            || PrivateKey::blank(kem),
            |key| {
                match self.form {
                    Form::Seed => key.fill_from_seed(&self.seed),
                    Form::Both => key.fill_from_both(&self.seed, &self.expanded),
                    _ => key.fill_from_bytes(&self.expanded),
                }?;
                key.validate()?;
                if self.public.as_ref().is_some_and(|public| public != key.public_key().as_bytes())
                {
                    return Err(Error::PublicKeyMismatch);
                }
                Ok(())
            },
        )
    }

    /// Loads and checks a public key. A private key is refused: it was not meant to be handed over.
    pub fn public_key<K: Kem>(&self, kem: K) -> Result<PublicKey<K>, Error> {
        detect::Wanted::exactly(Kind::Public, kem).check(self)?;
        Ok(PublicKey::from_bytes(kem, self.public.as_deref().unwrap_or_default())?)
    }

    /// A key whose form has one part, `bytes`; or of both forms, with its seed still to be set.
    fn new(algorithm: Algorithm, format: Format, form: Form, bytes: &[u8]) -> Self {
        let (seed, expanded) = (SecretBytes::copy_of(&[]), SecretBytes::copy_of(&[]));
        let mut file = Self { algorithm, format, form, seed, expanded, public: None };
        match form {
            Form::Seed => file.seed = SecretBytes::copy_of(bytes),
            Form::Expanded | Form::Both => file.expanded = SecretBytes::copy_of(bytes),
            Form::Public | Form::Certificate => file.public = Some(bytes.to_vec()),
        }
        file
    }
}

/// Reads a ciphertext given as bytes, hex or base64. An exact raw length wins.
pub fn read_ciphertext(algorithm: Algorithm, input: &[u8]) -> Result<Vec<u8>, Error> {
    detect::ciphertext(algorithm, input)
}

/// Decodes hex as people paste it: in either case, with any of `0x`, colons, commas and white
/// space. The time taken does not depend on the digits.
pub fn decode_hex(text: &str) -> Option<SecretBytes> {
    text::hex(&text::to_ascii(text.as_bytes())?)
}

impl<K: Kem> PrivateKey<K> {
    /// Reads a private key of this algorithm: PEM, DER, the scheme's own bytes or a seed. It runs
    /// the checks of [`KeyFile::private_key`].
    pub fn import(kem: K, input: &[u8]) -> Result<Self, Error> {
        wiping_frame(|| detect::key(input, detect::Wanted::exactly(Kind::Private, kem)))?
            .private_key(kem)
    }

    /// PKCS#8: the seed form, or the expanded one for a key without a seed.
    pub fn to_der(&self) -> SecretBytes {
        asn1::write_private(self.kem().algorithm(), self.seed().ok(), self.as_bytes())
    }

    /// [`to_der`](Self::to_der) as the ASCII text of a `PRIVATE KEY` block.
    pub fn to_pem(&self) -> SecretBytes {
        wiping_frame(|| pem::write(pem::PRIVATE_KEY, &self.to_der()))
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
        detect::key(input, detect::Wanted::exactly(Kind::Public, kem))?.public_key(kem)
    }

    /// SubjectPublicKeyInfo.
    pub fn to_der(&self) -> Vec<u8> {
        asn1::write_public(self.kem().algorithm(), self.as_bytes()).to_vec()
    }

    /// [`to_der`](Self::to_der) as a `PUBLIC KEY` block.
    pub fn to_pem(&self) -> String {
        pem::write(pem::PUBLIC_KEY, &self.to_der()).iter().copied().map(char::from).collect()
    }
}

impl PublicKey {
    /// [`import`](Self::import) for a PEM or DER key of whichever algorithm it names.
    pub fn import_any(input: &[u8]) -> Result<Self, Error> {
        let file = KeyFile::parse(input, Some(Kind::Public), None)?;
        file.public_key(file.algorithm)
    }
}

/// Bytes that are wiped on drop and never printed. It dereferences to them.
pub struct SecretBytes(Zeroizing<Vec<u8>>);

impl SecretBytes {
    /// Room for `capacity` bytes. Growing beyond it would leave a copy behind.
    fn with_capacity(capacity: usize) -> Self {
        Self(Zeroizing::new(Vec::with_capacity(capacity)))
    }

    fn zeroed(len: usize) -> Self {
        Self(Zeroizing::new(alloc::vec![0; len]))
    }

    fn copy_of(bytes: &[u8]) -> Self {
        Self(Zeroizing::new(bytes.to_vec()))
    }

    fn append(&mut self, bytes: &[u8]) {
        debug_assert!(self.len() + bytes.len() <= self.0.capacity());
        self.0.extend_from_slice(bytes);
    }
}

impl Deref for SecretBytes {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for SecretBytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for SecretBytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretBytes(..)")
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

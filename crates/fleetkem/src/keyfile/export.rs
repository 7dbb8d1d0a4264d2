//! Writing keys.

use alloc::string::String;
use alloc::vec::Vec;

use super::{Error, Form, Format, Kind, SecretBytes, age, asn1, pem};
use crate::secret::stack::wiping;
use crate::{Algorithm, Item, Kem, PrivateKey, PublicKey};

/// What [`PrivateKey::export`] gives in PEM or DER for the key of this seed, without the work of
/// making that key.
///
/// ```
/// use fleetkem::keyfile::{Format, export_seed};
/// use fleetkem::{Algorithm, PrivateKey};
///
/// let file = export_seed(Algorithm::XWing, &[7; 32], Format::Pem)?;
/// assert_eq!(PrivateKey::import_any(&file)?.seed()?, [7; 32]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn export_seed(
    algorithm: Algorithm,
    seed: &[u8],
    format: Format,
) -> Result<SecretBytes, Error> {
    Item::Seed.expect_len(algorithm.seed_len(), seed.len())?;
    let der = || asn1::write_private(algorithm, Some(seed), None);
    wiping::<(), _>(|| match format {
        Format::Pem => Ok(pem::write(pem::PRIVATE_KEY, &der())),
        Format::Der => Ok(der()),
        _ => Err(Error::Unwritable("a seed alone is written only as PEM or DER")),
    })
}

impl<K: Kem> PrivateKey<K> {
    /// PKCS#8: the seed form, or the expanded one for a key without a seed.
    pub fn to_der(&self) -> SecretBytes {
        self.export(Format::Der, None).expect("every key has its own form")
    }

    /// [`to_der`](Self::to_der) as the ASCII text of a `PRIVATE KEY` block.
    pub fn to_pem(&self) -> SecretBytes {
        self.export(Format::Pem, None).expect("every key has its own form")
    }

    /// The key in any format that it has. Without a `form`, PEM and DER hold the seed if there is
    /// one, and a raw key is [`as_bytes`](Self::as_bytes).
    ///
    /// ```
    /// use fleetkem::keyfile::{Form, Format};
    /// use fleetkem::{MlKem768, OsRandom, PrivateKey};
    ///
    /// let key = PrivateKey::generate(MlKem768, &mut OsRandom)?;
    /// assert_eq!(key.export(Format::Der, None)?.len(), 86);
    /// assert_eq!(key.export(Format::Der, Some(Form::Expanded))?.len(), 2428);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export(&self, format: Format, form: Option<Form>) -> Result<SecretBytes, Error> {
        let algorithm = self.kem().algorithm();
        let has_one_form = algorithm.private_key_is_seed();
        let (seed, expanded) = match form {
            Some(Form::Public | Form::Certificate) => {
                return Err(Error::Unwritable("a private key's form is seed, expanded or both"));
            }
            Some(Form::Expanded | Form::Both) if has_one_form => {
                return Err(Error::Unwritable("this algorithm's keys have only the seed form"));
            }
            Some(Form::Both) if format == Format::Raw => {
                return Err(Error::Unwritable("a raw key cannot hold both forms"));
            }
            Some(Form::Both) => (Some(self.seed()?), Some(self.as_bytes())),
            Some(Form::Seed) => (Some(self.seed()?), None),
            None if format != Format::Raw && self.seed().is_ok() => (self.seed().ok(), None),
            Some(Form::Expanded) | None => (None, Some(self.as_bytes())),
        };
        let der = || asn1::write_private(algorithm, seed, expanded);
        wiping::<(), _>(|| match format {
            Format::Pem => Ok(pem::write(pem::PRIVATE_KEY, &der())),
            Format::Der => Ok(der()),
            Format::Raw => Ok(SecretBytes::copy_of(seed.unwrap_or(self.as_bytes()))),
            Format::Age | Format::AgeTag => {
                age::write(algorithm, Kind::Private, format, [self.as_bytes(), &der()])
            }
        })
    }

    /// [`export`](Self::export) as PEM or DER, under a passphrase: PBES2 with 600,000 iterations
    /// of PBKDF2-HMAC-SHA256, and AES-256-CBC.
    /// [`KeyFile::parse_with_passphrase`](super::KeyFile::parse_with_passphrase) reads it.
    #[cfg(feature = "passphrase")]
    pub fn export_encrypted(
        &self,
        format: Format,
        form: Option<Form>,
        passphrase: &[u8],
        random: &mut (impl crate::RandomSource + ?Sized),
    ) -> Result<SecretBytes, Error> {
        self.export_encrypted_with(format, form, passphrase, super::Kdf::default(), random)
    }

    /// [`export_encrypted`](Self::export_encrypted) with `kdf`, unless the default is stronger. With
    /// [`KeyFile::kdf`](super::KeyFile::kdf), a key that is written again stays as hard to guess.
    #[cfg(feature = "passphrase")]
    pub fn export_encrypted_with(
        &self,
        format: Format,
        form: Option<Form>,
        passphrase: &[u8],
        kdf: super::Kdf,
        random: &mut (impl crate::RandomSource + ?Sized),
    ) -> Result<SecretBytes, Error> {
        if !matches!(format, Format::Pem | Format::Der) {
            return Err(Error::Unwritable("only PEM and DER keys can have a passphrase"));
        }
        let der =
            super::passphrase::lock(&self.export(Format::Der, form)?, passphrase, kdf, random)?;
        Ok(if format == Format::Pem { pem::write(pem::ENCRYPTED_PRIVATE_KEY, &der) } else { der })
    }
}

impl<K: Kem> PublicKey<K> {
    /// SubjectPublicKeyInfo.
    pub fn to_der(&self) -> Vec<u8> {
        asn1::write_public(self.kem().algorithm(), self.as_bytes()).to_vec()
    }

    /// [`to_der`](Self::to_der) as a `PUBLIC KEY` block.
    pub fn to_pem(&self) -> String {
        pem::write(pem::PUBLIC_KEY, &self.to_der()).iter().copied().map(char::from).collect()
    }

    /// The key in any format that it has.
    pub fn export(&self, format: Format) -> Result<Vec<u8>, Error> {
        Ok(match format {
            Format::Pem => self.to_pem().into(),
            Format::Der => self.to_der(),
            Format::Raw => self.as_bytes().into(),
            Format::Age | Format::AgeTag => {
                let forms = [self.as_bytes(), &self.to_der()];
                age::write(self.kem().algorithm(), Kind::Public, format, forms)?.to_vec()
            }
        })
    }
}

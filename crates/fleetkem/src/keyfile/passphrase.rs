//! Private keys under a passphrase: PKCS#8's `EncryptedPrivateKeyInfo`, with PBES2 (RFC 8018).
//!
//! The `pkcs5` crate refuses the long salts and truncated hashes that Java writes, so the parameters
//! are read here.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use aes::{Aes128, Aes192, Aes256};
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, BlockModeEncrypt, KeyInit, KeyIvInit};
use der::asn1::{AnyRef, ObjectIdentifier};
use der::{Decode, Encode, Tag, Tagged};
use pbkdf2::pbkdf2_hmac;
use sha2::{Sha224, Sha256, Sha384, Sha512, Sha512_224, Sha512_256};
use spki::AlgorithmIdentifierRef;
use zeroize::Zeroizing;

use super::asn1::{self, FITS, members};
use super::{Error, Format, Kdf, KeyFile, Kind, SecretBytes};
use crate::{RandomSource, wiping_stack};

/// The most iterations of PBKDF2 that a file may ask for: a few seconds' work.
pub const MAX_PBKDF2_ITERATIONS: u64 = 10_000_000;
/// The most that scrypt's 128·N·r·p may be: 256 MiB. It bounds both its table and its work.
pub const MAX_SCRYPT_BYTES: u64 = 256 << 20;

const ITERATIONS: u32 = 600_000;
/// OpenSSL's default for scrypt's 128·N·r·p, which costs an attacker no less than those iterations.
const SCRYPT_BYTES: u64 = 16 << 20;
const BLOCK_LEN: usize = 16;

const PBES2: &str = "1.2.840.113549.1.5.13";
const PBKDF2: &str = "1.2.840.113549.1.5.12";
const SCRYPT: &str = "1.3.6.1.4.1.11591.4.11";
const HMAC_SHA1: &str = "1.2.840.113549.2.7";
const HMAC_SHA256: &str = "1.2.840.113549.2.9";
const AES_256_CBC: &str = "2.16.840.1.101.3.4.1.42";

type Pbkdf2 = fn(passphrase: &[u8], salt: &[u8], iterations: u32, key: &mut [u8]);
/// Gives the length without its padding, if that is valid.
type Decrypt = fn(key: &[u8], iv: &[u8], text: &mut [u8]) -> Option<usize>;

const HASHES: &[(&str, Pbkdf2)] = &[
    (HMAC_SHA1, pbkdf2_hmac::<sha1::Sha1>),
    ("1.2.840.113549.2.8", pbkdf2_hmac::<Sha224>),
    (HMAC_SHA256, pbkdf2_hmac::<Sha256>),
    ("1.2.840.113549.2.10", pbkdf2_hmac::<Sha384>),
    ("1.2.840.113549.2.11", pbkdf2_hmac::<Sha512>),
    ("1.2.840.113549.2.12", pbkdf2_hmac::<Sha512_224>),
    ("1.2.840.113549.2.13", pbkdf2_hmac::<Sha512_256>),
];

/// Each with the length of its key.
const CIPHERS: &[(&str, usize, Decrypt)] = &[
    ("2.16.840.1.101.3.4.1.2", 16, decrypt::<Aes128>),
    ("2.16.840.1.101.3.4.1.22", 24, decrypt::<Aes192>),
    (AES_256_CBC, 32, decrypt::<Aes256>),
    ("1.2.840.113549.3.7", 24, decrypt::<des::TdesEde3>),
];

/// Schemes that are not read, by the beginning of their identifier.
const FOREIGN: &[(&str, &str)] = &[
    ("1.2.840.113549.1.5.", "PBES1"),
    ("1.2.840.113549.1.12.1.", "one of PKCS#12's ciphers"),
    ("1.2.156.10197.1.104.", "SM4"),
    ("1.2.156.10197.1.401.", "SM3"),
];

fn decrypt<C: BlockCipherDecrypt + KeyInit>(
    key: &[u8],
    iv: &[u8],
    text: &mut [u8],
) -> Option<usize> {
    let cipher = cbc::Decryptor::<C>::new_from_slices(key, iv).ok()?;
    cipher.decrypt_padded::<Pkcs7>(text).ok().map(<[u8]>::len)
}

impl Default for Kdf {
    /// 600,000 iterations of PBKDF2.
    fn default() -> Self {
        Self::Pbkdf2 { iterations: ITERATIONS }
    }
}

impl Kdf {
    /// PBKDF2's iterations, or scrypt's 128·N·r·p.
    fn cost(self) -> u64 {
        match self {
            Self::Pbkdf2 { iterations } => iterations.into(),
            Self::Scrypt { log_n, r, p } => {
                let factors = [2u64.saturating_pow(log_n.into()), r.into(), p.into()];
                factors.into_iter().fold(128, u64::saturating_mul)
            }
        }
    }

    fn derive(
        self,
        hash: Pbkdf2,
        passphrase: &[u8],
        salt: &[u8],
        key: &mut [u8],
    ) -> Result<(), Error> {
        match (self, self.cost()) {
            (_, 0) => Err(Error::Malformed("damaged DER: the passphrase's cost is zero")),
            (Self::Pbkdf2 { iterations }, ..=MAX_PBKDF2_ITERATIONS) => {
                hash(passphrase, salt, iterations, key);
                Ok(())
            }
            (Self::Scrypt { log_n, r, p }, ..=MAX_SCRYPT_BYTES) => {
                let parameters = scrypt::Params::new(log_n, r, p).map_err(|_| DAMAGED)?;
                scrypt::scrypt(passphrase, salt, &parameters, key).map_err(|_| DAMAGED)
            }
            _ => Err(Error::TooCostly),
        }
    }
}

const DAMAGED: Error = Error::Malformed("damaged DER: the encryption's parameters are not valid");

fn element(tag: Tag, members: &[&[u8]]) -> Vec<u8> {
    AnyRef::new(tag, &members.concat()).and_then(|any| any.to_der()).expect(FITS)
}

/// An algorithm identifier.
fn identifier(oid: &str, parameters: &[u8]) -> Vec<u8> {
    let oid = ObjectIdentifier::new(oid).expect("these identifiers are valid");
    element(Tag::Sequence, &[&oid.to_der().expect(FITS), parameters])
}

/// Encrypts `der`, with `kdf` or with the default if that is stronger.
pub fn lock(
    der: &[u8],
    passphrase: &[u8],
    kdf: Kdf,
    random: &mut (impl RandomSource + ?Sized),
) -> Result<SecretBytes, Error> {
    if passphrase.is_empty() {
        return Err(Error::Unwritable("the passphrase is empty"));
    }
    let least = if let Kdf::Scrypt { .. } = kdf { SCRYPT_BYTES } else { ITERATIONS.into() };
    let kdf = if kdf.cost() < least { Kdf::default() } else { kdf };
    let mut drawn = [[0; BLOCK_LEN]; 2];
    random.fill(drawn.as_flattened_mut()).map_err(|_| crate::Error::Random)?;
    let [salt, iv] = drawn;

    let mut text = SecretBytes::zeroed((der.len() / BLOCK_LEN + 1) * BLOCK_LEN);
    text.0[..der.len()].copy_from_slice(der);
    wiping_stack(|| {
        let mut key = Zeroizing::new([0; 32]);
        kdf.derive(pbkdf2_hmac::<Sha256>, passphrase, &salt, &mut *key)?;
        let cipher = cbc::Encryptor::<Aes256>::new((&*key).into(), &iv.into());
        cipher.encrypt_padded::<Pkcs7>(&mut text.0, der.len()).expect("the padding has room");
        Ok::<_, Error>(())
    })?;

    let octets = |bytes: &[u8]| element(Tag::OctetString, &[bytes]);
    let sequence = |members: &[&[u8]]| element(Tag::Sequence, members);
    let number = |number: u64| number.to_der().expect(FITS);
    let kdf = match kdf {
        Kdf::Pbkdf2 { iterations } => {
            let hash = identifier(HMAC_SHA256, &element(Tag::Null, &[]));
            identifier(PBKDF2, &sequence(&[&octets(&salt), &number(iterations.into()), &hash]))
        }
        Kdf::Scrypt { log_n, r, p } => {
            let numbers = [1 << log_n, r.into(), p.into()].map(number).concat();
            identifier(SCRYPT, &sequence(&[&octets(&salt), &numbers]))
        }
    };
    let scheme = identifier(PBES2, &sequence(&[&kdf, &identifier(AES_256_CBC, &octets(&iv))]));
    Ok(SecretBytes::copy_of(&sequence(&[&scheme, &octets(&text)])))
}

/// Reads the two members of an `EncryptedPrivateKeyInfo`.
pub fn unlock(
    scheme: AnyRef<'_>,
    encrypted: &[u8],
    passphrase: &[u8],
    format: Format,
) -> Result<KeyFile, Error> {
    let (name, parameters) = named(scheme)?;
    let parts = if name == PBES2 { members(parameters) } else { return Err(unknown(&name)) };
    let [kdf, cipher] = parts.map_err(|_| DAMAGED)?[..] else { return Err(DAMAGED) };
    let ((kdf, hash, salt), (name, iv)) = (read_kdf(kdf)?, named(cipher)?);
    let (_, key_len, decrypt) = CIPHERS.iter().find(|it| it.0 == name).ok_or(unknown(&name))?;

    let mut text = SecretBytes::copy_of(encrypted);
    let len = wiping_stack(|| {
        let key = &mut Zeroizing::new([0; 32])[..*key_len];
        kdf.derive(hash, passphrase, salt, key)?;
        decrypt(key, iv.value(), &mut text.0).ok_or(Error::WrongPassphrase)
    })?;
    // One wrong passphrase in 256 leaves valid padding.
    let der = &text[..len];
    if !asn1::resembles_der(der) || AnyRef::from_der(der).is_err() {
        return Err(Error::WrongPassphrase);
    }
    match asn1::read(der, format, None) {
        Ok(key) if key.kind() == Kind::Private => Ok(KeyFile { kdf: Some(kdf), ..key }),
        Ok(_) | Err(Error::Encrypted) => {
            Err(Error::Malformed("damaged DER: what is encrypted is not a private key"))
        }
        Err(error) => Err(error),
    }
}

/// The function, PBKDF2's hash, and the salt. The key's length, if given, follows from the cipher.
fn read_kdf(identifier: AnyRef<'_>) -> Result<(Kdf, Pbkdf2, &[u8]), Error> {
    let (name, parameters) = named(identifier)?;
    if name != PBKDF2 && name != SCRYPT {
        return Err(unknown(&name));
    }
    let parts = members(parameters).map_err(|_| DAMAGED)?;
    let salt = parts.first().filter(|salt| salt.tag() == Tag::OctetString).ok_or(DAMAGED)?;
    let number = |at: usize| {
        let part = parts.get(at).filter(|part| part.tag() == Tag::Integer).ok_or(DAMAGED)?;
        part.decode_as::<u32>().map_err(|_| Error::TooCostly)
    };
    let kdf = match number(1)? {
        iterations if name == PBKDF2 => Kdf::Pbkdf2 { iterations },
        n if n.is_power_of_two() => {
            Kdf::Scrypt { log_n: n.ilog2() as u8, r: number(2)?, p: number(3)? }
        }
        _ => return Err(DAMAGED),
    };
    let hash = parts.last().filter(|last| last.tag() == Tag::Sequence);
    let hash = hash.map_or(Ok(HMAC_SHA1.into()), |&hash| named(hash).map(|(name, _)| name))?;
    let (_, pbkdf2) = HASHES.iter().find(|it| it.0 == hash).ok_or(unknown(&hash))?;
    Ok((kdf, *pbkdf2, salt.value()))
}

/// An algorithm identifier's name and parameters.
fn named(identifier: AnyRef<'_>) -> Result<(String, AnyRef<'_>), Error> {
    let identifier: AlgorithmIdentifierRef = identifier.decode_as().map_err(|_| DAMAGED)?;
    Ok((identifier.oid.to_string(), identifier.parameters.unwrap_or(AnyRef::NULL)))
}

fn unknown(oid: &str) -> Error {
    let name = FOREIGN.iter().find(|(arc, _)| oid.starts_with(arc));
    Error::Unsupported(format!(
        "a key encrypted with {} (OID {oid}); convert it with \
         `openssl pkcs8 -topk8 -v2 aes256 -provider default -provider legacy -in OLD -out NEW`",
        name.map_or("an unknown scheme", |(_, name)| name)
    ))
}

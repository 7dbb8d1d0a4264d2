//! Private keys under a passphrase: PKCS#8's `EncryptedPrivateKeyInfo`, with PBES2 (RFC 8018).

use alloc::vec::Vec;

use der::asn1::{AnyRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode};
use pkcs5::pbes2::{self, PBES2_OID, PBKDF2_OID, SCRYPT_OID};
use pkcs8::EncryptedPrivateKeyInfoRef;
use spki::AlgorithmIdentifierRef;

use super::asn1::{self, FITS, members};
use super::{Error, Format, KeyFile, Kind, SecretBytes};
use crate::RandomSource;
use crate::backend::wipe::wiping;

/// The most iterations of PBKDF2 that a file may ask for: a few seconds' work.
pub const MAX_PBKDF2_ITERATIONS: u64 = 10_000_000;
/// The most that scrypt's 128·N·r·p may be: 256 MiB. It bounds both its table and its work.
pub const MAX_SCRYPT_BYTES: u64 = 256 << 20;

const ITERATIONS: u32 = 600_000;
const BLOCK_LEN: usize = 16;

/// What the frames of `pkcs5` hold, the derived key and the cipher's state among it.
type CipherFrames = [u8; 12 << 10];

pub fn lock(
    der: &[u8],
    passphrase: &[u8],
    random: &mut (impl RandomSource + ?Sized),
) -> Result<SecretBytes, Error> {
    if passphrase.is_empty() {
        return Err(Error::Unwritable("the passphrase is empty"));
    }
    let mut drawn = [[0; BLOCK_LEN]; 2];
    random.fill(drawn.as_flattened_mut()).map_err(|_| crate::Error::Random)?;
    let [salt, iv] = drawn;
    let parameters = pbes2::Parameters::generate_pbkdf2_sha256_aes256cbc(ITERATIONS, &salt, iv)
        .expect("the parameters are valid");
    let mut buffer = SecretBytes::zeroed(der.len() + BLOCK_LEN);
    buffer.0[..der.len()].copy_from_slice(der);
    let len = wiping::<CipherFrames, _>(|| {
        parameters.encrypt_in_place(passphrase, &mut buffer.0, der.len()).map(<[u8]>::len)
    })
    .expect("there is room for the padding");
    Ok(asn1::encode(&EncryptedPrivateKeyInfoRef {
        encryption_algorithm: parameters.into(),
        encrypted_data: OctetStringRef::new(&buffer[..len]).expect(FITS),
    }))
}

/// Reads the two members of an `EncryptedPrivateKeyInfo`.
pub fn unlock(
    scheme: AnyRef<'_>,
    encrypted: &[u8],
    passphrase: &[u8],
    format: Format,
) -> Result<KeyFile, Error> {
    let parameters = parameters(scheme)?;
    let mut buffer = SecretBytes::copy_of(encrypted);
    let der = match wiping::<CipherFrames, _>(|| {
        parameters.decrypt_in_place(passphrase, &mut buffer.0).map(<[u8]>::len)
    }) {
        Ok(len) => &buffer[..len],
        Err(pkcs5::Error::DecryptFailed) => return Err(Error::WrongPassphrase),
        Err(_) => return Err(unknown_scheme()),
    };
    // One wrong passphrase in 256 leaves valid padding.
    if !asn1::resembles_der(der) || AnyRef::from_der(der).is_err() {
        return Err(Error::WrongPassphrase);
    }
    match asn1::read(der, format, None) {
        Ok(key) if key.kind() == Kind::Private => Ok(KeyFile { is_encrypted: true, ..key }),
        Ok(_) | Err(Error::Encrypted) => {
            Err(Error::Malformed("damaged DER: what is encrypted is not a private key"))
        }
        Err(error) => Err(error),
    }
}

fn unknown_scheme() -> Error {
    let what = "a key encrypted otherwise than by PBES2, with PBKDF2 or scrypt and AES or 3DES";
    Error::Unsupported(what.into())
}

/// The scheme's parameters, if it is one that we read and its cost is within the limits.
fn parameters(scheme: AnyRef<'_>) -> Result<pbes2::Parameters, Error> {
    let (_, parts) =
        named(scheme).filter(|(oid, _)| *oid == PBES2_OID).ok_or_else(unknown_scheme)?;
    let (kdf, numbers) = parts.first().and_then(|&kdf| named(kdf)).ok_or_else(unknown_scheme)?;
    // The salt comes first. `pkcs5` has no word for a number too large for it, and panics if N is 0.
    let number = |at: usize| numbers.get(at).map_or(0, |n| n.decode_as().unwrap_or(u64::MAX));
    let (cost, limit) = match kdf {
        PBKDF2_OID => (number(1), MAX_PBKDF2_ITERATIONS),
        SCRYPT_OID => ((1..=3).map(number).fold(128, u64::saturating_mul), MAX_SCRYPT_BYTES),
        _ => return Err(unknown_scheme()),
    };
    match cost {
        0 => Err(Error::Malformed("damaged DER: the passphrase's cost is zero")),
        _ if cost > limit => Err(Error::TooCostly),
        _ => pkcs5::EncryptionScheme::from_der(&scheme.to_der().expect(FITS))
            .ok()
            .and_then(|scheme| scheme.pbes2().cloned())
            .ok_or_else(unknown_scheme),
    }
}

/// An algorithm identifier's name, and the members of its parameters.
fn named(identifier: AnyRef<'_>) -> Option<(ObjectIdentifier, Vec<AnyRef<'_>>)> {
    let identifier: AlgorithmIdentifierRef = identifier.decode_as().ok()?;
    Some((identifier.oid, members(identifier.parameters?).ok()?))
}

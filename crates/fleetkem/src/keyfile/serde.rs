//! `serde` for public keys and ciphertexts: hex in a readable format, and bytes in any other.

use core::any::Any;

use serdect::serde::de::Error as _;
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer};
use serdect::slice::{deserialize_hex_or_bin_vec, serialize_hex_lower_or_bin};

use super::{Format, KeyFile, Kind};
use crate::{Algorithm, Ciphertext, Kem, PublicKey};

/// `algorithm` if `K` is chosen at run time, and otherwise the unit type.
fn as_kem<K: Kem + Default>(algorithm: Algorithm) -> K {
    (&algorithm as &dyn Any).downcast_ref().copied().unwrap_or_default()
}

/// As SubjectPublicKeyInfo in DER, which names the algorithm.
impl<K: Kem> Serialize for PublicKey<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_hex_lower_or_bin(&self.to_der(), serializer)
    }
}

/// The key is checked, and a unit type refuses a key of another algorithm.
impl<'de, K: Kem + Default> Deserialize<'de> for PublicKey<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let der = deserialize_hex_or_bin_vec(deserializer)?;
        let file = KeyFile::parse(&der, Some(Kind::Public), None).map_err(D::Error::custom)?;
        if file.format() != Format::Der {
            return Err(D::Error::custom("not a public key in DER"));
        }
        file.public_key(as_kem(file.algorithm())).map_err(D::Error::custom)
    }
}

/// As its bytes, which do not name the algorithm.
impl<K: Kem> Serialize for Ciphertext<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_hex_lower_or_bin(self, serializer)
    }
}

/// Its length must be the unit type's, or else that of some algorithm.
impl<'de, K: Kem + Default> Deserialize<'de> for Ciphertext<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = deserialize_hex_or_bin_vec(deserializer)?;
        let mut kems = Algorithm::ALL.iter().map(|&algorithm| as_kem::<K>(algorithm));
        if !kems.any(|kem| kem.algorithm().ciphertext_len() == bytes.len()) {
            return Err(D::Error::invalid_length(bytes.len(), &"a ciphertext's length"));
        }
        Self::copy_of(&bytes).map_err(D::Error::custom)
    }
}

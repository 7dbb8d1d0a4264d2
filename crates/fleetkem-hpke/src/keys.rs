//! The forms of key that HPKE takes.

use fleetkem::{
    Algorithm, Error, Kem, PreparedPrivateKey, PreparedPublicKey, PrivateKey, PublicKey,
    RandomSource,
};

/// A key to encrypt to: a [`PublicKey`] or a [`PreparedPublicKey`], or the pair of
/// an algorithm and a public key's bytes.
pub trait SealingKey: Encapsulate {}
impl<T: Encapsulate> SealingKey for T {}

/// A key to decrypt with: a [`PrivateKey`] or a [`PreparedPrivateKey`], or the pair
/// of an algorithm and a private key's bytes.
pub trait OpeningKey: Decapsulate {}
impl<T: Decapsulate> OpeningKey for T {}

/// The private half of [`SealingKey`].
pub trait Encapsulate {
    fn algorithm(&self) -> Algorithm;
    fn encap(
        &self,
        random: &mut dyn RandomSource,
        enc: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error>;
}

/// The private half of [`OpeningKey`].
pub trait Decapsulate {
    fn algorithm(&self) -> Algorithm;
    fn decap(&self, enc: &[u8], ss: &mut [u8]) -> Result<(), Error>;
}

macro_rules! keys {
    ($($Public:ident $Private:ident),*) => {$(
        impl<K: Kem> Encapsulate for $Public<K> {
            fn algorithm(&self) -> Algorithm {
                self.kem().algorithm()
            }

            fn encap(
                &self,
                random: &mut dyn RandomSource,
                enc: &mut [u8],
                ss: &mut [u8],
            ) -> Result<(), Error> {
                self.encapsulate_into(random, enc, ss)
            }
        }

        impl<K: Kem> Decapsulate for $Private<K> {
            fn algorithm(&self) -> Algorithm {
                self.kem().algorithm()
            }

            fn decap(&self, enc: &[u8], ss: &mut [u8]) -> Result<(), Error> {
                self.decapsulate_into(enc, ss)
            }
        }
    )*};
}
keys!(PublicKey PrivateKey, PreparedPublicKey PreparedPrivateKey);

impl<K: Kem> Encapsulate for (K, &[u8]) {
    fn algorithm(&self) -> Algorithm {
        self.0.algorithm()
    }

    fn encap(
        &self,
        random: &mut dyn RandomSource,
        enc: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        self.0.encapsulate(random, self.1, enc, ss)
    }
}

impl<K: Kem> Decapsulate for (K, &[u8]) {
    fn algorithm(&self) -> Algorithm {
        self.0.algorithm()
    }

    fn decap(&self, enc: &[u8], ss: &mut [u8]) -> Result<(), Error> {
        self.0.decapsulate(self.1, enc, ss)
    }
}

/// An item of one of the KEM's batches, in place of the key that it is for. Use it for one message
/// only. This is for `fleetkem-age`, and may change in any release.
pub struct Agreed<'a> {
    /// The KEM.
    pub algorithm: Algorithm,
    /// Its ciphertext.
    pub enc: &'a [u8],
    /// The secret that the ciphertext carries.
    pub secret: &'a [u8],
}

impl Encapsulate for Agreed<'_> {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    fn encap(&self, _: &mut dyn RandomSource, enc: &mut [u8], ss: &mut [u8]) -> Result<(), Error> {
        enc.copy_from_slice(self.enc);
        self.decap(enc, ss)
    }
}

impl Decapsulate for Agreed<'_> {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    fn decap(&self, enc: &[u8], ss: &mut [u8]) -> Result<(), Error> {
        (enc == self.enc).then(|| ss.copy_from_slice(self.secret)).ok_or(Error::InvalidCiphertext)
    }
}

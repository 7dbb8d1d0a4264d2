//! RustCrypto's `kem` 0.3 traits, for the unit types and their owned keys.
//!
//! The traits hand out the shared secret as a plain array, which prints and is not wiped, and their
//! generator cannot fail in encapsulation. That is why they are off by default.

use hybrid_array::{Array, AssocArraySize};
use kem::{Ciphertext, InvalidKey, Key, SharedKey};
use rand_core::{CryptoRng, TryCryptoRng};

use super::room::Room;
use crate::secret::Secret;
use crate::{Kem, PrivateKey, PublicKey};

const SIZED: &str = "the array's type has the algorithm's length";

/// A unit type. Its storage has exactly the algorithm's lengths, which names them as `typenum` types.
pub trait Unit:
    Kem<PublicBytes: AssocArraySize, SeedBytes: AssocArraySize>
    + kem::Kem<EncapsulationKey = PublicKey<Self>>
{
}

/// Implements what cannot be generic, for one row of the table.
macro_rules! unit {
    ($Type:ty) => {
        const _: () = {
            use core::cmp::Ordering;

            use hybrid_array::AssocArraySize;

            impl $crate::api::kem_traits::Unit for $Type {}

            impl ::kem::Kem for $Type {
                type DecapsulationKey = $crate::PrivateKey<Self>;
                type EncapsulationKey = $crate::PublicKey<Self>;
                type SharedKeySize = <[u8; <$Type>::SHARED_SECRET_LEN] as AssocArraySize>::Size;
                type CiphertextSize = <[u8; <$Type>::CIPHERTEXT_LEN] as AssocArraySize>::Size;
            }

            // `kem::Kem` asks for an order.
            impl Ord for $Type {
                fn cmp(&self, _: &Self) -> Ordering {
                    Ordering::Equal
                }
            }

            impl PartialOrd for $Type {
                fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                    Some(self.cmp(other))
                }
            }
        };
    };
}
pub(super) use unit;

impl<K: Unit> kem::KeySizeUser for PublicKey<K> {
    type KeySize = <K::PublicBytes as AssocArraySize>::Size;
}

impl<K: Unit> kem::TryKeyInit for PublicKey<K> {
    fn new(key: &Key<Self>) -> Result<Self, InvalidKey> {
        Self::from_bytes(K::default(), key).map_err(|_| InvalidKey)
    }
}

impl<K: Unit> kem::KeyExport for PublicKey<K> {
    fn to_bytes(&self) -> Key<Self> {
        Array::try_from(self.as_bytes()).expect(SIZED)
    }
}

impl<K: Unit> kem::Encapsulate for PublicKey<K> {
    type Kem = K;

    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<K>, SharedKey<K>) {
        let (ciphertext, secret) = PublicKey::encapsulate(self, &mut crate::RandCore(rng))
            .expect("this generator cannot fail");
        let secret = Array::try_from(secret.as_bytes()).expect(SIZED);
        (Array::try_from(ciphertext.as_bytes()).expect(SIZED), secret)
    }
}

/// A private key's "key" is its seed, as in the `ml-kem` crate. There is no `KeyExport`, which
/// cannot fail, because a key may have no seed.
impl<K: Unit> kem::KeySizeUser for PrivateKey<K> {
    type KeySize = <K::SeedBytes as AssocArraySize>::Size;
}

impl<K: Unit> kem::KeyInit for PrivateKey<K> {
    fn new(seed: &Key<Self>) -> Self {
        Self::from_seed(K::default(), seed).expect(SIZED)
    }
}

impl<K: Unit> kem::Generate for PrivateKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Secret::<K::SeedBytes>::default();
        let seed = seed.make(K::default().row_sizes().seed).expect(SIZED);
        rng.try_fill_bytes(seed)?;
        Ok(Self::from_seed(K::default(), seed).expect(SIZED))
    }
}

impl<K: Unit> kem::Decapsulator for PrivateKey<K> {
    type Kem = K;

    fn encapsulation_key(&self) -> &PublicKey<K> {
        self.public_key()
    }
}

/// The schemes that never refuse a ciphertext of the right length.
pub trait NeverRefuses {}
impl<P> NeverRefuses for crate::lattice::kem::Lattice<P> {}
#[cfg(feature = "hqc")]
impl<S> NeverRefuses for crate::hqc::Hqc<S> {}

/// A hybrid refuses a ciphertext with a bad point.
macro_rules! may_refuse {
    ($($Name:ident),*) => {$(
        #[cfg(feature = "hybrid")]
        impl kem::TryDecapsulate for PrivateKey<crate::$Name> {
            type Error = crate::Error;

            fn try_decapsulate(
                &self,
                ciphertext: &Ciphertext<crate::$Name>,
            ) -> Result<SharedKey<crate::$Name>, crate::Error> {
                let mut secret = SharedKey::<crate::$Name>::default();
                self.decapsulate_into(ciphertext, &mut secret).map(|()| secret)
            }
        }
    )*};
}
may_refuse!(XWing, MlKem768P256, MlKem1024P384);

impl<K: Unit<Scheme: NeverRefuses>> kem::Decapsulate for PrivateKey<K> {
    fn decapsulate(&self, ciphertext: &Ciphertext<K>) -> SharedKey<K> {
        let secret = PrivateKey::decapsulate(self, ciphertext).expect(SIZED);
        Array::try_from(secret.as_bytes()).expect(SIZED)
    }
}

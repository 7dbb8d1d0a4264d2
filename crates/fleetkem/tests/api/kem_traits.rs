//! Code that knows only RustCrypto's `kem` traits gets the library's own bytes.

use std::convert::Infallible;

use fleetkem::internals::given;
use fleetkem::{Algorithm, PrivateKey};
use kem::{
    Decapsulator, Encapsulate, EncapsulationKey, FromSeed, Generate, KeyExport, Seed,
    TryDecapsulate, TryKeyInit,
};
use rand_core::{TryCryptoRng, TryRng};

/// Gives one byte over and over, or its error.
struct Constant<E>(Result<u8, E>);

impl<E: std::error::Error + Copy> TryRng for Constant<E> {
    type Error = E;

    fn try_next_u32(&mut self) -> Result<u32, E> {
        self.0.map(|byte| u32::from_ne_bytes([byte; 4]))
    }

    fn try_next_u64(&mut self) -> Result<u64, E> {
        self.0.map(|byte| u64::from_ne_bytes([byte; 8]))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), E> {
        self.0.map(|byte| bytes.fill(byte))
    }
}

impl<E: std::error::Error + Copy> TryCryptoRng for Constant<E> {}

fn exchange<K: FromSeed + Into<Algorithm>>(kem: K) {
    let algorithm = kem.into();
    let own = PrivateKey::from_seed(algorithm, &vec![1; algorithm.seed_len()]).unwrap();
    let coins = vec![2; algorithm.coins_len()];
    let (own_ciphertext, own_secret) = own.public_key().encapsulate(&mut given(&coins)).unwrap();

    let (private, public) = K::generate_keypair_from_rng(&mut Constant::<Infallible>(Ok(1)));
    assert_eq!(&public.to_bytes()[..], own.public_key().as_bytes());
    assert_eq!(private.encapsulation_key(), &public);
    assert_eq!(K::from_seed(&Seed::<K>::from_fn(|_| 1)).1, public);

    let received = EncapsulationKey::<K>::new(&public.to_bytes()).unwrap();
    let (ciphertext, secret) = received.encapsulate_with_rng(&mut Constant::<Infallible>(Ok(2)));
    assert_eq!((&ciphertext[..], &secret[..]), (&own_ciphertext[..], own_secret.as_bytes()));
    assert_eq!(private.try_decapsulate(&ciphertext).unwrap(), secret);
}

#[test]
fn generic_code_agrees_with_the_library() {
    exchange(fleetkem::MlKem768);
    exchange(fleetkem::AkcnMlwe768_2);
    exchange(fleetkem::AigisEnc2Sm3);
    exchange(fleetkem::Hqc1V5_1);
    exchange(fleetkem::XWing);
}

#[test]
fn bad_keys_and_failing_generators_are_errors() {
    assert!(EncapsulationKey::<fleetkem::MlKem512>::new_from_slice(&[0; 800]).is_ok());
    assert!(EncapsulationKey::<fleetkem::MlKem512>::new_from_slice(&[0xff; 800]).is_err());
    let (hybrid, _) = fleetkem::XWing::from_seed(&Default::default());
    assert_eq!(
        hybrid.try_decapsulate(&Default::default()),
        Err(fleetkem::Error::InvalidCiphertext)
    );
    let mut broken = Constant(Err(std::fmt::Error));
    assert!(PrivateKey::<fleetkem::MlKem512>::try_generate_from_rng(&mut broken).is_err());
}

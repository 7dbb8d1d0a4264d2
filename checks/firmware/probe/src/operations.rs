//! The one-shot operations of each algorithm, through the public API.

use fleetkem::{Algorithm, Error, Kem, RandomError, RandomSource};

use crate::export;

/// A random source that gives these bytes, or fails if there are none.
struct Given<'a, const LEN: usize>(Option<&'a [u8; LEN]>);

impl<const LEN: usize> RandomSource for Given<'_, LEN> {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
        bytes.copy_from_slice(self.0.ok_or(RandomError)?);
        Ok(())
    }
}

/// `Status` of `model/kem.py`.
fn status(result: Result<(), Error>) -> u32 {
    match result {
        Ok(()) => 0,
        Err(Error::Random) => 1,
        Err(_) => 2,
    }
}

#[inline(always)]
fn chosen(kem: impl Kem) -> impl Kem {
    #[cfg(feature = "portable")]
    let kem = kem.with_backend(fleetkem::Backend::Portable).unwrap_or_else(|_| unreachable!());
    #[cfg(feature = "expanded")]
    let kem = kem.with_schedule(fleetkem::Schedule::Expanded);
    kem
}

macro_rules! algorithms {
    ($($Kem:ident $name:literal)*) => {
        const _: () = assert!([$($name),*].len() == Algorithm::ALL.len(), "an algorithm is missing");
        $(const _: () = {
            use fleetkem::$Kem as K;
            type Seed = [u8; K::SEED_LEN];
            type Coins = [u8; K::COINS_LEN];
            type Public = [u8; K::PUBLIC_KEY_LEN];
            type Private = [u8; K::PRIVATE_KEY_LEN];
            type Ciphertext = [u8; K::CIPHERTEXT_LEN];
            type Shared = [u8; K::SHARED_SECRET_LEN];

            export! { concat!("kem:", $name) =>
                "lengths": |out: &mut [usize; 5]| {
                    *out = [K::SEED_LEN, K::COINS_LEN, K::PUBLIC_KEY_LEN, K::PRIVATE_KEY_LEN, K::CIPHERTEXT_LEN];
                }
                "keygen": |seed: Option<&Seed>, pk: &mut Public, sk: &mut Private| -> u32 {
                    status(chosen(K).keygen(&mut Given(seed), pk, sk))
                }
                "encaps": |coins: Option<&Coins>, pk: &Public, ct: &mut Ciphertext, ss: &mut Shared| -> u32 {
                    status(chosen(K).encapsulate(&mut Given(coins), pk, ct, ss))
                }
                "check": |sk: &Private| -> u32 { status(chosen(K).check_private_key(sk)) }
                "decaps": |sk: &Private, ct: &Ciphertext, ss: &mut Shared| -> u32 {
                    status(chosen(K).decapsulate_prechecked(sk, ct, ss))
                }
                "check+decaps": |sk: &Private, ct: &Ciphertext, ss: &mut Shared| -> u32 {
                    status(chosen(K).decapsulate(sk, ct, ss))
                }
            }
        };)*
    };
}

algorithms! {
    MlKem512 "ML-KEM-512"
    MlKem768 "ML-KEM-768"
    MlKem1024 "ML-KEM-1024"
    AkcnMlwe768_1 "AKCN-MLWE-768-1"
    AkcnMlwe768_2 "AKCN-MLWE-768-2"
    AigisEnc1Shake "Aigis-enc-1-SHAKE"
    AigisEnc2Shake "Aigis-enc-2-SHAKE"
    AigisEnc3Shake "Aigis-enc-3-SHAKE"
    AigisEnc4Shake "Aigis-enc-4-SHAKE"
    AigisEnc1Sm3 "Aigis-enc-1-SM3"
    AigisEnc2Sm3 "Aigis-enc-2-SM3"
    AigisEnc3Sm3 "Aigis-enc-3-SM3"
    AigisEnc4Sm3 "Aigis-enc-4-SM3"
    AigisEnc768_2019Shake "Aigis-enc-768-2019-SHAKE"
    Hqc1V5_1 "HQC-1-v5.1"
    Hqc3V5_1 "HQC-3-v5.1"
    Hqc5V5_1 "HQC-5-v5.1"
}

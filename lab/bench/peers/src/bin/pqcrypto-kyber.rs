//! Kyber768's AVX2 code from NIST's second round, which the AKCN-MLWE paper compares itself with.
//! It is PQClean's copy. It draws its own randomness, and checks no key.

#![allow(unsafe_code)]

use std::ffi::c_int;

use harness::{Cold, Sizes, Worker};

// Only the link needs the crate, so clippy can check this file without compiling the C.
#[cfg(feature = "pqcrypto-kyber")]
use pqcrypto_kyber as _;

type PublicKey = [u8; SIZES.public_key];
type PrivateKey = [u8; SIZES.private_key];
type Ciphertext = [u8; SIZES.ciphertext];
const SIZES: Sizes = peers::ML_KEM_768.1;

// SAFETY: these are the C prototypes, with each buffer's length in its type. `main` needs AVX2.
unsafe extern "C" {
    #[link_name = "PQCLEAN_KYBER768_AVX2_crypto_kem_keypair"]
    safe fn keygen(pk: &mut PublicKey, sk: &mut PrivateKey) -> c_int;
    #[link_name = "PQCLEAN_KYBER768_AVX2_crypto_kem_enc"]
    safe fn encaps(ct: &mut Ciphertext, ss: &mut [u8; 32], pk: &PublicKey) -> c_int;
    #[link_name = "PQCLEAN_KYBER768_AVX2_crypto_kem_dec"]
    safe fn decaps(ss: &mut [u8; 32], ct: &Ciphertext, sk: &PrivateKey) -> c_int;
}

fn array<const LEN: usize>(bytes: &mut [u8]) -> &mut [u8; LEN] {
    bytes.try_into().expect("the length is right")
}

#[derive(Clone, Copy)]
struct Kyber;

impl Cold for Kyber {
    const SAME_BYTES: bool = false;

    fn sizes(&self) -> Sizes {
        SIZES
    }

    fn keygen(&self, _: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        assert_eq!(keygen(array(pk), array(sk)), 0);
    }

    fn encaps(&self, pk: &[u8], _: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        assert_eq!(encaps(array(ct), array(ss), peers::sized(pk)), 0);
    }

    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
        assert_eq!(decaps(array(ss), peers::sized(ct), peers::sized(sk)), 0);
    }
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    #[cfg(target_arch = "x86_64")]
    assert!(is_x86_feature_detected!("avx2"), "this code needs AVX2");
    worker.cold("Kyber768", "pqcrypto-kyber", Kyber);
    worker.serve()
}

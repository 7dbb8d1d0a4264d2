//! RustCrypto's ML-KEM, without wiping or boxing. Its key objects are its prepared keys, and a
//! cold operation makes one from bytes.

#![allow(deprecated, reason = "cold keys are the expanded ones, which are quicker than seeds")]

use harness::{Cold, Prepared, Sizes, Worker};
use ml_kem::{Decapsulate, DecapsulationKey, EncapsulationKey, ExpandedKeyEncoding};
use peers::sized;

// A macro, because the crate keeps the bounds of its parameter sets private.
macro_rules! add {
    ($worker:ident, $set:expr, $Parameters:ty) => {{
        #[derive(Clone, Copy)]
        struct RustCrypto;
        type Public = EncapsulationKey<$Parameters>;
        type Private = DecapsulationKey<$Parameters>;

        impl Cold for RustCrypto {
            fn sizes(&self) -> Sizes {
                $set.1
            }

            fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
                let key = Private::from_seed(sized(seed));
                sk.copy_from_slice(&key.to_expanded_bytes());
                // Cheaper than encoding it again: the private key ends with pk ‖ H(pk) ‖ z.
                pk.copy_from_slice(&sk[sk.len() - 64 - pk.len()..][..pk.len()]);
            }

            fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
                let key = Public::new(sized(pk));
                let key = key.as_ref().expect("the key is valid");
                let (ciphertext, secret) = key.encapsulate_deterministic(sized(coins));
                ct.copy_from_slice(&ciphertext);
                ss.copy_from_slice(&secret);
            }

            fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
                let key = Private::from_expanded(sized(sk));
                ss.copy_from_slice(&key.as_ref().expect("the key is valid").decapsulate(sized(ct)));
            }
        }

        impl Prepared for RustCrypto {
            type Public = Public;
            type Private = Private;

            fn prepare(&self, pk: &[u8], sk: &[u8]) -> (Public, Private) {
                let public = Public::new(sized(pk)).expect("the key is valid");
                (public, Private::from_expanded(sized(sk)).expect("the key is valid"))
            }

            fn encaps(key: &Public, coins: &[u8]) -> (impl AsRef<[u8]>, impl AsRef<[u8]>) {
                key.encapsulate_deterministic(sized(coins))
            }

            fn decaps(key: &Private, ct: &[u8]) -> impl AsRef<[u8]> {
                key.decapsulate(sized(ct))
            }
        }

        $worker.cold($set.0, "ml-kem", RustCrypto);
        $worker.prepared($set.0, "ml-kem", RustCrypto, RustCrypto);
    }};
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    add!(worker, peers::ML_KEM_512, ml_kem::MlKem512);
    add!(worker, peers::ML_KEM_768, ml_kem::MlKem768);
    add!(worker, peers::ML_KEM_1024, ml_kem::MlKem1024);
    worker.serve()
}

//! libcrux's ML-KEM: its best back end for the build's target, called directly, and without the
//! key checks that it leaves to a separate call.

use harness::{Cold, Prepared, Sizes, Worker};
use peers::sized;

macro_rules! add {
    ($worker:ident, $set:expr, $module:ident, $Public:ident, $Pair:ident) => {{
        #[cfg(target_feature = "avx2")]
        use libcrux_ml_kem::$module::avx2 as api;
        #[cfg(target_arch = "aarch64")]
        use libcrux_ml_kem::$module::neon as api;
        #[cfg(not(any(target_feature = "avx2", target_arch = "aarch64")))]
        use libcrux_ml_kem::$module::portable as api;

        #[derive(Clone, Copy)]
        struct Libcrux;

        impl Cold for Libcrux {
            fn sizes(&self) -> Sizes {
                $set.1
            }

            fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
                let pair = api::generate_key_pair(sized(seed));
                pk.copy_from_slice(pair.pk());
                sk.copy_from_slice(pair.sk());
            }

            fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
                let (ciphertext, secret) = api::encapsulate(&sized(pk), sized(coins));
                ct.copy_from_slice(ciphertext.as_ref());
                ss.copy_from_slice(&secret);
            }

            fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
                ss.copy_from_slice(&api::decapsulate(&sized(sk), &sized(ct)));
            }
        }

        impl Prepared for Libcrux {
            type Public = api::unpacked::$Public;
            type Private = api::unpacked::$Pair;

            fn prepare(&self, pk: &[u8], sk: &[u8]) -> (Self::Public, Self::Private) {
                let mut keys = (api::unpacked::init_public_key(), api::unpacked::init_key_pair());
                api::unpacked::unpacked_public_key(&sized(pk), &mut keys.0);
                api::unpacked::key_pair_from_private_mut(&sized(sk), &mut keys.1);
                keys
            }

            fn encaps(key: &Self::Public, coins: &[u8]) -> (impl AsRef<[u8]>, impl AsRef<[u8]>) {
                api::unpacked::encapsulate(key, sized(coins))
            }

            fn decaps(key: &Self::Private, ct: &[u8]) -> impl AsRef<[u8]> {
                api::unpacked::decapsulate(key, &sized(ct))
            }
        }

        $worker.cold($set.0, "libcrux-ml-kem", Libcrux);
        $worker.prepared($set.0, "libcrux-ml-kem", Libcrux, Libcrux);
    }};
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    add!(worker, peers::ML_KEM_512, mlkem512, MlKem512PublicKeyUnpacked, MlKem512KeyPairUnpacked);
    add!(worker, peers::ML_KEM_768, mlkem768, MlKem768PublicKeyUnpacked, MlKem768KeyPairUnpacked);
    add!(
        worker,
        peers::ML_KEM_1024,
        mlkem1024,
        MlKem1024PublicKeyUnpacked,
        MlKem1024KeyPairUnpacked
    );
    worker.serve()
}

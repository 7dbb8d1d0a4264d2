//! What our workers share: fleetkem as the harness sees it, and the back ends under their names.

use fleetkem::internals::Cpu;
use fleetkem::{Backend, Kem, PreparedPrivateKey, PreparedPublicKey, PrivateKey, PublicKey};
use harness::{Cold, Prepared, Sizes};

/// An algorithm of ours, through the public API.
#[derive(Clone, Copy)]
pub struct Ours<K>(pub K);

impl<K: Kem> Cold for Ours<K> {
    fn sizes(&self) -> Sizes {
        let algorithm = self.0.algorithm();
        Sizes {
            seed: algorithm.seed_len(),
            coins: algorithm.coins_len(),
            public_key: algorithm.public_key_len(),
            private_key: algorithm.private_key_len(),
            ciphertext: algorithm.ciphertext_len(),
        }
    }

    fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        self.0.keygen_from_seed(seed, pk, sk).expect("the lengths are right");
    }

    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        self.0.encapsulate_for_tests(coins, pk, ct, ss).expect("the key is valid");
    }

    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
        self.0.decapsulate(sk, ct, ss).expect("the key is valid");
    }
}

struct Secret(fleetkem::SharedSecret);

impl AsRef<[u8]> for Secret {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl<K: Kem> Prepared for Ours<K> {
    type Public = PreparedPublicKey<K>;
    type Private = PreparedPrivateKey<K>;

    fn prepare(&self, pk: &[u8], sk: &[u8]) -> (Self::Public, Self::Private) {
        let public = PublicKey::from_bytes(self.0, pk).expect("the key is valid");
        let private = PrivateKey::from_bytes(self.0, sk).expect("the key is valid");
        (public.prepare(), private.prepare())
    }

    #[inline]
    fn encaps(key: &Self::Public, coins: &[u8]) -> (impl AsRef<[u8]>, impl AsRef<[u8]>) {
        let (ciphertext, secret) = key.encapsulate_for_tests(coins).expect("the length is right");
        (ciphertext, Secret(secret))
    }

    #[inline]
    fn decaps(key: &Self::Private, ct: &[u8]) -> impl AsRef<[u8]> {
        Secret(key.decapsulate(ct).expect("the length is right"))
    }
}

/// The name of the default back end with AVX-512VL masked, on a CPU that has it.
pub const PLAIN_AVX2: &str = "fleetkem/avx2";

/// The ways this CPU can run, each with its implementation's name. `fleetkem` is what users get.
pub fn implementations() -> impl Iterator<Item = (&'static str, Cpu)> {
    let portable = Cpu::for_backend(Backend::Portable).expect("it runs anywhere");
    let masked = match Cpu::fastest() {
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(mut cpu) => cpu.avx512.take().map(|_| (PLAIN_AVX2, Cpu::Avx2(cpu))),
        Cpu::Portable(_) => None,
    };
    [("fleetkem", Cpu::fastest())]
        .into_iter()
        .chain(masked)
        .chain([("fleetkem-portable", portable)])
}

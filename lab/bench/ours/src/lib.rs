//! What our workers share: fleetkem as the harness sees it, and the back ends under their names.

use fleetkem::internals::Cpu;
use fleetkem::internals::given;
use fleetkem::{
    Backend, Kem, PreparedPrivateKey, PreparedPublicKey, PrivateKey, PublicKey, RandomSource,
};
use harness::{BatchCall, Batches, Cold, Ephemeral, Prepared, Sizes};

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
        self.0.encapsulate(&mut given(coins), pk, ct, ss).expect("the key is valid");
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
        let (ciphertext, secret) = key.encapsulate(&mut given(coins)).expect("the length is right");
        (ciphertext, Secret(secret))
    }

    #[inline]
    fn decaps(key: &Self::Private, ct: &[u8]) -> impl AsRef<[u8]> {
        Secret(key.decapsulate(ct).expect("the length is right"))
    }
}

/// A random source that gives these bytes.
fn giving(mut bytes: &[u8]) -> impl RandomSource {
    move |out: &mut [u8]| {
        out.copy_from_slice(bytes.split_off(..out.len()).expect("there are enough"));
        Ok(())
    }
}

impl<K: Kem> Ephemeral for Ours<K> {
    type Private = PreparedPrivateKey<K>;

    fn keygen(&self, seed: &[u8], pk: &mut [u8]) -> Self::Private {
        PreparedPrivateKey::generate(self.0, &mut giving(seed), pk).expect("the length is right")
    }

    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        Cold::encaps(self, pk, coins, ct, ss);
    }

    fn decaps(key: &Self::Private, ct: &[u8], ss: &mut [u8]) {
        key.decapsulate_into(ct, ss).expect("the lengths are right");
    }
}

impl<K: Kem> Batches for Ours<K> {
    fn cold_calls(&self) -> [BatchCall; 3] {
        let kem = self.0;
        [
            Box::new(move |[seeds, _], [pks, sks]| {
                kem.keygen_many(&mut giving(seeds), pks, sks).unwrap()
            }),
            Box::new(move |[pks, coins], [cts, sss]| {
                kem.encapsulate_many(&mut giving(coins), pks, cts, sss).unwrap()
            }),
            Box::new(move |[sks, cts], [sss, _]| kem.decapsulate_many(sks, cts, sss).unwrap()),
        ]
    }

    fn prepared_calls(&self, pk: &[u8], sk: &[u8]) -> [BatchCall; 2] {
        let (public, private) = self.prepare(pk, sk);
        [
            Box::new(move |[_, coins], [cts, sss]| {
                public.encapsulate_many(&mut giving(coins), cts, sss).unwrap()
            }),
            Box::new(move |[_, cts], [sss, _]| private.decapsulate_many(cts, sss).unwrap()),
        ]
    }
}

/// The vector back end with AVX-512 or Arm's SHA-3 masked, on a CPU that has it.
pub const PLAIN: &str =
    if cfg!(target_arch = "aarch64") { "fleetkem/neon" } else { "fleetkem/avx2" };
pub const PORTABLE: &str = "fleetkem-portable";

/// The ways this CPU can run, each with its implementation's name. `fleetkem` is what users get.
pub fn implementations() -> impl Iterator<Item = (&'static str, Cpu)> {
    let portable = Cpu::for_backend(Backend::Portable).expect("it runs anywhere");
    // The next slowest way is that.
    let masked = Cpu::all().nth(1).filter(|&cpu| cpu != Cpu::fastest()).map(|cpu| (PLAIN, cpu));
    [("fleetkem", Cpu::fastest())].into_iter().chain(masked).chain([(PORTABLE, portable)])
}

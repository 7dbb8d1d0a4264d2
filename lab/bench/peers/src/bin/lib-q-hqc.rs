//! lib-q-hqc, with its AVX2 code. It implements HQC v5.0, so its bytes differ from ours, and its
//! private key is the full one: its decapsulation does not expand a seed.

use std::rc::Rc;

use harness::{Cold, Sizes, Worker};
use lib_q_hqc::hqc_kem::{HqcKem, HqcKemCiphertext, HqcKemPublicKey, HqcKemSecretKey};
use lib_q_hqc::hqc_pke::{HqcPkeCiphertext, HqcPkePublicKey};
use lib_q_hqc::{Hqc1Params, Hqc3Params, Hqc5Params, HqcParams};
use peers::sized;

const SALT_LEN: usize = 16;

/// Its context is made once, outside the timing.
struct LibQ<P: HqcParams>(Rc<HqcKem<P>>);

impl<P: HqcParams> LibQ<P> {
    fn new() -> Self {
        Self(Rc::new(HqcKem::new().expect("the parameters are its own")))
    }
}

impl<P: HqcParams> Clone for LibQ<P> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<P: HqcParams + 'static> Cold for LibQ<P> {
    const SAME_BYTES: bool = false;

    fn sizes(&self) -> Sizes {
        Sizes {
            seed: 48,
            coins: P::K + SALT_LEN,
            public_key: P::PUBLIC_KEY_BYTES,
            private_key: HqcKemSecretKey::<P>::nist_secret_key_len(),
            ciphertext: P::CIPHERTEXT_BYTES,
        }
    }

    fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        let (public, private) = self.0.keygen_with_seed(seed).expect("the length is right");
        pk.copy_from_slice(public.as_bytes());
        sk.copy_from_slice(&private.to_nist_bytes());
    }

    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        let key = HqcKemPublicKey::new(HqcPkePublicKey::new(pk.to_vec()));
        let (message, salt) = coins.split_at(P::K);
        let (ciphertext, secret) =
            self.0.encapsulate_with_m_salt(&key, message, sized(salt)).expect("the key is valid");
        ct.copy_from_slice(&ciphertext.as_bytes());
        ss.copy_from_slice(secret.as_bytes());
    }

    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
        let key = HqcKemSecretKey::from_nist_bytes(sk).expect("the key is valid");
        let (u_and_v, salt) = ct.split_at(ct.len() - SALT_LEN);
        let ciphertext =
            HqcKemCiphertext::new(HqcPkeCiphertext::new(u_and_v.to_vec()), sized(salt));
        let secret = self.0.decapsulate(&key, &ciphertext).expect("it rejects implicitly");
        ss.copy_from_slice(secret.as_bytes());
    }
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    worker.cold("HQC-1-v5.1", "lib-q-hqc", LibQ::<Hqc1Params>::new());
    worker.cold("HQC-3-v5.1", "lib-q-hqc", LibQ::<Hqc3Params>::new());
    worker.cold("HQC-5-v5.1", "lib-q-hqc", LibQ::<Hqc5Params>::new());
    worker.serve()
}

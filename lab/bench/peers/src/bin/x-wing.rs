//! RustCrypto's X-Wing, without wiping. Its key objects are its prepared keys, and a cold operation
//! makes one from bytes.

use harness::{Cold, Prepared, Sizes, Worker};
use peers::sized;
use x_wing::{Decapsulate, DecapsulationKey, Decapsulator, EncapsulationKey, KeyExport};

#[derive(Clone, Copy)]
struct RustCrypto;

fn private(sk: &[u8]) -> DecapsulationKey {
    sized::<[u8; 32]>(sk).into()
}

impl Cold for RustCrypto {
    fn sizes(&self) -> Sizes {
        Sizes { seed: 32, coins: 64, public_key: 1216, private_key: 32, ciphertext: 1120 }
    }

    fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        pk.copy_from_slice(&private(seed).encapsulation_key().to_bytes());
        sk.copy_from_slice(seed);
    }

    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        let key: EncapsulationKey = sized(pk);
        let (ciphertext, secret) = key.encapsulate_deterministic(sized(coins));
        ct.copy_from_slice(&ciphertext);
        ss.copy_from_slice(&secret);
    }

    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
        ss.copy_from_slice(&private(sk).decapsulate(sized(ct)));
    }
}

impl Prepared for RustCrypto {
    type Public = EncapsulationKey;
    type Private = DecapsulationKey;

    fn prepare(&self, pk: &[u8], sk: &[u8]) -> (EncapsulationKey, DecapsulationKey) {
        (sized(pk), private(sk))
    }

    fn encaps(key: &EncapsulationKey, coins: &[u8]) -> (impl AsRef<[u8]>, impl AsRef<[u8]>) {
        key.encapsulate_deterministic(sized(coins))
    }

    fn decaps(key: &DecapsulationKey, ct: &[u8]) -> impl AsRef<[u8]> {
        key.decapsulate(sized(ct))
    }
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    worker.cold("X-Wing", "x-wing", RustCrypto);
    worker.prepared("X-Wing", "x-wing", RustCrypto, RustCrypto);
    worker.serve()
}

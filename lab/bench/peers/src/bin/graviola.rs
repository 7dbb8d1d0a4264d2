//! Graviola's ML-KEM-768. Its private key keeps the matrix and cannot be read from bytes, so it has
//! only the ephemeral mode. The deterministic entry points skip its clearing of registers.

use graviola::key_agreement::mlkem768::{DecapKey, EncapKey, Message};
use harness::{Ephemeral, Worker};
use peers::{ML_KEM_768, sized};

#[derive(Clone, Copy)]
struct Graviola;

impl Ephemeral for Graviola {
    type Private = DecapKey;

    fn keygen(&self, seed: &[u8], pk: &mut [u8]) -> DecapKey {
        let key = DecapKey::keygen_internal(sized(seed));
        pk.copy_from_slice(&key.encapsulation_key().as_bytes());
        key
    }

    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        let key = EncapKey::from_bytes(sized(pk)).expect("the key is valid");
        let (secret, ciphertext) = key.encaps_internal(Message(sized(coins)));
        ct.copy_from_slice(ciphertext.as_ref());
        ss.copy_from_slice(secret.as_ref());
    }

    fn decaps(key: &DecapKey, ct: &[u8], ss: &mut [u8]) {
        ss.copy_from_slice(key.decaps_internal(&sized::<[u8; 1088]>(ct).into()).as_ref());
    }
}

fn main() -> std::io::Result<()> {
    let (mut worker, (name, sizes)) = (Worker::default(), ML_KEM_768);
    worker.ephemeral(name, "graviola", sizes, Graviola);
    worker.serve()
}

//! Users' jobs from Rust, as docs/performance.md describes them.

use std::hint::black_box;

use fleetkem::{Algorithm, Kem, OsRandom, PreparedPrivateKey, PrivateKey, PublicKey, XWing};
use fleetkem_hpke::{Aead, Kdf, Suite};
use harness::{MESSAGE_SIZES, Work, Worker, bytes};

const BATCH: usize = 10_000;

fn message(aead: Aead, len: usize, step: &str) -> Work {
    let (key, text) = (PrivateKey::generate(XWing, &mut OsRandom).unwrap(), bytes(0, len));
    let (sender, receiver) = (key.public_key().prepare(), key.prepare());
    let suite = Suite::new(Kdf::HkdfSha256, aead);
    let seal = move || suite.seal(&sender, &mut OsRandom, b"", b"", &text).unwrap();
    if step == "encrypt" {
        return Work::repeat(move |_| drop(black_box(seal())));
    }
    let message = seal();
    Work::repeat(move |_| drop(black_box(suite.open(&receiver, b"", b"", &message).unwrap())))
}

fn exchange(kem: Algorithm) -> Work {
    let mut public = vec![0; kem.public_key_len()];
    Work::repeat(move |_| {
        let key = PreparedPrivateKey::generate(kem, &mut OsRandom, &mut public).unwrap();
        let theirs = PublicKey::from_bytes(kem, &public).unwrap();
        let (ciphertext, secret) = theirs.encapsulate(&mut OsRandom).unwrap();
        assert_eq!(key.decapsulate(&ciphertext).unwrap(), secret);
    })
}

fn exchange_many(kem: Algorithm) -> Work {
    let lens = [kem.public_key_len(), kem.private_key_len(), kem.ciphertext_len(), 32, 32];
    let [mut pks, mut sks, mut cts, mut sent, mut received] = lens.map(|len| vec![0; BATCH * len]);
    Work::repeat(move |_| {
        kem.keygen_many(&mut OsRandom, &mut pks, &mut sks).unwrap();
        kem.encapsulate_many(&mut OsRandom, &pks, &mut cts, &mut sent).unwrap();
        kem.decapsulate_many(&sks, &cts, &mut received).unwrap();
        assert!(sent == received);
    })
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    for (size, len) in MESSAGE_SIZES {
        for aead in [Aead::Aes128Gcm, Aead::Aes256Gcm, Aead::ChaCha20Poly1305] {
            for step in ["encrypt", "decrypt"] {
                let job = format!("HPKE, {size}, {aead}");
                worker
                    .case([&job, "fleetkem", "from Rust", step], move || message(aead, len, step));
            }
        }
    }
    for kem in [Algorithm::MlKem768, Algorithm::XWing] {
        let jobs: [(_, fn(_) -> _); 2] =
            [("One exchange", exchange), ("10,000 exchanges", exchange_many)];
        for (name, work) in jobs {
            let job = format!("{name}, {kem}");
            worker.case([&job, "fleetkem", "from Rust", "exchange"], move || work(kem));
        }
    }
    worker.serve()
}

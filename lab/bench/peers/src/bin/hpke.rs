//! The `hpke` crate's single messages to an X-Wing key.

use std::hint::black_box;

use harness::{MESSAGE_SIZES, Work, Worker, bytes};
use hpke::aead::{Aead, AesGcm128, AesGcm256, ChaCha20Poly1305};
use hpke::kdf::HkdfSha256;
use hpke::kem::XWing;
use hpke::{Kem, OpModeR, OpModeS, single_shot_open, single_shot_seal};

fn message<A: Aead>(len: usize, step: &str) -> Work {
    let ((private, public), text) = (XWing::gen_keypair(), bytes(0, len));
    let seal = move || {
        single_shot_seal::<A, HkdfSha256, XWing>(&OpModeS::Base, &public, b"", &text, b"").unwrap()
    };
    if step == "encrypt" {
        return Work::repeat(move |_| drop(black_box(seal())));
    }
    let (enc, body) = seal();
    Work::repeat(move |_| {
        let open = single_shot_open::<A, HkdfSha256, XWing>;
        black_box(open(&OpModeR::Base, &private, &enc, b"", &body, b"").unwrap());
    })
}

fn add<A: Aead + 'static>(worker: &mut Worker, cipher: &str) {
    for (size, len) in MESSAGE_SIZES {
        for step in ["encrypt", "decrypt"] {
            let job = format!("HPKE, {size}, {cipher}");
            worker.case([&job, "hpke 0.15.3", "from Rust", step], move || message::<A>(len, step));
        }
    }
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    add::<AesGcm128>(&mut worker, "AES-128-GCM");
    add::<AesGcm256>(&mut worker, "AES-256-GCM");
    add::<ChaCha20Poly1305>(&mut worker, "ChaCha20-Poly1305");
    worker.serve()
}

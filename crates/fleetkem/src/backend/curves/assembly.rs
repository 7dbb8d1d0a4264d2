//! Curve arithmetic in assembly, from `graviola`, for the CPUs that can run it.
//!
//! `graviola` asserts its CPU features instead of falling back, so nothing else may call it. Naming
//! it links `std`, which would break a program that has its own panic handler.

use graviola::key_agreement;

use super::Multiplier;
use crate::Backend;
use crate::backend::Cpu;

#[cfg(x86_vectors)]
cpufeatures::new!(has_features, "adx", "aes", "avx2", "bmi1", "bmi2", "pclmulqdq");
// `cpufeatures` reports AES only together with `pmull`, which `graviola` also needs.
#[cfg(neon)]
cpufeatures::new!(has_features, "aes", "sha2");

const CHECKED: &str = "the scalar and the point were checked";

fn runs_on(cpu: Cpu) -> bool {
    cpu.backend() != Backend::Portable && has_features::get()
}

pub fn x25519(cpu: Cpu) -> Option<Multiplier> {
    use key_agreement::x25519::{PublicKey, StaticPrivateKey};
    runs_on(cpu).then_some(Multiplier {
        public: |scalar, point| {
            let key = StaticPrivateKey::try_from_slice(scalar).expect(CHECKED);
            point.copy_from_slice(&key.public_key().as_bytes());
        },
        agree: |scalar, point, secret| {
            let key = StaticPrivateKey::try_from_slice(scalar).expect(CHECKED);
            let peer = PublicKey::try_from_slice(point).expect(CHECKED);
            secret.copy_from_slice(&key.diffie_hellman(&peer).expect(CHECKED).0);
        },
    })
}

macro_rules! nist_curves {
    ($($curve:ident),*) => {$(
        pub fn $curve(cpu: Cpu) -> Option<Multiplier> {
            use key_agreement::$curve::{PublicKey, StaticPrivateKey};
            runs_on(cpu).then_some(Multiplier {
                public: |scalar, point| {
                    let key = StaticPrivateKey::from_bytes(scalar).expect(CHECKED);
                    point.copy_from_slice(&key.public_key_uncompressed());
                },
                agree: |scalar, point, secret| {
                    let key = StaticPrivateKey::from_bytes(scalar).expect(CHECKED);
                    let peer = PublicKey::from_x962_uncompressed(point).expect(CHECKED);
                    secret.copy_from_slice(&key.diffie_hellman(&peer).expect(CHECKED).0);
                },
            })
        }
    )*};
}
nist_curves!(p256, p384);

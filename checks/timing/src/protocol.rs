//! What a protocol does with a secret in other crates' code, behind `wiping_stack`.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use aes::Aes256;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use fleetkem::{Algorithm, Kem, Schedule, wiping_stack};
use sha2::{Digest, Sha512};

use crate::operations::{Case, Operation, Way};

/// Neither crate is asked to wipe anything.
fn derive_and_encrypt(case: &mut Case) {
    let cipher = Aes256::new_from_slice(&Sha512::digest(&case.seed)[..32]).expect("a key's length");
    let mut blocks = [Default::default(); 64];
    cipher.encrypt_blocks(&mut blocks);
    case.keep(&[], &blocks[63]);
}

const OPERATIONS: &[Operation] = &[
    ("wiping_stack", |c| wiping_stack(|| derive_and_encrypt(c))),
    ("wiping_stack: unwind", |c| {
        let work = || {
            derive_and_encrypt(c);
            resume_unwind(Box::new(()))
        };
        assert!(catch_unwind(AssertUnwindSafe(|| wiping_stack::<()>(work))).is_err());
    }),
];

pub fn way() -> (Way, &'static [Operation]) {
    (Algorithm::MlKem512.with_schedule(Schedule::Expanded), OPERATIONS)
}

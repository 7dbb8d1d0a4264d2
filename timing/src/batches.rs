//! The operations of the API on batches, each of one group of the widest lanes.

use fleetkem::Kem;

use crate::operations::{Case, Operation, giving};

pub const COUNT: usize = 8;

/// Honest and flipped ciphertexts in turn.
fn ciphertexts(case: &Case) -> Vec<u8> {
    case.ct.concat().repeat(COUNT / 2)
}

pub const BATCHES: &[Operation] = &[
    ("batch: keygen", |c| {
        c.outputs(COUNT * c.pk.len(), COUNT * c.sk.len());
        c.way.keygen_many(&mut giving(&c.seed), &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("batch: encapsulate", |c| {
        c.outputs(COUNT * c.ct[0].len(), COUNT * 32);
        let (random, pks) = (&mut giving(&c.coins), c.pk.repeat(COUNT));
        c.way.encapsulate_many(random, &pks, &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("batch: decapsulate", |c| {
        c.outputs(0, COUNT * 32);
        c.way.decapsulate_many(&c.sk.repeat(COUNT), &ciphertexts(c), &mut c.secret_out).unwrap();
    }),
    ("prepared batch: encapsulate", |c| {
        c.outputs(COUNT * c.ct[0].len(), COUNT * 32);
        let random = &mut giving(&c.coins);
        c.sender.encapsulate_many(random, &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("prepared batch: decapsulate", |c| {
        c.outputs(0, COUNT * 32);
        c.receiver.decapsulate_many(&ciphertexts(c), &mut c.secret_out).unwrap();
    }),
];

//! The operations of the API on batches, each of one group of the widest lanes.

use std::slice::from_ref;

use fleetkem::Kem;

use crate::operations::{Operation, giving};

pub const COUNT: usize = 8;

/// Fills `room` with a batch of these items in turn. A new allocation would not do, as a trace
/// compares addresses.
fn repeated<'a>(room: &'a mut Vec<u8>, items: &[Vec<u8>]) -> &'a [u8] {
    room.clear();
    items.iter().cycle().take(COUNT).for_each(|item| room.extend_from_slice(item));
    room
}

pub const BATCHES: &[Operation] = &[
    ("batch: keygen", |c| {
        c.outputs(COUNT * c.pk.len(), COUNT * c.sk.len());
        c.way.keygen_many(&mut giving(&c.seed), &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("batch: encapsulate", |c| {
        c.outputs(COUNT * c.ct[0].len(), COUNT * 32);
        let (random, pks) = (&mut giving(&c.coins), repeated(&mut c.many_keys, from_ref(&c.pk)));
        c.way.encapsulate_many(random, pks, &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("batch: decapsulate", |c| {
        c.outputs(0, COUNT * 32);
        let sks = repeated(&mut c.many_keys, from_ref(&c.sk));
        c.way.decapsulate_many(sks, repeated(&mut c.many_cts, &c.ct), &mut c.secret_out).unwrap();
    }),
    ("prepared batch: encapsulate", |c| {
        c.outputs(COUNT * c.ct[0].len(), COUNT * 32);
        let random = &mut giving(&c.coins);
        c.sender.encapsulate_many(random, &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("prepared batch: decapsulate", |c| {
        c.outputs(0, COUNT * 32);
        c.receiver.decapsulate_many(repeated(&mut c.many_cts, &c.ct), &mut c.secret_out).unwrap();
    }),
];

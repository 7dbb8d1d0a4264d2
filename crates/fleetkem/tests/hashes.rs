//! Our Keccak and SM3, alone and sharing lanes, against RustCrypto's, on every back end.

mod common;

use common::{Bytes, seeded_runner};
use fleetkem::__with_backend as with_backend;
use fleetkem::internals::keccak::{SHA3_256, SHA3_512, SHAKE128, SHAKE256};
use fleetkem::internals::keccak_lanes::{self, KeccakTask};
use fleetkem::internals::{
    Batch, Cpu, Input, Kernels, Label, Order, Plan, Reader, Role, Shake, Sm3, Suite, Task,
};
use proptest::collection::vec;
use proptest::prelude::any;
use sha3::Digest;
use shake::ExtendableOutput;

/// What a suite must give.
trait Model: Suite {
    fn model(role: Role, input: &[u8], len: usize) -> Vec<u8>;
}

impl Model for Shake {
    fn model(role: Role, input: &[u8], len: usize) -> Vec<u8> {
        let mut out = vec![0; len];
        match role {
            Role::H => out.copy_from_slice(&sha3::Sha3_256::digest(input)),
            Role::G => out.copy_from_slice(&sha3::Sha3_512::digest(input)),
            Role::Prf => shake::Shake256::digest_xof(input, &mut out),
            Role::Xof => shake::Shake128::digest_xof(input, &mut out),
        }
        out
    }
}

impl Model for Sm3 {
    fn model(_: Role, input: &[u8], len: usize) -> Vec<u8> {
        (0u32..)
            .flat_map(|counter| sm3::Sm3::digest([&counter.to_be_bytes(), input].concat()))
            .take(len)
            .collect()
    }
}

macro_rules! for_each_suite {
    ($test:ident) => {
        for cpu in Cpu::all() {
            eprintln!("on {cpu:?}");
            with_backend!(cpu, |backend| {
                $test::<Shake>(backend);
                $test::<Sm3>(backend);
            });
        }
    };
}

#[test]
fn every_input_length_hashes_alike_in_pieces() {
    fn test<S: Model>(backend: impl Kernels) {
        let input = Bytes::new("input").take(400);
        for (role, out_len) in [(Role::H, 32), (Role::G, 64), (Role::Prf, 288), (Role::Xof, 352)] {
            for len in 0..=input.len() {
                let mut out = vec![0xa5; out_len];
                S::hash(backend, role, &[&input[..len / 3], &[], &input[len / 3..len]], &mut out);
                assert_eq!(out, S::model(role, &input[..len], out_len), "{len} bytes");
            }
        }
    }
    for_each_suite!(test);
}

#[test]
fn a_stream_read_in_odd_pieces_is_the_same_stream() {
    fn test<S: Model>(backend: impl Kernels) {
        let seed = [7; 32];
        for (label, role, index) in
            [(Label::prf(9, 0), Role::Prf, &[9][..]), (Label::xof([1, 2], 0), Role::Xof, &[1, 2])]
        {
            for piece in 1..200 {
                let (mut reader, mut out) = (S::Reader::default(), [0; 700]);
                reader.start(backend, &seed, label);
                out.chunks_mut(piece).for_each(|piece| reader.read(backend, piece));
                assert_eq!(out[..], S::model(role, &[&seed, index].concat(), 700));
            }
        }
    }
    for_each_suite!(test);
}

#[test]
fn batches_and_riders_equal_separate_hashes() {
    fn test<S: Model>(backend: impl Kernels) {
        let (xof_seed, prf_seed, message) = (&[1; 32], &[2; 32], Bytes::new("rider").take(1700));
        let streams = vec((any::<bool>(), 1..=3usize, any::<bool>()), 1..20);
        let riders = (0..1700usize, 0..1700usize, 0..20usize);
        let property =
            |(streams, (first_len, second_len, pushed_at)): (Vec<(bool, usize, bool)>, _)| {
                let len = |public, size| if public { size * S::XOF_BLOCK } else { size * 128 };
                let label = |(i, &(public, size, _))| {
                    if public {
                        Label::xof([i, 3], len(true, size))
                    } else {
                        Label::prf(i, len(false, size))
                    }
                };
                // The forecast leaves out the second rider, which must make no difference.
                let order = Order::EMPTY.ending(0, first_len);
                let order = streams.iter().enumerate().map(label).fold(order, Order::then);
                let plan = Plan { timetable: &order.timetable(), xof_seed, prf_seed };

                // The second rider's input arrives in two parts, one of them while the batch runs.
                let (first, second): (&[u8], &[u8]) =
                    (&message[..first_len], &message[..second_len]);
                let (mut first_hash, mut second_hash) = ([0; 32], [0; 32]);
                let mut riders = [
                    S::Task::start(Role::Prf, Input::whole(&[first]), &mut first_hash),
                    S::Task::start(Role::H, Input::open(), &mut second_hash),
                ];
                let mut batch = S::Batch::default();
                for (i, &(public, size, read_more)) in streams.iter().enumerate() {
                    if i == pushed_at % streams.len() {
                        riders[1].input().push(&second[..second_len / 2]);
                    }
                    let mut out = batch.next(backend, &plan, &mut riders).to_vec();
                    assert_eq!(out.len(), len(public, size));
                    for _ in 0..if public && read_more { 2 } else { 0 } {
                        let mut more = vec![0; S::XOF_BLOCK];
                        batch.read_more(backend, &plan, &mut more);
                        out.extend(more);
                    }
                    let (role, input) = match public {
                        true => (Role::Xof, [&xof_seed[..], &[i as u8, 3]].concat()),
                        false => (Role::Prf, [&prf_seed[..], &[i as u8]].concat()),
                    };
                    assert_eq!(out, S::model(role, &input, out.len()));
                }
                riders[1].input().push(&second[second_len / 2..]);
                riders[1].input().close();
                Task::finish(backend, &mut riders);
                drop(riders);
                assert_eq!(first_hash[..], S::model(Role::Prf, first, 32));
                assert_eq!(second_hash[..], S::model(Role::H, second, 32));
                Ok(())
            };
        seeded_runner(200).run(&(streams, riders), property).unwrap();
    }
    for_each_suite!(test);
}

#[test]
fn tasks_of_any_rates_and_lengths_share_lanes() {
    let functions =
        [(SHA3_256, Role::H), (SHA3_512, Role::G), (SHAKE256, Role::Prf), (SHAKE128, Role::Xof)];
    let message = Bytes::new("tasks").take(600);
    let property = |(jobs, split): (Vec<(usize, usize, usize)>, usize)| {
        for cpu in Cpu::all() {
            let mut outputs: Vec<_> =
                jobs.iter().map(|&(kind, _, len)| vec![0; [32, 64, len, len][kind]]).collect();

            let mut tasks: Vec<_> = jobs
                .iter()
                .zip(&mut outputs)
                .map(|(&(kind, len, _), out)| {
                    KeccakTask::new(functions[kind].0, Input::whole(&[&message[..len]]), out)
                })
                .collect();
            let (first, riders) = tasks.split_at_mut(split % jobs.len());
            with_backend!(cpu, |backend| {
                keccak_lanes::run(backend, first, riders);
                keccak_lanes::run(backend, riders, &mut []);
            });
            drop(tasks);
            for (&(kind, len, _), out) in jobs.iter().zip(outputs) {
                assert_eq!(out, Shake::model(functions[kind].1, &message[..len], out.len()));
            }
        }
        Ok(())
    };
    seeded_runner(200)
        .run(&(vec((0..4usize, 0..600usize, 1..600usize), 1..8), 0..8usize), property)
        .unwrap();
}

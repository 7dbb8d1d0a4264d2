//! Throughput of one and of two threads that share a prepared key.

use std::hint::black_box;
use std::thread;

use fleetkem::internals::given;
use fleetkem::{Kem, PrivateKey};
use harness::{Work, Worker, bytes};

/// Shares the operations between `threads` threads.
fn spread(threads: usize, step: impl Fn() + Sync + 'static) -> Work {
    Work::batch(move |count| {
        thread::scope(|scope| {
            for first in 0..threads {
                let step = &step;
                scope.spawn(move || (first..count).step_by(threads).for_each(|_| step()));
            }
        });
    })
}

fn add(worker: &mut Worker, kem: impl Kem) {
    let algorithm = kem.algorithm();
    let key = move || PrivateKey::from_seed(kem, &bytes(0, algorithm.seed_len())).expect("a seed");
    let coins = move || bytes(1, algorithm.coins_len());
    for (threads, mode) in [(1, "1 thread"), (2, "2 threads")] {
        worker.case([algorithm.name(), "fleetkem", mode, "encaps"], move || {
            let (key, coins) = (key().public_key().prepare(), coins());
            spread(threads, move || {
                assert!(black_box(&key.encapsulate(&mut given(&coins))).is_ok())
            })
        });
        worker.case([algorithm.name(), "fleetkem", mode, "decaps"], move || {
            let sender = key().public_key().prepare();
            let (ciphertext, secret) = sender.encapsulate(&mut given(&coins())).expect("coins");
            let key = key().prepare();
            assert_eq!(key.decapsulate(&ciphertext), Ok(secret));
            spread(threads, move || assert!(black_box(&key.decapsulate(&ciphertext)).is_ok()))
        });
    }
}

fn main() -> std::io::Result<()> {
    let mut worker = Worker::default();
    add(&mut worker, fleetkem::MlKem768);
    add(&mut worker, fleetkem::AkcnMlwe768_1);
    add(&mut worker, fleetkem::AigisEnc2Sm3);
    worker.serve()
}

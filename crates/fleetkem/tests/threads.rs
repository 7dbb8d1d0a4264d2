//! Many threads at once. This file has one test, so that its calls are the process's first and race
//! to detect the CPU.

use std::sync::Barrier;
use std::thread;

use fleetkem::internals::given;
use fleetkem::{Algorithm, Backend, Kem, OsRandom, PrivateKey};

/// Runs `work` on that many threads, released together.
fn at_once<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let barrier = Barrier::new(threads);
    let run = &|index| {
        barrier.wait();
        work(index)
    };
    thread::scope(|scope| {
        let handles: Vec<_> = (0..threads).map(|index| scope.spawn(move || run(index))).collect();
        handles.into_iter().map(|handle| handle.join().unwrap()).collect()
    })
}

fn exchange(kem: impl Kem) -> Vec<u8> {
    let key = PrivateKey::from_seed(kem, &vec![1; kem.algorithm().seed_len()]).unwrap();
    let coins = vec![2; kem.algorithm().coins_len()];
    let (ct, ss) = key.public_key().encapsulate(&mut given(&coins)).unwrap();
    assert_eq!(key.decapsulate(&ct).unwrap(), ss, "{kem:?}");
    [key.as_bytes(), &ct, ss.as_bytes()].concat()
}

#[test]
fn first_use_and_one_shared_key() {
    let twice_each = Algorithm::ALL.repeat(2);
    let results = at_once(twice_each.len(), |i| (exchange(twice_each[i]), Backend::fastest()));
    for (algorithm, (bytes, backend)) in twice_each.into_iter().zip(results) {
        assert!(bytes == exchange(algorithm.with_backend(Backend::Portable).unwrap()));
        assert_eq!(backend, Backend::fastest());
    }

    for &algorithm in Algorithm::ALL {
        let key = PrivateKey::generate(algorithm, &mut OsRandom).unwrap();
        let (sender, receiver) = (key.public_key().prepare(), key.prepare());
        at_once(8, |_| {
            for _ in 0..10 {
                let (ct, ss) = sender.encapsulate(&mut OsRandom).unwrap();
                assert_eq!(receiver.decapsulate(&ct).unwrap(), ss, "{algorithm}");
                assert_eq!(key.decapsulate(&ct).unwrap(), ss, "{algorithm}");
            }
        });
    }
}

//! The cases of the modes that only some implementations have: ephemeral keys, and batches.

use std::hint::black_box;

use crate::kem::{Exchange, ROTATION, lazily, rotate};
use crate::{Cold, SHARED_SECRET_LEN, Sizes, Work, Worker};

/// Operations in a call.
const BATCH: usize = 16;

/// An implementation whose key generation returns a prepared key, as a TLS client wants.
pub trait Ephemeral: Clone + 'static {
    type Private;

    fn keygen(&self, seed: &[u8], pk: &mut [u8]) -> Self::Private;
    /// To a key in bytes, which it checks.
    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]);
    fn decaps(key: &Self::Private, ct: &[u8], ss: &mut [u8]);
}

/// A call on items that lie back to back: two inputs, and two outputs.
pub type BatchCall = Box<dyn Fn([&[u8]; 2], [&mut [u8]; 2])>;

/// An implementation of batches. Each call has the arguments of its form in `Cold`.
pub trait Batches: Cold {
    /// Key generation, encapsulation and decapsulation.
    fn cold_calls(&self) -> [BatchCall; 3];
    /// Encapsulation and decapsulation, which ignore the keys that they are given.
    fn prepared_calls(&self, pk: &[u8], sk: &[u8]) -> [BatchCall; 2];
}

/// The strings of an exchange that an operation reads, and those that it writes.
type Roles = fn(&Exchange) -> [[&[u8]; 2]; 2];

const OPERATIONS: [(&str, Roles); 3] = [
    ("keygen", |x| [[&x.seed, &[]], [&x.pk, &x.sk]]),
    ("encaps", |x| [[&x.pk, &x.coins], [&x.ct, &x.ss]]),
    ("decaps", |x| [[&x.sk, &x.ct], [&x.ss, &[]]]),
];

/// Checks a call against the exchanges, and times it on each batch of them in turn.
fn batches(all: &[Exchange], roles: Roles, call: BatchCall) -> Work {
    let joined = |batch: &[Exchange], side: usize| {
        [0, 1].map(|which| batch.iter().flat_map(|x| roles(x)[side][which]).copied().collect())
    };
    let inputs: Vec<[Vec<u8>; 2]> = all.chunks(BATCH).map(|batch| joined(batch, 0)).collect();
    let expected = joined(&all[..BATCH], 1);
    let mut outputs = expected.each_ref().map(|output: &Vec<u8>| vec![0; output.len()]);
    let step = move |i: usize, [first, second]: &mut [Vec<u8>; 2]| {
        let [a, b] = black_box(&inputs[i % inputs.len()]);
        call([a, b], [first, second]);
    };
    step(0, &mut outputs);
    assert!(outputs == expected, "a batch differs from single calls");
    Work::repeat(move |i| step(i, black_box(&mut outputs))).each_of(BATCH)
}

impl Worker {
    /// Adds an exchange with ephemeral keys. Key generation includes dropping its key.
    pub fn ephemeral<E: Ephemeral>(&mut self, algorithm: &str, name: &str, sizes: Sizes, kem: E) {
        let label = |operation| [algorithm, name, "ephemeral", operation];
        let exchanges = lazily(AsCold(kem.clone(), sizes), |i| i);

        let (all, this) = (exchanges.clone(), kem.clone());
        self.case(label("keygen"), move || {
            let (kem, mut pk) = (this.clone(), vec![0; sizes.public_key]);
            rotate::<AsCold<E>>(
                all(),
                |x| [&x.pk, &x.seed],
                move |x| {
                    black_box(&kem.keygen(&x.seed, black_box(&mut pk)));
                },
            )
        });
        let (all, this) = (exchanges.clone(), kem.clone());
        self.case(label("encaps"), move || {
            let (kem, mut ct, mut ss) =
                (this.clone(), vec![0; sizes.ciphertext], [0; SHARED_SECRET_LEN]);
            rotate::<AsCold<E>>(
                all(),
                |x| [&x.ct, &x.ss],
                move |x| {
                    kem.encaps(&x.pk, &x.coins, black_box(&mut ct), black_box(&mut ss));
                },
            )
        });
        self.case(label("decaps"), move || {
            let (all, mut pk, mut ss) =
                (exchanges(), vec![0; sizes.public_key], [0; SHARED_SECRET_LEN]);
            let keys: Vec<_> = all.iter().map(|x| kem.keygen(&x.seed, &mut pk)).collect();
            let answers: Vec<_> =
                all.iter().flat_map(|x| [x.ss.clone(), x.rejected.clone()]).collect();
            let step = move |i: usize| {
                E::decaps(&keys[i % ROTATION], &all[i % ROTATION].ct, black_box(&mut ss))
            };
            Work::repeat(step).answering(answers)
        });
    }

    /// Adds batches, cold and prepared, which must give the bytes that single calls do.
    pub fn batches(&mut self, algorithm: &str, name: &str, kem: impl Batches) {
        let (with_many_keys, with_one_key) =
            (lazily(kem.clone(), |i| i), lazily(kem.clone(), |_| 0));
        for (index, (operation, roles)) in OPERATIONS.into_iter().enumerate() {
            let (all, this) = (with_many_keys.clone(), kem.clone());
            self.case([algorithm, name, "batch", operation], move || {
                batches(&*all(), roles, Vec::from(this.cold_calls()).remove(index))
            });
            let (all, this) = (with_one_key.clone(), kem.clone());
            if index > 0 {
                self.case([algorithm, name, "prepared-batch", operation], move || {
                    let calls = this.prepared_calls(&all()[0].pk, &all()[0].sk);
                    batches(&*all(), roles, Vec::from(calls).remove(index - 1))
                });
            }
        }
    }
}

/// For making exchanges. Its private key is the seed.
#[derive(Clone)]
struct AsCold<E>(E, Sizes);

impl<E: Ephemeral> Cold for AsCold<E> {
    fn sizes(&self) -> Sizes {
        Sizes { private_key: self.1.seed, ..self.1 }
    }

    fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        self.0.keygen(seed, pk);
        sk.copy_from_slice(seed);
    }

    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]) {
        self.0.encaps(pk, coins, ct, ss);
    }

    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]) {
        E::decaps(&self.0.keygen(sk, &mut vec![0; self.1.public_key]), ct, ss);
    }
}

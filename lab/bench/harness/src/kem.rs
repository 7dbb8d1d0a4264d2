//! The cases of a KEM, the same for every implementation.

use std::cell::OnceCell;
use std::hint::black_box;
use std::rc::Rc;

use crate::{Work, Worker, bytes};

pub const SHARED_SECRET_LEN: usize = 32;
/// Cold cases rotate over this many keys, and prepared ones over this many coins or ciphertexts.
pub(crate) const ROTATION: usize = 64;

/// The lengths of an algorithm's strings, in bytes.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub seed: usize,
    pub coins: usize,
    pub public_key: usize,
    pub private_key: usize,
    pub ciphertext: usize,
}

impl Sizes {
    /// A lattice scheme's, whose seed and coins have one size.
    pub const fn lattice(public_key: usize, private_key: usize, ciphertext: usize) -> Self {
        Self { seed: 64, coins: 32, public_key, private_key, ciphertext }
    }
}

/// An implementation from bytes to bytes, with its randomness given. It panics on an error.
pub trait Cold: Clone + 'static {
    /// False for another revision of the algorithm, which is only checked to agree with itself.
    const SAME_BYTES: bool = true;

    fn sizes(&self) -> Sizes;
    fn keygen(&self, seed: &[u8], pk: &mut [u8], sk: &mut [u8]);
    fn encaps(&self, pk: &[u8], coins: &[u8], ct: &mut [u8], ss: &mut [u8]);
    fn decaps(&self, sk: &[u8], ct: &[u8], ss: &mut [u8]);
}

/// An implementation that can expand its keys once.
pub trait Prepared: Clone + 'static {
    type Public;
    type Private;

    fn prepare(&self, pk: &[u8], sk: &[u8]) -> (Self::Public, Self::Private);
    /// The ciphertext and the secret.
    fn encaps(key: &Self::Public, coins: &[u8]) -> (impl AsRef<[u8]>, impl AsRef<[u8]>);
    fn decaps(key: &Self::Private, ct: &[u8]) -> impl AsRef<[u8]>;
}

/// One exchange's inputs and outputs.
pub(crate) struct Exchange {
    pub seed: Vec<u8>,
    pub coins: Vec<u8>,
    pub pk: Vec<u8>,
    pub sk: Vec<u8>,
    pub ct: Vec<u8>,
    pub ss: Vec<u8>,
    /// What `ct` decapsulates to with one bit flipped.
    pub rejected: Vec<u8>,
}

impl Exchange {
    fn run(kem: &impl Cold, key_number: usize, coins_number: usize) -> Self {
        let sizes = kem.sizes();
        let seed = bytes(key_number, sizes.seed);
        let coins = bytes(ROTATION + coins_number, sizes.coins);
        let [mut pk, mut sk, mut ct] =
            [sizes.public_key, sizes.private_key, sizes.ciphertext].map(|len| vec![0; len]);
        let [mut ss, mut received, mut rejected] = [SHARED_SECRET_LEN; 3].map(|len| vec![0; len]);
        kem.keygen(&seed, &mut pk, &mut sk);
        kem.encaps(&pk, &coins, &mut ct, &mut ss);
        kem.decaps(&sk, &ct, &mut received);
        assert_eq!(ss, received, "the two sides of an exchange disagree");
        ct[coins_number] ^= 1;
        kem.decaps(&sk, &ct, &mut rejected);
        ct[coins_number] ^= 1;
        Self { seed, coins, pk, sk, ct, ss, rejected }
    }
}

type Exchanges = Rc<[Exchange; ROTATION]>;

/// Makes the exchanges when a case first needs them. Exchange i uses key number `key(i)`.
pub(crate) fn lazily(kem: impl Cold, key: fn(usize) -> usize) -> impl Fn() -> Exchanges + Clone {
    let cell = Rc::new(OnceCell::new());
    move || {
        let make = || Rc::new(std::array::from_fn(|i| Exchange::run(&kem, key(i), i)));
        Rc::clone(cell.get_or_init(make))
    }
}

/// Times `step` on each exchange in turn. The answer is the `outputs` of them all.
pub(crate) fn rotate<K: Cold>(
    all: Exchanges,
    outputs: fn(&Exchange) -> [&Vec<u8>; 2],
    mut step: impl FnMut(&Exchange) + 'static,
) -> Work {
    let inputs = Rc::clone(&all);
    let work = Work::repeat(move |i| step(black_box(&inputs[i % ROTATION])));
    if K::SAME_BYTES { work.answering(all.iter().flat_map(outputs)) } else { work }
}

impl Worker {
    /// Adds cold key generation, encapsulation and decapsulation.
    pub fn cold<K: Cold>(&mut self, algorithm: &str, implementation: &str, kem: K) {
        let exchanges = lazily(kem.clone(), |i| i);
        let mut add = |operation, outputs, step: fn(&K, &Exchange, &mut Exchange)| {
            let (kem, exchanges) = (kem.clone(), exchanges.clone());
            self.case([algorithm, implementation, "cold", operation], move || {
                let (kem, mut out) = (kem.clone(), Exchange::run(&kem, 0, 0));
                rotate::<K>(exchanges(), outputs, move |x| step(&kem, x, black_box(&mut out)))
            });
        };
        add("keygen", |x| [&x.pk, &x.sk], |k, x, out| k.keygen(&x.seed, &mut out.pk, &mut out.sk));
        add(
            "encaps",
            |x| [&x.ct, &x.ss],
            |k, x, out| {
                k.encaps(&x.pk, &x.coins, &mut out.ct, &mut out.ss);
            },
        );
        add("decaps", |x| [&x.ss, &x.rejected], |k, x, out| k.decaps(&x.sk, &x.ct, &mut out.ss));
    }

    /// Adds prepared encapsulation and decapsulation, which must give the bytes that `cold` does.
    pub fn prepared<K: Cold, P: Prepared>(
        &mut self,
        algorithm: &str,
        implementation: &str,
        cold: K,
        kem: P,
    ) {
        let exchanges = lazily(cold, |_| 0);
        let set_up = move || {
            let all = exchanges();
            let (public, private) = kem.prepare(&all[0].pk, &all[0].sk);
            for x in all.iter() {
                let (ct, ss) = P::encaps(&public, &x.coins);
                assert_eq!([ct.as_ref(), ss.as_ref()], [&x.ct, &x.ss], "prepared encaps is wrong");
                assert_eq!(P::decaps(&private, &x.ct).as_ref(), x.ss, "prepared decaps is wrong");
            }
            (all, public, private)
        };
        let sender = set_up.clone();
        self.case([algorithm, implementation, "prepared", "encaps"], move || {
            let (all, key, _) = sender();
            rotate::<K>(all, |x| [&x.ct, &x.ss], move |x| _ = black_box(&P::encaps(&key, &x.coins)))
        });
        self.case([algorithm, implementation, "prepared", "decaps"], move || {
            let (all, _, key) = set_up();
            rotate::<K>(all, |x| [&x.ct, &x.ss], move |x| _ = black_box(&P::decaps(&key, &x.ct)))
        });
    }
}

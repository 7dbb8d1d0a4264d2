//! Every operation of the API that touches a secret. All the checks run this one list.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;

use fleetkem::internals::given;
use fleetkem::internals::keccak::{self, SHAKE128};
use fleetkem::internals::{Cpu, Portable, hqc, on_cpu};
use fleetkem::{
    Algorithm, Ciphertext, Configured, Error, Kem, PreparedPrivateKey, PreparedPublicKey,
    PrivateKey, RandomSource, Schedule, SharedSecret,
};

use crate::batches::{BATCHES, COUNT};
use crate::curves;
use crate::taint::mark_secret;

pub type Way = Configured<Algorithm>;

/// Every algorithm, or those that `FLEETKEM_ALGORITHMS` names, with commas between them.
pub fn algorithms() -> Vec<Algorithm> {
    match std::env::var("FLEETKEM_ALGORITHMS") {
        Ok(names) => names.split(',').map(|name| name.parse().expect("an algorithm")).collect(),
        Err(_) => Algorithm::ALL.to_vec(),
    }
}

/// Every set of kernels that this CPU can run the algorithm on.
pub fn cpus(algorithm: Algorithm) -> Vec<Cpu> {
    match algorithm.family() {
        // An emulator is slow, and is there only for that one.
        _ if std::env::var_os("FLEETKEM_ONLY_FASTEST").is_some() => vec![Cpu::fastest()],
        "HQC" => hqc::every_cpu().collect(),
        _ => Cpu::all().collect(),
    }
}

pub fn schedules(algorithm: Algorithm) -> &'static [Schedule] {
    match algorithm.family() {
        "HQC" | "Hybrid" => &[Schedule::Expanded],
        _ => &[Schedule::Expanded, Schedule::Streamed],
    }
}

/// Every algorithm on every set of kernels that this CPU can run, under each schedule that it has,
/// with the operations to run there.
pub fn all_ways() -> Vec<(Way, &'static [Operation])> {
    let mut ways = Vec::new();
    for algorithm in algorithms() {
        for cpu in cpus(algorithm) {
            // Under Valgrind, HQC takes seconds on the portable multiplier. Its larger sets share
            // all their code with the smallest, so there they get only the one-shot operations.
            let is_slow = algorithm.family() == "HQC"
                && algorithm != Algorithm::Hqc1V5_1
                && hqc::Carryless::on(cpu).name() == "portable";
            // So does the largest curve, whose hybrid shares all our code with the other two.
            let is_slow = is_slow || algorithm.name() == "MLKEM1024-P384";
            let operations = if is_slow { &OPERATIONS[..4] } else { OPERATIONS };
            let with = |&schedule| (on_cpu(algorithm, cpu).with_schedule(schedule), operations);
            ways.extend(schedules(algorithm).iter().map(with));
        }
        // X-Wing's batches and the largest curve's have all the code of this one's.
        if algorithm.name() != "MLKEM768-P256" {
            ways.push((algorithm.with_schedule(Schedule::Expanded), BATCHES));
        }
    }
    ways
}

/// Which seed and coins a case has.
#[derive(Clone, Copy)]
pub enum Secrets {
    Every(u8),
    Random(u64),
}

impl Secrets {
    pub fn bytes(self, purpose: &str, len: usize) -> Vec<u8> {
        match self {
            Self::Every(byte) => vec![byte; len],
            Self::Random(number) => {
                let (input, mut bytes) =
                    ([purpose.as_bytes(), &number.to_le_bytes()], vec![0; len]);
                keccak::hash(Portable, SHAKE128, &input, &mut bytes);
                bytes
            }
        }
    }
}

/// The inputs of every operation, and room for their outputs.
pub struct Case {
    pub way: Way,
    pub seed: Vec<u8>,
    pub coins: Vec<u8>,
    pub pk: Vec<u8>,
    pub sk: Vec<u8>,
    /// A lattice key with the wrong stored hash, which decapsulation finds only at its end.
    damaged_sk: Vec<u8>,
    /// An honest ciphertext, and one with a bit flipped.
    pub ct: [Vec<u8>; 2],
    /// It has no seed, unless the seed is the scheme's private key.
    pub key: PrivateKey<Way>,
    pub sender: PreparedPublicKey<Way>,
    pub receiver: PreparedPrivateKey<Way>,
    /// Room for a batch's inputs.
    pub many_keys: Vec<u8>,
    pub many_cts: Vec<u8>,
    /// The last public key or ciphertext made.
    pub public_out: Vec<u8>,
    /// The last private key or shared secret made.
    pub secret_out: Vec<u8>,
}

impl Case {
    /// Under Valgrind, all that is secret in it is marked so.
    pub fn new(way: Way, secrets: Secrets) -> Box<Self> {
        let algorithm = way.algorithm();
        let seed = secrets.bytes("seed", algorithm.seed_len());
        let mut coins = secrets.bytes("coins", algorithm.coins_len());
        if algorithm.is_hybrid() {
            // All zeros and all ones are no scalars.
            coins[32] = 1;
        }
        let made = PrivateKey::from_seed(way, &seed).unwrap();
        let (pk, sk) = (made.public_key().as_bytes().to_vec(), made.as_bytes().to_vec());
        let sender = made.public_key().prepare();
        curves::wear_in(&sender, &coins);
        let honest = sender.encapsulate(&mut given(&coins)).unwrap().0.to_vec();
        let (mut flipped, mut damaged_sk) = (honest.clone(), sk.clone());
        flipped[0] ^= 1;
        damaged_sk[sk.len().saturating_sub(64)] ^= 1;

        [&seed, &coins, &sk, &damaged_sk].into_iter().for_each(|bytes| mark_secret(bytes));
        let key = PrivateKey::from_bytes(way, &sk).unwrap();
        let receiver = key.prepare();
        let public_out = Vec::with_capacity(COUNT * (pk.len() + honest.len()));
        let secret_out = vec![0; COUNT * sk.len()];
        let many_keys = Vec::with_capacity(COUNT * pk.len().max(sk.len()));
        let many_cts = Vec::with_capacity(COUNT * honest.len());
        let ct = [honest, flipped];
        Box::new(Self {
            way,
            seed,
            coins,
            pk,
            sk,
            damaged_sk,
            ct,
            key,
            sender,
            receiver,
            many_keys,
            many_cts,
            public_out,
            secret_out,
        })
    }

    /// Takes other secrets, keeping every address.
    pub fn change(&mut self, secrets: Secrets) {
        let new = Self::new(self.way, secrets);
        self.seed.clone_from(&new.seed);
        self.coins.clone_from(&new.coins);
        self.pk.clone_from(&new.pk);
        self.sk.clone_from(&new.sk);
        self.damaged_sk.clone_from(&new.damaged_sk);
        self.ct.clone_from(&new.ct);
        (self.key, self.sender, self.receiver) = (new.key, new.sender, new.receiver);
    }

    pub fn outputs(&mut self, public_len: usize, secret_len: usize) {
        self.public_out.resize(public_len, 0);
        self.secret_out.resize(secret_len, 0);
    }

    // These take results by reference, so that the harness makes no copy of its own on the stack.

    pub fn keep(&mut self, public: &[u8], secret: &[u8]) {
        self.outputs(public.len(), secret.len());
        self.public_out.copy_from_slice(public);
        self.secret_out.copy_from_slice(secret);
    }

    fn keep_key(&mut self, result: &Result<PrivateKey<Way>, Error>) {
        let key = result.as_ref().unwrap();
        self.keep(key.public_key().as_bytes(), key.as_bytes());
    }

    fn keep_sent(&mut self, result: &Result<(Ciphertext<Way>, SharedSecret), Error>) {
        let (ciphertext, secret) = result.as_ref().unwrap();
        self.keep(ciphertext, secret.as_bytes());
    }

    fn keep_received(&mut self, result: &Result<SharedSecret, Error>) {
        self.keep(&[], result.as_ref().unwrap().as_bytes());
    }

    fn decapsulate(&mut self, which: usize) {
        self.outputs(0, 32);
        self.way.decapsulate(&self.sk, &self.ct[which], &mut self.secret_out).unwrap();
    }
}

/// A random source that gives these bytes, for each item.
pub fn giving(secret: &[u8]) -> impl RandomSource {
    |bytes: &mut [u8]| {
        bytes.chunks_mut(secret.len()).for_each(|item| item.copy_from_slice(secret));
        Ok(())
    }
}

fn encapsulate(c: &mut Case) {
    c.outputs(c.ct[0].len(), 32);
    c.way.encapsulate(&mut giving(&c.coins), &c.pk, &mut c.public_out, &mut c.secret_out).unwrap();
}

pub type Operation = (&'static str, fn(&mut Case));

/// The first four are the one-shot operations.
pub const OPERATIONS: &[Operation] = &[
    ("keygen", |c| {
        c.outputs(c.pk.len(), c.sk.len());
        c.way.keygen(&mut giving(&c.seed), &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("encapsulate", encapsulate),
    ("decapsulate", |c| c.decapsulate(0)),
    ("reject", |c| c.decapsulate(1)),
    ("the other ladder: encapsulate", |c| {
        c.outputs(0, 0);
        curves::with_other_ladder(c.way.algorithm(), || encapsulate(c));
    }),
    ("check a private key", |c| {
        c.outputs(0, 0);
        c.way.check_private_key(&c.sk).unwrap();
    }),
    ("refuse a damaged key", |c| {
        c.outputs(0, 32);
        // Where the private key is a seed, any is valid.
        if c.sk.len() != c.seed.len() {
            c.way.decapsulate(&c.damaged_sk, &c.ct[0], &mut c.secret_out).unwrap_err();
        }
        c.outputs(0, 0);
    }),
    ("owned: generate", |c| {
        let result = PrivateKey::generate(c.way, &mut giving(&c.seed));
        c.keep_key(&result);
    }),
    ("owned: from bytes", |c| c.keep_key(&PrivateKey::from_bytes(c.way, &c.sk))),
    ("owned: from seed and bytes", |c| {
        c.keep_key(&PrivateKey::from_seed_and_bytes(c.way, &c.seed, &c.sk));
    }),
    ("owned: refuse a seed", |c| {
        c.outputs(0, 0);
        assert!(PrivateKey::from_seed_and_bytes(c.way, &c.seed, &c.damaged_sk).is_err());
    }),
    ("owned: clone", |c| {
        let key = c.key.clone();
        c.keep(&[], black_box(&key).as_bytes());
    }),
    ("owned: validate", |c| {
        c.outputs(0, 0);
        c.key.validate().unwrap();
    }),
    ("owned: encapsulate", |c| {
        let result = c.key.public_key().encapsulate(&mut giving(&c.coins));
        c.keep_sent(&result);
    }),
    ("owned: decapsulate", |c| c.keep_received(&c.key.decapsulate(&c.ct[0]))),
    ("owned: clone and compare a secret", |c| {
        let result = c.key.decapsulate(&c.ct[0]);
        let secret = result.as_ref().unwrap();
        let copy = secret.clone();
        assert!(*black_box(&copy) == *secret);
        c.keep(&[], copy.as_bytes());
    }),
    ("owned: reject", |c| c.keep_received(&c.key.decapsulate(&c.ct[1]))),
    ("prepare", |c| {
        c.outputs(0, 0);
        black_box(&c.key.prepare());
    }),
    ("owned: generate prepared", |c| {
        let (key, _) = PrivateKey::generate_prepared(c.way, &mut giving(&c.seed)).unwrap();
        c.keep(key.public_key().as_bytes(), key.as_bytes());
    }),
    ("prepared: encapsulate", |c| {
        let result = c.sender.encapsulate(&mut giving(&c.coins));
        c.keep_sent(&result);
    }),
    ("prepared: encapsulate into", |c| {
        c.outputs(c.ct[0].len(), 32);
        let random = &mut giving(&c.coins);
        c.sender.encapsulate_into(random, &mut c.public_out, &mut c.secret_out).unwrap();
    }),
    ("prepared: decapsulate", |c| c.keep_received(&c.receiver.decapsulate(&c.ct[0]))),
    ("prepared: reject", |c| c.keep_received(&c.receiver.decapsulate(&c.ct[1]))),
];

/// A digest of every output on the default kernels, which must not depend on the build or the CPU.
/// Only one build has the hybrids, so they are left out.
pub fn answers() -> String {
    let mut digest = DefaultHasher::new();
    for &algorithm in Algorithm::ALL.iter().filter(|algorithm| !algorithm.is_hybrid()) {
        let mut case = Case::new(algorithm.with_schedule(Schedule::Expanded), Secrets::Random(0));
        for (_, operation) in &OPERATIONS[..4] {
            operation(&mut case);
            (&case.public_out, &case.secret_out).hash(&mut digest);
        }
    }
    format!("{:016x}", digest.finish())
}

/// A digest for each algorithm, of every operation under each schedule, and of batches.
pub fn all_answers() -> String {
    let line = |&algorithm: &Algorithm| {
        let mut digest = DefaultHasher::new();
        for (number, &schedule) in (0..).zip(schedules(algorithm)) {
            let mut case = Case::new(algorithm.with_schedule(schedule), Secrets::Random(number));
            for (_, operation) in OPERATIONS.iter().chain(BATCHES) {
                operation(&mut case);
                (&case.public_out, &case.secret_out).hash(&mut digest);
            }
        }
        format!("{algorithm} {:016x}", digest.finish())
    };
    let lines = Algorithm::ALL.iter().filter(|algorithm| !algorithm.is_hybrid()).map(line);
    Vec::from_iter(lines.chain(curves::answers())).join("\n")
}

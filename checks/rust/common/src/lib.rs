//! What the tests of fleetkem's crates share: repeatable inputs, the vector files, and every way to
//! run an operation.

use std::path::{Path, PathBuf};

use fleetkem::internals::given;
use fleetkem::internals::{Cpu, hqc, on_cpu};
use fleetkem::{Algorithm, Configured, Error, Kem, PrivateKey, PublicKey, Schedule};
use serde_json::Value;
use shake::{ExtendableOutput, Shake128, Shake128Reader, Update, XofReader};

pub type Way = Configured<Algorithm>;

/// The algorithm on every back end of this CPU, under both schedules or with each of HQC's
/// multipliers.
pub fn ways(algorithm: Algorithm) -> Vec<Way> {
    if algorithm.family() == "HQC" {
        return hqc::every_cpu().map(|cpu| on_cpu(algorithm, cpu)).collect();
    }
    if algorithm.is_hybrid() {
        // The schedules are ML-KEM's, and tested with it.
        return Cpu::all().map(|cpu| on_cpu(algorithm, cpu)).collect();
    }
    let on = |cpu| {
        [Schedule::Expanded, Schedule::Streamed].map(|s| on_cpu(algorithm, cpu).with_schedule(s))
    };
    Cpu::all().flat_map(on).collect()
}

pub fn lattice_algorithms() -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|algorithm| !algorithm.private_key_is_seed())
}

/// Repeatable pseudorandom bytes: SHAKE128 of a label.
pub struct Bytes(Shake128Reader);

impl Bytes {
    pub fn new(label: &str) -> Self {
        Self(Shake128::default().chain(label).finalize_xof())
    }

    pub fn take(&mut self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        self.0.read(&mut bytes);
        bytes
    }
}

impl fleetkem::RandomSource for Bytes {
    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), fleetkem::RandomError> {
        self.0.read(bytes);
        Ok(())
    }
}

/// The key whose seed repeats one byte.
pub fn filled_key(algorithm: Algorithm, byte: u8) -> PrivateKey {
    PrivateKey::from_seed(algorithm, &vec![byte; algorithm.seed_len()]).unwrap()
}

/// A file or folder among the stored samples and answers.
pub fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../crates/fleetkem/tests/data").join(name)
}

/// A file or folder among the whole vector files, which the repository does not hold. A test that
/// calls this is `#[ignore]`d, and its name begins with `whole_`, by which `scripts/test` runs it.
pub fn vectors(name: &str) -> PathBuf {
    let folder = std::env::var_os("FLEETKEM_VECTORS");
    Path::new(&folder.expect("FLEETKEM_VECTORS must name the folder of vector files")).join(name)
}

/// One of the [`vectors`] that is JSON.
pub fn vector_file(name: &str) -> Value {
    let path = vectors(name);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    serde_json::from_str(&text).unwrap()
}

pub fn hex_field(object: &Value, name: &str) -> Vec<u8> {
    hex::decode(object[name].as_str().unwrap_or_else(|| panic!("no field {name}"))).unwrap()
}

/// A list that must not be empty.
pub fn list<'a>(object: &'a Value, name: &str) -> &'a [Value] {
    let list = object[name].as_array().unwrap_or_else(|| panic!("no list {name}"));
    assert!(!list.is_empty(), "{name} is empty");
    list
}

// The operations on bytes. Outputs start as a pattern, which must not matter, and must survive an error.
const PATTERN: u8 = 0xa5;

fn untouched(outputs: &[&[u8]]) {
    assert!(
        outputs.concat().iter().all(|&byte| byte == PATTERN),
        "output written despite an error"
    );
}

/// Returns the public and the private key.
pub fn keygen(kem: impl Kem, seed: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let mut pk = vec![PATTERN; kem.algorithm().public_key_len()];
    let mut sk = vec![PATTERN; kem.algorithm().private_key_len()];
    kem.keygen_from_seed(seed, &mut pk, &mut sk).unwrap();
    (pk, sk)
}

/// Returns the ciphertext and the secret.
pub fn encapsulate(kem: impl Kem, pk: &[u8], coins: &[u8]) -> Result<(Vec<u8>, Vec<u8>), Error> {
    let (mut ct, mut ss) = (vec![PATTERN; kem.algorithm().ciphertext_len()], vec![PATTERN; 32]);
    kem.encapsulate(&mut given(coins), pk, &mut ct, &mut ss)
        .inspect_err(|_| untouched(&[&ct, &ss]))?;
    Ok((ct, ss))
}

pub fn decapsulate(kem: impl Kem, sk: &[u8], ct: &[u8]) -> Result<Vec<u8>, Error> {
    let mut ss = vec![PATTERN; 32];
    kem.decapsulate(sk, ct, &mut ss).inspect_err(|_| untouched(&[&ss]))?;
    Ok(ss)
}

/// The one result that `operation` gives on every way to run the algorithm.
fn agreed<T: PartialEq + std::fmt::Debug>(
    algorithm: Algorithm,
    operation: impl Fn(Way) -> Vec<T>,
) -> T {
    let mut results = ways(algorithm)
        .into_iter()
        .flat_map(|way| operation(way).into_iter().map(move |r| (way, r)));
    let (_, first) = results.next().unwrap();
    for (way, result) in results {
        assert!(result == first, "{way:?} disagrees with the portable back end");
    }
    first
}

/// `keygen` on every back end, schedule and layer of the API, which must agree.
pub fn keygen_every_way(algorithm: Algorithm, seed: &[u8]) -> (Vec<u8>, Vec<u8>) {
    agreed(algorithm, |way| {
        let key = PrivateKey::from_seed(way, seed).unwrap();
        let (boxed, _) = PrivateKey::from_seed_prepared(way, seed).unwrap();
        let bytes =
            |key: &PrivateKey<_>| (key.public_key().as_bytes().to_vec(), key.as_bytes().to_vec());
        vec![keygen(way, seed), bytes(&key), bytes(&boxed)]
    })
}

/// `encapsulate` on every back end, schedule and layer of the API, which must agree.
pub fn encapsulate_every_way(
    algorithm: Algorithm,
    pk: &[u8],
    coins: &[u8],
) -> Result<(Vec<u8>, Vec<u8>), Error> {
    agreed(algorithm, |way| {
        let key = PublicKey::from_bytes(way, pk);
        let owned = key.clone().and_then(|key| key.encapsulate(&mut given(coins)));
        let key = key.map(|key| key.prepare());
        let key = key.as_ref().map_err(|&error| error);
        let prepared = key.and_then(|key| key.encapsulate(&mut given(coins)));
        let in_place = key.and_then(|key| {
            let (mut ct, mut ss) = (vec![PATTERN; algorithm.ciphertext_len()], vec![PATTERN; 32]);
            let mut random = |bytes: &mut [u8]| {
                bytes.copy_from_slice(coins);
                Ok(())
            };
            key.encapsulate_into(&mut random, &mut ct, &mut ss).map(|()| (ct, ss))
        });
        let keyed =
            [owned, prepared].map(|r| r.map(|(ct, ss)| (ct.to_vec(), ss.as_bytes().to_vec())));
        [encapsulate(way, pk, coins), in_place].into_iter().chain(keyed).collect()
    })
}

/// `decapsulate` on every back end, schedule and layer of the API, which must agree.
pub fn decapsulate_every_way(algorithm: Algorithm, sk: &[u8], ct: &[u8]) -> Result<Vec<u8>, Error> {
    agreed(algorithm, |way| {
        let key = PrivateKey::from_bytes(way, sk);
        let owned = key.clone().and_then(|key| key.decapsulate(ct));
        let prepared = key.and_then(|key| key.prepare().decapsulate(ct));
        let keyed = [owned, prepared].map(|r| r.map(|ss| ss.as_bytes().to_vec()));
        [decapsulate(way, sk, ct)].into_iter().chain(keyed).collect()
    })
}

/// The product in Z_q[X]/(X^n + 1), by its definition.
pub fn schoolbook(a: &[i16], b: &[i16], q: i16) -> Vec<i16> {
    let mut wide = vec![0; 2 * a.len()];
    for (i, &a) in a.iter().enumerate() {
        for (sum, &b) in wide[i..].iter_mut().zip(b) {
            *sum += i64::from(a) * i64::from(b);
        }
    }
    (0..a.len()).map(|i| (wide[i] - wide[i + a.len()]).rem_euclid(q.into()) as i16).collect()
}

/// A property-test runner that tries the same cases every time.
pub fn seeded_runner(cases: u32) -> proptest::test_runner::TestRunner {
    use proptest::test_runner::{Config, RngSeed, TestRunner};
    TestRunner::new(Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

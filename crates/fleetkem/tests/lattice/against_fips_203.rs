//! The library's ML-KEM, run in every way, against the reference in `fips_203`.

use common::*;
use fleetkem::{Algorithm, Kem, PrivateKey, RandomSource};

use crate::fips_203::{ML_KEM_512, ML_KEM_768, ML_KEM_1024, MlKem};
use crate::known_answers::{ACCUMULATED, accumulate};

const SETS: [(Algorithm, MlKem); 3] = [
    (Algorithm::MlKem512, ML_KEM_512),
    (Algorithm::MlKem768, ML_KEM_768),
    (Algorithm::MlKem1024, ML_KEM_1024),
];

/// More than a batch works on at once, and no multiple of any back end's lanes.
const COUNT: usize = 19;

#[test]
fn the_reference_gives_the_known_answers() {
    for ((algorithm, reference), (_, digest)) in SETS.into_iter().zip(ACCUMULATED) {
        let exchange = |seed: &[u8], m: &[u8], junk: &[u8]| {
            let (ek, dk) = reference.key_gen(&seed[..32], &seed[32..]);
            let (key, c) = reference.encaps(&ek, m);
            assert_eq!(reference.decaps(&dk, &c), key);
            let rejected = reference.decaps(&dk, junk);
            [ek, dk, c, key, rejected].concat()
        };
        assert_eq!(accumulate(algorithm, 100, exchange), digest, "{algorithm}");
    }
}

/// An exchange by the reference.
struct Exchange {
    seed: Vec<u8>,
    m: Vec<u8>,
    ek: Vec<u8>,
    dk: Vec<u8>,
    c: Vec<u8>,
    sent: Vec<u8>,
    /// The ciphertext, or one that must be rejected.
    arrived: Vec<u8>,
    received: Vec<u8>,
}

/// `COUNT` exchanges, with a key for each or with the same key. In turn the ciphertext arrives
/// whole, with one bit flipped, or replaced by junk.
fn exchanges(reference: MlKem, has_one_key: bool) -> Vec<Exchange> {
    let mut bytes = Bytes::new("exchanges");
    let exchange = |index: usize| {
        let seed = if has_one_key { Bytes::new("key").take(64) } else { bytes.take(64) };
        let (m, (ek, dk)) = (bytes.take(32), reference.key_gen(&seed[..32], &seed[32..]));
        let (sent, c) = reference.encaps(&ek, &m);
        let mut arrived = c.clone();
        match index % 3 {
            0 => {}
            1 => arrived[c.len() * index / COUNT] ^= 1 << (index % 8),
            _ => arrived = bytes.take(c.len()),
        }
        let received = reference.decaps(&dk, &arrived);
        assert_eq!(received == sent, arrived == c);
        Exchange { seed, m, ek, dk, c, sent, arrived, received }
    };
    (0..COUNT).map(exchange).collect()
}

#[test]
fn single_calls_on_bytes_and_on_owned_and_prepared_keys() {
    for (algorithm, reference) in SETS {
        for Exchange { seed, m, ek, dk, c, sent, arrived, received } in exchanges(reference, false)
        {
            assert_eq!(encapsulate_every_way(algorithm, &ek, &m), Ok((c, sent)));
            assert_eq!(decapsulate_every_way(algorithm, &dk, &arrived).as_ref(), Ok(&received));
            for way in ways(algorithm) {
                let (_, prepared) = PrivateKey::from_seed_prepared(way, &seed).unwrap();
                assert_eq!(prepared.decapsulate(&arrived).unwrap().as_bytes(), received, "{way:?}");
            }
            assert_eq!(keygen_every_way(algorithm, &seed), (ek, dk));
        }
    }
}

/// One string of each exchange, back to back, as a batch takes and gives them.
fn joined(exchanges: &[Exchange], string: fn(&Exchange) -> &Vec<u8>) -> Vec<u8> {
    exchanges.iter().flat_map(string).copied().collect()
}

/// A random source that gives these bytes, in pieces of any length.
fn reading(mut bytes: &[u8]) -> impl RandomSource {
    move |piece: &mut [u8]| {
        piece.copy_from_slice(bytes.split_off(..piece.len()).unwrap());
        Ok(())
    }
}

#[test]
fn batches_with_a_key_for_each_exchange() {
    for (algorithm, reference) in SETS {
        let all = exchanges(reference, false);
        let [seeds, ms] = [joined(&all, |it| &it.seed), joined(&all, |it| &it.m)];
        let [eks, dks] = [joined(&all, |it| &it.ek), joined(&all, |it| &it.dk)];
        let [cs, sent] = [joined(&all, |it| &it.c), joined(&all, |it| &it.sent)];
        let [arrived, received] = [joined(&all, |it| &it.arrived), joined(&all, |it| &it.received)];
        let expected = [&eks, &dks, &cs, &sent, &received].map(Vec::clone);
        for way in ways(algorithm) {
            let mut outputs = expected.each_ref().map(|bytes| vec![0; bytes.len()]);
            let [our_eks, our_dks, our_cs, our_sent, our_received] = &mut outputs;
            way.keygen_many(&mut reading(&seeds), our_eks, our_dks).unwrap();
            way.encapsulate_many(&mut reading(&ms), &eks, our_cs, our_sent).unwrap();
            way.decapsulate_many(&dks, &arrived, our_received).unwrap();
            assert!(outputs == expected, "{way:?}");
        }
    }
}

#[test]
fn batches_with_one_prepared_key() {
    for (algorithm, reference) in SETS {
        let all = exchanges(reference, true);
        let [ms, arrived] = [joined(&all, |it| &it.m), joined(&all, |it| &it.arrived)];
        let expected = [
            joined(&all, |it| &it.c),
            joined(&all, |it| &it.sent),
            joined(&all, |it| &it.received),
        ];
        for way in ways(algorithm) {
            let key = PrivateKey::from_seed(way, &all[0].seed).unwrap();
            let mut outputs = expected.each_ref().map(|bytes| vec![0; bytes.len()]);
            let [cs, sent, received] = &mut outputs;
            key.public_key().prepare().encapsulate_many(&mut reading(&ms), cs, sent).unwrap();
            key.prepare().decapsulate_many(&arrived, received).unwrap();
            assert!(outputs == expected, "{way:?}");
        }
    }
}

//! A changed ciphertext gives exactly the rejection secret. "Differs from the honest secret" would
//! pass a comparison that skips a tail, or a selection from the wrong place.

use common::*;
use fleetkem::internals::{Cpu, on_cpu};
use fleetkem::{Algorithm, Kem, PrivateKey, Schedule};
use sha3::{Digest, Sha3_256};
use sm3::Sm3;

use crate::fips_203::hash_j;

fn sha3(parts: &[&[u8]]) -> Vec<u8> {
    Sha3_256::digest(parts.concat()).to_vec()
}

/// The first digest of Aigis-enc's SM3 stream.
fn sm3(parts: &[&[u8]]) -> Vec<u8> {
    Sm3::digest([&[0; 4], &parts.concat()[..]].concat()).to_vec()
}

type Model = Box<dyn Fn(&[u8]) -> Vec<u8>>;

/// The rejection secret as each specification defines it, with RustCrypto's hashes. It starts from
/// the seed, so it shares nothing with the library's layout of a private key.
fn model(algorithm: Algorithm, seed: &[u8], pk: &[u8]) -> Model {
    let z = seed[32..].to_vec();
    match (algorithm.family(), algorithm.name()) {
        ("ML-KEM", _) | (_, "AKCN-MLWE-768-2") => Box::new(move |ct| hash_j(&[&z, ct].concat())),
        (_, "AKCN-MLWE-768-1") => Box::new(move |ct| sha3(&[&z, &sha3(&[ct])])),
        ("Aigis-enc", name) => {
            let h = if name.ends_with("SM3") { sm3 } else { sha3 };
            let pk_hash = h(&[pk]);
            Box::new(move |ct| h(&[&z, &pk_hash, &h(&[ct])]))
        }
        _ => panic!("no model of {algorithm}"),
    }
}

/// A key and an honest ciphertext.
struct Case {
    seed: Vec<u8>,
    sk: Vec<u8>,
    ct: Vec<u8>,
    ss: Vec<u8>,
    model: Model,
}

impl Case {
    fn new(algorithm: Algorithm) -> Self {
        let mut bytes = Bytes::new(algorithm.name());
        let seed = bytes.take(algorithm.seed_len());
        let (pk, sk) = keygen(algorithm, &seed);
        let (ct, ss) = encapsulate(algorithm, &pk, &bytes.take(algorithm.coins_len())).unwrap();
        Self { model: model(algorithm, &seed, &pk), seed, sk, ct, ss }
    }

    /// The ciphertext with one bit flipped, and its rejection secret.
    fn flipped(&self, bit: usize) -> (Vec<u8>, Vec<u8>) {
        let mut ct = self.ct.clone();
        ct[bit / 8] ^= 1 << (bit % 8);
        let secret = (self.model)(&ct);
        (ct, secret)
    }
}

/// One bit of every byte. Its place moves on a step after eight bytes, so that it does not keep in
/// step with fields or vector lanes.
fn a_bit_of_every_byte(len: usize) -> impl Iterator<Item = usize> {
    (0..len).map(|byte| 8 * byte + (byte + byte / 8) % 8)
}

/// Flips every byte for a prepared key on every back end, and in one-shot decapsulation for those
/// of `one_shot`.
fn flip_every_byte(algorithm: Algorithm, one_shot: &[Way]) {
    let case = Case::new(algorithm);
    let prepare =
        |cpu| PrivateKey::from_seed(on_cpu(algorithm, cpu), &case.seed).unwrap().prepare();
    let prepared: Vec<_> = Cpu::all().map(prepare).collect();
    assert_eq!(decapsulate_every_way(algorithm, &case.sk, &case.ct).unwrap(), case.ss);
    for bit in a_bit_of_every_byte(case.ct.len()) {
        let (ct, secret) = case.flipped(bit);
        for key in &prepared {
            assert_eq!(key.decapsulate(&ct).unwrap().as_bytes(), secret, "{:?}, {bit}", key.kem());
        }
        for &way in one_shot {
            assert_eq!(decapsulate(way, &case.sk, &ct).unwrap(), secret, "{way:?}, {bit}");
        }
    }
}

#[test]
fn lattice_flip_at_every_byte() {
    for algorithm in lattice_algorithms() {
        // The schedules share the comparison, and differ in nothing that a back end changes.
        let mut one_shot: Vec<_> = Cpu::all().map(|cpu| on_cpu(algorithm, cpu)).collect();
        one_shot.push(algorithm.with_schedule(Schedule::Streamed));
        flip_every_byte(algorithm, &one_shot);
    }
}

#[test]
fn lattice_flip_of_every_bit() {
    for algorithm in lattice_algorithms() {
        let case = Case::new(algorithm);
        let key = PrivateKey::from_seed(algorithm, &case.seed).unwrap().prepare();
        for bit in 0..8 * case.ct.len() {
            let (ct, secret) = case.flipped(bit);
            assert_eq!(key.decapsulate(&ct).unwrap().as_bytes(), secret, "{algorithm}, {bit}");
        }
    }
}

#[test]
fn arbitrary_ciphertexts_and_both_ends() {
    for algorithm in lattice_algorithms() {
        let (case, len) = (Case::new(algorithm), algorithm.ciphertext_len());
        let ends = [0, 8 * len - 1].map(|bit| case.flipped(bit).0);
        for ct in [vec![0; len], vec![0xff; len], Bytes::new("junk").take(len)].iter().chain(&ends)
        {
            let secret = decapsulate_every_way(algorithm, &case.sk, ct);
            assert_eq!(secret, Ok((case.model)(ct)), "{algorithm}");
        }
    }
}

#[test]
fn every_byte_of_z_decides_the_rejection_secret_and_nothing_else() {
    for algorithm in lattice_algorithms() {
        let case = Case::new(algorithm);
        let (ct, usual) = case.flipped(0);
        for byte in 32..64 {
            let mut seed = case.seed.clone();
            seed[byte] ^= 1;
            let (pk, sk) = keygen(algorithm, &seed);
            let secret = decapsulate(algorithm, &sk, &ct).unwrap();
            assert_eq!(secret, model(algorithm, &seed, &pk)(&ct), "{algorithm}, {byte}");
            assert_ne!(secret, usual, "{algorithm}, {byte}");
            assert_eq!(decapsulate(algorithm, &sk, &case.ct).unwrap(), case.ss);
        }
    }
}

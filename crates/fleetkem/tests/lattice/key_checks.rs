//! A damaged lattice key is refused on every way in, wherever the damage is.

use common::*;
use fleetkem::{Algorithm, Error, Kem, KeyFault, PrivateKey};
use sha3::{Digest, Sha3_256};

/// Packed fields of which not every value is allowed.
#[derive(Clone, Copy)]
struct Fields {
    bits: usize,
    largest: u16,
}

impl Fields {
    const BELOW_3329: Self = Self { bits: 12, largest: 3328 };
    const BELOW_7681: Self = Self { bits: 13, largest: 7680 };

    fn of_public(algorithm: Algorithm) -> Option<Self> {
        match algorithm {
            Algorithm::AkcnMlwe768_2 => Some(Self::BELOW_7681),
            _ => (algorithm.family() == "ML-KEM").then_some(Self::BELOW_3329),
        }
    }

    fn of_secret(algorithm: Algorithm) -> Self {
        match algorithm {
            Algorithm::AigisEnc768_2019Shake => Self { bits: 2, largest: 2 },
            _ if algorithm.family() == "ML-KEM" => Self::BELOW_3329,
            _ => Self::BELOW_7681,
        }
    }

    fn count(self, len: usize) -> usize {
        let count = 8 * len / self.bits;
        assert!([512, 768, 1024].contains(&count));
        count
    }

    /// The smallest and the largest value that are out of range.
    fn invalid(self) -> [u16; 2] {
        [self.largest + 1, (1 << self.bits) - 1]
    }

    fn with(self, bytes: &[u8], index: usize, value: u16) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for (i, bit) in (index * self.bits..).take(self.bits).enumerate() {
            bytes[bit / 8] &= !(1 << (bit % 8));
            bytes[bit / 8] |= ((value >> i & 1) as u8) << (bit % 8);
        }
        bytes
    }
}

struct Key {
    algorithm: Algorithm,
    seed: Vec<u8>,
    pk: Vec<u8>,
    sk: Vec<u8>,
    /// Where the public key begins in sk = dk ‖ pk ‖ H(pk) ‖ z.
    dk_len: usize,
}

fn keys() -> impl Iterator<Item = Key> {
    lattice_algorithms().map(|algorithm| {
        let seed = Bytes::new(algorithm.name()).take(64);
        let (pk, sk) = keygen(algorithm, &seed);
        Key { algorithm, dk_len: sk.len() - pk.len() - 64, seed, pk, sk }
    })
}

impl Key {
    fn assert_refused(&self, sk: &[u8], fault: KeyFault, place: usize) {
        let (algorithm, error) = (self.algorithm, Error::InvalidPrivateKey(fault));
        let ct = vec![0; algorithm.ciphertext_len()];
        assert_eq!(decapsulate_every_way(algorithm, sk, &ct), Err(error), "{algorithm}, {place}");
    }
}

#[test]
fn public_coefficient_out_of_range_at_every_position() {
    for Key { algorithm, pk, .. } in keys() {
        let Some(fields) = Fields::of_public(algorithm) else {
            let all_ones = vec![0xff; pk.len()];
            assert!(encapsulate_every_way(algorithm, &all_ones, &[0; 32]).is_ok(), "{algorithm}");
            continue;
        };
        for index in 0..fields.count(pk.len() - 32) {
            for value in fields.invalid() {
                let result =
                    encapsulate_every_way(algorithm, &fields.with(&pk, index, value), &[0; 32]);
                assert_eq!(result, Err(Error::InvalidPublicKey), "{algorithm}, {index}");
            }
            for way in ways(algorithm) {
                let pk = fields.with(&pk, index, fields.largest);
                assert_eq!(way.check_public_key(&pk), Ok(()), "{way:?}, {index}");
            }
        }
        let any_rho = [&pk[..pk.len() - 32], &[0xff; 32]].concat();
        assert!(encapsulate_every_way(algorithm, &any_rho, &[0; 32]).is_ok(), "{algorithm}");
    }
}

/// Two faults must not cancel, as they would if polynomials' verdicts were added or XORed.
#[test]
fn the_same_coefficient_out_of_range_in_two_polynomials() {
    for key in keys() {
        let fields = Fields::of_secret(key.algorithm);
        let [value, _] = fields.invalid();
        let sk = fields.with(&fields.with(&key.sk, 7, value), 256 + 7, value);
        key.assert_refused(&sk, KeyFault::Range, 7);
    }
}

#[test]
fn secret_coefficient_out_of_range_at_every_position() {
    for key in keys() {
        let fields = Fields::of_secret(key.algorithm);
        for index in 0..fields.count(key.dk_len) {
            let sk = fields.with(&key.sk, index, fields.invalid()[index / 8 % 2]);
            key.assert_refused(&sk, KeyFault::Range, index);
        }
        let largest = (0..fields.count(key.dk_len))
            .fold(key.sk.clone(), |sk, index| fields.with(&sk, index, fields.largest));
        for way in ways(key.algorithm) {
            assert_eq!(way.check_private_key(&largest), Ok(()), "{way:?}");
        }
    }
}

#[test]
fn embedded_public_key_out_of_range_under_a_matching_hash() {
    for key in keys() {
        let Some(fields) = Fields::of_public(key.algorithm) else { continue };
        for index in 0..fields.count(key.pk.len() - 32) {
            let pk = fields.with(&key.pk, index, fields.largest + 1);
            let sk = [&key.sk[..key.dk_len], &pk, &Sha3_256::digest(&pk), &key.seed[32..]].concat();
            key.assert_refused(&sk, KeyFault::Range, index);
        }
    }
}

#[test]
fn stored_hash_that_does_not_match() {
    for key in keys() {
        let hash_at = key.dk_len + key.pk.len();
        // The embedded key's first byte, the ends of its ρ, and each byte of the hash.
        for byte in [key.dk_len, hash_at - 32].into_iter().chain(hash_at - 1..hash_at + 32) {
            let mut sk = key.sk.clone();
            // Clearing a bit keeps a coefficient in range.
            sk[byte] = if sk[byte] == 0 { 1 } else { sk[byte] & (sk[byte] - 1) };
            key.assert_refused(&sk, KeyFault::Hash, byte);
        }
    }
}

#[test]
fn prechecked_decapsulation_skips_the_checks_and_survives_any_key() {
    for key in keys() {
        let (ct, ss) = encapsulate(key.algorithm, &key.pk, &[1; 32]).unwrap();
        for sk in [vec![0xff; key.sk.len()], Bytes::new("junk").take(key.sk.len())] {
            for way in ways(key.algorithm) {
                let mut secret = ss.clone();
                assert_eq!(way.decapsulate_prechecked(&sk, &ct, &mut secret), Ok(()), "{way:?}");
                assert_ne!(secret, ss, "{way:?}");
            }
        }
    }
}

#[test]
fn trial_exchange_finds_the_secret_of_another_key() {
    for key in keys() {
        let (_, other) = keygen(key.algorithm, &[7; 64]);
        let mixed = [&other[..key.dk_len], &key.sk[key.dk_len..]].concat();
        for way in ways(key.algorithm) {
            let validate = |sk| PrivateKey::from_bytes(way, sk).unwrap().validate();
            assert_eq!(validate(&key.sk), Ok(()), "{way:?}");
            assert_eq!(validate(&mixed), Err(Error::InvalidPrivateKey(KeyFault::Trial)), "{way:?}");
        }
    }
}

#[test]
fn seed_that_contradicts_its_key() {
    for Key { algorithm, seed, sk, dk_len, .. } in keys() {
        let open = |sk: &[u8]| PrivateKey::from_seed_and_bytes(algorithm, &seed, sk);
        assert_eq!(open(&sk).unwrap().seed(), Ok(&seed[..]));
        for byte in [0, dk_len - 1, dk_len, sk.len() - 33, sk.len() - 1] {
            let mut sk = sk.clone();
            sk[byte] ^= 0x80;
            let error = Error::InvalidPrivateKey(KeyFault::Seed);
            assert_eq!(open(&sk).err(), Some(error), "{algorithm}, {byte}");
        }
    }
}

#[test]
fn expanded_key_has_its_public_key_and_no_seed() {
    for Key { algorithm, pk, sk, .. } in keys() {
        let key = PrivateKey::from_bytes(algorithm, &sk).unwrap();
        assert_eq!((key.public_key().as_bytes(), key.as_bytes()), (&pk[..], &sk[..]));
        assert_eq!(key.seed(), Err(Error::NoSeed), "{algorithm}");
    }
}

/// Raw keys carry no name, so one of equal length may pass. It must then not give the secret.
#[test]
fn no_two_algorithms_interoperate() {
    let mut pairs = 0;
    for key in keys() {
        let (ct, ss) = encapsulate(key.algorithm, &key.pk, &[1; 32]).unwrap();
        for other in lattice_algorithms().filter(|&other| other != key.algorithm) {
            let (_, same_seed) = keygen(other, &key.seed);
            for sk in [&key.sk, &same_seed] {
                assert_ne!(decapsulate(other, sk, &ct), Ok(ss.clone()), "{other}");
            }
            pairs += usize::from(other.ciphertext_len() == ct.len());
        }
    }
    assert!(pairs >= 8, "each SM3 set has a SHAKE twin");
}

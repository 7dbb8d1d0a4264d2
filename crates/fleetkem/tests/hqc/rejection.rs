//! Altered ciphertexts, bad keys and awkward callers.

use std::thread;

use fleetkem::internals::given;
use fleetkem::{Algorithm, Error, Item, Kem, PrivateKey, PublicKey, RandomError, RandomSource};

use crate::known_answers::assert_decapsulates;
use crate::{LEVELS, Level, model};
use common::{Bytes, decapsulate, encapsulate, keygen};

/// An honest exchange.
struct Exchange {
    seed: Vec<u8>,
    coins: Vec<u8>,
    pk: Vec<u8>,
    ct: Vec<u8>,
    ss: Vec<u8>,
}

impl Level {
    fn exchange(&self) -> Exchange {
        let mut bytes = Bytes::new(self.algorithm.name());
        let (seed, coins) = (bytes.take(32), bytes.take(self.algorithm.coins_len()));
        let (pk, _) = keygen(self.algorithm, &seed);
        let (ct, ss) = encapsulate(self.algorithm, &pk, &coins).unwrap();
        Exchange { seed, coins, pk, ct, ss }
    }
}

fn flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[bit / 8] ^= 1 << (bit % 8);
    bytes
}

#[test]
fn a_flip_in_any_byte_gives_exactly_the_rejection_secret() {
    flip_bytes(211);
}

#[test]
#[ignore = "it takes a minute on the portable back end: scripts/test --slow rust"]
fn slow_flip_of_every_byte_on_every_kernel() {
    flip_bytes(1);
}

/// Flips every byte on the fastest kernel. The others, which share the comparison, get one byte in
/// `sample` and those about the ends of u, v and the salt.
fn flip_bytes(sample: usize) {
    for level in &LEVELS {
        let Exchange { seed, pk, ct, .. } = level.exchange();
        let rejection = model::rejection(&seed, level.parameters.message_len(), &pk);
        let ends = [0, level.parameters.element_len(), ct.len() - 16, ct.len()];
        let mut ways = level.ways().peekable();
        while let Some(way) = ways.next() {
            let key = PrivateKey::from_seed(way, &seed).unwrap().prepare();
            let stride = if ways.peek().is_none() { 1 } else { sample };
            let chosen = |byte: &usize| {
                byte.is_multiple_of(stride) || ends.iter().any(|end| end.abs_diff(*byte) <= 8)
            };
            for byte in (0..ct.len()).filter(chosen) {
                let ct = flipped(&ct, 8 * byte + byte % 7);
                assert_eq!(
                    key.decapsulate(&ct).unwrap().as_bytes()[..],
                    rejection(&ct),
                    "{way:?}, byte {byte}"
                );
            }
        }
    }
}

#[test]
fn padding_and_junk_are_rejected_as_received() {
    for level in &LEVELS {
        let Exchange { seed, pk, ct, ss, .. } = level.exchange();
        let rejection = model::rejection(&seed, level.parameters.message_len(), &pk);
        let n = level.parameters.n;
        let edges =
            (n - 1..=n.next_multiple_of(8)).chain([8 * (ct.len() - 16) - 1, 8 * ct.len() - 1]);
        let junk = [vec![0; ct.len()], vec![0xff; ct.len()], Bytes::new("junk").take(ct.len())];
        let altered: Vec<_> = edges.map(|bit| flipped(&ct, bit)).chain(junk).collect();
        for way in level.ways() {
            assert_decapsulates(way, &seed, &ct, &ss);
            altered.iter().for_each(|ct| assert_decapsulates(way, &seed, ct, &rejection(ct)));
        }
    }
}

#[test]
fn the_salt_and_all_of_the_message_decide_the_secret() {
    for (level, message_len) in LEVELS.iter().zip([16, 24, 32]) {
        let Exchange { seed, coins, pk, ss, .. } = level.exchange();
        assert_eq!(coins.len(), message_len + 16);
        let mut secrets = vec![ss];
        for byte in 0..coins.len() {
            let (ct, ss) = encapsulate(level.algorithm, &pk, &flipped(&coins, 8 * byte)).unwrap();
            assert!(
                decapsulate(level.algorithm, &seed, &ct).unwrap() == ss && !secrets.contains(&ss)
            );
            secrets.push(ss);
        }
    }
}

#[test]
fn a_public_key_with_any_padding_bit_is_refused() {
    for level in &LEVELS {
        let Exchange { pk, coins, .. } = level.exchange();
        let end = 8 * 32 + level.parameters.n;
        for way in level.ways() {
            assert!(encapsulate(way, &flipped(&pk, end - 1), &coins).is_ok());
            for pk in (end..8 * pk.len()).map(|bit| flipped(&pk, bit)) {
                assert_eq!(encapsulate(way, &pk, &coins), Err(Error::InvalidPublicKey));
                assert_eq!(PublicKey::from_bytes(way, &pk).err(), Some(Error::InvalidPublicKey));
            }
        }
    }
}

#[test]
fn wrong_lengths_are_refused() {
    let item = |error| match error {
        Some(Error::Length { item, .. }) => item,
        other => panic!("{other:?}"),
    };
    let resized = |bytes: &[u8]| [vec![], bytes[1..].to_vec(), [bytes, &[0]].concat()];
    for level in &LEVELS {
        let (Exchange { seed, coins, pk, ct, .. }, kem) = (level.exchange(), level.algorithm);
        for i in 0..3 {
            assert_eq!(item(encapsulate(kem, &resized(&pk)[i], &coins).err()), Item::PublicKey);
            assert_eq!(item(decapsulate(kem, &resized(&seed)[i], &ct).err()), Item::PrivateKey);
            assert_eq!(item(decapsulate(kem, &seed, &resized(&ct)[i]).err()), Item::Ciphertext);
        }
    }
}

#[test]
fn buffers_work_at_odd_addresses_and_their_neighbours_are_untouched() {
    const GUARD: u8 = 0x5a;
    for level in &LEVELS {
        let Exchange { seed, coins, pk, ct, ss } = level.exchange();
        for (way, offset) in level.ways().flat_map(|way| [1, 7, 19].map(|offset| (way, offset))) {
            let mut memory = vec![GUARD; offset + pk.len() + ct.len() + 3 * 32 + 64];
            let (pk_out, rest) = memory[offset..].split_at_mut(pk.len());
            let (ct_out, rest) = rest.split_at_mut(ct.len());
            let [sk, sent, received, ..] = rest.as_chunks_mut::<32>().0 else { unreachable!() };
            way.keygen_from_seed(&seed, pk_out, sk).unwrap();
            way.encapsulate(&mut given(&coins), pk_out, ct_out, sent).unwrap();
            way.decapsulate(sk, ct_out, received).unwrap();
            assert!(
                memory
                    == [&vec![GUARD; offset][..], &pk, &ct, &seed, &ss, &ss, &[GUARD; 64]].concat()
            );
        }
    }
}

#[test]
fn a_failing_random_source_gives_an_error_and_no_output() {
    struct FailsMidway;
    impl RandomSource for FailsMidway {
        fn fill(&mut self, bytes: &mut [u8]) -> Result<(), RandomError> {
            bytes[..16].fill(1);
            Err(RandomError)
        }
    }
    for level in &LEVELS {
        let (Exchange { pk, ct, .. }, kem) = (level.exchange(), level.algorithm);
        let (mut out, mut secret) = (vec![0; ct.len()], [0; 32]);
        assert_eq!(
            kem.keygen(&mut FailsMidway, &mut out[..pk.len()], &mut secret),
            Err(Error::Random)
        );
        assert_eq!(
            kem.encapsulate(&mut FailsMidway, &pk, &mut out, &mut secret),
            Err(Error::Random)
        );
        assert!(out.iter().chain(&secret).all(|&byte| byte == 0));
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "the target has no threads")]
fn threads_share_a_prepared_key() {
    let level = &LEVELS[0];
    let Exchange { seed, pk, .. } = level.exchange();
    let (key, pk) = (&PrivateKey::from_seed(level.algorithm, &seed).unwrap().prepare(), &pk);
    thread::scope(|scope| {
        for id in 0..8 {
            scope.spawn(move || {
                let mut coins = Bytes::new(&id.to_string());
                for _ in 0..50 {
                    let (ct, ss) = encapsulate(level.algorithm, pk, &coins.take(32)).unwrap();
                    assert_eq!(key.decapsulate(&ct).unwrap().as_bytes()[..], ss);
                }
            });
        }
    });
}

#[test]
fn a_name_without_its_revision_is_refused_with_the_full_one() {
    for (name, full) in [("HQC-1", "HQC-1-v5.1"), ("hqc-192", "HQC-3-v5.1"), ("hqc5", "HQC-5-v5.1")]
    {
        assert!(name.parse::<Algorithm>().unwrap_err().to_string().contains(full));
        assert_eq!(full.parse::<Algorithm>().unwrap().name(), full);
    }
}

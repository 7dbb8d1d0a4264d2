//! The lattice schemes against other implementations' answers, on every back end and schedule.

use common::*;
use fleetkem::{Algorithm, Error, Kem};
use serde_json::Value;
use sha3::{Digest, Sha3_256};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

fn named(object: &Value, field: &str) -> Algorithm {
    object[field].as_str().unwrap().parse().unwrap()
}

#[test]
fn known_answers() {
    eprintln!("back ends: {:#?}", fleetkem::internals::Cpu::all().collect::<Vec<_>>());
    let mut seen = Vec::new();
    for line in
        include_str!("../data/lattice_answers.txt").lines().filter(|line| !line.starts_with('#'))
    {
        let [name, seed, coins, offset, mask, digest] = line.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let algorithm: Algorithm = name.parse().unwrap();
        let (pk, sk) = keygen_every_way(algorithm, &hex::decode(seed).unwrap());
        let (mut ct, ss) =
            encapsulate_every_way(algorithm, &pk, &hex::decode(coins).unwrap()).unwrap();
        assert_eq!(decapsulate_every_way(algorithm, &sk, &ct).unwrap(), ss, "{name}");
        let honest = [pk, sk.clone(), ct.clone(), ss].concat();
        ct[offset.parse::<usize>().unwrap()] ^= mask.parse::<u8>().unwrap();
        let rejected = decapsulate_every_way(algorithm, &sk, &ct).unwrap();
        assert_eq!(hex::encode(Sha3_256::digest([honest, rejected].concat())), digest, "{name}");
        seen.push(algorithm);
    }
    for algorithm in lattice_algorithms().filter(|algorithm| algorithm.family() != "ML-KEM") {
        assert!(seen.contains(&algorithm), "no answer for {algorithm}");
    }
}

/// The accumulated test of C2SP's CCTV: one digest for many pseudorandom cases. `exchange` gets a
/// seed, a message and a junk ciphertext, and returns ek, dk, c, K and the junk's secret.
pub fn accumulate(
    algorithm: Algorithm,
    cases: usize,
    exchange: impl Fn(&[u8], &[u8], &[u8]) -> Vec<u8>,
) -> String {
    let (mut source, mut sink) = (Bytes::new(""), Shake128::default());
    for _ in 0..cases {
        let [seed, m, junk] = [64, 32, algorithm.ciphertext_len()].map(|len| source.take(len));
        sink.update(&exchange(&seed, &m, &junk));
    }
    let mut digest = [0; 32];
    sink.finalize_xof().read(&mut digest);
    hex::encode(digest)
}

fn accumulate_on(way: Way, cases: usize) -> String {
    accumulate(way.algorithm(), cases, |seed, m, junk| {
        let (ek, dk) = keygen(way, seed);
        let (c, k) = encapsulate(way, &ek, m).unwrap();
        assert_eq!(decapsulate(way, &dk, &c).unwrap(), k);
        let rejected = decapsulate(way, &dk, junk).unwrap();
        [ek, dk, c, k, rejected].concat()
    })
}

/// mlkem-native and the Kyber team's code both give these digests of 100 cases.
pub const ACCUMULATED: [(Algorithm, &str); 3] = [
    (Algorithm::MlKem512, "449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1"),
    (Algorithm::MlKem768, "8d65b902f28edc683cebee2872962fd165a4d197c9e24ec74caa4470270df0b7"),
    (Algorithm::MlKem1024, "c3ffe9ebecfa479c142656cbfbc6417efa05b77e994fe538eef4daed166363df"),
];

#[test]
fn ml_kem_accumulated() {
    for (algorithm, digest) in ACCUMULATED {
        for way in ways(algorithm) {
            assert_eq!(accumulate_on(way, 100), digest, "{way:?}");
        }
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_file_ml_kem_accumulated() {
    let file = vector_file("ml-kem/accumulated.json");
    for (set, (algorithm, digest)) in ACCUMULATED.into_iter().enumerate() {
        let digests = &file[algorithm.name()]["with_dk"];
        assert_eq!(digests["100"], digest);
        // The long digest takes seconds, so the ways take the three sets in turn.
        let ways = ways(algorithm);
        for &way in ways.iter().skip(set % ways.len()).step_by(3) {
            assert_eq!(accumulate_on(way, 10_000), digests["10000"], "{way:?}");
        }
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_file_acvp_key_generation() {
    let file = vector_file("ml-kem/acvp-keyGen.json");
    for group in list(&file, "testGroups") {
        for case in list(group, "tests") {
            let field = |name| hex_field(case, name);
            let keys =
                keygen_every_way(named(group, "parameterSet"), &[field("d"), field("z")].concat());
            assert_eq!(keys, (field("ek"), field("dk")), "case {}", case["tcId"]);
        }
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_file_acvp_encapsulation_and_key_checks() {
    let file = vector_file("ml-kem/acvp-encapDecap.json");
    for group in list(&file, "testGroups") {
        let algorithm = named(group, "parameterSet");
        for case in list(group, "tests") {
            let (field, id) = (|name| hex_field(case, name), &case["tcId"]);
            match group["function"].as_str().unwrap() {
                "encapsulation" => {
                    let result = encapsulate_every_way(algorithm, &field("ek"), &field("m"));
                    assert_eq!(result, Ok((field("c"), field("k"))), "case {id}");
                }
                "decapsulation" => {
                    let result = decapsulate_every_way(algorithm, &field("dk"), &field("c"));
                    assert_eq!(result, Ok(field("k")), "case {id}");
                }
                "encapsulationKeyCheck" => {
                    let result = encapsulate_every_way(algorithm, &field("ek"), &[0; 32]);
                    assert_eq!(result.is_ok(), case["testPassed"], "case {id}");
                }
                "decapsulationKeyCheck" => {
                    let ct = vec![0; algorithm.ciphertext_len()];
                    let result = decapsulate_every_way(algorithm, &field("dk"), &ct);
                    assert_eq!(result.is_ok(), case["testPassed"], "case {id}");
                }
                other => panic!("unknown function {other}"),
            }
        }
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_file_ml_kem_edge_cases() {
    let file = vector_file("ml-kem/edge-cases.json");
    for case in list(&file, "unlucky") {
        let field = |name| hex_field(case, name);
        let result = encapsulate_every_way(named(case, "parameterSet"), &field("ek"), &field("m"));
        assert_eq!(result, Ok((field("c"), field("K"))));
    }
    for case in list(&file, "unlucky").iter().chain(list(&file, "strcmp")) {
        let field = |name| hex_field(case, name);
        assert_eq!(
            decapsulate_every_way(named(case, "parameterSet"), &field("dk"), &field("c")),
            Ok(field("K"))
        );
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_files_akcn_and_aigis() {
    for algorithm in lattice_algorithms().filter(|algorithm| algorithm.family() != "ML-KEM") {
        let name = algorithm.name().to_lowercase().replace("768-2019", "2019-768");
        let file = vector_file(&format!("{}/{name}.json", algorithm.family().to_lowercase()));
        let opens = |sk: &[u8], case: &Value| {
            let result = decapsulate_every_way(algorithm, sk, &hex_field(case, "ct"));
            assert_eq!(result, Ok(hex_field(case, "ss")), "{name}");
        };

        let cases = list(&file, "cases");
        for case in cases {
            let field = |name| hex_field(case, name);
            assert_eq!(
                keygen_every_way(algorithm, &[field("d"), field("z")].concat()),
                (field("pk"), field("sk")),
                "{name}"
            );
            list(case, "corrupted").iter().chain([case]).for_each(|case| opens(&field("sk"), case));
        }
        for case in cases.iter().chain(list(&file, "arbitrary_pk")) {
            let field = |name| hex_field(case, name);
            assert_eq!(
                encapsulate_every_way(algorithm, &field("pk"), &field("x")),
                Ok((field("ct"), field("ss"))),
                "{name}"
            );
        }
        list(&file, "arbitrary_ct")
            .iter()
            .for_each(|case| opens(&hex_field(&cases[0], "sk"), case));
        if algorithm == Algorithm::AkcnMlwe768_2 {
            for pk in list(&file, "invalid_pk") {
                let pk = hex::decode(pk.as_str().unwrap()).unwrap();
                assert_eq!(
                    encapsulate_every_way(algorithm, &pk, &[0; 32]),
                    Err(Error::InvalidPublicKey)
                );
            }
        }
    }
}

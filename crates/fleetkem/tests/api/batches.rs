//! Batches give what single calls give, or nothing.

use fleetkem::{
    Algorithm, BatchError, Error, Item, Kem, PrivateKey, RandomError, RandomSource, Schedule,
};

use crate::PATTERN;
use crate::heap::with_room;
use common::*;

/// A generator whose output depends on how it is asked, as that of NIST's tests does.
fn by_call() -> impl RandomSource {
    let mut calls = 0;
    move |bytes: &mut [u8]| {
        calls += 1;
        Bytes::new(&calls.to_string()).fill(bytes)
    }
}

/// Exchanges made by single calls, with each kind of string back to back. Every third ciphertext is
/// damaged before it is decapsulated.
#[derive(Default)]
struct Singly {
    pks: Vec<u8>,
    sks: Vec<u8>,
    cts: Vec<u8>,
    sent: Vec<u8>,
    arrived: Vec<u8>,
    received: Vec<u8>,
}

impl Singly {
    fn new(kem: Algorithm, count: usize, one_key: bool) -> Self {
        let (mut all, seeds, coins) = (Self::default(), &mut by_call(), &mut by_call());
        let mut key = PrivateKey::generate(kem, seeds).unwrap();
        for index in 0..count {
            let (ct, sent) = key.public_key().encapsulate(coins).unwrap();
            let mut arrived = ct.to_vec();
            arrived[index] ^= u8::from(index % 3 == 1);
            all.pks.extend(key.public_key().as_bytes());
            all.sks.extend(key.as_bytes());
            all.cts.extend(&*ct);
            all.sent.extend(sent.as_bytes());
            all.received.extend(key.decapsulate(&arrived).unwrap().as_bytes());
            all.arrived.extend(arrived);
            if !one_key {
                key = PrivateKey::generate(kem, seeds).unwrap();
            }
        }
        all
    }
}

/// Runs `call` on outputs of these lengths, which start as a pattern.
fn outputs<const N: usize>(
    lens: [usize; N],
    call: impl FnOnce([&mut [u8]; N]) -> Result<(), BatchError>,
) -> (Result<(), BatchError>, [Vec<u8>; N]) {
    let mut outputs = lens.map(|len| vec![PATTERN; len]);
    (call(outputs.each_mut().map(|output| &mut output[..])), outputs)
}

#[track_caller]
fn assert_gives<const N: usize>(
    what: &str,
    expected: [&[u8]; N],
    call: impl FnOnce([&mut [u8]; N]) -> Result<(), BatchError>,
) {
    let (result, written) = outputs(expected.map(<[u8]>::len), call);
    assert!(result.is_ok() && written == expected, "{what}: {result:?}");
}

/// The error of a call, which must have written nothing.
#[track_caller]
fn refusal<const N: usize>(
    lens: [usize; N],
    call: impl FnOnce([&mut [u8]; N]) -> Result<(), BatchError>,
) -> BatchError {
    let (result, written) = outputs(lens, call);
    assert!(written.concat().iter().all(|&byte| byte == PATTERN), "written despite an error");
    result.unwrap_err()
}

fn assert_like_single_calls(kem: Algorithm, counts: impl Fn(Way) -> Vec<usize>) {
    let most = ways(kem).into_iter().flat_map(&counts).max().unwrap();
    let (cold, reused) = (Singly::new(kem, most, false), Singly::new(kem, most, true));
    for way in ways(kem) {
        let key = PrivateKey::generate(way, &mut by_call()).unwrap();
        let (sender, receiver) = (key.public_key().prepare(), key.prepare());
        for count in counts(way) {
            let first = |all: &[u8]| all[..all.len() / most * count].to_vec();
            let (pks, sks, what) =
                (first(&cold.pks), first(&cold.sks), format!("{count} by {way:?}"));
            assert_gives(&what, [&pks, &sks], |[pks, sks]| {
                way.keygen_many(&mut by_call(), pks, sks)
            });
            assert_gives(&what, [&first(&cold.cts), &first(&cold.sent)], |[cts, sss]| {
                way.encapsulate_many(&mut by_call(), &pks, cts, sss)
            });
            assert_gives(&what, [&first(&cold.received)], |[sss]| {
                way.decapsulate_many(&sks, &first(&cold.arrived), sss)
            });
            assert_gives(&what, [&first(&reused.cts), &first(&reused.sent)], |[cts, sss]| {
                sender.encapsulate_many(&mut by_call(), cts, sss)
            });
            assert_gives(&what, [&first(&reused.received)], |[sss]| {
                receiver.decapsulate_many(&first(&reused.arrived), sss)
            });
        }
    }
}

#[test]
fn every_algorithm_on_every_back_end() {
    for &kem in Algorithm::ALL {
        // More than one group by default; elsewhere, more than four lanes.
        let default = format!("{:?}", kem.with_schedule(Schedule::Expanded));
        assert_like_single_calls(kem, |way| {
            vec![if format!("{way:?}") == default { 19 } else { 5 }]
        });
    }
}

#[test]
fn every_count() {
    for kem in [Algorithm::MlKem512, Algorithm::AigisEnc1Sm3] {
        assert_like_single_calls(kem, |_| (0..=17).chain([33]).collect());
    }
    assert_like_single_calls(Algorithm::Hqc1V5_1, |_| (0..=4).collect());
    assert_like_single_calls(Algorithm::XWing, |_| (0..=9).chain([16]).collect());
}

#[test]
fn owned_keys_are_those_of_single_calls() {
    for kem in [Algorithm::MlKem768, Algorithm::Hqc1V5_1] {
        let (keys, random) = (PrivateKey::generate_many(kem, &mut by_call(), 18), &mut by_call());
        assert_eq!(keys.as_ref().map(Vec::len), Ok(18));
        for key in keys.unwrap() {
            let single = PrivateKey::generate(kem, random).unwrap();
            assert_eq!(key.public_key(), single.public_key());
            assert!(key.as_bytes() == single.as_bytes() && key.seed() == single.seed());
        }
    }
}

#[test]
fn the_first_bad_key_refuses_the_batch() {
    for &kem in Algorithm::ALL {
        let one = Singly::new(kem, 1, false);
        let spoiled = |good: &[u8], bad: &[u8], at| {
            (0..20)
                .flat_map(|index| if index == at || index == 19 { bad } else { good })
                .copied()
                .collect::<Vec<_>>()
        };
        let bad_pk = vec![0xff; one.pks.len()];
        // The stored hash, which only a check of the whole key finds.
        let mut bad_sk = one.sks.clone();
        bad_sk[one.sks.len().saturating_sub(64)] ^= 1;
        for at in [0, 6, 17, 19] {
            // Where a scheme has no check, every string is a key.
            if let Err(error) = kem.check_public_key(&bad_pk) {
                let refusal = refusal([20 * one.cts.len(), 20 * 32], |[cts, sss]| {
                    kem.encapsulate_many(&mut by_call(), &spoiled(&one.pks, &bad_pk, at), cts, sss)
                });
                assert_eq!((refusal.error(), refusal.index()), (error, Some(at)), "{kem}");
                assert_eq!(refusal.to_string(), format!("item {at} of the batch: {error}"));
            }
            if let Err(error) = kem.check_private_key(&bad_sk) {
                let refusal = refusal([20 * 32], |[sss]| {
                    kem.decapsulate_many(&spoiled(&one.sks, &bad_sk, at), &one.cts.repeat(20), sss)
                });
                assert_eq!((refusal.error(), refusal.index()), (error, Some(at)), "{kem}");
            }
        }
    }
}

#[test]
fn lengths_must_give_one_count() {
    let (kem, random) = (Algorithm::MlKem512, &mut by_call());
    let all = Singly::new(kem, 3, true);
    let [pk, sk, ct] = [&all.pks, &all.sks, &all.cts].map(Vec::len);
    let key = PrivateKey::generate(kem, random).unwrap();
    let (sender, receiver) = (key.public_key().prepare(), key.prepare());
    for (refusal, wrong) in [
        (refusal([pk - 1, sk], |[a, b]| kem.keygen_many(random, a, b)), Item::PublicKey),
        (refusal([pk, sk / 3], |[a, b]| kem.keygen_many(random, a, b)), Item::PrivateKey),
        (refusal([0, 96], |[a, b]| kem.encapsulate_many(random, &all.pks, a, b)), Item::Ciphertext),
        (
            refusal([ct, 128], |[a, b]| kem.encapsulate_many(random, &all.pks, a, b)),
            Item::SharedSecret,
        ),
        (refusal([96], |[a]| kem.decapsulate_many(&all.sks[1..], &all.cts, a)), Item::PrivateKey),
        (refusal([96], |[a]| kem.decapsulate_many(&[], &all.cts, a)), Item::Ciphertext),
        (refusal([ct + 1, 96], |[a, b]| sender.encapsulate_many(random, a, b)), Item::Ciphertext),
        (refusal([64], |[a]| receiver.decapsulate_many(&all.cts, a)), Item::SharedSecret),
    ] {
        assert!(
            matches!(refusal.error(), Error::Length { item, .. } if item == wrong),
            "{refusal}"
        );
        assert_eq!(refusal.index(), None);
    }
}

#[test]
fn a_failing_generator_leaves_no_output() {
    let kem = Algorithm::MlKem512;
    let all = Singly::new(kem, 35, true);
    let sender = PrivateKey::generate(kem, &mut by_call()).unwrap().public_key().prepare();
    for failing_call in [0, 5, 16, 34] {
        let random = || {
            let mut calls = 0..failing_call;
            move |bytes: &mut [u8]| {
                bytes.fill(7);
                calls.next().map(drop).ok_or(RandomError)
            }
        };
        let (pair, sent) = ([all.pks.len(), all.sks.len()], [all.cts.len(), all.sent.len()]);
        for (result, written) in [
            outputs(pair, |[pks, sks]| kem.keygen_many(&mut random(), pks, sks)),
            outputs(sent, |[cts, sss]| kem.encapsulate_many(&mut random(), &all.pks, cts, sss)),
            outputs(sent, |[cts, sss]| sender.encapsulate_many(&mut random(), cts, sss)),
        ] {
            assert_eq!(result, Err(Error::Random.into()));
            assert!(written.concat().iter().all(|byte| [0, PATTERN].contains(byte)));
        }
    }
}

#[test]
fn a_large_batch_needs_no_heap() {
    let (kem, random) = (Algorithm::MlKem512, &mut Bytes::new("drawn"));
    let lens = [kem.public_key_len(), kem.private_key_len(), kem.ciphertext_len(), 32, 32];
    let (result, [.., sent, received]) =
        outputs(lens.map(|len| 300 * len), |[pks, sks, cts, sent, received]| {
            with_room(0, || {
                kem.keygen_many(random, pks, sks)?;
                kem.encapsulate_many(random, pks, cts, sent)?;
                kem.decapsulate_many(sks, cts, received)
            })
        });
    assert!(result.is_ok() && sent == received);
}

//! What the API does with wrong lengths, wrong names and a failing random source, and what it prints.

mod batches;
mod compatibility;
mod heap;
mod hybrids;
mod kem_traits;
#[cfg(unix)]
mod process;
mod properties;
mod serde;
mod tls;

use std::collections::HashSet;

use common::*;
use fleetkem::{
    Algorithm, Backend, Error, Item, Kem, MlKem768, PreparedPrivateKey, PreparedPublicKey,
    PrivateKey, PublicKey, RandomError, RandomSource, SharedSecret,
};

const PATTERN: u8 = 0x5a;

fn key_of(algorithm: Algorithm) -> PrivateKey {
    PrivateKey::from_seed(algorithm, &Bytes::new("seed").take(algorithm.seed_len())).unwrap()
}

fn ciphertext_for(key: &PrivateKey, label: &str) -> Vec<u8> {
    key.public_key().encapsulate(&mut Bytes::new(label)).unwrap().0.to_vec()
}

/// Gives `call` valid strings for `items`, but each in turn empty, one short, one long and doubled.
/// It must name that item, and change no string.
#[track_caller]
fn assert_lengths_checked<T, const N: usize>(
    key: &PrivateKey,
    items: [Item; N],
    call: impl Fn([&mut [u8]; N]) -> Result<T, Error>,
) {
    let algorithm = key.kem();
    let valid = items.map(|item| match item {
        Item::PublicKey => key.public_key().as_bytes().to_vec(),
        Item::PrivateKey => key.as_bytes().to_vec(),
        Item::Seed => key.seed().unwrap().to_vec(),
        Item::Ciphertext => ciphertext_for(key, "valid"),
        Item::Coins => vec![PATTERN; algorithm.coins_len()],
        _ => vec![PATTERN; algorithm.shared_secret_len()],
    });
    let run = |strings: &mut [Vec<u8>; N]| call(strings.each_mut().map(|s| &mut s[..])).err();
    assert_eq!(run(&mut valid.clone()), None, "{algorithm}");
    for (index, wrong_item) in items.into_iter().enumerate() {
        let right = valid[index].len();
        for wrong in [0, right - 1, right + 1, 2 * right] {
            let mut strings = valid.clone();
            strings[index].resize(wrong, 0);
            // Outputs are not what the call would write.
            strings.iter_mut().flat_map(|s| s.first_mut()).for_each(|first| *first &= !1);
            let before = strings.clone();
            let Some(Error::Length { item, expected, actual, .. }) = run(&mut strings) else {
                panic!("{algorithm}: no length error for a {wrong_item} of {wrong} bytes")
            };
            assert_eq!((item, expected, actual), (wrong_item, right, wrong), "{algorithm}");
            assert!(strings == before, "{algorithm}: output written despite an error");
        }
    }
}

#[test]
fn wrong_lengths() {
    use Item::{Ciphertext as CT, PrivateKey as SK, PublicKey as PK, Seed, SharedSecret as SS};
    let random = || Bytes::new("drawn");
    for &kem in Algorithm::ALL {
        let key = &key_of(kem);
        let (public, prepared) = (key.public_key(), key.prepare());
        let prepared_public = public.prepare();
        assert_lengths_checked(key, [PK, SK], |[pk, sk]| kem.keygen(&mut random(), pk, sk));
        assert_lengths_checked(key, [Seed, PK, SK], |[s, pk, sk]| kem.keygen_from_seed(s, pk, sk));
        assert_lengths_checked(key, [PK], |[pk]| kem.check_public_key(pk));
        assert_lengths_checked(key, [SK], |[sk]| kem.check_private_key(sk));
        assert_lengths_checked(key, [PK, CT, SS], |[pk, ct, ss]| {
            kem.encapsulate(&mut random(), pk, ct, ss)
        });
        assert_lengths_checked(key, [SK, CT, SS], |[sk, ct, ss]| kem.decapsulate(sk, ct, ss));
        assert_lengths_checked(key, [SK, CT, SS], |[sk, ct, ss]| {
            kem.decapsulate_prechecked(sk, ct, ss)
        });
        assert_lengths_checked(key, [PK], |[pk]| PublicKey::from_bytes(kem, pk));
        assert_lengths_checked(key, [SK], |[sk]| PrivateKey::from_bytes(kem, sk));
        assert_lengths_checked(key, [Seed], |[seed]| PrivateKey::from_seed(kem, seed));
        assert_lengths_checked(key, [Seed, SK], |[seed, sk]| {
            PrivateKey::from_seed_and_bytes(kem, seed, sk)
        });
        assert_lengths_checked(key, [Seed], |[seed]| PrivateKey::from_seed_prepared(kem, seed));
        assert_lengths_checked(key, [CT, SS], |[ct, ss]| {
            prepared_public.encapsulate_into(&mut random(), ct, ss)
        });
        assert_lengths_checked(key, [CT], |[ct]| key.decapsulate(ct));
        assert_lengths_checked(key, [CT], |[ct]| prepared.decapsulate(ct));
        assert_lengths_checked(key, [CT, SS], |[ct, ss]| {
            public.encapsulate_into(&mut random(), ct, ss)
        });
        assert_lengths_checked(key, [CT, SS], |[ct, ss]| key.decapsulate_into(ct, ss));
        assert_lengths_checked(key, [CT, SS], |[ct, ss]| prepared.decapsulate_into(ct, ss));
        assert_lengths_checked(key, [PK], |[pk]| {
            PreparedPrivateKey::generate(kem, &mut random(), pk)
        });
        assert_lengths_checked(key, [Seed], |[seed]| PrivateKey::from_seed_prepared(kem, seed));
    }
}

/// Runs each of the six calls that draw randomness, and returns all that they give.
fn draw_six_times(key: &PrivateKey, random: &mut impl RandomSource) -> Vec<Result<Vec<u8>, Error>> {
    let (kem, public) = (key.kem(), key.public_key());
    let into = |lens: [usize; 2], call: &mut dyn FnMut(&mut [u8], &mut [u8]) -> _| {
        let mut both = vec![PATTERN; lens[0] + lens[1]];
        let (first, second) = both.split_at_mut(lens[0]);
        let result: Result<(), Error> = call(first, second);
        assert!(result.is_ok() || both.iter().all(|&byte| byte == PATTERN), "{kem}: output");
        result.map(|()| both)
    };
    let joined = |(ct, ss): (fleetkem::Ciphertext, SharedSecret)| [&ct, ss.as_bytes()].concat();
    vec![
        into([kem.public_key_len(), kem.private_key_len()], &mut |pk, sk| {
            kem.keygen(random, pk, sk)
        }),
        PrivateKey::generate(kem, random)
            .map(|key| [key.public_key().as_bytes(), key.as_bytes()].concat()),
        into([kem.ciphertext_len(), kem.shared_secret_len()], &mut |ct, ss| {
            kem.encapsulate(random, public.as_bytes(), ct, ss)
        }),
        into([kem.ciphertext_len(), kem.shared_secret_len()], &mut |ct, ss| {
            public.prepare().encapsulate_into(random, ct, ss)
        }),
        public.encapsulate(random).map(joined),
        public.prepare().encapsulate(random).map(joined),
    ]
}

#[test]
fn random_source_that_fails_at_any_call_or_part_way() {
    for &algorithm in Algorithm::ALL {
        let key = key_of(algorithm);
        let (pk, sk) = keygen(algorithm, &Bytes::new("drawn").take(algorithm.seed_len()));
        let coins = Bytes::new("drawn").take(algorithm.coins_len());
        let (ct, ss) = encapsulate(algorithm, key.public_key().as_bytes(), &coins).unwrap();
        let (keys, sent) = ([pk, sk].concat(), [ct, ss].concat());

        for (failing_call, halves_filled) in (0..6).flat_map(|call| [0, 1, 2].map(|h| (call, h))) {
            let mut calls = 0;
            let results = draw_six_times(&key, &mut |bytes: &mut [u8]| {
                let fails = calls == failing_call;
                calls += 1;
                let len = if fails { bytes.len() * halves_filled / 2 } else { bytes.len() };
                bytes[..len].copy_from_slice(&Bytes::new("drawn").take(len));
                if fails { Err(RandomError) } else { Ok(()) }
            });
            let mut expected =
                [&keys, &keys, &sent, &sent, &sent, &sent].map(|bytes| Ok(bytes.clone()));
            expected[failing_call] = Err(Error::Random);
            assert!(results == expected, "{algorithm}, call {failing_call}");
            assert_eq!(calls, 6, "{algorithm} retries");
        }
    }
}

#[test]
fn names_and_identifiers_are_distinct_and_found_in_any_spelling() {
    let mut oids = HashSet::new();
    for &algorithm in Algorithm::ALL {
        let name = algorithm.name();
        let bare = name.replace(['-', '.'], "");
        for spelling in [name.into(), name.to_uppercase(), name.replace('-', "_"), bare] {
            assert_eq!(spelling.parse(), Ok(algorithm));
            assert_eq!(spelling.to_lowercase().parse(), Ok(algorithm));
        }
        assert!(format!("{name}0").parse::<Algorithm>().is_err());
        assert!(oids.insert(algorithm.oid()), "{algorithm}");
    }
    assert_eq!(Algorithm::default(), Algorithm::MlKem768);
}

#[test]
fn unfinished_names_offer_the_full_ones() {
    for (name, offered) in [
        ("Aigis-enc-2", "Aigis-enc-2-SHAKE or Aigis-enc-2-SM3"),
        ("Aigis-enc-768", "Aigis-enc-2-SHAKE or Aigis-enc-2-SM3 or Aigis-enc-768-2019-SHAKE"),
        ("akcn-mlwe-768", "AKCN-MLWE-768-1 or AKCN-MLWE-768-2"),
        ("ML-KEM", "ML-KEM-512 or ML-KEM-768 or ML-KEM-1024"),
    ] {
        let message = Algorithm::from_name(name).unwrap_err().to_string();
        assert_eq!(message, format!("unfinished algorithm name, give it in full: {offered}"));
    }
    for name in ["", "-", "Kyber768", "ML KEM 768", "ML-KEM-768\0", "ＭＬ-KEM-768"] {
        assert_eq!(Algorithm::from_name(name).unwrap_err().to_string(), "unknown algorithm");
    }
}

#[test]
fn secrets_are_not_printed() {
    for &algorithm in Algorithm::ALL {
        let key = key_of(algorithm);
        let secret = key.decapsulate(&ciphertext_for(&key, "any")).unwrap();
        assert_eq!(
            format!("{key:#x?} {:#?} {secret:#?}", key.prepare()),
            format!("PrivateKey({algorithm}) PreparedPrivateKey({algorithm}) SharedSecret(..)")
        );
    }
}

#[test]
fn shared_secrets_compare_by_value() {
    let key = key_of(Algorithm::MlKem768);
    let secret = |byte| key.decapsulate(&[byte; MlKem768::CIPHERTEXT_LEN]).unwrap();
    assert!(secret(0) == secret(0) && secret(0) != secret(1));
}

#[test]
fn public_keys_hash_as_they_compare() {
    let public = |algorithm| key_of(algorithm).public_key().clone();
    let shake = public(Algorithm::AigisEnc2Shake);
    let same_bytes = PublicKey::from_bytes(Algorithm::AigisEnc2Sm3, shake.as_bytes()).unwrap();
    let keys = HashSet::from([shake, same_bytes, public(Algorithm::AigisEnc2Shake)]);
    assert!(keys.len() == 2 && !keys.contains(&public(Algorithm::AigisEnc2Sm3)));
}

#[test]
fn the_default_is_the_fastest_back_end() {
    macro_rules! has {
        ($($feature:tt)*) => {{
            #[cfg(target_arch = "x86_64")]
            let has = $(is_x86_feature_detected!($feature))&&*;
            #[cfg(not(target_arch = "x86_64"))]
            let has = false;
            has
        }};
    }
    let has_avx2 = has!("avx2" "bmi1" "bmi2" "popcnt");
    let has_avx512 =
        has!("avx512vl" "avx512bw" "avx512vbmi" "avx512vbmi2" "avx512vnni" "vpclmulqdq");
    let mut fastest = Backend::Portable;
    let has_neon = cfg!(target_arch = "aarch64");
    for (backend, has) in
        [(Backend::Avx2, has_avx2), (Backend::Avx512, has_avx512), (Backend::Neon, has_neon)]
    {
        let forced = MlKem768.with_backend(backend).map(Kem::backend);
        assert_eq!(forced, has.then_some(backend).ok_or(Error::BackendUnavailable(backend)));
        fastest = forced.unwrap_or(fastest);
    }
    assert_eq!((MlKem768.backend(), Algorithm::default().backend()), (fastest, fastest));
}

const _KEYS_CROSS_THREADS: fn() = || {
    fn crosses<T: Send + Sync>() {}
    crosses::<(PublicKey, PrivateKey, PreparedPublicKey, PreparedPrivateKey, SharedSecret)>();
};

//! The TLS groups' interface. `scripts/test provider` has their bytes against other software's.

use fleetkem::tls::{ClientKey, Curve, Group};
use fleetkem::{Algorithm, Error, KeyFault, OsRandom, RandomError};

use crate::PATTERN;
use common::decapsulate;

fn outputs(group: Group) -> (Vec<u8>, Vec<u8>) {
    (vec![PATTERN; group.server_share_len()], vec![PATTERN; group.shared_secret_len()])
}

#[test]
fn a_group_is_found_by_name_and_a_hybrid_is_no_algorithm() {
    for &group in Group::ALL {
        assert_eq!(Group::from_name(&group.name().to_lowercase()), Some(group));
        assert_eq!(Group::from_code_point(group.code_point()), Some(group));
        match Algorithm::from_name(group.name()) {
            Ok(algorithm) => assert_eq!((algorithm, None), (group.kem(), group.curve())),
            Err(error) => assert!(error.is_tls_group(), "{group}: {error}"),
        }
    }
    assert_eq!((Group::from_name("X-Wing"), Group::from_code_point(29)), (None, None));
}

#[test]
fn a_key_comes_back_from_its_bytes_and_from_its_seed() {
    for &group in Group::ALL {
        let key = ClientKey::generate(group, &mut OsRandom).unwrap();
        assert_eq!(format!("{key:?}"), format!("ClientKey({group})"));
        let (mut share, mut sent) = outputs(group);
        group.encapsulate(&mut OsRandom, key.share(), &mut share, &mut sent).unwrap();

        let imported = ClientKey::from_bytes(group, key.as_bytes()).unwrap();
        let seed = if group.kem().private_key_is_seed() { key.seed() } else { Err(Error::NoSeed) };
        assert_eq!(imported.seed(), seed);
        let mut replay = |bytes: &mut [u8]| {
            bytes.copy_from_slice(key.seed().unwrap());
            Ok(())
        };
        for same in [&key, &imported, &ClientKey::generate(group, &mut replay).unwrap()] {
            let (_, mut received) = outputs(group);
            same.decapsulate_into(&share, &mut received).unwrap();
            assert_eq!((same.share(), &received), (key.share(), &sent), "{group}");
        }
    }
}

/// The KEM's part of a hybrid's string, and the curve's, which has `len` bytes.
fn halves(group: Group, string: &[u8], len: usize) -> (&[u8], &[u8]) {
    if group.curve() == Some(Curve::X25519) {
        return string.split_at(string.len() - len);
    }
    (&string[len..], &string[..len])
}

#[test]
fn a_hybrid_is_its_halves_side_by_side() {
    for &group in Group::ALL.iter().filter(|group| group.curve().is_some()) {
        let key = ClientKey::generate(group, &mut OsRandom).unwrap();
        let (mut share, mut secret) = outputs(group);
        group.encapsulate(&mut OsRandom, key.share(), &mut share, &mut secret).unwrap();

        let (point_len, scalar_len) = (key.curve_share().len(), secret.len() - 32);
        let (sk, _) = halves(group, key.as_bytes(), scalar_len);
        let (ct, point) = halves(group, &share, point_len);
        let mut agreed = vec![0; scalar_len];
        key.agree_on_curve(point, &mut agreed).unwrap();
        let expected = (&decapsulate(group.kem(), sk, ct).unwrap()[..], &agreed[..]);
        assert_eq!(halves(group, &secret, scalar_len), expected, "{group}");
        assert_eq!(halves(group, key.share(), point_len).1, key.curve_share(), "{group}");
    }
}

#[test]
fn a_curve_of_256_bits_passes_over_three_candidates_that_are_no_scalars() {
    for group in [Group::SecP256r1MlKem768, Group::CurveSm2MlKem768] {
        let share_after = |bad_candidates: usize| {
            let mut random = |seed: &mut [u8]| {
                seed.fill(1);
                seed[..32 * bad_candidates].fill(0xff);
                Ok(())
            };
            ClientKey::generate(group, &mut random).map(|key| key.share().to_vec())
        };
        assert_eq!(share_after(3).unwrap(), share_after(0).unwrap(), "{group}");
        assert_eq!(share_after(4), Err(Error::NoScalar), "{group}");
    }
}

#[test]
fn both_halves_of_a_private_key_are_checked() {
    let group = Group::SecP256r1MlKem768;
    let key = ClientKey::generate(group, &mut OsRandom).unwrap();
    let stored_hash = 32 + group.kem().private_key_len() - 64;
    for (at, byte, fault) in
        [(0, 0, KeyFault::Range), (0, 0xff, KeyFault::Range), (stored_hash, 0, KeyFault::Hash)]
    {
        let mut bytes = key.as_bytes().to_vec();
        bytes[at..][..32].fill(byte);
        let refusal = ClientKey::from_bytes(group, &bytes).err();
        assert_eq!(refusal, Some(Error::InvalidPrivateKey(fault)), "{at}, {byte}");
    }
}

#[test]
fn a_refusal_writes_nothing() {
    for &group in Group::ALL {
        let key = ClientKey::generate(group, &mut OsRandom).unwrap();
        let (good, (mut share, mut secret)) = (key.share(), outputs(group));
        let mut broken = |_: &mut [u8]| Err(RandomError);
        assert_eq!(ClientKey::generate(group, &mut broken).err(), Some(Error::Random));
        assert_eq!(
            group.encapsulate(&mut broken, good, &mut share, &mut secret),
            Err(Error::Random)
        );
        for refusal in [
            group.encapsulate(&mut OsRandom, &good[1..], &mut share, &mut secret),
            group.encapsulate(&mut OsRandom, good, &mut share[1..], &mut secret),
            group.encapsulate(&mut OsRandom, good, &mut share, &mut secret[1..]),
            key.decapsulate_into(&share[1..], &mut secret),
            key.decapsulate_into(&share, &mut secret[1..]),
            ClientKey::from_bytes(group, &key.as_bytes()[1..]).map(drop),
        ] {
            assert!(matches!(refusal, Err(Error::Length { .. })), "{group}");
        }
        // Zero is of small order on X25519, and encodes no point on the others.
        let (point, len) = (vec![0; key.curve_share().len()], secret.len() - 32);
        assert_eq!(key.agree_on_curve(&point, &mut secret[..len]), Err(Error::InvalidCiphertext));
        if group.curve().is_some() {
            let refusal = key.decapsulate_into(&vec![0; share.len()], &mut secret);
            assert_eq!(refusal, Err(Error::InvalidCiphertext));
            let refusal =
                group.encapsulate(&mut OsRandom, &vec![0; good.len()], &mut share, &mut secret);
            assert_eq!(refusal, Err(Error::InvalidPublicKey));
        }
        assert_eq!((share, secret), outputs(group));
    }
}

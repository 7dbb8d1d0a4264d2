//! The hybrids: outside answers, a model, and bad points.

use fleetkem::{Algorithm, Error, Kem, PrivateKey};
use sha3::{Digest, Sha3_256};
use shake::{ExtendableOutput, Shake256, Update};

use crate::{ciphertext_for, key_of};
use common::*;

const NIST_CURVES: [Algorithm; 2] = [Algorithm::MlKem768P256, Algorithm::MlKem1024P384];

/// The public key, ciphertext and secret of a private key and coins, on every back end.
fn exchange(algorithm: Algorithm, sk: &[u8], coins: &[u8]) -> [Vec<u8>; 3] {
    let (pk, _) = keygen_every_way(algorithm, sk);
    let (ct, ss) = encapsulate_every_way(algorithm, &pk, coins).unwrap();
    assert_eq!(decapsulate_every_way(algorithm, sk, &ct), Ok(ss.clone()), "{algorithm}");
    [pk, ct, ss]
}

/// One case each from the vectors of draft-connolly-cfrg-xwing-kem (commit 9b6ce9e) and of
/// draft-ietf-hpke-pq (commit 74dafaa): the private key, the coins, and the start of the SHA3-256
/// of the public key, ciphertext and secret.
#[test]
fn known_answers() {
    for (algorithm, sk, coins, digest) in [
        (
            Algorithm::XWing,
            "7f9c2ba4e88f827d616045507605853ed73b8093f6efbc88eb1a6eacfa66ef26",
            "3cb1eea988004b93103cfb0aeefd2a686e01fa4a58e8a3639ca8a1e3f9ae57e2\
             35b8cc873c23dc62b8d260169afa2f75ab916a58d974918835d25e6a435085b2",
            "d18dc2d299d611766365c4814587a688",
        ),
        (
            Algorithm::MlKem768P256,
            "724eed44c3843d1f260f79b142ce633d602f7989a53ffc9fd4a68690c8e7baa5",
            "0ec0fee6a71457a9dac898a1c161bf1068e68de093f07754155bb8b8b378c17e\
             d09ead96300cc402a6371b58928592dd93565834a19839e7dda048d8e04ff65c",
            "299619ef9eadbda943843aa0b5ed8a82",
        ),
        (
            Algorithm::MlKem1024P384,
            "dbdae0423ba0e5db3d6322601b8dc302d3051d4677142079c7bdf441f4c448dd",
            "bd1207854ec0963347d5218f900783d6ca0ff62c5e2181ca5a932e2d6d8d96cc9b092a9d709468d1\
             0f7e8ec8d9eccd7e7a647d351133e2a2f4b438154d1dd70850af7f7841c1dbd0699feb9852d99c08",
            "0654b85cfb837a3c4823b9bdade26429",
        ),
    ] {
        let mut coins = hex::decode(coins).unwrap();
        coins.resize(algorithm.coins_len(), 0);
        let answers = exchange(algorithm, &hex::decode(sk).unwrap(), &coins);
        assert_eq!(hex::encode(&Sha3_256::digest(answers.concat())[..16]), digest, "{algorithm}");
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_vector_files() {
    let x_wing = vector_file("x-wing/test-vectors.json");
    let hpke = vector_file("hpke-pq/test-vectors.json");
    let mut cases = Vec::new();
    for case in x_wing.as_array().unwrap() {
        cases.push((Algorithm::XWing, case, ["sk", "eseed", "pk", "ct", "ss"]));
    }
    for case in hpke.as_array().unwrap() {
        let algorithm = match case["kem_id"].as_u64().unwrap() {
            0x647a => Algorithm::XWing,
            0x50 => Algorithm::MlKem768P256,
            0x51 => Algorithm::MlKem1024P384,
            _ => continue,
        };
        cases.push((algorithm, case, ["skRm", "ikmE", "pkRm", "enc", "shared_secret"]));
    }
    assert_eq!(cases.len(), 8);
    for (algorithm, case, names) in cases {
        let [sk, mut coins, expected @ ..] = names.map(|name| hex_field(case, name));
        // Those for P-256 lack the last candidate, which is not reached.
        coins.resize(algorithm.coins_len(), 0);
        assert!(exchange(algorithm, &sk, &coins) == expected, "{algorithm}");
    }
}

#[test]
#[ignore = "it needs the vector files in FLEETKEM_VECTORS"]
fn whole_x_wing_example_key_files() {
    let folder = common::vectors("x-wing");
    let key = PrivateKey::from_seed(Algorithm::XWing, &Vec::from_iter(0..32)).unwrap();
    let [private, public] =
        ["xwing.priv", "xwing.pub"].map(|name| std::fs::read(folder.join(name)).unwrap());
    assert_eq!(PrivateKey::import_any(&private).unwrap().public_key(), key.public_key());
    assert!(*key.to_pem() == private && key.public_key().to_pem().as_bytes() == public);
}

/// With the base point for a ciphertext's, the curve's secret is in the public key.
#[test]
fn a_damaged_ciphertext_gives_the_hash_of_ml_kems_rejection() {
    let key = key_of(Algorithm::XWing);
    let mut stretched = [0; 64];
    Shake256::default().chain(key.as_bytes()).finalize_xof_into(&mut stretched);
    let ml_kem = PrivateKey::from_seed(Algorithm::MlKem768, &stretched).unwrap();
    let (mut base, point) = ([0; 32], &key.public_key().as_bytes()[1184..]);
    base[0] = 9;

    let mut ct = ciphertext_for(&ml_kem, "coins");
    ct[1087] ^= 0x80;
    let rejection = ml_kem.decapsulate(&ct).unwrap();
    let label = hex::decode("5c2e2f2f5e5c").unwrap();
    let expected = Sha3_256::digest([rejection.as_bytes(), point, &base, point, &label].concat());
    ct.extend(base);
    assert_eq!(decapsulate_every_way(key.kem(), key.as_bytes(), &ct), Ok(expected.to_vec()));
}

/// Checks that `point` is refused at the end of a public key and of a ciphertext, also in a batch.
#[track_caller]
fn assert_point_refused(key: &PrivateKey, point: &[u8]) {
    let (kem, honest) = (key.kem(), ciphertext_for(key, "coins"));
    let ending = |string: &[u8]| [&string[..string.len() - point.len()], point].concat();
    let (pk, ct) = (ending(key.public_key().as_bytes()), ending(&honest));
    let coins = Bytes::new("coins").take(kem.coins_len());
    assert_eq!(encapsulate_every_way(kem, &pk, &coins), Err(Error::InvalidPublicKey));
    assert_eq!(decapsulate_every_way(kem, key.as_bytes(), &ct), Err(Error::InvalidCiphertext));

    let (cts, mut secrets) = ([honest, ct].concat(), [0; 64]);
    let cold = kem.decapsulate_many(&key.as_bytes().repeat(2), &cts, &mut secrets).unwrap_err();
    assert_eq!((cold.error(), cold.index()), (Error::InvalidCiphertext, Some(1)));
    assert_eq!(key.prepare().decapsulate_many(&cts, &mut secrets), Err(cold));
    assert_eq!(secrets, [0; 64]);
}

#[test]
fn points_of_small_order_are_refused_in_every_encoding() {
    let key = key_of(Algorithm::XWing);
    // 0, 1, the two of order 8, then p - 1, p and p + 1.
    let near_p = |low| format!("{low}{}7f", "ff".repeat(30));
    for point in [
        "00".repeat(32),
        format!("01{}", "00".repeat(31)),
        "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800".into(),
        "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157".into(),
        near_p("ec"),
        near_p("ed"),
        near_p("ee"),
    ] {
        let mut point = hex::decode(point).unwrap();
        assert_point_refused(&key, &point);
        point[31] |= 0x80;
        assert_point_refused(&key, &point);
    }
}

#[test]
fn points_off_the_curve_are_refused() {
    for (algorithm, len) in NIST_CURVES.into_iter().zip([65, 97]) {
        let key = key_of(algorithm);
        let good = &key.public_key().as_bytes()[algorithm.public_key_len() - len..];
        // Other forms of SEC 1, and another x or y.
        for (at, change) in [(0, 4), (0, 6), (0, 2), (0, 3), (1, 1), (len - 1, 1)] {
            let mut point = good.to_vec();
            point[at] ^= change;
            assert_point_refused(&key, &point);
        }
        for byte in [0, 0xff] {
            assert_point_refused(&key, &[&[4], &vec![byte; len - 1][..]].concat());
        }
    }
}

#[test]
fn a_coordinate_must_be_below_the_prime() {
    let key = key_of(Algorithm::MlKem768P256);
    let y = "66485c780e2f83d72433bd5d84a06bb6541c2af31dae871728bf856a174f93f4";
    let prime = "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff";
    let [good, bad] = [&"00".repeat(32), prime].map(|x| hex::decode(format!("04{x}{y}")).unwrap());
    let ct = [&[0; 1088], &good[..]].concat();
    assert!(decapsulate_every_way(key.kem(), key.as_bytes(), &ct).is_ok());
    assert_point_refused(&key, &bad);
}

#[test]
fn candidates_that_are_no_scalars_are_passed_over() {
    let key = key_of(Algorithm::MlKem768P256);
    let order = "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551";
    let (order, m, good) = (hex::decode(order).unwrap(), [1; 32], [2; 32]);
    let sent = |candidates: [&[u8]; 4]| {
        encapsulate_every_way(
            key.kem(),
            key.public_key().as_bytes(),
            &[&m, &candidates.concat()[..]].concat(),
        )
    };
    assert_eq!(
        sent([&[0; 32], &order, &[0xff; 32], &good]).unwrap(),
        sent([&good, &m, &m, &m]).unwrap()
    );

    for algorithm in NIST_CURVES {
        for byte in [0, 0xff] {
            let (key, coins) = (key_of(algorithm), vec![byte; algorithm.coins_len()]);
            assert_eq!(
                encapsulate(algorithm, key.public_key().as_bytes(), &coins),
                Err(Error::NoScalar)
            );
        }
    }
}

#[test]
fn a_tls_group_is_not_a_hybrid_of_the_table() {
    assert_eq!("MLKEM768-X25519".parse(), Ok(Algorithm::XWing));
    assert_eq!("xwing".parse(), Ok(Algorithm::XWing));
    let error = Algorithm::from_name("X25519MLKEM768").unwrap_err();
    assert!(error.is_tls_group() && error.candidates().eq([Algorithm::XWing]));
    assert!(error.to_string().ends_with("safe only inside TLS: use X-Wing"));
    assert!(
        Algorithm::from_name("MLKEM768-P").unwrap_err().candidates().eq([Algorithm::MlKem768P256])
    );
}

//! Public keys and ciphertexts through `serde`.

use fleetkem::{Algorithm, Ciphertext, MlKem512, MlKem768, PublicKey};
use serde_json::{from_value, json, to_value};

use crate::key_of;
use common::Bytes;

#[test]
fn every_algorithm_comes_back() {
    for &algorithm in Algorithm::ALL {
        let key = key_of(algorithm);
        let public = key.public_key();
        let (ct, _) = public.encapsulate(&mut Bytes::new("coins")).unwrap();
        let texts = json!([hex::encode(public.to_der()), hex::encode(&ct)]);
        assert_eq!(to_value((public, &ct)).unwrap(), texts);
        let (again, ct_again): (PublicKey, Ciphertext) = from_value(texts).unwrap();
        assert!(again == *public && *ct_again == *ct, "{algorithm}");
    }
}

#[test]
fn what_is_read_is_checked() {
    let mut der = key_of(Algorithm::MlKem768).public_key().to_der();
    let text = |bytes: &[u8]| json!(hex::encode(bytes));
    assert!(from_value::<PublicKey<MlKem768>>(text(&der)).is_ok());
    let other = from_value::<PublicKey<MlKem512>>(text(&der)).unwrap_err();
    assert!(other.to_string().contains("wrong algorithm"), "{other}");
    assert!(from_value::<PublicKey>(text(&key_of(Algorithm::MlKem768).to_der())).is_err());
    der[100..103].fill(0xff);
    assert!(from_value::<PublicKey>(text(&der)).is_err());

    assert!(from_value::<Ciphertext<MlKem512>>(text(&[0; 768])).is_ok());
    assert!(from_value::<Ciphertext<MlKem512>>(text(&[0; 1088])).is_err());
    assert!(from_value::<Ciphertext>(text(&[0; 20_000])).is_err());
}

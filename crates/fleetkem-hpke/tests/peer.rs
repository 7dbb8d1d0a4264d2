//! The pre-shared mode and derived keys against the `hpke` crate, since no vectors have that mode.

use fleetkem::{MlKem768, OsRandom};
use fleetkem_hpke::{Aead, Kdf, Psk, Suite, derive_key};
use hpke::aead::{ChaCha20Poly1305, ExportOnlyAead};
use hpke::{Deserializable, Kem, OpModeR, OpModeS, PskBundle, Serializable, kdf};

type TheirKem = hpke::kem::MlKem768;
const IKM: &[u8] = &[1; 40];
const PSK: &[u8] = &[2; 33];

fn exchange<TheirKdf: kdf::Kdf>(kdf: Kdf) {
    let (key, (private, public)) =
        (derive_key(MlKem768, IKM).unwrap(), TheirKem::derive_keypair(IKM));
    assert_eq!(key.public_key().as_bytes(), &public.to_bytes()[..]);
    let (psk, bundle) = (Psk::new(PSK, b"id").unwrap(), PskBundle::new(PSK, b"id").unwrap());
    let their_enc = |enc: Vec<u8>| <TheirKem as Kem>::EncappedKey::from_bytes(&enc).unwrap();

    let suite = Suite::new(kdf, Aead::ChaCha20Poly1305).with_psk(psk);
    let (enc, mut ours) = suite.sender(key.public_key(), &mut OsRandom, b"info").unwrap();
    let (mode, enc) = (OpModeR::<TheirKem>::Psk(bundle), their_enc(enc));
    let theirs =
        hpke::setup_receiver::<ChaCha20Poly1305, TheirKdf, _>(&mode, &private, &enc, b"info");
    let sealed = ours.seal(b"aad", b"to them").unwrap();
    assert_eq!(theirs.unwrap().open(&sealed, b"aad").unwrap(), b"to them", "{kdf}");

    let theirs = hpke::setup_sender::<ChaCha20Poly1305, TheirKdf, TheirKem>(
        &OpModeS::Psk(bundle),
        &public,
        b"",
    );
    let (enc, mut theirs) = theirs.unwrap();
    let message = [enc.to_bytes().to_vec(), theirs.seal(b"to us", b"").unwrap()].concat();
    assert_eq!(suite.open(&key, b"", b"", &message).unwrap(), b"to us", "{kdf}");

    let suite = Suite::new(kdf, Aead::ExportOnly).with_psk(psk);
    let (enc, ours) = suite.sender(key.public_key(), &mut OsRandom, b"").unwrap();
    let theirs =
        hpke::setup_receiver::<ExportOnlyAead, TheirKdf, _>(&mode, &private, &their_enc(enc), b"");
    let (mut sent, mut received) = ([0; 100], [1; 100]);
    ours.export(b"label", &mut sent).unwrap();
    theirs.unwrap().export(b"label", &mut received).unwrap();
    assert_eq!(sent, received, "{kdf}");
}

#[test]
fn every_kdf_agrees_under_a_psk() {
    exchange::<kdf::HkdfSha256>(Kdf::HkdfSha256);
    exchange::<kdf::HkdfSha384>(Kdf::HkdfSha384);
    exchange::<kdf::HkdfSha512>(Kdf::HkdfSha512);
    exchange::<kdf::KdfShake128>(Kdf::Shake128);
    exchange::<kdf::KdfShake256>(Kdf::Shake256);
    exchange::<kdf::KdfTurboShake128>(Kdf::TurboShake128);
    exchange::<kdf::KdfTurboShake256>(Kdf::TurboShake256);
}

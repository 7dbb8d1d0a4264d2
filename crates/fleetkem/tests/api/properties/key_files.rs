//! Reading any bytes as a key file gives an error of one line, or a key that can be written back.

use fleetkem::keyfile::{self, KeyFile, KeyList, Kind};
use fleetkem::{Algorithm, PrivateKey, PublicKey};

/// The DER of 2 iterations of PBKDF2 before its PRF, and of scrypt's N = 4, r = 8 and p = 1.
const CHEAP: [&[u8]; 2] = [b"\x02\x01\x02\x30", b"\x02\x01\x04\x02\x01\x08\x02\x01\x01"];

fn contains(input: &[u8], part: &[u8]) -> bool {
    input.windows(part.len()).any(|window| window == part)
}

fn load(input: &[u8], kind: Option<Kind>, wanted: Option<Algorithm>) -> Result<(), keyfile::Error> {
    let file = KeyFile::parse(input, kind, wanted).or_else(|error| match error {
        // A stated cost is paid in full, so only files that have kept a cheap one are tried.
        keyfile::Error::Encrypted if CHEAP.iter().any(|cost| contains(input, cost)) => {
            KeyFile::parse_with_passphrase(input, kind, wanted, b"stored")
        }
        _ => Err(error),
    })?;
    let all = KeyList::parse(input, kind, wanted, None).map(|list| list.keys);
    // A list refuses, by its line, what one key's reader passes over.
    match all {
        Ok(all) => assert!(all.iter().any(|other| other.algorithm() == file.algorithm())),
        Err(error) => assert!(file.is_encrypted() || matches!(error, keyfile::Error::Line { .. })),
    }
    let algorithm = file.algorithm();
    assert!(kind.is_none_or(|kind| kind == file.kind()) && wanted.is_none_or(|a| a == algorithm));
    if file.kind() == Kind::Private {
        assert!(file.public_key(algorithm).is_err());
        let key = file.private_key(algorithm)?;
        for written in [key.to_der(), key.to_pem()] {
            let again = PrivateKey::import_any(&written).unwrap();
            assert!((again.as_bytes(), again.seed()) == (key.as_bytes(), key.seed()));
            assert_eq!(again.public_key(), key.public_key());
        }
    } else {
        assert!(file.private_key(algorithm).is_err());
        let key = file.public_key(algorithm)?;
        for written in [key.to_der(), key.to_pem().into()] {
            assert_eq!(PublicKey::import_any(&written).unwrap(), key);
        }
    }
    Ok(())
}

fn is_accepted<T>(result: Result<T, keyfile::Error>) -> bool {
    let message = result.err().map(|error| error.to_string());
    let is_one_line = |text: &String| !text.is_empty() && !text.contains(char::is_control);
    assert!(message.as_ref().is_none_or(is_one_line), "{message:?}");
    message.is_none()
}

/// Returns whether `input` is a key that names its algorithm.
pub fn read(input: &[u8]) -> bool {
    // A raw key needs an algorithm: one whose lengths fit, or else any.
    let choice = usize::from(input.last().copied().unwrap_or(0));
    let mut in_turn = Algorithm::ALL.iter().cycle().skip(choice).take(Algorithm::ALL.len());
    let any = *in_turn.clone().next().unwrap();
    let fits = |a: &&Algorithm| {
        [a.public_key_len(), a.private_key_len(), a.ciphertext_len()].contains(&input.len())
    };
    let algorithm = in_turn.find(fits).copied().unwrap_or(any);
    is_accepted(load(
        input,
        [None, Some(Kind::Private), Some(Kind::Public)][choice % 3],
        Some(algorithm),
    ));

    let ciphertext = keyfile::read_ciphertext(algorithm, input);
    is_accepted(ciphertext.map(|ct| assert_eq!(ct.len(), algorithm.ciphertext_len())));
    if let Some(bytes) = str::from_utf8(input).ok().and_then(keyfile::decode_hex) {
        assert!(2 * bytes.len() <= input.len());
    }
    is_accepted(keyfile::KeyList::parse(input, None, None, None));
    is_accepted(load(input, None, None))
}

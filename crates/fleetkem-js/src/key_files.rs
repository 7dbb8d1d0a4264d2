//! Keys from files, and to them.

use alloc::vec;
use alloc::vec::Vec;

use fleetkem::keyfile::{Error, Form, Format, KeyFile, KeyList, Kind, MAX_INPUT_LEN, MAX_LIST_LEN};
use fleetkem::{PublicKey, wiping_stack};
use sha2::{Digest, Sha256};

use crate::failure::Failure;
use crate::host::{self, WebCrypto, answer};
use crate::keys::Held;
use crate::table::ROWS;

// In the order of the lists in `js/keys.ts`.
const FORMATS: [Format; 3] = [Format::Pem, Format::Der, Format::Age];
const FORMS: [Option<Form>; 4] = [None, Some(Form::Seed), Some(Form::Expanded), Some(Form::Both)];

/// Reads the file that is the next input, and the password after it if there is one. A row that is
/// none of the table's allows any algorithm.
fn parse(kind: Kind, row: usize, is_list: bool, has_password: bool) -> Result<Vec<KeyFile>, Error> {
    if host::input_len() > if is_list { MAX_LIST_LEN } else { MAX_INPUT_LEN } {
        return Err(Error::TooLarge);
    }
    let (file, kind, algorithm) = (host::input()?, Some(kind), ROWS.get(row).copied());
    let password = has_password.then(host::input).transpose()?;
    match (is_list, &password) {
        (false, None) => Ok(vec![KeyFile::parse(&file, kind, algorithm)?]),
        (false, Some(words)) => {
            Ok(vec![KeyFile::parse_with_passphrase(&file, kind, algorithm, words)?])
        }
        (true, words) => match KeyList::parse(&file, kind, algorithm, words.as_deref())? {
            list if list.classical.is_empty() => Ok(list.keys),
            _ => Err(Error::Unsupported("a list with a classical identity of age".into())),
        },
    }
}

/// Takes a file and perhaps a password, and gives the name and the key of each private key in it.
#[unsafe(no_mangle)]
pub extern "C" fn load_private(row: usize, is_list: bool, has_password: bool) {
    answer(|| {
        let load = |file: &KeyFile| {
            let key = file.private_key(file.algorithm())?;
            Ok((Held::new(&key)?, key))
        };
        let files = wiping_stack(|| parse(Kind::Private, row, is_list, has_password))?;
        for (held, key) in files.iter().map(load).collect::<Result<Vec<_>, Failure>>()? {
            host::text(key.kem().name());
            held.hand_over(&key);
        }
        Ok(())
    });
}

/// Takes a file, and gives the name and the bytes of each public key in it.
#[unsafe(no_mangle)]
pub extern "C" fn load_public(row: usize, is_list: bool) {
    answer(|| {
        for file in parse(Kind::Public, row, is_list, false)? {
            host::text(file.algorithm().name());
            host::bytes(file.public_key(file.algorithm())?.as_bytes());
        }
        Ok(())
    });
}

/// Perhaps takes a password, and gives the key's file.
#[unsafe(no_mangle)]
pub extern "C" fn export_private(key: &Held, format: usize, form: usize, has_password: bool) {
    answer(|| {
        let (key, format, form) = (key.key()?, FORMATS[format], FORMS[form]);
        let file = if has_password {
            let password = host::input()?;
            wiping_stack(|| key.export_encrypted(format, form, &password, &mut WebCrypto))?
        } else {
            key.export(format, form)?
        };
        give(format, &file);
        Ok(())
    });
}

/// Takes a public key, and gives its file.
#[unsafe(no_mangle)]
pub extern "C" fn export_public(row: usize, format: usize) {
    answer(|| {
        let key = PublicKey::from_bytes(ROWS[row], &host::input()?)?;
        give(FORMATS[format], &key.export(FORMATS[format])?);
        Ok(())
    });
}

/// Takes a public key, and gives the SHA-256 of its DER.
#[unsafe(no_mangle)]
pub extern "C" fn fingerprint(row: usize) {
    answer(|| {
        let key = PublicKey::from_bytes(ROWS[row], &host::input()?)?;
        host::bytes(&Sha256::digest(key.to_der()));
        Ok(())
    });
}

fn give(format: Format, file: &[u8]) {
    match format {
        Format::Der => host::bytes(file),
        _ => host::text(str::from_utf8(file).expect("the other formats are ASCII")),
    }
}

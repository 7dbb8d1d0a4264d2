//! Passphrases, from a file or the terminal.

use std::io::ErrorKind;
use std::path::Path;

use encoding_rs::Encoding;
use fleetkem::keyfile::{Error, MAX_INPUT_LEN};
use zeroize::Zeroizing;

use crate::failure::{Failure, printable};
use crate::files::Input;

type Passphrase = Zeroizing<Vec<u8>>;

/// The passphrase of the file named `key`.
pub fn existing(file: Option<&Path>, key: &str) -> Result<Passphrase, Failure> {
    let unasked = |cause| Failure::about(key, format_args!("{}: {cause}", Error::Encrypted));
    let typed = || ask(&format!("Passphrase for {key}: "), "--passphrase-file").map_err(unasked);
    file.map_or_else(typed, first_line)
}

/// A passphrase for a key that is being written.
pub fn new(file: Option<&Path>) -> Result<Passphrase, Failure> {
    let typed = |prompt| ask(prompt, "--new-passphrase-file").map_err(Failure::new);
    let passphrase = file.map_or_else(|| typed("New passphrase: "), first_line)?;
    if passphrase.is_empty() {
        return Err(Failure::new("the new passphrase is empty"));
    }
    if file.is_none() && typed("The same again: ")? != passphrase {
        return Err(Failure::new("the two passphrases differ"));
    }
    Ok(passphrase)
}

fn ask(prompt: &str, option: &str) -> Result<Passphrase, String> {
    match rpassword::prompt_password(printable(prompt)) {
        Ok(line) => Ok(line.into_bytes().into()),
        Err(error) if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::Interrupted) => {
            Err("no passphrase was typed".into())
        }
        Err(_) => Err(format!("there is no terminal to ask on, so give {option}")),
    }
}

fn first_line(path: &Path) -> Result<Passphrase, Failure> {
    let Input { name, mut bytes } = Input::read(path)?;
    if bytes.len() > MAX_INPUT_LEN {
        return Err(Failure::about(name, "too large: over 1 MiB, which no passphrase is"));
    }
    // Without a byte-order mark the bytes stay as they are, as in OpenSSL.
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        bytes = encoding.decode(&bytes).0.into_owned().into_bytes().into();
    }
    let len = bytes.iter().take_while(|&&byte| byte != b'\n' && byte != b'\r').count();
    bytes.truncate(len);
    Ok(bytes)
}

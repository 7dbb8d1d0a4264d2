//! Passphrases, from a file or the terminal.

use std::io;
use std::path::Path;

use encoding_rs::Encoding;
use fleetkem::keyfile::{Error, MAX_INPUT_LEN};
use zeroize::Zeroizing;

use crate::failure::{Failure, printable};
use crate::files::Input;

type Passphrase = Zeroizing<Vec<u8>>;

/// The passphrase of the file named `key`.
pub fn existing(file: Option<&Path>, key: &str) -> Result<Passphrase, Failure> {
    let no_terminal = |_| {
        let advice = "there is no terminal to ask on, so give --passphrase-file";
        Failure::about(key, format_args!("{}: {advice}", Error::Encrypted))
    };
    file.map_or_else(|| ask(&format!("Passphrase for {key}: ")).map_err(no_terminal), first_line)
}

/// A passphrase for a key that is being written.
pub fn new(file: Option<&Path>) -> Result<Passphrase, Failure> {
    let no_terminal =
        |_| Failure::new("there is no terminal to ask on, so give --new-passphrase-file");
    let typed = |prompt| ask(prompt).map_err(no_terminal);
    let passphrase = file.map_or_else(|| typed("New passphrase: "), first_line)?;
    if passphrase.is_empty() {
        return Err(Failure::new("the new passphrase is empty"));
    }
    if file.is_none() && typed("The same again: ")? != passphrase {
        return Err(Failure::new("the two passphrases differ"));
    }
    Ok(passphrase)
}

fn ask(prompt: &str) -> io::Result<Passphrase> {
    rpassword::prompt_password(printable(prompt)).map(|line| line.into_bytes().into())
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

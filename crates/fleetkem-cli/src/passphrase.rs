//! Passphrases, from a file or the terminal.

use std::cell::OnceCell;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::Args;
use encoding_rs::Encoding;
use fleetkem::keyfile::MAX_INPUT_LEN;
use zeroize::Zeroizing;

use crate::failure::{Failure, printable};
use crate::files::{Input, Named};

pub type Passphrase = Zeroizing<Vec<u8>>;

/// `--passphrase-file`.
#[derive(Args)]
pub struct Existing {
    /// A file whose first line is the passphrase; without it, the terminal is asked
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
    /// It may be a pipe, and serve several keys.
    #[arg(skip)]
    text: OnceCell<Passphrase>,
}

impl Existing {
    pub fn file(&self) -> Named<'_> {
        ("--passphrase-file", self.passphrase_file.as_deref())
    }

    /// The passphrase of the file that is called `name`.
    pub fn of(&self, name: &str) -> Result<Passphrase, Failure> {
        let (flag, Some(path)) = self.file() else {
            let unasked = |cause| Failure::about(name, format!("it is encrypted: {cause}"));
            return ask(&format!("Passphrase for {name}: "), self.file().0).map_err(unasked);
        };
        if self.text.get().is_none() {
            _ = self.text.set(read(flag, path)?);
        }
        Ok(first_line(self.text.get().expect("it was just read")).0.to_vec().into())
    }

    /// What may explain that the passphrase did not open a PEM or DER key.
    pub fn hint(&self) -> &'static str {
        match self.text.get().map(|text| first_line(text)) {
            Some((_, [b'\r', ..])) => {
                "; the passphrase's file has a CR at the line's end, which OpenSSL keeps as part of \
                 the passphrase. If it locked this key, change that with `openssl pkey -in KEY \
                 -passin file:FILE -aes256 -out NEW`"
            }
            _ => self.hint_from_its_line(),
        }
    }

    /// What may explain that the passphrase did not open a key or a file of any kind.
    pub fn hint_from_its_line(&self) -> &'static str {
        match self.text.get().map(|text| first_line(text).0) {
            Some([]) => "; the first line of the passphrase's file is empty",
            Some(line) if line.trim_ascii() != line => {
                "; the passphrase's file has a space at the line's beginning or end, which counts"
            }
            Some(line) if line.contains(&0) || str::from_utf8(line).is_err() => {
                "; the passphrase's file is not UTF-8, and has no byte-order mark"
            }
            _ => "",
        }
    }
}

/// `--new-passphrase-file` and `--new-passphrase`.
#[derive(Args)]
pub struct New {
    /// Encrypt with the passphrase in this file, which must be one line of text
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<PathBuf>,
    /// Encrypt with a passphrase that is typed twice on the terminal
    #[arg(long, conflicts_with = "new_passphrase_file")]
    new_passphrase: bool,
}

impl New {
    pub fn file(&self) -> Named<'_> {
        ("--new-passphrase-file", self.new_passphrase_file.as_deref())
    }

    pub fn is_wanted(&self) -> bool {
        self.new_passphrase || self.new_passphrase_file.is_some()
    }

    pub fn get(&self) -> Result<Passphrase, Failure> {
        let (flag, file) = self.file();
        let typed = |prompt| ask(prompt, flag).map_err(Failure::new);
        let passphrase =
            file.map_or_else(|| typed("New passphrase: "), |it| only_line(flag, it))?;
        if passphrase.is_empty() {
            return Err(Failure::new("the new passphrase is empty"));
        }
        if file.is_none() && typed("The same again: ")? != passphrase {
            return Err(Failure::new("the two passphrases differ"));
        }
        Ok(passphrase)
    }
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

/// Messages name the option and not the file, as that may be the passphrase itself.
fn read(flag: &str, path: &Path) -> Result<Passphrase, Failure> {
    let Input { bytes, .. } = Input::read_as(flag.into(), path, MAX_INPUT_LEN)?;
    if bytes.len() > MAX_INPUT_LEN {
        return Err(Failure::about(flag, "too large: over 1 MiB, which no passphrase is"));
    }
    // Without a byte-order mark the bytes stay as they are, as in OpenSSL.
    Ok(match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes().into(),
        None => bytes,
    })
}

/// The first line, and the rest from its end on.
fn first_line(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|&&byte| byte != b'\n' && byte != b'\r').count())
}

/// Random bytes, or a second line, would be cut off unseen.
fn only_line(flag: &str, path: &Path) -> Result<Passphrase, Failure> {
    let text = read(flag, path)?;
    let (line, rest) = first_line(&text);
    let is_broken = |c: char| c.is_control() && c != '\t' || c == char::REPLACEMENT_CHARACTER;
    if !str::from_utf8(line).is_ok_and(|it| !it.contains(is_broken))
        || !rest.trim_ascii().is_empty()
    {
        let cause = "the file must be one line of text, in UTF-8 or with a byte-order mark; \
                     spell random bytes in base64";
        return Err(Failure::about(flag, cause));
    }
    Ok(line.to_vec().into())
}

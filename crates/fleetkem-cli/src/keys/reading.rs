//! Reading keys.

use clap::Args;
use fleetkem::keyfile::{self, Error, Format, Kdf, KeyFile, KeyList, Kind};
use fleetkem::{Algorithm, Backend, Item, Kem, PrivateKey, PublicKey};
use fleetkem_age::locked;

use crate::failure::Failure;
use crate::files::{Input, age_failure};
use crate::options::{Chosen, Expected};
use crate::passphrase::{Existing, Passphrase};

/// Names a file in the library's refusal, and adds what to do on a command line.
pub fn refused(name: &str, error: Error) -> Failure {
    let hint = match if let Error::Line { cause, .. } = &error { cause } else { &error } {
        Error::AlgorithmNeeded => " with -a",
        Error::WrongKind { expected: Item::PublicKey, .. } => ": `fleetkem pubkey` extracts it",
        _ => "",
    };
    Failure::about(name, format_args!("{error}{hint}"))
}

/// The key of any recipient, tagged or not, from what messages call `name`.
pub fn public_key(name: &str, file: &KeyFile, on: Backend) -> Result<PublicKey<Chosen>, Failure> {
    let kem = file.algorithm().with_backend(on)?;
    let is_tagged = file.format() == Format::AgeTag;
    let key = if is_tagged { file.tagged_public_key(kem) } else { file.public_key(kem) };
    key.map_err(|error| refused(name, error))
}

impl Input {
    pub fn refused(&self, error: Error) -> Failure {
        refused(&self.name, error)
    }

    pub fn private_key(&self, file: &KeyFile, on: Backend) -> Result<PrivateKey<Chosen>, Failure> {
        let key = file.private_key(file.algorithm().with_backend(on)?);
        key.map_err(|error| self.refused(error))
    }

    pub fn public_key(&self, file: &KeyFile, on: Backend) -> Result<PublicKey<Chosen>, Failure> {
        file.public_key(file.algorithm().with_backend(on)?).map_err(|error| self.refused(error))
    }

    pub fn ciphertext(&self, algorithm: Algorithm) -> Result<Vec<u8>, Failure> {
        keyfile::read_ciphertext(algorithm, &self.bytes).map_err(|error| self.refused(error))
    }
}

/// What a key was under.
pub struct Lock {
    pub passphrase: Passphrase,
    pub kdf: Kdf,
}

/// `-a` and `--passphrase-file`, for a command that reads a private key.
#[derive(Args)]
pub struct Reader {
    #[command(flatten)]
    pub expected: Expected,
    #[command(flatten)]
    pub passphrase: Existing,
}

impl Reader {
    /// The one key in `input`, unchecked.
    pub fn key(
        &self,
        input: &Input,
        kind: Option<Kind>,
    ) -> Result<(KeyFile, Option<Lock>), Failure> {
        let algorithm = self.expected.algorithm;
        let parse = |bytes: &[u8], passphrase: Option<&[u8]>| match passphrase {
            Some(words) => KeyFile::parse_with_passphrase(bytes, kind, algorithm, words),
            None => KeyFile::parse(bytes, kind, algorithm),
        };
        let (file, lock) = self.unlocking(input, parse)?;
        let lock = lock.map(|lock| Lock { kdf: file.kdf().unwrap_or(lock.kdf), ..lock });
        Ok((file, lock))
    }

    /// Every key in `input`, unchecked, and whether it was under a passphrase.
    pub fn list(&self, input: &Input, kind: Option<Kind>) -> Result<(KeyList, bool), Failure> {
        let parse = |bytes: &[u8], passphrase: Option<&[u8]>| {
            KeyList::parse(bytes, kind, self.expected.algorithm, passphrase)
        };
        self.unlocking(input, parse).map(|(list, lock)| (list, lock.is_some()))
    }

    pub fn private_key(&self, input: &Input, on: Backend) -> Result<PrivateKey<Chosen>, Failure> {
        input.private_key(&self.key(input, Some(Kind::Private))?.0, on)
    }

    /// Runs `parse`, and again with a passphrase if PKCS#8 or an age file around the keys needs one.
    fn unlocking<T>(
        &self,
        input: &Input,
        parse: impl Fn(&[u8], Option<&[u8]>) -> Result<T, Error>,
    ) -> Result<(T, Option<Lock>), Failure> {
        let Input { name, bytes, .. } = input;
        let parse = |passphrase: Option<&[u8]>| {
            let parsed = locked::parse(bytes, passphrase, |keys| parse(keys, passphrase));
            parsed.map_err(|error| age_failure(name, error))
        };
        match parse(None)? {
            Err(Error::Encrypted) => {}
            parsed => return parsed.map(|it| (it, None)).map_err(|error| input.refused(error)),
        }
        let passphrase = self.passphrase.of(name)?;
        match parse(Some(&passphrase))? {
            Ok(parsed) => {
                Ok((parsed, Some(Lock { passphrase, kdf: locked::kdf(bytes).unwrap_or_default() })))
            }
            Err(error @ Error::WrongPassphrase) => {
                Err(Failure::about(name, format_args!("{error}{}", self.passphrase.hint())))
            }
            Err(error) => Err(input.refused(error)),
        }
    }
}

//! Reading and writing keys, with the options for each.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use fleetkem::keyfile::{self, Error, KeyFile, Kind};
use fleetkem::{Algorithm, Backend, Item, Kem, OsRandom, PrivateKey, PublicKey};

use crate::failure::{Failure, note};
use crate::files::{Contents, Input, Named};
use crate::options::{Chosen, Expected};
use crate::passphrase;

impl Input {
    /// Names this file in the library's refusal, and adds what to do on a command line.
    pub fn refused(&self, error: Error) -> Failure {
        let hint = match error {
            Error::AlgorithmNeeded => " with -a",
            Error::WrongKind { expected: Item::PublicKey, .. } => ": `fleetkem pubkey` extracts it",
            _ => "",
        };
        Failure::about(&self.name, format_args!("{error}{hint}"))
    }

    pub fn private_key(&self, file: &KeyFile, on: Backend) -> Result<PrivateKey<Chosen>, Failure> {
        if let Some(warning) = file.warning() {
            note(format_args!("warning: {}: {warning}", self.name));
        }
        file.private_key(file.algorithm().with_backend(on)?).map_err(|error| self.refused(error))
    }

    pub fn public_key(&self, file: &KeyFile, on: Backend) -> Result<PublicKey<Chosen>, Failure> {
        file.public_key(file.algorithm().with_backend(on)?).map_err(|error| self.refused(error))
    }

    pub fn ciphertext(&self, algorithm: Algorithm) -> Result<Vec<u8>, Failure> {
        keyfile::read_ciphertext(algorithm, &self.bytes).map_err(|error| self.refused(error))
    }
}

/// `-a` and `--passphrase-file`, for a command that reads a private key.
#[derive(Args)]
pub struct Reader {
    #[command(flatten)]
    pub expected: Expected,
    /// A file whose first line is the key's passphrase; without it, the terminal is asked
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
}

impl Reader {
    pub fn passphrase_file(&self) -> Named<'_> {
        ("--passphrase-file", self.passphrase_file.as_deref())
    }

    /// The one key in `input`, unchecked.
    pub fn key(&self, input: &Input, kind: Option<Kind>) -> Result<KeyFile, Failure> {
        match KeyFile::parse(&input.bytes, kind, self.expected.algorithm) {
            Err(Error::Encrypted) => {
                let passphrase =
                    passphrase::existing(self.passphrase_file.as_deref(), &input.name)?;
                let algorithm = self.expected.algorithm;
                KeyFile::parse_with_passphrase(&input.bytes, kind, algorithm, &passphrase)
            }
            parsed => parsed,
        }
        .map_err(|error| input.refused(error))
    }

    pub fn private_key(&self, input: &Input, on: Backend) -> Result<PrivateKey<Chosen>, Failure> {
        input.private_key(&self.key(input, Some(Kind::Private))?, on)
    }

    /// The one key, or all those of an age identity file.
    pub fn private_keys(
        &self,
        input: &Input,
        on: Backend,
    ) -> Result<Vec<PrivateKey<Chosen>>, Failure> {
        match KeyFile::parse_all(&input.bytes, Some(Kind::Private), self.expected.algorithm) {
            Ok(files) => files.iter().map(|file| input.private_key(file, on)).collect(),
            Err(_) => Ok(vec![self.private_key(input, on)?]),
        }
    }
}

/// `--format`, for a command that writes a key.
#[derive(Args)]
pub struct Encoder {
    /// How to write keys; raw is the scheme's own byte string, and age is for X-Wing
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Pem,
    Der,
    Raw,
    Age,
}

impl Encoder {
    pub fn format(&self) -> keyfile::Format {
        match self.format {
            Format::Pem => keyfile::Format::Pem,
            Format::Der => keyfile::Format::Der,
            Format::Raw => keyfile::Format::Raw,
            Format::Age => keyfile::Format::Age,
        }
    }

    pub fn public(&self, key: &PublicKey<Chosen>) -> Result<Contents, Failure> {
        Ok(Contents::public(&key.export(self.format()).map_err(unwritable(key))?))
    }
}

/// The options of a command that writes a private key.
#[derive(Args)]
pub struct PrivateEncoder {
    #[command(flatten)]
    pub encoder: Encoder,
    /// What to keep of a private key [default: its seed, if it has one]; JDK 25 needs expanded
    #[arg(long, value_enum, ignore_case = true)]
    form: Option<Form>,
    /// Encrypt the private key, with this file's first line as its passphrase
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<PathBuf>,
    /// Encrypt the private key, asking for a passphrase on the terminal
    #[arg(long, conflicts_with = "new_passphrase_file")]
    new_passphrase: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    Seed,
    Expanded,
    Both,
}

impl PrivateEncoder {
    pub fn passphrase_file(&self) -> Named<'_> {
        ("--new-passphrase-file", self.new_passphrase_file.as_deref())
    }

    pub fn encrypts(&self) -> bool {
        self.new_passphrase || self.new_passphrase_file.is_some()
    }

    pub fn private(&self, key: &PrivateKey<Chosen>) -> Result<Contents, Failure> {
        let (format, refused) = (self.encoder.format(), unwritable(key.public_key()));
        let form = self.form.map(|form| match form {
            Form::Seed => keyfile::Form::Seed,
            Form::Expanded => keyfile::Form::Expanded,
            Form::Both => keyfile::Form::Both,
        });
        if self.encrypts() && !matches!(self.encoder.format, Format::Pem | Format::Der) {
            return Err(Failure::usage("a new passphrase needs --format pem or der"));
        }
        // Whatever can be refused is, before anyone types a passphrase.
        let mut file = key.export(format, form).map_err(&refused)?;
        if self.encrypts() {
            let passphrase = passphrase::new(self.new_passphrase_file.as_deref())?;
            file =
                key.export_encrypted(format, form, &passphrase, &mut OsRandom).map_err(refused)?;
        }
        Ok(Contents::secret(&file))
    }

    /// A public key alone, to which the other options do not apply.
    pub fn public(&self, key: &PublicKey<Chosen>) -> Result<Contents, Failure> {
        if self.form.is_some() || self.encrypts() {
            return Err(Failure::new(
                "this is a public key, which has no --form and no passphrase",
            ));
        }
        self.encoder.public(key)
    }
}

fn unwritable(key: &PublicKey<Chosen>) -> impl Fn(Error) -> Failure {
    move |error| Failure::about(key.kem().algorithm(), error)
}

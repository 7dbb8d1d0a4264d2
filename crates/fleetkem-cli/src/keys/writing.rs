//! Writing keys.

use clap::{Args, ValueEnum};
use fleetkem::keyfile::{self, Error};
use fleetkem::{Kem, OsRandom, PrivateKey, PublicKey};
use fleetkem_age::locked;

use super::Lock;
use crate::failure::Failure;
use crate::files::Contents;
use crate::options::Chosen;
use crate::passphrase;

/// `--format`, for a command that writes a key.
#[derive(Args)]
pub struct Encoder {
    /// How to write keys; raw is the scheme's own byte string, and age is for age and its plugin
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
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
    #[command(flatten)]
    pub passphrase: passphrase::New,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    Seed,
    Expanded,
    Both,
}

impl PrivateEncoder {
    /// Whether the key's seed would be left out though `--form` does not say so.
    pub fn drops_the_seed_of(&self, key: &PrivateKey<Chosen>) -> bool {
        let is_expanded = self.encoder.format == Format::Raw && self.form.is_none();
        is_expanded && key.seed().is_ok_and(|seed| seed.len() != key.as_bytes().len())
    }

    /// The key's file. It stays under the lock that was `kept`, unless it gets a new passphrase, and
    /// even that is stretched no less.
    pub fn private(
        &self,
        key: &PrivateKey<Chosen>,
        kept: Option<Lock>,
    ) -> Result<Contents, Failure> {
        let (format, refused) = (self.encoder.format(), unwritable(key.public_key()));
        let form = self.form.map(|form| match form {
            Form::Seed => keyfile::Form::Seed,
            Form::Expanded => keyfile::Form::Expanded,
            Form::Both => keyfile::Form::Both,
        });
        // Whatever can be refused is, before anyone types a new passphrase.
        let bare = key.export(format, form).map_err(&refused)?;
        let kdf = kept.as_ref().map(|lock| lock.kdf).unwrap_or_default();
        let passphrase = match (self.passphrase.is_wanted(), kept, self.encoder.format) {
            (false, None, _) => return Ok(Contents::secret(&bare)),
            (true, _, Format::Raw) => {
                return Err(Failure::usage("a new passphrase needs --format age, pem or der"));
            }
            (false, Some(_), Format::Raw) => {
                let cause = "a raw key cannot keep its passphrase: --no-passphrase takes it off";
                return Err(Failure::new(cause));
            }
            (true, ..) => self.passphrase.get()?,
            (false, Some(lock), _) => lock.passphrase,
        };
        if self.encoder.format == Format::Age {
            let file = locked::lock(&bare, &passphrase, kdf).map_err(Failure::new)?;
            return Ok(Contents::secret(&file));
        }
        let file = key.export_encrypted_with(format, form, &passphrase, kdf, &mut OsRandom);
        Ok(Contents::secret(&file.map_err(refused)?))
    }

    /// A public key alone, to which the other options do not apply.
    pub fn public(&self, key: &PublicKey<Chosen>) -> Result<Contents, Failure> {
        if self.form.is_some() || self.passphrase.is_wanted() {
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

//! `fleetkem decaps`.

use std::path::PathBuf;

use fleetkem::{Backend, Kem};

use crate::failure::Failure;
use crate::files::{Input, Outputs};
use crate::keys::Reader;
use crate::options::{Overwrite, SecretOutput};

/// Recover the shared secret from a ciphertext
#[derive(clap::Args)]
#[command(
    after_help = "A wrong ciphertext of the right length is no error: it gives another secret."
)]
pub struct Decaps {
    #[command(flatten)]
    reader: Reader,
    /// The private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The ciphertext, as raw bytes, hex or base64
    #[arg(long, value_name = "FILE")]
    ct: PathBuf,
    #[command(flatten)]
    secret: SecretOutput,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Decaps {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let outputs = Outputs::new([self.secret.file()], &self.overwrite)?;
        let passphrase = self.reader.passphrase.file();
        outputs.protect(&[("--key", Some(&self.key)), ("--ct", Some(&self.ct)), passphrase])?;
        let key = self.reader.private_key(&Input::read(&self.key)?, backend)?;
        let input = Input::read(&self.ct)?;
        let secret = key.decapsulate(&input.ciphertext(key.kem().algorithm())?);
        outputs.write([self.secret.contents(&secret.map_err(|error| input.refused(error.into()))?)])
    }
}

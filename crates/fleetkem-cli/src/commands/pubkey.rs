//! `fleetkem pubkey`.

use std::path::PathBuf;

use fleetkem::Backend;

use crate::failure::Failure;
use crate::files::{Input, Outputs};
use crate::keys::{Encoder, Reader};
use crate::options::Overwrite;

/// Give the public key of a private key
#[derive(clap::Args)]
pub struct Pubkey {
    #[command(flatten)]
    reader: Reader,
    /// The private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// Write the public key here, instead of printing it
    #[arg(long = "pub", value_name = "FILE")]
    public: Option<PathBuf>,
    #[command(flatten)]
    encoder: Encoder,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Pubkey {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let outputs = Outputs::new([("--pub", self.public.as_deref())], &self.overwrite)?;
        outputs.protect(&[("--key", Some(&self.key)), self.reader.passphrase.file()])?;
        let key = self.reader.private_key(&Input::read(&self.key)?, backend)?;
        outputs.write([self.encoder.public(key.public_key())?])
    }
}

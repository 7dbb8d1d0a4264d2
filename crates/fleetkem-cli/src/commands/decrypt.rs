//! `fleetkem decrypt`.

use std::path::PathBuf;

use fleetkem::Backend;

use crate::failure::Failure;
use crate::files::{Input, Streams};
use crate::keys::Reader;

/// Decrypt an age file, armoured or not
#[derive(clap::Args)]
#[command(
    after_help = "A pipe gets each part as it is verified: only status 0 says that it was all."
)]
pub struct Decrypt {
    #[command(flatten)]
    reader: Reader,
    /// The private key, or an age identity file
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    streams: Streams,
}

impl Decrypt {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let transfer =
            self.streams.beside(&[("--key", Some(&self.key)), self.reader.passphrase_file()])?;
        let keys = self.reader.private_keys(&Input::read(&self.key)?, backend)?;
        transfer.run(true, |source, sink| fleetkem_age::decrypt(&keys, source, sink))
    }
}

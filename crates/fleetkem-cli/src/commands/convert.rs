//! `fleetkem convert`.

use std::path::PathBuf;

use fleetkem::Backend;
use fleetkem::keyfile::Kind;

use crate::failure::Failure;
use crate::files::{Input, Outputs};
use crate::options::{Encoder, Expected, Overwrite};

/// Check a private or public key, and write it as PEM, DER or raw bytes
#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    expected: Expected,
    /// The key, in any format
    file: PathBuf,
    /// Where to write it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    encoder: Encoder,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Convert {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        // The output is the same key, so with --force it may replace the input.
        let outputs = Outputs::new([("--out", Some(&self.out))], &self.overwrite)?;
        let input = Input::read(&self.file)?;
        let file = input.any_key(&self.expected).map_err(|error| input.refused(error))?;
        outputs.write([match file.kind() {
            Kind::Private => self.encoder.private(&input.private_key(&self.expected, backend)?),
            Kind::Public => self.encoder.public(&input.public_key(&self.expected, backend)?),
        }])
    }
}

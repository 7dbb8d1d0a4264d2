//! `fleetkem convert`.

use std::path::PathBuf;

use fleetkem::Backend;
use fleetkem::keyfile::Kind;

use crate::failure::Failure;
use crate::files::{Input, Outputs, input};
use crate::keys::{PrivateEncoder, Reader};
use crate::options::Overwrite;

/// Check a private or public key, and write it in another format or under another passphrase
#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    reader: Reader,
    /// The key, in any format
    file: PathBuf,
    /// Where to write it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    encoder: PrivateEncoder,
    /// Write a private key without the passphrase that it has; otherwise that is kept
    #[arg(long, conflicts_with_all = ["new_passphrase", "new_passphrase_file"])]
    no_passphrase: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Convert {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let Self { reader, encoder, .. } = &self;
        let outputs = Outputs::new([("--out", Some(&self.out))], &self.overwrite)?;
        let inputs =
            [("FILE", Some(&*self.file)), reader.passphrase.file(), encoder.passphrase.file()];
        input::check(&inputs)?;
        outputs.protect(&inputs[1..])?;
        let input = Input::read(&self.file)?;
        let (file, lock) = reader.key(&input, None)?;
        // The output is the same key, so with --force it may replace its input, if it loses nothing.
        let refuse_loss = |loss: &str| match self.is_in_place(&outputs, &input) {
            true => Err(Failure::about(self.out.display(), format!("it is the input, {loss}"))),
            false => Ok(()),
        };
        if !file.is_alone() {
            refuse_loss("with more in it than this key, which would be lost")?;
        }
        let contents = match file.kind() {
            Kind::Private => {
                let key = input.private_key(&file, backend)?;
                if encoder.drops_the_seed_of(&key) {
                    refuse_loss(
                        "whose seed would be lost: --form seed keeps it, and --form expanded drops it",
                    )?;
                }
                outputs.refuse_existing()?;
                encoder.private(&key, lock.filter(|_| !self.no_passphrase))
            }
            Kind::Public => encoder.public(&input.public_key(&file, backend)?),
        }?;
        // Windows replaces no file that is open.
        drop(input);
        outputs.write([contents])
    }

    /// Whether the output is the input's file. Through a pipe, only equal contents show that.
    fn is_in_place(&self, outputs: &Outputs<1>, input: &Input) -> bool {
        let is_piped = !input.rest.metadata().is_ok_and(|metadata| metadata.is_file());
        let is_equal = || Input::read(&self.out).is_ok_and(|old| old.bytes == input.bytes);
        outputs.covering(&self.file).is_some() || is_piped && self.out.is_file() && is_equal()
    }
}

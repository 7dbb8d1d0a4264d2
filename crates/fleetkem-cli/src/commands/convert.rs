//! `fleetkem convert`.

use std::path::PathBuf;

use fleetkem::Backend;
use fleetkem::keyfile::Kind;

use crate::failure::{Failure, note};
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
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Convert {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let Self { reader, encoder, .. } = &self;
        let outputs = Outputs::new([("--out", Some(&self.out))], &self.overwrite)?;
        let inputs =
            [("FILE", Some(&*self.file)), reader.passphrase_file(), encoder.passphrase_file()];
        input::check(&inputs)?;
        outputs.protect(&inputs[1..])?;
        let input = Input::read(&self.file)?;
        let file = reader.key(&input, None)?;
        // The output is the same key, so with --force it may replace an input that holds no more.
        if !file.is_alone() {
            outputs.protect(&[("with more in it than this key", Some(&self.file))])?;
        }
        let contents = match file.kind() {
            Kind::Private => {
                let key = input.private_key(&file, backend)?;
                outputs.refuse_existing()?;
                encoder.private(&key)
            }
            Kind::Public => encoder.public(&input.public_key(&file, backend)?),
        }?;
        outputs.write([contents])?;
        if file.is_encrypted() && !encoder.encrypts() {
            note("warning: the key was written without a passphrase: --new-passphrase sets one");
        }
        Ok(())
    }
}

//! `fleetkem decaps`.

use std::path::PathBuf;

use fleetkem::{Backend, Kem};

use crate::failure::Failure;
use crate::files::{Contents, Input, Outputs, is_standard_stream};
use crate::options::{Expected, Overwrite};

/// Recover the shared secret from a ciphertext
#[derive(clap::Args)]
#[command(
    after_help = "A wrong ciphertext of the right length is no error: it gives another secret."
)]
pub struct Decaps {
    #[command(flatten)]
    expected: Expected,
    /// The private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The ciphertext, as raw bytes, hex or base64
    #[arg(long, value_name = "FILE")]
    ct: PathBuf,
    /// Write the secret's bytes here, instead of printing it in hex
    #[arg(long, value_name = "FILE")]
    secret: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Decaps {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        if is_standard_stream(&self.key) && is_standard_stream(&self.ct) {
            return Err(Failure::usage("--key and --ct cannot both come from standard input"));
        }
        let secret_file = self.secret.as_deref();
        let outputs = Outputs::new([("--secret", secret_file)], &self.overwrite)?;
        let key_input = Input::read(&self.key)?;
        outputs.protect(&key_input)?;
        let key = key_input.private_key(&self.expected, backend)?;
        let ciphertext_input = Input::read(&self.ct)?;
        outputs.protect(&ciphertext_input)?;
        let secret = key.decapsulate(&ciphertext_input.ciphertext(key.kem().algorithm())?)?;
        outputs.write([Contents::shared_secret(&secret, secret_file)])
    }
}

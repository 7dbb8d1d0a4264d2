//! `fleetkem encaps`.

use std::path::PathBuf;

use fleetkem::{Backend, Kem, OsRandom};

use crate::failure::Failure;
use crate::files::{Contents, Input, Outputs};
use crate::options::{self, Expected, Overwrite};

/// Make a shared secret, and the ciphertext that carries it to a public key's owner
#[derive(clap::Args)]
pub struct Encaps {
    #[command(flatten)]
    expected: Expected,
    /// The recipient's public key
    #[arg(long = "pub", value_name = "FILE")]
    public: PathBuf,
    /// Where to write the ciphertext, as raw bytes
    #[arg(long, value_name = "FILE")]
    ct: PathBuf,
    /// Write the secret's bytes here, instead of printing it in hex
    #[arg(long, value_name = "FILE")]
    secret: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Only for reproducing tests: the randomness (m or x; HQC's m, salt). It gives the secret away
    #[arg(long, value_name = "HEX")]
    coins: Option<String>,
}

impl Encaps {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let secret_file = self.secret.as_deref();
        let outputs =
            Outputs::new([("--ct", Some(&self.ct)), ("--secret", secret_file)], &self.overwrite)?;
        let input = Input::read(&self.public)?;
        outputs.protect(&input)?;
        let key = input.public_key(&self.expected, backend)?;
        let (ciphertext, secret) = match &self.coins {
            Some(hex) => {
                let algorithm = key.kem().algorithm();
                let coins = options::randomness("--coins", hex, algorithm, algorithm.coins_len())?;
                key.encapsulate_for_tests(&coins)
            }
            None => key.encapsulate(&mut OsRandom),
        }?;
        outputs
            .write([Contents::public(&ciphertext), Contents::shared_secret(&secret, secret_file)])
    }
}

//! `fleetkem encaps`.

use std::path::PathBuf;

use fleetkem::keyfile::{KeyFile, Kind};
use fleetkem::{Backend, Kem, OsRandom};

use crate::failure::Failure;
use crate::files::{Contents, Input, Outputs};
use crate::options::{self, Expected, Overwrite, SecretOutput};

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
    #[command(flatten)]
    secret: SecretOutput,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Only for reproducing tests: the randomness that the scheme draws. It gives the secret away
    #[arg(long, value_name = "HEX")]
    coins: Option<String>,
}

impl Encaps {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let outputs =
            Outputs::new([("--ct", Some(&self.ct)), self.secret.file()], &self.overwrite)?;
        outputs.protect(&[("--pub", Some(&self.public))])?;
        let input = Input::read(&self.public)?;
        let file = KeyFile::parse(&input.bytes, Some(Kind::Public), self.expected.algorithm);
        let key = input.public_key(&file.map_err(|error| input.refused(error))?, backend)?;
        let (ciphertext, secret) = match &self.coins {
            Some(hex) => {
                let algorithm = key.kem().algorithm();
                let coins = options::randomness("--coins", hex, algorithm, algorithm.coins_len())?;
                key.encapsulate(&mut options::given(&coins))
            }
            None => key.encapsulate(&mut OsRandom),
        }?;
        outputs.write([Contents::public(&ciphertext), self.secret.contents(&secret)])
    }
}

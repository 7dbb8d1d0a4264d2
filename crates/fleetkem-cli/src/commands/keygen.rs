//! `fleetkem keygen`.

use std::path::PathBuf;

use fleetkem::{Algorithm, Backend, Kem, OsRandom, PrivateKey};

use crate::failure::Failure;
use crate::files::Outputs;
use crate::options::{self, Encoder, Overwrite};

/// Make a key pair
#[derive(clap::Args)]
pub struct Keygen {
    /// The algorithm, as `fleetkem list` names it
    #[arg(short, long, value_name = "ALG", value_parser = options::algorithm, default_value_t)]
    algorithm: Algorithm,
    /// Where to write the private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// Where to write the public key
    #[arg(long = "pub", value_name = "FILE")]
    public: PathBuf,
    #[command(flatten)]
    encoder: Encoder,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Only for reproducing tests: the randomness in the order drawn (d, z; HQC's 32-byte seed)
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
}

impl Keygen {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let Self { algorithm, encoder, .. } = self;
        let kem = algorithm.with_backend(backend)?;
        let key = match &self.seed {
            Some(hex) => {
                let seed = options::randomness("--seed", hex, algorithm, algorithm.seed_len())?;
                PrivateKey::from_seed(kem, &seed)
            }
            None => PrivateKey::generate(kem, &mut OsRandom),
        }?;
        Outputs::new([("--key", Some(&self.key)), ("--pub", Some(&self.public))], &self.overwrite)?
            .write([encoder.private(&key), encoder.public(key.public_key())])
    }
}

//! `fleetkem keygen`.

use std::path::PathBuf;

use fleetkem::keyfile::Format;
use fleetkem::{Algorithm, Backend, Kem, OsRandom, PrivateKey};

use crate::failure::Failure;
use crate::files::Outputs;
use crate::keys::PrivateEncoder;
use crate::options::{self, Overwrite};

/// Make a key pair
#[derive(clap::Args)]
pub struct Keygen {
    /// The algorithm, as `fleetkem list` names it [default: ML-KEM-768; X-Wing for --format age]
    #[arg(short, long, value_name = "ALG", value_parser = options::algorithm)]
    algorithm: Option<Algorithm>,
    /// Where to write the private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// Where to write the public key
    #[arg(long = "pub", value_name = "FILE")]
    public: PathBuf,
    #[command(flatten)]
    encoder: PrivateEncoder,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Only for reproducing tests: the seed, which is d and then z for a lattice scheme
    #[arg(long, value_name = "HEX")]
    seed: Option<String>,
}

impl Keygen {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let encoder = &self.encoder;
        let algorithm = match (self.algorithm, encoder.encoder.format()) {
            (None, Format::Age) => Algorithm::XWing,
            (algorithm, _) => algorithm.unwrap_or_default(),
        };
        let kem = algorithm.with_backend(backend)?;
        let key = match &self.seed {
            Some(hex) => {
                let seed = options::randomness("--seed", hex, algorithm, algorithm.seed_len())?;
                PrivateKey::from_seed(kem, &seed)
            }
            None => PrivateKey::generate(kem, &mut OsRandom),
        }?;
        let paths = [("--key", Some(&*self.key)), ("--pub", Some(&*self.public))];
        let outputs = Outputs::new(paths, &self.overwrite)?;
        outputs.protect(&[encoder.passphrase.file()])?;
        outputs.refuse_existing()?;
        outputs.write([encoder.private(&key, None)?, encoder.encoder.public(key.public_key())?])
    }
}

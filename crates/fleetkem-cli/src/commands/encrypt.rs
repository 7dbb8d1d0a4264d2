//! `fleetkem encrypt`.

use std::path::PathBuf;

use fleetkem::Backend;
use fleetkem::keyfile::{KeyFile, Kind};

use crate::failure::Failure;
use crate::files::{Input, Streams};
use crate::options::Expected;

/// Encrypt a file to one or more public keys, in the age format
#[derive(clap::Args)]
#[command(
    after_help = "Anyone with a public key can do this: it does not authenticate the sender."
)]
pub struct Encrypt {
    #[command(flatten)]
    expected: Expected,
    /// A recipient's public key, or an age recipients file; may be repeated
    #[arg(long = "pub", value_name = "FILE", required = true)]
    public: Vec<PathBuf>,
    #[command(flatten)]
    streams: Streams,
}

impl Encrypt {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let named: Vec<_> = self.public.iter().map(|path| ("--pub", Some(&**path))).collect();
        let transfer = self.streams.beside(&named)?;
        let mut keys = Vec::new();
        for path in &self.public {
            let input = Input::read(path)?;
            let files =
                KeyFile::parse_all(&input.bytes, Some(Kind::Public), self.expected.algorithm);
            for file in files.map_err(|error| input.refused(error))? {
                keys.push(input.public_key(&file, backend)?);
            }
        }
        transfer.run(false, |source, sink| fleetkem_age::encrypt(&keys, source, sink))
    }
}

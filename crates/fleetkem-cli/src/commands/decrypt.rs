//! `fleetkem decrypt`.

use std::path::PathBuf;

use fleetkem::Backend;
use fleetkem::keyfile::Kind;
use fleetkem_age::Decryptor;
use fleetkem_age::output::Access;

use crate::failure::Failure;
use crate::files::{self, Input, Streams, age_failure};
use crate::keys::Reader;

/// Decrypt an age file, armoured or not
#[derive(clap::Args)]
#[command(
    after_help = "A pipe gets each part as it is verified: only status 0 says that it was all."
)]
pub struct Decrypt {
    #[command(flatten)]
    reader: Reader,
    /// A private key, or a list of them; may be repeated. A file under a passphrase needs none
    #[arg(long, value_name = "FILE")]
    key: Vec<PathBuf>,
    #[command(flatten)]
    streams: Streams,
}

impl Decrypt {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let passphrase = &self.reader.passphrase;
        let transfer =
            self.streams.beside(files::each("--key", &self.key).chain([passphrase.file()]))?;
        let (mut keys, mut classical) = (Vec::new(), Vec::new());
        for path in &self.key {
            let input = Input::read_list(path)?;
            let (list, _) = self.reader.list(&input, Some(Kind::Private))?;
            for file in &list.keys {
                keys.push(input.private_key(file, backend)?);
            }
            classical.extend(list.classical);
        }

        let (name, source) = transfer.open()?;
        let (is_shareable, failed) = (source.is_shareable(), |error| age_failure(&name, error));
        let mut file = Decryptor::new(source).map_err(failed)?;
        match (file.work_factor(), &self.key[..], passphrase.file()) {
            (None, [], _) => return Err(Failure::about(&name, "it is for a key: give --key")),
            (None, ..) => {}
            // Whoever gave a key expects no question.
            (Some(_), [_, ..], (_, None)) => {
                let cause = "wrong key: the file is encrypted to a passphrase, so leave --key out";
                return Err(Failure::about(&name, cause));
            }
            (Some(_), ..) => match file.try_passphrase(&passphrase.of(&name)?) {
                Err(error @ fleetkem_age::Error::WrongPassphrase) => {
                    let hint = passphrase.hint_from_its_line();
                    return Err(Failure::about(&name, format_args!("{error}{hint}")));
                }
                tried => tried.map_err(failed)?,
            },
        }
        keys.into_iter().try_for_each(|key| file.try_key(&key)).map_err(failed)?;
        classical.into_iter().try_for_each(|scalar| file.try_classical(&scalar)).map_err(failed)?;
        let reader = file.reader().map_err(failed)?;
        transfer.run(&name, Access::OwnerOnly, |sink| match is_shareable {
            true => reader.copy_in_parallel(sink),
            false => reader.copy(sink),
        })
    }
}

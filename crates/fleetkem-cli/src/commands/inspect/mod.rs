//! `fleetkem inspect`.

mod encrypted;
mod key;

use std::path::PathBuf;

use fleetkem::Backend;
use fleetkem::keyfile::{Error, KeyList};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::files::{Input, input, print};
use crate::keys::Reader;

/// Check a key, a list of keys or an encrypted file, and say what it is, showing no secret
#[derive(clap::Args)]
pub struct Inspect {
    #[command(flatten)]
    reader: Reader,
    /// The keys in any format, or an encrypted file
    file: PathBuf,
    /// Print a list of JSON objects
    #[arg(long)]
    json: bool,
}

/// What is said of one thing in the file, to people and to programs.
struct Report {
    fields: Vec<(&'static str, String)>,
    json: Value,
}

impl Inspect {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        input::check(&[("FILE", Some(&self.file)), self.reader.passphrase.file()])?;
        let reports = self.reports(&Input::read_list(&self.file)?, backend)?;
        if self.json {
            return print(&format!(
                "{:#}\n",
                Value::from_iter(reports.into_iter().map(|it| it.json))
            ));
        }
        let line = |(name, value): &(&str, String)| format!("{:<12} {value}\n", format!("{name}:"));
        let paragraphs = reports.iter().map(|report| report.fields.iter().map(line).collect());
        print(&paragraphs.collect::<Vec<String>>().join("\n"))
    }

    fn reports(&self, input: &Input, backend: Backend) -> Result<Vec<Report>, Failure> {
        let has_passphrase = self.reader.passphrase.file().1.is_some();
        let (list, is_locked) =
            match KeyList::parse(&input.bytes, None, self.reader.expected.algorithm, None) {
                Ok(list) => (list, false),
                Err(Error::Encrypted) => self.reader.list(input, None)?,
                Err(Error::AgeFile) if has_passphrase => self.reader.list(input, None)?,
                Err(Error::Length { algorithm, .. }) if input.ciphertext(algorithm).is_ok() => {
                    let contents =
                        "a ciphertext, to judge by its length; nothing else can be checked";
                    let fields =
                        vec![("Algorithm", algorithm.to_string()), ("Contents", contents.into())];
                    let json = json!({ "kind": "ciphertext", "algorithm": algorithm.name() });
                    return Ok(vec![Report { fields, json }]);
                }
                Err(error) => {
                    return encrypted::report(input)?
                        .map(|it| vec![it])
                        .ok_or(input.refused(error));
                }
            };
        // In a list of PEM blocks, each says for itself.
        let is_locked = is_locked && !list.keys.iter().any(|key| key.is_encrypted());
        let keys = list.keys.iter().map(|file| key::report(input, file, is_locked, backend));
        keys.chain(list.classical.iter().map(|_| Ok(key::classical()))).collect()
    }
}

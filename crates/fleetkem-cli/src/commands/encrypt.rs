//! `fleetkem encrypt`.

use std::path::PathBuf;

use clap::ArgGroup;
use fleetkem::Backend;
use fleetkem::keyfile::{Format, KeyList, Kind};
use fleetkem_age::Encryptor;
use fleetkem_age::output::Access;

use crate::failure::Failure;
use crate::files::{self, Input, Streams};
use crate::options::Expected;
use crate::{keys, passphrase};

const PASSPHRASE: [&str; 2] = ["new_passphrase", "new_passphrase_file"];

/// Encrypt a file to one or more public keys, or to a passphrase, in the age format
#[derive(clap::Args)]
#[command(
    after_help = "Anyone with a public key can do this: it does not authenticate the sender.",
    group = ArgGroup::new("to").args(["public", "recipient"]).args(PASSPHRASE).required(true).multiple(true)
)]
pub struct Encrypt {
    #[command(flatten)]
    expected: Expected,
    /// A recipient's public key, or a list of them; may be repeated
    #[arg(long = "pub", value_name = "FILE", conflicts_with_all = PASSPHRASE)]
    public: Vec<PathBuf>,
    /// A recipient as age spells it; may be repeated
    #[arg(short, long, value_name = "age1...", conflicts_with_all = PASSPHRASE)]
    recipient: Vec<String>,
    #[command(flatten)]
    passphrase: passphrase::New,
    /// Write text that can be pasted, which is a third longer
    #[arg(long)]
    armor: bool,
    #[command(flatten)]
    streams: Streams,
}

impl Encrypt {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        let inputs = files::each("--pub", &self.public).chain([self.passphrase.file()]);
        let transfer = self.streams.beside(inputs)?;
        if self.streams.takes_only_text() && !self.armor {
            let cause = "binary output to a terminal: name a file with --out, or use --armor";
            return Err(Failure::new(cause));
        }
        let (name, source) = transfer.open()?;
        let file = match self.passphrase.is_wanted() {
            true => Encryptor::with_passphrase(&self.passphrase.get()?).map_err(Failure::new)?,
            false => self.to_recipients(backend)?,
        };
        let file = file.armored(self.armor);
        transfer.run(&name, Access::Usual, |sink| match source.is_shareable() {
            true => file.copy_in_parallel(source, sink),
            false => file.copy(source, sink),
        })
    }

    fn to_recipients(&self, backend: Backend) -> Result<Encryptor, Failure> {
        let mut encryptor = Encryptor::new().map_err(Failure::new)?;
        let mut add_all = |name: &str, list: &[u8]| {
            let list = KeyList::parse(list, Some(Kind::Public), self.expected.algorithm, None);
            list.map_err(|error| keys::refused(name, error))?.keys.iter().try_for_each(|file| {
                let key = keys::public_key(name, file, backend)?;
                let added = match file.format() {
                    Format::AgeTag => encryptor.add_tagged(&key),
                    _ => encryptor.add(&key),
                };
                added.map_err(|error| Failure::about(name, error))
            })
        };
        for path in &self.public {
            let input = Input::read_list(path)?;
            add_all(&input.name, &input.bytes)?;
        }
        for (number, recipient) in (1..).zip(&self.recipient) {
            let name = format!("--recipient number {number}");
            if !recipient.contains("age1") {
                return Err(Failure::about(name, "not age1...: a key's file goes after --pub"));
            }
            add_all(&name, recipient.as_bytes())?;
        }
        Ok(encryptor)
    }
}

//! The commands, one to a file.

mod bench;
mod completions;
mod convert;
mod decaps;
mod decrypt;
mod encaps;
mod encrypt;
mod inspect;
mod kat;
mod keygen;
mod list;
mod plan;
mod pubkey;

use fleetkem::Backend;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    List(list::List),
    Keygen(keygen::Keygen),
    Encrypt(encrypt::Encrypt),
    Decrypt(decrypt::Decrypt),
    Encaps(encaps::Encaps),
    Decaps(decaps::Decaps),
    Pubkey(pubkey::Pubkey),
    Convert(convert::Convert),
    Inspect(inspect::Inspect),
    Kat(kat::Kat),
    Bench(bench::Bench),
    Plan(plan::Plan),
    Completions(completions::Completions),
    Manual(completions::Manual),
}

impl Command {
    pub fn run(self, backend: Backend) -> Result<(), Failure> {
        match self {
            Self::List(command) => command.run(),
            Self::Keygen(command) => command.run(backend),
            Self::Encrypt(command) => command.run(backend),
            Self::Decrypt(command) => command.run(backend),
            Self::Encaps(command) => command.run(backend),
            Self::Decaps(command) => command.run(backend),
            Self::Pubkey(command) => command.run(backend),
            Self::Convert(command) => command.run(backend),
            Self::Inspect(command) => command.run(backend),
            Self::Kat(command) => command.run(backend),
            Self::Bench(command) => command.run(backend),
            Self::Plan(command) => command.run(backend),
            Self::Completions(command) => command.run(),
            Self::Manual(command) => command.run(),
        }
    }
}

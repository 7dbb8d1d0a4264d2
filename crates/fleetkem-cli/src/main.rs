//! The `fleetkem` command.

mod arguments;
mod commands;
mod failure;
mod files;
mod keys;
mod options;
mod passphrase;
mod signals;

use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use commands::Command;
use failure::Failure;
use options::BackendChoice;

const EXAMPLE: &str = "\
Encrypt a file:
  fleetkem keygen -a X-Wing --key alice.key --pub alice.pub    # Alice sends alice.pub
  fleetkem encrypt --pub alice.pub --in notes --out notes.age  # Bob sends notes.age
  fleetkem decrypt --key alice.key --in notes.age --out notes

Or only agree a secret:
  fleetkem encaps --pub alice.pub --ct bob.ct    # Bob sees the secret, and sends bob.ct
  fleetkem decaps --key alice.key --ct bob.ct    # Alice sees the same secret

A FILE of - is standard input or output. Exit status: 0 done, 1 refused or failed, 2 wrong usage.";

/// Post-quantum key encapsulation: ML-KEM, HQC, Aigis-enc and AKCN-MLWE.
#[derive(Parser)]
#[command(name = "fleetkem", version, after_help = EXAMPLE)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// The kernels to run; all give the same bytes
    #[arg(
        long,
        global = true,
        value_enum,
        ignore_case = true,
        default_value_t,
        display_order = 99
    )]
    backend: BackendChoice,
}

fn run() -> Result<(), Failure> {
    arguments::refuse_private_keys()?;
    match Arguments::try_parse() {
        Ok(arguments) => arguments.command.run(arguments.backend.resolve()?),
        Err(help) if !help.use_stderr() => files::print(&help.to_string()),
        Err(help) if help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            help.exit()
        }
        Err(error) => Err(error.into()),
    }
}

fn main() -> ExitCode {
    let outcome = run();
    signals::resume();
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

//! The plugin through which age, rage and the programs built on them use fleetkem's keys.

use std::process::ExitCode;
use std::{env, io};

const USAGE: &str = "\
age runs this plugin by itself, for recipients age1fleetkem1... and their identities. To make those:
  fleetkem keygen -a ALG --format age --key FILE --pub FILE";

fn main() -> ExitCode {
    let argument = env::args_os().nth(1).unwrap_or_default();
    let Some(state_machine) = argument.to_str().and_then(|it| it.strip_prefix("--age-plugin="))
    else {
        eprintln!("{USAGE}");
        return ExitCode::from(if argument == "--help" { 0 } else { 2 });
    };
    match fleetkem_age::plugin::run(state_machine, io::stdin().lock(), io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("age-plugin-fleetkem: error: {error}");
            ExitCode::FAILURE
        }
    }
}

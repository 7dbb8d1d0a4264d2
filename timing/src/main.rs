//! Checks of the library as it was compiled, for x86-64 Linux. `scripts/test timing` runs them at
//! each optimisation level, and SECURITY.md says what they show.

mod arena;
mod batches;
mod controls;
mod disassembly;
mod divides;
mod leftovers;
mod operations;
mod stack;
mod statistics;
mod taint;
mod trace;
mod tracer;

use std::process::ExitCode;

use fleetkem::Backend;

const USAGE: &str = "usage: fleetkem-timing CHECK
  taint BACKEND       under Valgrind: no branch or address depends on a secret
  trace [--each-size] the same for the kernels that Valgrind cannot run, by single-stepping
  divides             no divide instruction gets a secret
  leftovers           no secret stays on the stack or the heap
  stack KIB           every operation finishes on a thread with that much stack
  answers [--all]     prints a digest of the outputs of the one-shot operations, or of all
  backend             prints the back end that this CPU gets
  statistics [NAME]   Welch's t-test on running times, for the algorithms whose names begin so";

/// What a check has shown, or what it found wrong.
type Verdict = Result<String, String>;

fn verdict(faults: Vec<String>, shown: String) -> Verdict {
    if faults.is_empty() { Ok(shown) } else { Err(faults.join("\n")) }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let verdict = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["taint", backend] => taint::check(backend),
        ["trace"] => trace::check(false),
        ["trace", "--each-size"] => trace::check(true),
        ["divides"] => divides::check(),
        ["leftovers"] => leftovers::check(),
        ["stack", kib] => kib.parse().map_err(|_| USAGE.into()).and_then(stack::check),
        ["answers"] => Ok(operations::answers()),
        ["answers", "--all"] => Ok(operations::all_answers()),
        ["backend"] => Ok(Backend::fastest().to_string()),
        ["statistics"] => statistics::check(""),
        ["statistics", name] => statistics::check(name),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match verdict {
        Ok(shown) => println!("{shown}"),
        Err(faults) => {
            eprintln!("{faults}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

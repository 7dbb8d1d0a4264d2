//! Checks of the library as it was compiled, for Linux on x86-64 and, under qemu-user, on AArch64.
//! `scripts/test timing arm` runs them, and checks/README.md says what they show.

mod arena;
#[cfg(target_arch = "aarch64")]
mod arm_contracts;
mod batches;
mod controls;
mod curves;
#[cfg(target_arch = "x86_64")]
mod disassembly;
#[cfg(target_arch = "x86_64")]
mod divides;
#[cfg(target_arch = "aarch64")]
mod emulated;
mod leftovers;
mod operations;
mod protocol;
mod stack;
#[cfg(target_arch = "x86_64")]
mod statistics;
mod taint;
#[cfg(target_arch = "x86_64")]
mod trace;
#[cfg(target_arch = "x86_64")]
mod tracer;
mod unit_types;

use std::process::ExitCode;

use fleetkem::Backend;

const USAGE: &str = "usage: fleetkem-timing CHECK
  taint BACKEND       under Valgrind: no branch or address depends on a secret
  trace [--each-size] the same for the kernels that Valgrind cannot run, by single-stepping;
                      on AArch64, for the NEON back end, under lab/arm/plugin.c
  contracts           on AArch64: DIT is set and restored, and the assembly has landing pads and unwinds
  divides             no divide instruction gets a secret
  leftovers           no secret stays on the stack or the heap
  stack KIB [KIB]     every operation finishes on a thread with that much stack, and so does a
                      whole exchange by value, or with the second amount
  answers [--all]     prints a digest of the outputs of the one-shot operations, or of all
  backend             prints the back end that this CPU gets
  statistics [NAME]   Welch's t-test on running times, for the algorithms whose names begin so

FLEETKEM_ALGORITHMS=NAME,NAME narrows taint, trace, leftovers and stack to those algorithms.";

/// What a check has shown, or what it found wrong.
type Verdict = Result<String, String>;

fn verdict(faults: Vec<String>, shown: String) -> Verdict {
    if faults.is_empty() { Ok(shown) } else { Err(faults.join("\n")) }
}

fn check_stack(kib: &str, exchange_kib: &str) -> Verdict {
    let number = |text: &str| text.parse().map_err(|_| USAGE);
    stack::check(number(kib)?, number(exchange_kib)?)
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let verdict = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["taint", backend] => taint::check(backend),
        #[cfg(target_arch = "aarch64")]
        ["trace"] => emulated::check(),
        #[cfg(target_arch = "aarch64")]
        ["contracts"] => arm_contracts::check(),
        #[cfg(target_arch = "x86_64")]
        ["trace", ref flag @ ..] if matches!(flag, [] | ["--each-size"]) => {
            trace::check(!flag.is_empty())
        }
        #[cfg(target_arch = "x86_64")]
        ["divides"] => divides::check(),
        ["leftovers"] => leftovers::check(),
        ["stack", kib] => check_stack(kib, kib),
        ["stack", kib, exchange_kib] => check_stack(kib, exchange_kib),
        ["answers"] => Ok(operations::answers()),
        ["answers", "--all"] => Ok(operations::all_answers()),
        ["backend"] => Ok(Backend::fastest().to_string()),
        #[cfg(target_arch = "x86_64")]
        ["statistics", ref name @ ..] if name.len() < 2 => statistics::check(&name.concat()),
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

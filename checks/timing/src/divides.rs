//! Divide instructions, whose time depends on their operands and which Memcheck does not report.
//!
//! A scan finds every one that an operation can reach. When it optimises for size, the compiler
//! adds some of its own, to count a loop's rounds from a length. So each one found is watched while
//! every operation runs, and must get the same operands whatever the secrets.

use std::collections::BTreeSet;

use crate::disassembly::{Function, Program};
use crate::operations::{Case, OPERATIONS, Operation, all_ways};
use crate::tracer::{Mode, Registers, SECRETS, Tracer, register};
use crate::{Verdict, controls, verdict};

/// Whether it can see no secret, and only samples the public matrix, counts a batch's items or
/// reports a failure.
fn is_public(program: &Program, function: &Function) -> bool {
    let words = [
        "::sample::accept",
        "each::items_in",
        "panic",
        "_fail",
        "handle_error",
        "handle_alloc_error",
    ];
    // The vector kernels share one name. That of the matrix leaves its last bytes to the portable one.
    let mut callees = function.instructions.iter().filter_map(|it| program.0.get(&it.target?));
    words.iter().any(|word| function.name.contains(word))
        || function.name.ends_with("enter::enabled")
            && callees.any(|callee| callee.name.contains(words[0]))
}

/// dalek counts a scalar's digits as 256 / w, where w is its table's radix. The radix of our table
/// takes an earlier return, so the instruction never runs and cannot be watched.
fn counts_daleks_digits(function: &Function, index: usize) -> bool {
    let before = &function.instructions[index.saturating_sub(2)..index];
    function.name.ends_with("Scalar::as_radix_2w")
        && before.iter().any(|instruction| instruction.text.ends_with("$0x100,%eax"))
}

/// The operands of a division by a whole register, the one kind that can be watched.
fn operands(text: &str) -> Option<Registers> {
    let divisor = text.strip_prefix("div")?.trim().strip_prefix('%')?;
    Some(register(divisor)? | register("rax")? | register("rdx")?)
}

/// The divisions in `roots` and in all that they refer to, and how many functions that is.
fn scan(program: &Program, mut roots: Vec<usize>) -> (Vec<usize>, usize) {
    let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
    while let Some(start) = roots.pop() {
        let Some(function) = program.0.get(&start) else { continue };
        // The library is built here without a cipher. AES is this program's, from `protocol`.
        let is_aes = function.name.starts_with("aes::");
        if is_aes || is_public(program, function) || !seen.insert(start) {
            continue;
        }
        for (index, instruction) in function.instructions.iter().enumerate() {
            let divides = instruction.text.contains("div") || instruction.text.contains("sqrt");
            if divides && !counts_daleks_digits(function, index) {
                found.push(instruction.address);
            }
            roots.extend(instruction.target);
        }
    }
    (found, seen.len())
}

pub fn check() -> Verdict {
    let program = Program::read();
    let mut tracer = Tracer::new(&program, |text| operands(text).unwrap_or(0));
    // The library's generic code may have been inlined into the operations that call it.
    let roots =
        program.library().into_iter().chain(OPERATIONS.iter().map(|&(_, run)| run as usize));
    let (found, functions) = scan(&program, roots.collect());

    let (mut faults, mut unproven) = (Vec::new(), BTreeSet::from_iter(found.iter().copied()));
    let can_be_watched =
        |at| program.instruction(at).is_some_and(|(_, i)| operands(&i.text).is_some());
    for (way, operations) in all_ways().into_iter().filter(|_| !found.is_empty()) {
        let case = &mut Case::new(way, SECRETS[0]);
        match tracer.compare(Mode::StepInstruction, &found, operations, case) {
            Ok(trace) => {
                unproven.retain(|&at| !can_be_watched(at) || trace.iter().all(|step| step.0 != at))
            }
            Err(at) => faults.push(format!("{way:?} divides a secret: {}", program.place(at))),
        }
    }
    faults.extend(
        unproven.iter().map(|&at| format!("not shown to be public: {}", program.place(at))),
    );

    let control: Operation = ("a division", controls::division);
    let (in_control, _) = scan(&program, vec![control.1 as usize]);
    if tracer.compare(Mode::StepInstruction, &in_control, &[control], &mut controls::case()).is_ok()
    {
        faults.push("the control with a division was not caught".into());
    }
    verdict(faults, format!("divides: {} in {functions} functions, none of a secret", found.len()))
}

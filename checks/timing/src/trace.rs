//! Single-steps the kernels that Valgrind cannot run, those for AVX-512 and VPCLMULQDQ, and
//! compares their instructions and addresses across secrets.
//!
//! No list names those kernels. With a breakpoint on every kernel, each operation runs without those
//! extensions, as it does under Valgrind. A kernel that is then entered only with them is one
//! that Valgrind misses, and its first call is stepped from entry to return, callees included.

use std::collections::{BTreeSet, HashSet};

use fleetkem::Schedule;
use fleetkem::internals::{Avx2, Cpu, on_cpu};

use crate::batches::BATCHES;
use crate::disassembly::{Function, Program};
use crate::operations::{Case, OPERATIONS, algorithms, cpus, schedules};
use crate::tracer::{Mode, Registers, SECRETS, Tracer, register};
use crate::{Verdict, controls, verdict};

/// What stands between the brackets of an instruction's memory operands.
fn address_parts(text: &str) -> impl Iterator<Item = &str> {
    let accesses = !text.starts_with("lea") && !text.contains("nop");
    let operands = text.split('(').skip(1).filter(move |_| accesses);
    operands.flat_map(|rest| rest.split(')').next()).flat_map(|inner| inner.split([',', '%']))
}

fn address_registers(text: &str) -> Registers {
    address_parts(text).chain(["rsp"]).filter_map(register).fold(0, |set, one| set | one)
}

/// Whether it is a gather, a scatter or a masked access, whose addresses a trace does not show.
/// The mask of a `vpermi2q` applies to its result alone: it reads all of its operand.
fn hides_addresses(text: &str) -> bool {
    let masked = text.contains("{%k") && !text.starts_with("vpermi2q") || text.contains("maskmov");
    address_parts(text).any(|part| masked || part.contains("mm"))
}

/// The kernels that Valgrind would leave of these.
fn visible(cpu: Cpu) -> Cpu {
    match cpu {
        Cpu::Avx2(cpu) => Cpu::Avx2(Avx2 { avx512: None, vpclmul: None, ..cpu }),
        Cpu::Avx512(cpu) => visible(Cpu::Avx2(cpu.avx2())),
        Cpu::Portable(_) => cpu,
    }
}

/// Whether it is a back end's, as all that enables an extension is. Rejection sampling is left out:
/// its input is public, and it alone compresses a register. So is the keeping of a public key's table,
/// which sees no secret, and whose place on the heap differs between the cases.
fn is_secret_kernel(function: &Function) -> bool {
    // Drop glue only names a back end's type, and a box's addresses are the allocator's choice.
    function.name.contains("fleetkem::backend::")
        && !function.name.starts_with("core::ptr::drop_in_place<")
        && !function.name.contains("::key_table::")
        && !function.instructions.iter().any(|found| found.text.starts_with("vpcompress"))
}

/// A step takes microseconds, so each function is stepped once, or with `each_size` once for each
/// of HQC's sets, which multiply along different trees.
pub fn check(each_size: bool) -> Verdict {
    let program = Program::read();
    let (mut tracer, mut faults) = (Tracer::new(&program, address_registers), Vec::new());

    for (name, control) in controls::TIMING {
        let (start, case) = (control as usize, &mut controls::case());
        if tracer.compare(Mode::StepCall, &[start], &[(name, control)], case).is_ok() {
            faults.push(format!("the control with {name} was not caught"));
        }
    }

    if visible(Cpu::fastest()) == Cpu::fastest() {
        let shown = "NOT RUN: trace: this CPU has no extension that Valgrind lacks";
        return verdict(faults, shown.into());
    }

    let mut kernels = program.library();
    kernels.retain(|start| is_secret_kernel(&program.0[start]));
    let (mut done, mut stepped, mut names) = (HashSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut steps = 0;
    for algorithm in algorithms() {
        let extended = cpus(algorithm).into_iter().rev().filter(|&cpu| visible(cpu) != cpu);
        let ways = extended.flat_map(|cpu| schedules(algorithm).iter().map(move |&s| (cpu, s)));
        for (cpu, schedule) in ways {
            let is_apart = each_size && algorithm.family() == "HQC" && cpu == Cpu::fastest();
            let on = |cpu| Case::new(on_cpu(algorithm, cpu).with_schedule(schedule), SECRETS[0]);
            let batches = if schedule == Schedule::Expanded { BATCHES } else { &[] };
            let (mut visible_case, mut case) = (on(visible(cpu)), on(cpu));
            for &(name, operation) in OPERATIONS.iter().chain(batches) {
                case.change(SECRETS[0]);
                let mut hidden = tracer.run(Mode::Notice, &kernels, operation, &mut visible_case);
                let unused = tracer.run(Mode::Notice, &hidden, operation, &mut case);
                let unused = HashSet::<_>::from_iter(unused);
                hidden.retain(|&start| {
                    let mut is_first = |scope| done.insert((scope, start));
                    !unused.contains(&start)
                        && is_first(None) | (is_apart && is_first(Some(algorithm)))
                });
                if hidden.is_empty() {
                    continue;
                }
                names.extend(hidden.iter().map(|start| &program.0[start].name[..]));
                match tracer.compare(Mode::StepCall, &hidden, &[(name, operation)], &mut case) {
                    Ok(trace) => {
                        steps += trace.len();
                        stepped.extend(trace.iter().map(|&(address, _)| address));
                    }
                    Err(at) => faults.push(format!("{algorithm}, {name}: {}", program.place(at))),
                }
            }
        }
    }
    for at in stepped {
        if program.instruction(at).is_some_and(|(_, found)| hides_addresses(&found.text)) {
            faults.push(format!("its addresses cannot be compared: {}", program.place(at)));
        }
    }
    if names.is_empty() {
        faults.push("no kernel for the extensions was found".into());
    }
    let names = Vec::from_iter(names).join("\n  ").replace("fleetkem::", "");
    verdict(faults, format!("trace: {steps} steps alike for two secrets, in\n  {names}"))
}

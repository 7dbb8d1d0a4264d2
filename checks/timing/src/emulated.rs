//! Compares the NEON back end's instructions and addresses across secrets, as `lab/arm/plugin.c` sees
//! them under qemu-user.

use std::io::{PipeReader, PipeWriter, Read, pipe};
use std::os::fd::AsRawFd;

use fleetkem::internals::{Cpu, on_cpu};
use fleetkem::{Algorithm, Schedule};

use crate::arena::forgetfully;
use crate::batches::BATCHES;
use crate::operations::{Case, OPERATIONS, Operation, Secrets, cpus, schedules};
use crate::{Verdict, controls, verdict};

/// The system call that asks the plugin for a report. Linux has no such call.
const REPORT: libc::c_long = 0x7ace;

/// What ran since the last report: `struct report` of the plugin.
struct Report {
    instructions: u64,
    whole: u64,
    /// Only of the ring and coding kernels, less rejection sampling.
    kernels: u64,
    used_sha3: bool,
    used_pmull: bool,
}

struct Plugin(PipeReader, PipeWriter);

impl Plugin {
    #[inline(never)]
    fn watch(&mut self, operation: fn(&mut Case), case: &mut Case) -> Report {
        // SAFETY: without the plugin the call fails, and does nothing.
        let ask = || unsafe { libc::syscall(REPORT, self.1.as_raw_fd()) };
        let work = || {
            ask();
            operation(case);
            ask();
        };
        // SAFETY: this is the only thread, and a case has room for every output already.
        unsafe { forgetfully(work) };
        let mut both = [[[0; 8]; 5]; 2];
        self.0.read_exact(both.as_flattened_mut().as_flattened_mut()).expect("two reports");
        let [instructions, whole, kernels, sha3, pmull] = both[1].map(u64::from_le_bytes);
        Report { instructions, whole, kernels, used_sha3: sha3 > 0, used_pmull: pmull > 0 }
    }

    /// Runs the operation for each of two secrets. A run before them binds the C library's
    /// functions.
    fn compare(
        &mut self,
        operation: fn(&mut Case),
        case: &mut Case,
        change: Change,
    ) -> Vec<Report> {
        let run = |&second| {
            change(case, second);
            self.watch(operation, case)
        };
        std::hint::black_box(&[true, false, true][..]).iter().map(run).skip(1).collect()
    }
}

/// Gives a case its first secrets or its second.
type Change = fn(&mut Case, bool);

/// HQC shows by design which draws of its key's expansion it drops. These seeds drop none.
const WHOLE_KEY: Change = |case, second| case.change(Secrets::Every([9, 245][usize::from(second)]));

/// The public key stays, since its matrix is sampled by rejection. The secret vector, z, the coins
/// and the ciphertext change.
const AROUND_PUBLIC_KEY: Change = |case, second| {
    case.change(Secrets::Random(0));
    if second {
        let other = Case::new(case.way, Secrets::Random(1));
        let (secret_len, z) = (case.sk.len() - case.pk.len() - 64, case.sk.len() - 32);
        case.sk[..secret_len].copy_from_slice(&other.sk[..secret_len]);
        case.sk[z..].copy_from_slice(&other.sk[z..]);
        case.coins.copy_from_slice(&other.coins);
        case.ct[1].copy_from_slice(&other.ct[1]);
    }
};

pub fn check() -> Verdict {
    let (reader, writer) = pipe().map_err(|error| error.to_string())?;
    // SAFETY: it changes only a flag of the pipe, so that a missing plugin is no hang.
    unsafe { libc::fcntl(reader.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    let (mut plugin, mut faults, mut steps) = (Plugin(reader, writer), Vec::new(), 0);

    for (name, control) in controls::TIMING {
        let last_bit: Change = |case, second| case.change(Secrets::Every(second.into()));
        let reports = plugin.compare(control, &mut controls::case(), last_bit);
        if reports[0].whole == reports[1].whole {
            faults.push(format!("the control with {name} was not caught"));
        }
    }

    for &algorithm in Algorithm::ALL.iter().filter(|algorithm| !algorithm.is_hybrid()) {
        let is_hqc = algorithm.family() == "HQC";
        for cpu in cpus(algorithm) {
            let Cpu::Neon(neon) = cpu else { continue };
            let (mut used_sha3, mut used_pmull) = (false, false);
            for &schedule in schedules(algorithm) {
                let way = on_cpu(algorithm, cpu).with_schedule(schedule);
                let case = &mut Case::new(way, Secrets::Random(0));
                let batches: &[Operation] =
                    if schedule == Schedule::Expanded { &BATCHES[..3] } else { &[] };
                for &(name, operation) in OPERATIONS[..4].iter().chain(batches) {
                    // A lattice seed decides the matrix too, so only the kernels can be compared.
                    let only_kernels = !is_hqc && name.ends_with("keygen");
                    let change = if is_hqc || only_kernels { WHOLE_KEY } else { AROUND_PUBLIC_KEY };
                    let reports = plugin.compare(operation, case, change);
                    let [first, other] = [&reports[0], &reports[1]];
                    if first.kernels == 0
                        || first.kernels != other.kernels
                        || !only_kernels && first.whole != other.whole
                    {
                        faults.push(format!("{way:?}, {name}: the trace depends on a secret"));
                    }
                    steps += first.instructions;
                    (used_sha3, used_pmull) =
                        (used_sha3 | first.used_sha3, used_pmull | first.used_pmull);
                }
            }
            // No CPU of the emulator lacks `pmull`, so this stands in for one that would trap.
            let has_keccak = !algorithm.name().ends_with("SM3");
            if (used_sha3, used_pmull)
                != (neon.sha3.is_some() && has_keccak, neon.pmull.is_some() && is_hqc)
            {
                faults.push(format!("{algorithm} does not use just the extensions of {neon:?}"));
            }
        }
    }
    verdict(faults, format!("trace: {steps} instructions alike for two secrets"))
}

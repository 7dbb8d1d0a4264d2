//! Runs every operation under Valgrind's Memcheck with its secrets marked undefined, so that a
//! branch or an address that depends on one is an error.

use std::hint::black_box;

use fleetkem::internals::given;
use fleetkem::internals::hqc;
use fleetkem::internals::valgrind::{MEMCHECK, request};
use fleetkem::ring::Ring;
use fleetkem::{Backend, gf2x};

use crate::operations::{Case, Secrets, all_ways};
use crate::{Verdict, controls, verdict};

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_UNDEFINED: usize = MEMCHECK + 1;
const GET_VALIDITY_BITS: usize = MEMCHECK + 8;

pub fn mark_secret<T>(values: &[T]) {
    // SAFETY: the request changes only Valgrind's own records.
    unsafe {
        request(MAKE_UNDEFINED, [values.as_ptr().expose_provenance(), size_of_val(values), 0])
    };
}

fn ask(number: usize) -> usize {
    // SAFETY: the requests that come here write nothing.
    unsafe { request(number, [0; 3]) }
}

/// How many of the bytes Memcheck holds to be secret.
fn count_secret(bytes: &[u8]) -> usize {
    let mut bits = vec![0u8; bytes.len()];
    let [from, to] = [bytes.as_ptr(), bits.as_mut_ptr()].map(<*const u8>::expose_provenance);
    // SAFETY: the request writes one byte to `bits` for each of `bytes`.
    assert_eq!(unsafe { request(GET_VALIDITY_BITS, [from, to, bytes.len()]) }, 1);
    bits.iter().filter(|&&bits| bits != 0).count()
}

fn leaks(work: impl FnOnce()) -> bool {
    let before = ask(COUNT_ERRORS);
    work();
    ask(COUNT_ERRORS) > before
}

/// `native` is the back end that the CPU gets outside Valgrind.
pub fn check(native: &str) -> Verdict {
    if ask(RUNNING_ON_VALGRIND) == 0 {
        return Err("this check has to run under Valgrind".into());
    }
    if Backend::fastest().name() != native {
        return Err(format!("Valgrind hides the {native} back end"));
    }
    let (mut faults, mut runs) = (Vec::new(), 0);
    for (way, operations) in all_ways() {
        let mut case = Case::new(way, Secrets::Random(0));
        for (name, operation) in operations {
            // The library declassifies a key's public parts where they lie, so mark them again.
            mark_secret(&case.sk);
            let leaked = leaks(|| operation(&mut case));
            // An output that came out public would mean that too much had been declassified.
            let secret_lost = count_secret(&case.secret_out) < case.secret_out.len().min(32);
            for (happened, fault) in [
                (leaked, "a branch or an address depends on a secret"),
                (secret_lost, "its secret output is marked public"),
                (count_secret(&case.public_out) > 0, "its public output is marked secret"),
            ] {
                faults.extend(happened.then(|| format!("{way:?}, {name}: {fault}")));
            }
            runs += 1;
        }
    }
    if leaks(|| compare_secrets(&controls::case())) {
        faults.push("comparing shared secrets leaks".into());
    }
    for backend in [Backend::Portable, Backend::fastest()] {
        if leaks(|| multiply_secrets(backend)) {
            faults.push(format!("{backend}: multiplying polynomials leaks"));
        }
    }
    if faults.is_empty() && ask(COUNT_ERRORS) > 0 {
        faults.push("Valgrind reported an error between operations".into());
    }

    for (name, control) in controls::TIMING {
        if !leaks(|| control(&mut controls::case())) {
            faults.push(format!("the control with {name} was not caught"));
        }
    }
    verdict(faults, format!("taint: no report from {runs} operations, portable and {native}"))
}

fn compare_secrets(case: &Case) {
    let secret = || case.sender.encapsulate(&mut given(&case.coins)).unwrap().1;
    assert!(black_box(secret()) == secret());
}

fn multiply_secrets(backend: Backend) {
    for ring in [Ring::Q3329N256, Ring::Q7681N256, Ring::Q12289N512, Ring::Q12289N1024] {
        let (operand, mut product) = (vec![1; ring.n()], vec![0; ring.n()]);
        mark_secret(&operand);
        ring.multiply_on(backend, &operand, &operand, &mut product).unwrap();
        black_box(product);
    }
    for cpu in hqc::every_cpu().filter(|cpu| cpu.backend() == backend) {
        for words in [1, 7, 64, 100] {
            let (operand, mut product) = (vec![1; words], vec![0; 2 * words]);
            let (kernel, mut scratch) =
                (hqc::Carryless::on(cpu), vec![0; gf2x::scratch_len(words)]);
            mark_secret(&operand);
            kernel.multiply_any(&mut product, &operand, &operand, &mut scratch).unwrap();
            let (product, n) = (black_box(&mut product[..words]), 64 * words - 5);
            kernel.multiply_cyclic(product, &operand, &operand, n, &mut scratch).unwrap();
            black_box(product);
        }
    }
}

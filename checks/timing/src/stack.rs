//! How much stack the operations take, and what they leave on it.

use std::arch::asm;
use std::{ptr, thread};

use fleetkem::{Error, Kem, PrivateKey};

use crate::batches::BATCHES;
use crate::operations::{Case, Secrets, all_ways};
use crate::{Verdict, unit_types};

pub const PAINT: u64 = 0xa5a5_a5a5_a5a5_a5a5;

/// Runs `work` on a thread with that much stack.
fn on_thread<T: Send>(kib: usize, work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(kib << 10).spawn_scoped(scope, work);
        thread.expect("a new thread").join().expect("no panic")
    })
}

/// Copies memory that Rust may hold to be dead or uninitialised.
///
/// # Safety
///
/// `to.len()` words at `from` are mapped.
#[inline(always)]
pub unsafe fn copy_raw(from: *const u64, to: &mut [u64]) {
    // SAFETY: it reads what the caller promises, and writes `to`.
    unsafe {
        #[cfg(target_arch = "aarch64")]
        asm!(
            "2: cbz {n}, 3f", "ldr {word}, [{from}], 8", "str {word}, [{to}], 8",
            "sub {n}, {n}, 1", "b 2b", "3:",
            from = inout(reg) from => _, to = inout(reg) to.as_mut_ptr() => _,
            n = inout(reg) to.len() => _, word = out(reg) _, options(nostack),
        );
        #[cfg(target_arch = "x86_64")]
        asm!(
            "rep movsq",
            inout("rsi") from => _, inout("rdi") to.as_mut_ptr() => _, inout("rcx") to.len() => _,
            options(nostack),
        );
    }
}

/// Paints the free stack, runs the operation, and copies the free stack to `image`, deepest first.
///
/// # Safety
///
/// The thread has room for `image` below the caller.
#[inline(never)]
pub unsafe fn image_after(operation: &mut dyn FnMut(), image: &mut [u64]) {
    let bottom: usize;
    // SAFETY: it writes only below the stack pointer, where nothing lives in a function that calls.
    unsafe {
        #[cfg(target_arch = "aarch64")]
        asm!(
            "mov {at}, sp", "2: str {paint}, [{at}, -8]!", "subs {n}, {n}, 1", "b.ne 2b",
            at = out(reg) bottom, paint = in(reg) PAINT, n = inout(reg) image.len() => _,
        );
        #[cfg(target_arch = "x86_64")]
        asm!(
            "lea rdi, [rsp + {offset}]", "mov {offset}, rdi", "rep stosq",
            offset = inout(reg) size_of_val(image).wrapping_neg() => bottom,
            out("rdi") _, inout("rcx") image.len() => _, in("rax") PAINT,
        );
    }
    operation();
    // SAFETY: this is what was painted.
    unsafe { copy_raw(ptr::with_exposed_provenance(bottom), image) };
}

/// What a first program does. Its keys and its ciphertext are on the stack too.
fn exchange_by_value(kem: impl Kem) -> Result<bool, Error> {
    let random = &mut |bytes: &mut [u8]| {
        bytes.fill(7);
        Ok(())
    };
    let key = PrivateKey::generate(kem, random)?;
    let (ciphertext, secret) = key.public_key().encapsulate(random)?;
    Ok(key.decapsulate(&ciphertext)? == secret)
}

/// The room that a batch is promised, however little the other operations get.
const BATCH_KIB: usize = 256;

/// An overflow ends the process. The keys are valid, so each operation takes its deepest path.
/// A whole exchange by value gets `exchange_kib`, for its keys and its ciphertext too.
pub fn check(kib: usize, exchange_kib: usize) -> Verdict {
    let batch_kib = kib.max(BATCH_KIB);
    let (mut deepest, mut image) = ((0, String::new()), vec![0; (batch_kib << 10) / 8]);
    for (way, operations) in all_ways().into_iter().chain(unit_types::ways()) {
        let mut case = Case::new(way, Secrets::Random(0));
        let room = if operations[0].0 == BATCHES[0].0 { batch_kib } else { kib };
        on_thread(room, || operations.iter().for_each(|(_, operation)| operation(&mut case)));
        assert_eq!(on_thread(exchange_kib, || exchange_by_value(way)), Ok(true), "{way:?}");
        for (name, operation) in operations {
            // SAFETY: the main thread has megabytes.
            unsafe { image_after(&mut || operation(&mut case), &mut image) };
            let used = 8 * image.iter().skip_while(|&&word| word == PAINT).count();
            deepest = deepest.max((used, format!("{}, {name}", way.algorithm())));
        }
    }
    let (bytes, name) = deepest;
    Ok(format!(
        "stack: all fit in {kib} KiB, or {batch_kib} KiB for a batch; the deepest takes {bytes} bytes ({name})"
    ))
}

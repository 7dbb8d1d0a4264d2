//! What an AArch64 host expects: DIT around secret work, and assembly that has landing pads and can
//! be unwound. An input lies on a page that faults, so a signal handler sees the code that reads it.

use std::arch::asm;
use std::collections::BTreeSet;
use std::ffi::{c_int, c_void};
use std::hint::black_box;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{mem, ptr};

use fleetkem::internals::given;
use fleetkem::internals::{Cpu, Interleaved, InterleavedKeccak, KeccakKernels, KeccakState};
use fleetkem::{Algorithm, Kem, Schedule, wiping_stack};

use crate::operations::{Case, Secrets};
use crate::{Verdict, verdict};

const PAGE: usize = 4096;
const DIT: u64 = 1 << 24;
/// How many functions `lab/arm/tools/keccak.py` writes.
const PERMUTATIONS: usize = 7;

/// Room for a private key, or for four Keccak states.
#[repr(C, align(4096))]
struct Page([u8; PAGE]);

/// What was going on when the page was first touched.
#[derive(Default)]
struct Touch {
    has_dit: bool,
    /// The start of each function on the stack, from the one that touched it outwards.
    functions: Vec<usize>,
}

static TOUCH: Mutex<Option<Touch>> = Mutex::new(None);

unsafe extern "C" {
    safe fn __getauxval(kind: u64) -> u64;
    #[allow(improper_ctypes, reason = "it only passes the pointer on")]
    fn _Unwind_Backtrace(
        step: unsafe extern "C" fn(*mut c_void, &mut Vec<[usize; 2]>) -> c_int,
        frames: &mut Vec<[usize; 2]>,
    ) -> c_int;
    fn _Unwind_GetIP(frame: *mut c_void) -> usize;
    fn _Unwind_GetRegionStart(frame: *mut c_void) -> usize;
}

/// Capabilities to report besides the system's. QEMU 7.2 has DIT, but does not say so.
static EXTRA_HWCAP: AtomicU64 = AtomicU64::new(0);

// SAFETY: it replaces the C library's function with one of the same signature.
#[unsafe(no_mangle)]
extern "C" fn getauxval(kind: u64) -> u64 {
    __getauxval(kind) | if kind == libc::AT_HWCAP { EXTRA_HWCAP.load(Relaxed) } else { 0 }
}

/// # Safety
///
/// The program can go on with that access to the page.
unsafe fn protect(address: usize, access: c_int) {
    let page = ptr::without_provenance_mut(address & !(PAGE - 1));
    // SAFETY: as the caller promises.
    assert_eq!(unsafe { libc::mprotect(page, PAGE, access) }, 0);
}

unsafe extern "C" fn note_frame(frame: *mut c_void, frames: &mut Vec<[usize; 2]>) -> c_int {
    // SAFETY: the unwinder gave the frame.
    frames.push(unsafe { [_Unwind_GetIP(frame), _Unwind_GetRegionStart(frame)] });
    0
}

extern "C" fn on_fault(_: c_int, fault: &libc::siginfo_t, context: &libc::ucontext_t) {
    let (state, mut frames) = (&context.uc_mcontext, Vec::new());
    // SAFETY: the page was readable and writable before, and no allocator was interrupted.
    unsafe {
        protect(fault.si_addr().addr(), libc::PROT_READ | libc::PROT_WRITE);
        _Unwind_Backtrace(note_frame, &mut frames);
    }
    let interrupted = frames.iter().skip_while(|[address, _]| *address as u64 != state.pc);
    let functions = interrupted.map(|[_, function]| *function).collect();
    *TOUCH.lock().unwrap() = Some(Touch { has_dit: state.pstate & DIT != 0, functions });
}

/// Runs `work` on a page that begins with `bytes`.
#[inline(never)]
fn first_touch(bytes: &[u8], work: &mut dyn FnMut(&mut [u8])) -> Touch {
    let mut page = Box::new(Page([0; PAGE]));
    page.0[..bytes.len()].copy_from_slice(bytes);
    // SAFETY: the handler has the signature that the flag asks for, and opens the page again.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESETHAND;
        libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut());
        protect(page.0.as_ptr().addr(), libc::PROT_NONE);
    }
    work(&mut page.0[..bytes.len()]);
    TOUCH.lock().unwrap().take().expect("the work reads its input")
}

fn dit() -> u64 {
    let state;
    // SAFETY: `check` has found that the CPU has the register.
    unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) state) };
    state
}

fn set_dit(state: u64) {
    // SAFETY: as for `dit`.
    unsafe { asm!("msr s3_3_c4_c2_5, {}", in(reg) state) };
}

fn check_dit(faults: &mut Vec<String>) {
    if first_touch(&[0], &mut |byte| _ = black_box(byte[0])).has_dit {
        faults.push("the control without DIT was not caught".into());
    }
    for before in [DIT, 0] {
        set_dit(before);
        for &algorithm in Algorithm::ALL {
            let c = Case::new(algorithm.with_schedule(Schedule::Expanded), Secrets::Random(0));
            let (mut pk, mut sk, mut ct) = (c.pk.clone(), c.sk.clone(), c.ct[0].clone());
            let (kem, ss) = (c.way, &mut [0; 32]);
            let touches = [
                first_touch(&c.seed, &mut |seed| {
                    kem.keygen_from_seed(seed, &mut pk, &mut sk).unwrap();
                }),
                // The caller's random source reads the coins, so this watches the secret being written.
                first_touch(&[0; 32], &mut |ss| {
                    kem.encapsulate(&mut given(&c.coins), &pk, &mut ct, ss).unwrap();
                }),
                first_touch(&c.sk, &mut |sk| kem.decapsulate(sk, &ct, ss).unwrap()),
            ];
            for (touch, operation) in touches.iter().zip(["keygen", "encaps", "decaps"]) {
                if !touch.has_dit {
                    faults.push(format!("{algorithm}'s {operation} touches a secret without DIT"));
                }
            }
            if dit() != before {
                faults.push(format!("{algorithm} does not restore DIT"));
            }
        }
        let unwound = catch_unwind(|| wiping_stack(|| resume_unwind(Box::new(dit()))));
        if unwound.unwrap_err().downcast_ref() != Some(&DIT) || dit() != before {
            faults.push("wiping_stack does not set DIT, or does not restore it".into());
        }
    }
}

/// Whether a process survives calling a permutation through a pointer, where BTI is enforced.
fn lands_on(address: usize) -> bool {
    const PROT_BTI: c_int = 0x10;
    let mut status = 0;
    // SAFETY: only the child runs the permutation, with room for any one's states.
    unsafe {
        if libc::fork() == 0 {
            // The emulator would report the control's death, and dump its core.
            extern "C" fn refused(_: c_int) {
                // SAFETY: it ends the child.
                unsafe { libc::_exit(1) }
            }
            libc::signal(libc::SIGILL, refused as *const () as usize);
            let permute: extern "C" fn(&mut [u64; 100], &[u64; 24]) = mem::transmute(address);
            protect(address, libc::PROT_READ | libc::PROT_EXEC | PROT_BTI);
            black_box(permute)(&mut [0; 100], &[0; 24]);
            libc::_exit(0);
        }
        libc::wait(&mut status);
    }
    status == 0
}

fn check_assembly(faults: &mut Vec<String>) {
    let mut permutations = BTreeSet::new();
    for cpu in Cpu::all() {
        let Cpu::Neon(neon) = cpu else { continue };
        for states in [1, 2, 4] {
            let touch = first_touch(&[0; PAGE], &mut |page| {
                // SAFETY: the page is aligned, and either type is plain words that fit in it.
                unsafe {
                    match states {
                        1 => neon.permute(&mut *page.as_mut_ptr().cast::<KeccakState>()),
                        _ => neon.permute_interleaved(
                            &mut *page.as_mut_ptr().cast::<Interleaved<4>>(),
                            states,
                        ),
                    }
                }
            });
            if touch.functions.contains(&(check as *const () as usize)) {
                permutations.insert(touch.functions[0]);
            } else {
                faults.push(format!("{states} states on {neon:?}: the stack cannot be unwound"));
            }
        }
    }
    if permutations.len() != PERMUTATIONS {
        faults.push(format!("{} of {PERMUTATIONS} permutations were found", permutations.len()));
    }
    for address in permutations {
        if !lands_on(address) {
            faults.push(format!("the permutation at {address:#x} has no landing pad"));
        } else if lands_on(address + 4) {
            faults.push("the control without a landing pad was not caught".into());
        }
    }
}

#[inline(never)]
pub fn check() -> Verdict {
    use std::arch::is_aarch64_feature_detected as has;
    if !(has!("bti") && has!("sha3")) {
        return Err("this check needs a CPU with BTI and SHA-3, such as QEMU's `max`".into());
    }
    // BTI came with Armv8.5, which requires DIT.
    EXTRA_HWCAP.store(libc::HWCAP_DIT, Relaxed);
    let mut faults = Vec::new();
    check_dit(&mut faults);
    check_assembly(&mut faults);
    verdict(faults, format!("contracts: DIT is set; {PERMUTATIONS} permutations land and unwind"))
}

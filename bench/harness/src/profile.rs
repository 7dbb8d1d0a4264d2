//! A sampling profiler: a timer interrupts the work, and the handler notes where it was.

#![allow(unsafe_code)]

use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const PERIOD_MICROSECONDS: libc::suseconds_t = 97;
const MAX_SAMPLES: usize = 1 << 15;

static TAKEN: AtomicUsize = AtomicUsize::new(0);
static ADDRESSES: [AtomicUsize; MAX_SAMPLES] = [const { AtomicUsize::new(0) }; MAX_SAMPLES];

unsafe extern "C" {
    /// The linker puts it at the executable's first byte.
    static __executable_start: u8;
}

extern "C" fn note(_: libc::c_int, _: *mut libc::siginfo_t, context: *mut libc::ucontext_t) {
    // SAFETY: the kernel gives an SA_SIGINFO handler the interrupted thread's context.
    let registers = unsafe { &(*context).uc_mcontext };
    #[cfg(target_arch = "x86_64")]
    let address = registers.gregs[libc::REG_RIP as usize];
    #[cfg(target_arch = "aarch64")]
    let address = registers.pc;
    if let Some(slot) = ADDRESSES.get(TAKEN.fetch_add(1, Relaxed)) {
        slot.store(address as usize, Relaxed);
    }
}

/// A period of zero stops the timer.
fn set_timer(tv_usec: libc::suseconds_t) {
    let period = libc::timeval { tv_sec: 0, tv_usec };
    let timer = libc::itimerval { it_interval: period, it_value: period };
    // SAFETY: `timer` is valid, and the old one is not asked for.
    assert_eq!(unsafe { libc::setitimer(libc::ITIMER_REAL, &timer, null_mut()) }, 0);
}

/// Repeats `work` until there are `count` samples, and returns them as offsets in the executable.
pub fn sample(count: usize, mut work: impl FnMut()) -> impl Iterator<Item = usize> {
    let count = count.min(MAX_SAMPLES);
    // SAFETY: zeros are a valid `sigaction`, and the handler touches nothing but atomics.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = note as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        assert_eq!(libc::sigaction(libc::SIGALRM, &action, null_mut()), 0);
    }
    TAKEN.store(0, Relaxed);
    set_timer(PERIOD_MICROSECONDS);
    while TAKEN.load(Relaxed) < count {
        work();
    }
    set_timer(0);
    let start = (&raw const __executable_start).addr();
    ADDRESSES[..count].iter().map(move |address| address.load(Relaxed).wrapping_sub(start))
}

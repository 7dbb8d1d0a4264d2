//! Signals to stop, put off until the outputs have been undone.

#![allow(unsafe_code, reason = "std cannot catch a signal")]

use std::io;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

/// The signal that has come, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// From now on a signal to stop only ends a wait and fails [`check`], leaving time to undo. A second
/// one ends the process at once. One that is ignored, as under `nohup`, stays so.
#[cfg(unix)]
pub fn defer() {
    use libc::*;
    extern "C" fn handler(signal: c_int) {
        PENDING.store(signal, SeqCst);
    }
    let limits = [SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU];
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2].into_iter().chain(limits) {
        // SAFETY: all zeros is a valid `sigaction`, and the handler only stores to an atomic.
        unsafe {
            let mut action: sigaction = std::mem::zeroed();
            sigaction(signal, std::ptr::null(), &mut action);
            if action.sa_sigaction == SIG_DFL {
                action.sa_sigaction = handler as extern "C" fn(c_int) as sighandler_t;
                action.sa_flags = SA_RESETHAND;
                sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
    // SAFETY: it installs no handler. A file past its limit is then an error of the write.
    unsafe { signal(SIGXFSZ, SIG_IGN) };
}

/// The same for Ctrl-C and Ctrl-Break, which end no wait.
#[cfg(windows)]
pub fn defer() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }
    extern "system" fn handler(_: u32) -> i32 {
        i32::from(PENDING.swap(1, SeqCst) == 0)
    }
    // SAFETY: that is its signature, and the handler only stores to an atomic.
    unsafe { SetConsoleCtrlHandler(handler, 1) };
}

pub fn check() -> io::Result<()> {
    if PENDING.load(SeqCst) == 0 { Ok(()) } else { Err(io::Error::other("interrupted")) }
}

/// Lets a signal that was put off end the process, so that a shell's loop stops too.
pub fn resume() {
    #[cfg(unix)]
    if let signal @ 1.. = PENDING.load(SeqCst) {
        // SAFETY: its handler was taken off when it came, so this runs no code of ours.
        unsafe { libc::raise(signal) };
    }
}

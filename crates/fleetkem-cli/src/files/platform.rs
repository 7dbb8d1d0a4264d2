//! What differs between Unix and Windows: descriptors and signals.

#![allow(unsafe_code, reason = "std can neither take a descriptor by number nor catch a signal")]

use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::fd::BorrowedFd;
#[cfg(windows)]
use std::os::windows::io::AsHandle;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A copy of an open descriptor. Unlike std's streams it has no buffer, which would keep secrets.
pub fn descriptor(number: i32) -> io::Result<File> {
    // SAFETY: it is a standard stream or listed in /dev/fd, and nothing here closes what it inherited.
    #[cfg(unix)]
    let copy = unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned();
    #[cfg(windows)]
    let copy = match number {
        0 => io::stdin().as_handle().try_clone_to_owned(),
        _ => io::stdout().as_handle().try_clone_to_owned(),
    };
    copy.map(File::from)
}

/// From now on a signal to stop only ends a wait and fails [`check_signals`], leaving time to undo.
/// A second one ends the process at once. One that is ignored, as under `nohup`, stays so.
#[cfg(unix)]
pub fn defer_signals() {
    use libc::*;
    extern "C" fn handler(_: c_int) {
        INTERRUPTED.store(true, SeqCst);
    }
    let limits = [SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGXFSZ];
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
}

/// The same for Ctrl-C and Ctrl-Break, which end no wait.
#[cfg(windows)]
pub fn defer_signals() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }
    extern "system" fn handler(_: u32) -> i32 {
        i32::from(!INTERRUPTED.swap(true, SeqCst))
    }
    // SAFETY: that is its signature, and the handler only stores to an atomic.
    unsafe { SetConsoleCtrlHandler(handler, 1) };
}

pub fn check_signals() -> io::Result<()> {
    if INTERRUPTED.load(SeqCst) { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

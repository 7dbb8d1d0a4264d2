//! Writes memory, reads it and calls functions, as `model/qemu.py` asks over semihosting.
//!
//! A request is seven words: a command, an address and five arguments. A fault ends the emulator.

#![no_std]
#![no_main]

use core::ffi::CStr;

use cortex_m as _;
use cortex_m_rt::{ExceptionFrame, entry, exception};
use cortex_m_semihosting::{debug, nr, syscall};

const WRITE: usize = 1;
const READ: usize = 2;
const CALL: usize = 3;

fn open(path: &CStr, mode: usize) -> usize {
    // SAFETY: the host only reads the path.
    unsafe { syscall!(OPEN, path.as_ptr(), mode, path.count_bytes()) }
}

/// Runs the semihosting `operation`, a read or a write, until all `len` bytes have moved. When the
/// other end closes, it exits.
///
/// # Safety
/// The memory is free for that use.
unsafe fn transfer(operation: usize, file: usize, mut address: usize, mut len: usize) {
    while len > 0 {
        // SAFETY: as the caller promises.
        let left = unsafe { syscall(operation, &[file, address, len]) };
        if left >= len {
            debug::exit(debug::EXIT_SUCCESS);
        }
        (address, len) = (address + len - left, left);
    }
}

/// Calls `function` with four arguments, on the stack whose top is the fifth.
#[unsafe(naked)]
unsafe extern "aapcs" fn call(arguments: &[usize; 5], function: usize) -> usize {
    core::arch::naked_asm!(
        "push {{r4, r5, r6, lr}}",
        "mov r4, sp",
        "mov r5, r1",
        "ldm r0, {{r0-r3, r6}}",
        "mov sp, r6",
        "blx r5",
        "mov sp, r4",
        "pop {{r4, r5, r6, pc}}",
    )
}

#[entry]
fn main() -> ! {
    let requests = open(c"/dev/stdin", nr::open::R_BINARY);
    let replies = open(c"/dev/stdout", nr::open::W_APPEND_BINARY);
    loop {
        let mut request = [0usize; 7];
        // SAFETY: the tests name only memory and functions outside this program.
        unsafe {
            transfer(nr::READ, requests, request.as_mut_ptr() as usize, size_of_val(&request));
            let [command, address, arguments @ ..] = request;
            match command {
                WRITE => transfer(nr::READ, requests, address, arguments[0]),
                READ => transfer(nr::WRITE, replies, address, arguments[0]),
                CALL => {
                    let result = call(&arguments, address);
                    transfer(nr::WRITE, replies, &raw const result as usize, size_of_val(&result));
                }
                _ => fail(),
            }
        }
    }
}

fn fail() -> ! {
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}

#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    fail()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    fail()
}

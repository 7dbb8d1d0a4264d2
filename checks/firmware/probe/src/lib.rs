//! Every operation and kernel as a symbol `GROUP/NAME`, with up to four arguments in registers.
//! `model/image.py` links one group at a time, so an image holds only what its group needs.

#![no_std]

mod controls;
mod hqc;
mod kernels;
mod operations;

#[cfg(not(feature = "portable"))]
const BACKEND: fleetkem::internals::CortexM4 = fleetkem::internals::CortexM4;
#[cfg(feature = "portable")]
const BACKEND: fleetkem::internals::Portable = fleetkem::internals::Portable;

/// Exports closures as the functions of a group.
macro_rules! export {
    ($group:expr => $($name:literal: |$($argument:ident: $Type:ty),*| $(-> $Result:ty)? $body:block)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!($group, "/", $name))]
            extern "C" fn exported($($argument: $Type),*) $(-> $Result)? $body
        };
    )*};
}
use export;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: an undefined instruction faults, which ends the run.
    unsafe { core::arch::asm!("udf #0", options(noreturn, nomem, nostack)) }
}

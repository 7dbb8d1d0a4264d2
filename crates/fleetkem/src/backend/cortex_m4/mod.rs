//! The Cortex-M4 back end: Armv7E-M assembly with the DSP instructions, and no FPU register.
//!
//! The `.s` files hold assembler macros. Each kernel is a naked function that invokes one with the
//! constants of its ring and coding, so one source serves them all, and only those in use take
//! flash. Callers' bytes are read and written as words, so the core's trap on unaligned access
//! must be off, as it is after reset.
//!
//! Every wide instruction lies on a word's boundary, as a load that does not may fail to pipeline.
//! So narrow instructions come in pairs, and any other has the suffix `.w` if it could be narrow.
//! No secret decides an `it`, which the Cortex-M7 is reported to predict like a branch.

/// Tells the assembler of the DSP instructions, where the target does not.
#[cfg(cortex_m33)]
macro_rules! enable_dsp {
    () => {
        ".cpu cortex-m33"
    };
}
#[cfg(not(cortex_m33))]
macro_rules! enable_dsp {
    () => {
        ""
    };
}

/// A naked function's body: `$invocation`, after the macros of `$file`s.
macro_rules! assemble {
    ([$($file:literal),+], $invocation:literal $(, $($operands:tt)*)?) => {
        core::arch::naked_asm!(enable_dsp!(), $(include_str!($file),)+ $invocation $(, $($operands)*)?)
    };
}

mod coding;
#[cfg(not(fleetkem_portable_keccak))]
mod keccak;
mod plantard;
mod ring;
#[cfg(feature = "hqc")]
mod rotation;

use super::{Sm3Block, Sm3Chain, Sm3Kernels};

/// The back end of every build for Armv7E-M, where the instructions are part of the target, and of
/// one for Armv8-M whose user has promised them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CortexM4;

/// For measuring what the arithmetic's assembly saves by itself.
#[cfg(fleetkem_portable_keccak)]
impl super::KeccakKernels for CortexM4 {}

#[unsafe(naked)]
extern "aapcs" fn sm3_compress(chain: &mut Sm3Chain, block: &Sm3Block) {
    assemble!(["common.s", "sm3.s"], "fk_sm3_compress")
}

impl Sm3Kernels for CortexM4 {
    #[inline]
    fn sm3_compress(self, chain: &mut Sm3Chain, block: &Sm3Block) {
        sm3_compress(chain, block);
    }
}

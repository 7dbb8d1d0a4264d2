//! The Cortex-M4 back end: Armv7E-M assembly with the DSP instructions, and no FPU register.
//!
//! The `.s` files hold assembler macros. Each kernel is a naked function that invokes one with the
//! constants of its ring and coding, so one source serves them all, and only those in use take
//! flash. Callers' bytes are read and written as words, so the core's trap on unaligned access
//! must be off, as it is after reset.

/// A naked function's body: `$invocation`, after the macros of `$file`s.
macro_rules! assemble {
    ([$($file:literal),+], $invocation:literal $(, $($operands:tt)*)?) => {
        core::arch::naked_asm!($(include_str!($file),)+ $invocation $(, $($operands)*)?)
    };
}

mod coding;
mod keccak;
mod plantard;
mod ring;

use super::carryless::Carryless;
use super::code_kernels::CodeKernels;
use super::{Sm3Block, Sm3Chain, Sm3Kernels};

/// The back end of every build for Armv7E-M, where the instructions are part of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CortexM4;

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

impl CodeKernels for CortexM4 {
    #[inline]
    fn carryless(self) -> Option<Carryless> {
        None
    }
}

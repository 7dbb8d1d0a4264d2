//! The kernels that multiply in GF(2)\[x\], and the choice between them.
//!
//! A back end with a carry-less multiplier implements the traits of `limbs` for it, adds it here,
//! and returns it from `CodeKernels::carryless`. Nothing in `gf2x` changes.

mod methods;
#[allow(dead_code, reason = "it has the trees of every target")]
mod trees;

pub use methods::{Method, MethodTable, MethodTables};

use super::code_kernels::CodeKernels;
use super::limbs::{LaneKernel, PairKernel};
#[cfg(neon)]
use super::neon::Pmull;
#[cfg(x86_vectors)]
use super::{
    Avx512,
    avx2::{Pclmul, Vpclmul, VpclmulVl},
};
use super::{Cpu, Portable, with_backend};

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carryless {
    Portable,
    #[cfg(x86_vectors)]
    Pclmul(Pclmul),
    #[cfg(x86_vectors)]
    Vpclmul(Vpclmul),
    #[cfg(x86_vectors)]
    VpclmulVl(VpclmulVl),
    #[cfg(x86_vectors)]
    Vpclmul512(Avx512),
    #[cfg(neon)]
    Pmull(Pmull),
}

/// Work that is written once for each number of lanes, whatever the instructions.
pub trait KernelWork: Sized {
    fn on_one_lane<K: LaneKernel>(self, kernel: K);
    #[allow(dead_code, reason = "not every target has such a kernel")]
    fn on_two_lanes<K: PairKernel>(self, kernel: K);
    #[allow(dead_code, reason = "not every target has such a kernel")]
    fn on_four_lanes<K: PairKernel<Narrow: PairKernel>>(self, kernel: K) {
        self.on_two_lanes(kernel.narrow());
    }
}

impl Carryless {
    /// The tables of each kernel that a back end of this target may return, for sizing storage.
    pub const NATIVE_TABLES: &[MethodTables<'static>] = &[
        #[cfg(vectors)]
        trees::PCLMULQDQ,
        #[cfg(x86_vectors)]
        trees::VPCLMULQDQ,
        #[cfg(x86_vectors)]
        trees::VPCLMULQDQ_512,
    ];

    /// The fastest that `cpu` has a proof for.
    #[inline]
    pub fn on(cpu: Cpu) -> Self {
        with_backend!(cpu, |backend| backend.carryless()).unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(x86_vectors)]
            Self::Pclmul(_) => "pclmulqdq",
            #[cfg(x86_vectors)]
            Self::Vpclmul(_) | Self::VpclmulVl(_) => "vpclmulqdq",
            #[cfg(x86_vectors)]
            Self::Vpclmul512(_) => "vpclmulqdq-512",
            #[cfg(neon)]
            Self::Pmull(_) => "pmull",
        }
    }

    /// The planner's trees for it.
    #[inline]
    pub fn tables(self) -> MethodTables<'static> {
        match self {
            Self::Portable => trees::PORTABLE,
            #[cfg(x86_vectors)]
            Self::Pclmul(_) => trees::PCLMULQDQ,
            #[cfg(x86_vectors)]
            Self::Vpclmul(_) | Self::VpclmulVl(_) => trees::VPCLMULQDQ,
            #[cfg(x86_vectors)]
            Self::Vpclmul512(_) => trees::VPCLMULQDQ_512,
            // It has the same limb and leaves, and no timings of its own.
            #[cfg(neon)]
            Self::Pmull(_) => trees::PCLMULQDQ,
        }
    }

    #[inline(always)]
    pub fn run(self, work: impl KernelWork) {
        match self {
            Self::Portable => work.on_one_lane(Portable),
            #[cfg(x86_vectors)]
            Self::Pclmul(kernel) => work.on_one_lane(kernel),
            #[cfg(x86_vectors)]
            Self::Vpclmul(kernel) => work.on_two_lanes(kernel),
            #[cfg(x86_vectors)]
            Self::VpclmulVl(kernel) => work.on_two_lanes(kernel),
            #[cfg(x86_vectors)]
            Self::Vpclmul512(kernel) => work.on_four_lanes(kernel),
            #[cfg(neon)]
            Self::Pmull(kernel) => work.on_one_lane(kernel),
        }
    }
}

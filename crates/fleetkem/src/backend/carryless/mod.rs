//! The kernels that multiply in GF(2)\[x\], and the choice between them.
//!
//! A back end with a carry-less multiplier implements the traits of `limbs` for it, adds it here,
//! and returns it from `CodeKernels::carryless`. Nothing in `gf2x` changes.

mod methods;
#[allow(dead_code, reason = "it has the trees of every target")]
mod trees;

pub use methods::{Method, MethodTable, MethodTables};

#[cfg(target_arch = "x86_64")]
use super::avx2::{Pclmul, Vpclmul, clmul::VpclmulVl};
use super::code_kernels::CodeKernels;
use super::limbs::{LaneKernel, PairKernel};
use super::{Cpu, Portable, with_backend};

/// A kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carryless {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Pclmul(Pclmul),
    #[cfg(target_arch = "x86_64")]
    Vpclmul(Vpclmul),
    #[cfg(target_arch = "x86_64")]
    VpclmulVl(VpclmulVl),
}

/// Work that is written once for each number of lanes, whatever the instructions.
pub trait KernelWork: Sized {
    fn on_one_lane<K: LaneKernel>(self, kernel: K);
    #[allow(dead_code, reason = "not every target has such a kernel")]
    fn on_two_lanes<K: PairKernel>(self, kernel: K);
}

impl Carryless {
    /// The tables of each kernel that a back end of this target may return, for sizing storage.
    pub const NATIVE_TABLES: &[MethodTables<'static>] = &[
        #[cfg(target_arch = "x86_64")]
        trees::PCLMULQDQ,
        #[cfg(target_arch = "x86_64")]
        trees::VPCLMULQDQ,
    ];

    /// The fastest that `cpu` has a proof for.
    #[inline]
    pub fn on(cpu: Cpu) -> Self {
        with_backend!(cpu, |backend| backend.carryless()).unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul(_) => "pclmulqdq",
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul(_) | Self::VpclmulVl(_) => "vpclmulqdq",
        }
    }

    /// The planner's trees for it.
    #[inline]
    pub fn tables(self) -> MethodTables<'static> {
        match self {
            Self::Portable => trees::PORTABLE,
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul(_) => trees::PCLMULQDQ,
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul(_) | Self::VpclmulVl(_) => trees::VPCLMULQDQ,
        }
    }

    #[inline(always)]
    pub fn run(self, work: impl KernelWork) {
        match self {
            Self::Portable => work.on_one_lane(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul(kernel) => work.on_one_lane(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul(kernel) => work.on_two_lanes(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::VpclmulVl(kernel) => work.on_two_lanes(kernel),
        }
    }
}

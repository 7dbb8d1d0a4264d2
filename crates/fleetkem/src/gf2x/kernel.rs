//! Running a plan on each of the three base kernels.

use super::plan::{Method, Plan, scratch_limbs};
use super::split::{self, Multiplier};
use super::{leaf, trees};
#[cfg(target_arch = "x86_64")]
use crate::backend::avx2::{
    Avx512, Pclmul, Vpclmul,
    clmul::{OneLane, TwoLanes, VpclmulVl},
};
use crate::backend::limbs::{Job, LaneKernel, LimbKernel};
use crate::backend::{Cpu, Portable};

/// Words in a limb of a lone product, on every kernel.
pub const LIMB_WORDS: usize = 2;

/// A base kernel that this CPU can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Pclmul(Pclmul),
    #[cfg(target_arch = "x86_64")]
    Vpclmul(Wide),
}

/// The two-lane kernel, and whether AVX-512VL can help it.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wide(Vpclmul, Option<Avx512>);

#[cfg(target_arch = "x86_64")]
impl Wide {
    #[inline(always)]
    fn multiply(self, plan: Plan, job: Job<TwoLanes>, scratch: &mut [TwoLanes]) {
        match self {
            Self(kernel, Some(avx512)) => {
                (&Tree { kernel: VpclmulVl(kernel, avx512), plan }).multiply(job, scratch)
            }
            Self(kernel, None) => (&Tree { kernel, plan }).multiply(job, scratch),
        }
    }
}

impl Kernel {
    /// The fastest that `cpu` has a proof for.
    #[inline]
    pub fn on(cpu: Cpu) -> Self {
        match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(cpu) => cpu
                .vpclmul
                .map(|kernel| Self::Vpclmul(Wide(kernel, cpu.avx512)))
                .or(cpu.pclmul.map(Self::Pclmul))
                .unwrap_or(Self::Portable),
            _ => Self::Portable,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul(_) => "pclmulqdq",
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul(_) => "vpclmulqdq",
        }
    }

    /// The longest product that a plan may make a leaf, in limbs.
    #[cfg(feature = "internals")]
    pub fn longest_leaf(self) -> usize {
        match self {
            Self::Portable => Portable::LONGEST_LEAF,
            #[cfg(target_arch = "x86_64")]
            _ => Pclmul::LONGEST_LEAF,
        }
    }

    /// The planner's tree for a lone product.
    pub fn plan(self) -> Plan<'static> {
        match self {
            Self::Portable => trees::PORTABLE,
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul(_) => trees::PCLMULQDQ,
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul(_) => trees::VPCLMULQDQ,
        }
    }

    /// The words of scratch that are enough on each of this target's kernels. It is for constants.
    pub const fn scratch_words(limbs: usize) -> usize {
        let portable = scratch_limbs(trees::PORTABLE, None, limbs);
        let one_lane = scratch_limbs(trees::PCLMULQDQ, None, limbs);
        let two_lanes = scratch_limbs(trees::VPCLMULQDQ, Some(Self::PAIRS), limbs);
        let x86 = if one_lane > two_lanes { one_lane } else { two_lanes };
        LIMB_WORDS * if cfg!(target_arch = "x86_64") && x86 > portable { x86 } else { portable }
    }

    /// Multiplies operands of one length, in whole limbs, by the planner's tree.
    pub fn multiply(self, job: Job<u64>, scratch: &mut [u64]) {
        self.multiply_by(self.plan(), Self::PAIRS, job, scratch);
    }

    /// Multiplies two pairs of operands, whose limbs alternate, if the kernel has two lanes.
    #[cfg(all(feature = "internals", target_arch = "x86_64"))]
    pub fn multiply_pairs_by(self, plan: Plan, job: Job<u64>, scratch: &mut [u64]) {
        let Self::Vpclmul(wide @ Wide(kernel, _)) = self else {
            panic!("{} has one lane", self.name())
        };
        let (out, a, b) = job;
        wide.multiply(
            plan,
            (kernel.limbs_mut(out), kernel.limbs(a), kernel.limbs(b)),
            kernel.limbs_mut(scratch),
        );
    }

    /// The planner's tree for two products at once.
    pub const PAIRS: Plan<'static> = trees::VPCLMULQDQ_PAIRS;

    /// Multiplies by any tree. A kernel with two lanes follows `pairs` once both are in use.
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn multiply_by(self, plan: Plan, pairs: Plan, job: Job<u64>, scratch: &mut [u64]) {
        debug_assert!(job.1.len() == job.2.len() && job.0.len() == 2 * job.1.len());
        match self {
            Self::Portable => on_words(Portable, &Tree { kernel: Portable, plan }, job, scratch),
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul(kernel) => on_words(kernel, &Tree { kernel, plan }, job, scratch),
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul(wide) => {
                on_words(wide.0.narrow(), &Pairing { wide, plan, pairs }, job, scratch)
            }
        }
    }
}

/// This CPU with fewer and fewer of its extensions masked, which reaches each back end and kernel.
#[cfg(feature = "internals")]
pub fn every_cpu() -> impl Iterator<Item = Cpu> {
    let fastest = Cpu::fastest();
    let masked = match fastest {
        #[cfg(target_arch = "x86_64")]
        Cpu::Avx2(cpu) => {
            let two_lanes = crate::backend::Avx2 { avx512: None, ..cpu };
            let one_lane = crate::backend::Avx2 { vpclmul: None, ..two_lanes };
            let no_lanes = crate::backend::Avx2 { pclmul: None, ..one_lane };
            [
                cpu.pclmul.map(|_| Cpu::Avx2(no_lanes)),
                cpu.vpclmul.map(|_| Cpu::Avx2(one_lane)),
                cpu.avx512.map(|_| Cpu::Avx2(two_lanes)),
            ]
        }
        _ => [None; 3],
    };
    let portable = Some(Cpu::Portable(Portable)).filter(|&portable| portable != fastest);
    portable.into_iter().chain(masked.into_iter().flatten()).chain([fastest])
}

#[inline(always)]
pub fn on_words<K: LimbKernel>(
    kernel: K,
    multiplier: impl Multiplier<Limb = K::Limb>,
    (out, a, b): Job<u64>,
    scratch: &mut [u64],
) {
    multiplier.multiply(
        (kernel.limbs_mut(out), kernel.limbs(a), kernel.limbs(b)),
        kernel.limbs_mut(scratch),
    );
}

/// A plan on one kernel throughout.
pub struct Tree<'a, K> {
    pub kernel: K,
    pub plan: Plan<'a>,
}

impl<K: LaneKernel> Multiplier for &Tree<'_, K> {
    type Limb = K::Limb;

    #[inline(always)]
    fn multiply(self, job: Job<K::Limb>, scratch: &mut [K::Limb]) {
        match self.plan.method(job.1.len()) {
            Method::Leaf => leaf::multiply(self.kernel, job),
            Method::Karatsuba2 if K::LONGEST_LEAF > 1 => {
                split::karatsuba2_over_leaves(self.kernel, self, job, scratch)
            }
            method => split::step(self.kernel, self, method, job, scratch),
        }
    }
}

/// A lone product on two lanes. Four of Toom-3's five sub-products go two at a time, one in each
/// lane, and the fifth is split the same way. So nearly all the work uses both lanes, in half the
/// memory that running two whole products together would take.
#[cfg(target_arch = "x86_64")]
struct Pairing<'a> {
    wide: Wide,
    plan: Plan<'a>,
    pairs: Plan<'a>,
}

#[cfg(target_arch = "x86_64")]
impl Multiplier for &Pairing<'_> {
    type Limb = OneLane;

    #[inline(always)]
    fn multiply(self, job: Job<OneLane>, scratch: &mut [OneLane]) {
        let kernel = self.wide.0.narrow();
        match self.plan.method(job.1.len()) {
            Method::Leaf => leaf::multiply(kernel, job),
            method => split::step(kernel, self, method, job, scratch),
        }
    }

    const INTERLEAVES: bool = true;

    #[inline(always)]
    fn set_two(self, both: &mut [OneLane], i: usize, [first, second]: [OneLane; 2]) {
        self.wide.0.widen_mut(both)[i] = self.wide.0.join(first, second);
    }

    #[inline(always)]
    fn multiply_two(self, (out, a, b): Job<OneLane>, scratch: &mut [OneLane]) {
        let kernel = self.wide.0;
        let job = (kernel.widen_mut(out), kernel.widen(a), kernel.widen(b));
        self.wide.multiply(self.pairs, job, kernel.widen_mut(scratch));
    }
}

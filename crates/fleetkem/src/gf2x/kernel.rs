//! Running a plan on each of the three base kernels.

use super::plan::{Method, Plan, scratch_limbs};
use super::split::{self, Job, Multiplier};
use super::{leaf, trees};
#[cfg(target_arch = "x86_64")]
use crate::backend::avx2::{Pclmul, Vpclmul, clmul::OneLane};
use crate::backend::limbs::{LaneKernel, LimbKernel};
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
    Vpclmul(Vpclmul),
}

impl Kernel {
    /// The fastest that `cpu` has a proof for.
    #[inline]
    pub fn on(cpu: Cpu) -> Self {
        match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(cpu) => cpu
                .vpclmul
                .map(Self::Vpclmul)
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
        let two_lanes = scratch_limbs(trees::VPCLMULQDQ, Some(trees::VPCLMULQDQ_PAIRS), limbs);
        let x86 = if one_lane > two_lanes { one_lane } else { two_lanes };
        LIMB_WORDS * if cfg!(target_arch = "x86_64") && x86 > portable { x86 } else { portable }
    }

    /// Multiplies operands of one length, in whole limbs, by the planner's tree.
    pub fn multiply(self, job: Job<u64>, scratch: &mut [u64]) {
        self.multiply_by(self.plan(), trees::VPCLMULQDQ_PAIRS, job, scratch);
    }

    /// Multiplies by any tree. A kernel with two lanes follows `pairs` once both are in use.
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn multiply_by(self, plan: Plan, pairs: Plan, job: Job<u64>, scratch: &mut [u64]) {
        debug_assert!(job.1.len() == job.2.len() && job.0.len() == 2 * job.1.len());
        match self {
            Self::Portable => on_words(Portable, &Tree { kernel: Portable, plan }, job, scratch),
            #[cfg(target_arch = "x86_64")]
            Self::Pclmul(kernel) => on_words(kernel, &Tree { kernel, plan }, job, scratch),
            #[cfg(target_arch = "x86_64")]
            Self::Vpclmul(kernel) => {
                on_words(
                    kernel.narrow(),
                    &Pairing { plan, pairs: Tree { kernel, plan: pairs } },
                    job,
                    scratch,
                );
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
            let one_lane = crate::backend::Avx2 { vpclmul: None, avx512: None, ..cpu };
            let no_lanes = crate::backend::Avx2 { pclmul: None, ..one_lane };
            [cpu.pclmul.map(|_| Cpu::Avx2(no_lanes)), cpu.vpclmul.map(|_| Cpu::Avx2(one_lane))]
        }
        _ => [None; 2],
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

    fn multiply(self, (out, a, b): Job<K::Limb>, scratch: &mut [K::Limb]) {
        match self.plan.method(a.len()) {
            Method::Leaf => leaf::multiply(self.kernel, out, a, b),
            method => split::step(self.kernel, self, method, (out, a, b), scratch),
        }
    }
}

/// A lone product on two lanes. Its sub-products of equal length go two at a time, one in each
/// lane, and the one left over is split the same way. So nearly all the work uses both lanes, in
/// half the memory that running two whole products together would take.
#[cfg(target_arch = "x86_64")]
struct Pairing<'a> {
    plan: Plan<'a>,
    pairs: Tree<'a, Vpclmul>,
}

#[cfg(target_arch = "x86_64")]
impl Multiplier for &Pairing<'_> {
    type Limb = OneLane;

    fn multiply(self, (out, a, b): Job<OneLane>, scratch: &mut [OneLane]) {
        let kernel = self.pairs.kernel.narrow();
        match self.plan.method(a.len()) {
            Method::Leaf => leaf::multiply(kernel, out, a, b),
            method => split::step(kernel, self, method, (out, a, b), scratch),
        }
    }

    fn multiply_two(
        self,
        [(out0, a0, b0), (out1, a1, b1)]: [Job<OneLane>; 2],
        scratch: &mut [OneLane],
    ) {
        let kernel = self.pairs.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                // Each output has just the room for an operand of both products.
                for (both, first, second) in [(&mut *out0, a0, a1), (&mut *out1, b0, b1)] {
                    for ((both, &first), &second) in
                        kernel.widen(both).iter_mut().zip(first).zip(second)
                    {
                        *both = kernel.join(first, second);
                    }
                }
                let misaligned = (scratch.as_ptr().addr() / size_of::<OneLane>()) & 1;
                let (products, scratch) =
                    kernel.widen(&mut scratch[misaligned..]).split_at_mut(out0.len());
                (&self.pairs).multiply((products, kernel.widen(out0), kernel.widen(out1)), scratch);
                for ((both, first), second) in products.iter().zip(out0).zip(out1) {
                    [*first, *second] = both.split();
                }
            },
        );
    }
}

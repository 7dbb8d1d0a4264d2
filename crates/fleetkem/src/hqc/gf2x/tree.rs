//! Running a tree on any kernel.

use super::leaf;
use super::lengths::LONGEST_PAIRED_ON_FOUR_LANES;
use super::split::{self, Multiplier};
use crate::backend::carryless::{Carryless, KernelWork, Method, MethodTable, MethodTables};
use crate::backend::limbs::{Job, LaneKernel, LimbKernel, PairKernel};

/// Words in a limb of a lone product, on every kernel.
pub const LIMB_WORDS: usize = 2;

impl Carryless {
    /// Multiplies operands of one length, in whole limbs, by the planner's tree.
    pub fn multiply(self, job: Job<u64>, scratch: &mut [u64]) {
        self.multiply_by(self.tables(), job, scratch);
    }

    /// Multiplies by any tree.
    pub fn multiply_by(self, tables: MethodTables, job: Job<u64>, scratch: &mut [u64]) {
        debug_assert!(job.1.len() == job.2.len() && job.0.len() == 2 * job.1.len());
        self.run(Product { tables, job, scratch });
    }
}

struct Product<'a> {
    tables: MethodTables<'a>,
    job: Job<'a, u64>,
    scratch: &'a mut [u64],
}

impl KernelWork for Product<'_> {
    #[inline(always)]
    fn on_one_lane<K: LaneKernel>(self, kernel: K) {
        on_words(kernel, &Tree { kernel, methods: self.tables.lone }, self.job, self.scratch);
    }

    #[inline(always)]
    fn on_two_lanes<K: PairKernel>(self, kernel: K) {
        let pairs = &Tree { kernel, methods: self.tables.pairs.expect(HAS_TABLES) };
        let lone: &Pairing<_, _> = &Pairing { kernel, methods: self.tables.lone, pairs };
        on_words(kernel.narrow(), lone, self.job, self.scratch);
    }

    #[inline(always)]
    fn on_four_lanes<K: PairKernel<Narrow: PairKernel>>(self, kernel: K) {
        let fours = &Tree { kernel, methods: self.tables.fours.expect(HAS_TABLES) };
        let pairs: &Pairing<_, _> =
            &Pairing { kernel, methods: self.tables.pairs.expect(HAS_TABLES), pairs: fours };
        let lone: &Pairing<_, _, LONGEST_PAIRED_ON_FOUR_LANES> =
            &Pairing { kernel: kernel.narrow(), methods: self.tables.lone, pairs };
        on_words(kernel.narrow().narrow(), lone, self.job, self.scratch);
    }
}

const HAS_TABLES: &str = "a kernel has a table for each number of its lanes";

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

/// A tree on one kernel throughout.
pub struct Tree<'a, K> {
    pub kernel: K,
    pub methods: MethodTable<'a>,
}

impl<K: LaneKernel> Multiplier for &Tree<'_, K> {
    type Limb = K::Limb;

    #[inline(always)]
    fn multiply(self, job: Job<K::Limb>, scratch: &mut [K::Limb]) {
        match self.methods.method(job.1.len()) {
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
/// memory that running two whole products together would take. With four lanes, each pair
/// pairs up its own sub-products again.
struct Pairing<'a, K, M, const LONGEST: usize = { usize::MAX }> {
    kernel: K,
    methods: MethodTable<'a>,
    pairs: M,
}

impl<K: PairKernel, M: Multiplier<Limb = K::Limb>, const LONGEST: usize> Multiplier
    for &Pairing<'_, K, M, LONGEST>
{
    type Limb = <K::Narrow as LimbKernel>::Limb;

    #[inline(always)]
    fn multiply(self, job: Job<Self::Limb>, scratch: &mut [Self::Limb]) {
        let kernel = self.kernel.narrow();
        match self.methods.method(job.1.len()) {
            Method::Leaf => leaf::multiply(kernel, job),
            method => split::step(kernel, self, method, job, scratch),
        }
    }

    const INTERLEAVES: bool = true;
    const LONGEST_PAIRED: usize = LONGEST;

    #[inline(always)]
    fn set_two(self, both: &mut [Self::Limb], i: usize, [first, second]: [Self::Limb; 2]) {
        let kernel = self.kernel;
        kernel.widen_mut(both)[i] = kernel.join(first, second);
    }

    #[inline(always)]
    fn multiply_two(self, (out, a, b): Job<Self::Limb>, scratch: &mut [Self::Limb]) {
        let kernel = self.kernel;
        let job = (kernel.widen_mut(out), kernel.widen(a), kernel.widen(b));
        self.pairs.multiply(job, kernel.widen_mut(scratch));
    }
}

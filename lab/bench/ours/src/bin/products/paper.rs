//! The paper's own configuration, to measure against: 256-bit limbs, nine PCLMULQDQs to a base
//! product, and any tree. Short products are compiled for their lengths, as in the paper's code.

use fleetkem::internals::avx2::Pclmul;
use fleetkem::internals::hqc::{
    Leaf2, Method, MethodTable, Multiplier, add, karatsuba2, on_words, step, toom3, unrolled,
};
use fleetkem::internals::limbs::{Job, LimbKernel};

use crate::paper_limb::{PaperKernel, PaperLimb};

/// Evaluates `$body` out of line, with the kernel's instructions.
macro_rules! enter {
    ($kernel:expr, |$job:ident, $scratch:ident| $body:expr) => {
        $kernel.enter(
            $job,
            $scratch,
            #[inline(always)]
            move |$job, $scratch| $body,
        )
    };
}

/// Words in one of the paper's limbs.
const LIMB_WORDS: usize = 4;

/// A tree over the paper's limbs: the method for each length, from 0. Lengths 2 and 3 take
/// Karatsuba in that many pieces, which wins at any weight that the paper tries.
pub struct Paper {
    pub proof: Pclmul,
    pub methods: Vec<Method>,
}

impl Paper {
    /// Multiplies operands of one length, in whole limbs, with scratch ten times as long.
    pub fn multiply_words(&self, job: Job<u64>, scratch: &mut [u64]) {
        on_words(PaperKernel(self.proof), self, job, scratch);
    }

    /// Multiplies in the shape of the official code: Toom-3 with W = x⁶⁴, over five products that
    /// are each padded to `padded` limbs and follow the tree.
    pub fn multiply_padded(&self, padded: usize, job: Job<u64>, scratch: &mut [u64]) {
        let below = Padded { paper: self, words: LIMB_WORDS * padded };
        enter!(self.proof, |job, scratch| toom3(&below, job, scratch));
    }

    #[inline(always)]
    fn unrolled<const N: usize>(
        &self,
        pieces: usize,
        job: Job<PaperLimb>,
        scratch: &mut [PaperLimb],
    ) {
        enter!(self.proof, |job, scratch| {
            let job = (&mut job.0[..2 * N], &job.1[..N], &job.2[..N]);
            let registers = &mut [job.1[0]; 8];
            match (N, pieces) {
                (2, _) => karatsuba2(Base, job, registers),
                (3, _) => equal_thirds(Base, job, registers),
                (_, 2) => karatsuba2(self, job, scratch),
                _ => equal_thirds(self, job, scratch),
            }
        });
    }
}

impl Multiplier for &Paper {
    type Limb = PaperLimb;

    #[inline(always)]
    fn multiply(self, job: Job<PaperLimb>, scratch: &mut [PaperLimb]) {
        #[inline(never)]
        fn any_length(
            paper: &Paper,
            out: &mut [PaperLimb],
            a: &[PaperLimb],
            b: &[PaperLimb],
            scratch: &mut [PaperLimb],
        ) {
            let (kernel, limbs, job) = (PaperKernel(paper.proof), a.len(), (out, a, b));
            match (limbs, MethodTable(&paper.methods).method(limbs)) {
                (1, _) => enter!(kernel, |job, scratch| Base.multiply(job, scratch)),
                (4, Method::Karatsuba2) => paper.unrolled::<4>(2, job, scratch),
                (5, Method::Karatsuba2) => paper.unrolled::<5>(2, job, scratch),
                (6, Method::Karatsuba2) => paper.unrolled::<6>(2, job, scratch),
                (7, Method::Karatsuba2) => paper.unrolled::<7>(2, job, scratch),
                (8, Method::Karatsuba2) => paper.unrolled::<8>(2, job, scratch),
                (9, Method::Karatsuba2) => paper.unrolled::<9>(2, job, scratch),
                (9, Method::Karatsuba3) => paper.unrolled::<9>(3, job, scratch),
                (_, Method::Karatsuba3) if limbs.is_multiple_of(3) => {
                    enter!(kernel, |job, scratch| equal_thirds(paper, job, scratch));
                }
                (_, method) => step(kernel, paper, method, job, scratch),
            }
        }
        match job.1.len() {
            2 => self.unrolled::<2>(2, job, scratch),
            3 => self.unrolled::<3>(3, job, scratch),
            _ => any_length(self, job.0, job.1, job.2, scratch),
        }
    }
}

/// The base product: two levels of Karatsuba.
#[derive(Clone, Copy)]
struct Base;

impl Multiplier for Base {
    type Limb = PaperLimb;

    #[inline(always)]
    fn multiply(self, (out, a, b): Job<PaperLimb>, _: &mut [PaperLimb]) {
        let (a, b) = (a[0].split(), b[0].split());
        let mut product = [a[0]; 4];
        unrolled::<Leaf2, _>((&mut product, &a, &b));
        out[0] = PaperLimb::join(product[0], product[1]);
        out[1] = PaperLimb::join(product[2], product[3]);
    }
}

/// Karatsuba in three equal pieces, in fewer passes than the general method and more scratch.
#[inline(always)]
fn equal_thirds<M: Multiplier>(below: M, (out, a, b): Job<M::Limb>, scratch: &mut [M::Limb]) {
    let k = a.len() / 3;
    let (cross, scratch) = scratch.split_at_mut(6 * k);
    let (a_sum, scratch) = scratch.split_at_mut(k);
    let (b_sum, scratch) = scratch.split_at_mut(k);
    macro_rules! products {
        ($($slot:literal: $i:literal $j:literal),*) => {$(
            add(a_sum, &a[$i * k..][..k], &a[$j * k..][..k]);
            add(b_sum, &b[$i * k..][..k], &b[$j * k..][..k]);
            below.multiply((&mut cross[$slot * 2 * k..][..2 * k], a_sum, b_sum), scratch);
            below.multiply((&mut out[$slot * 2 * k..][..2 * k], &a[$slot * k..][..k], &b[$slot * k..][..k]), scratch);
        )*};
    }
    products!(0: 0 1, 1: 0 2, 2: 1 2);
    for i in 0..k {
        let (d1, d2) = (out[k + i] ^ out[2 * k + i], out[3 * k + i] ^ out[4 * k + i]);
        let (low, high) = (out[i] ^ d1, d2 ^ out[5 * k + i]);
        out[k + i] = low ^ cross[i];
        out[2 * k + i] = low ^ d2 ^ cross[k + i] ^ cross[2 * k + i];
        out[3 * k + i] = high ^ d1 ^ cross[3 * k + i] ^ cross[4 * k + i];
        out[4 * k + i] = high ^ cross[5 * k + i];
    }
}

struct Padded<'a> {
    paper: &'a Paper,
    words: usize,
}

impl Multiplier for &Padded<'_> {
    type Limb = u64;

    #[inline(always)]
    fn multiply(self, (out, a, b): Job<u64>, scratch: &mut [u64]) {
        let misaligned = scratch.as_ptr().align_offset(size_of::<PaperLimb>());
        let (product, scratch) = scratch[misaligned..].split_at_mut(2 * self.words);
        let (padded_a, scratch) = scratch.split_at_mut(self.words);
        let (padded_b, scratch) = scratch.split_at_mut(self.words);
        for (padded, operand) in [(&mut *padded_a, a), (&mut *padded_b, b)] {
            padded[..operand.len()].copy_from_slice(operand);
            padded[operand.len()..].fill(0);
        }
        self.paper.multiply_words((product, padded_a, padded_b), scratch);
        out.copy_from_slice(&product[..out.len()]);
    }
}

#[cfg(test)]
mod tests {
    use fleetkem_plan::Tree;

    use super::Method::*;
    use super::*;

    #[test]
    #[ignore = "it needs a CPU with AVX2 and PCLMULQDQ"]
    fn the_papers_configuration_multiplies_by_any_of_its_trees() {
        let proof = fleetkem::internals::Avx2::detect().and_then(|cpu| cpu.pclmul).unwrap();
        let words: Vec<_> =
            (1..2000u64).map(|i| (i * i).wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect();
        let check = |len: usize, multiply: &dyn Fn(Job<u64>, &mut [u64])| {
            let (a, b, mut scratch) =
                (&words[..len], &words[1000..][..len], vec![!0; fleetkem::gf2x::scratch_len(len)]);
            let [mut product, mut expected] = [0, 1].map(|dirt| vec![dirt; 2 * len]);
            multiply((&mut product, a, b), &mut scratch[..10 * len]);
            fleetkem::gf2x::multiply(&mut expected, a, b, &mut scratch).unwrap();
            assert!(product == expected, "{len} words");
        };
        for weight in [1.0, 14.0, 15.0] {
            let mut paper = Paper { proof, methods: vec![Leaf] };
            for limbs in 1..=226 {
                let planned =
                    format!("{:?}", Tree::weighted(256 * limbs, weight).unwrap().root().method);
                let methods = [Leaf, Karatsuba2, Karatsuba3, Karatsuba5, Toom3];
                paper
                    .methods
                    .extend(methods.into_iter().find(|method| format!("{method:?}") == planned));
                check(4 * limbs, &|job, scratch| paper.multiply_words(job, scratch));
            }
        }
        for (len, padded, split) in
            [(277, 24, Karatsuba3), (561, 48, Karatsuba3), (901, 80, Karatsuba5)]
        {
            let paper = Paper { proof, methods: [vec![Karatsuba2; padded], vec![split]].concat() };
            check(len, &|job, scratch| paper.multiply_padded(padded, job, scratch));
        }
    }
}

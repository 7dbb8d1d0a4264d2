//! The AKCN-MLWE paper's product in a truncated ring. Karatsuba's method takes four multiplications
//! for a slot, to schoolbook's five:
//!
//! (a₀ + a₁X)(b₀ + b₁X) = a₀b₀ + γ·a₁b₁ + ((a₀ + a₁)(b₀ + b₁) − a₀b₀ − a₁b₁)·X  modulo X² − γ
//!
//! As in the library, terms are summed in 32 bits and reduced once.

use std::hint::black_box;

use fleetkem::internals::poly::{BLOCK, N, Poly};
use fleetkem::internals::rings::NttRing;
use fleetkem::internals::twiddles::one_and_gamma;
use fleetkem::internals::{Kernels, Portable};

pub trait Karatsuba: Kernels {
    /// `multiply_add`, with its bounds and its factor.
    fn karatsuba<R: NttRing>(self, sum: &mut Poly, a: &[Poly], b: &[Poly]);
}

/// A way to multiply the slots of the NTT domain.
pub trait Product<B>: 'static {
    fn name<R: NttRing>() -> &'static str;
    fn multiply_add<R: NttRing>(backend: B, sum: &mut Poly, a: &[Poly], b: &[Poly]);
}

pub struct ByLibrary;
pub struct ByKaratsuba;

impl<B: Kernels> Product<B> for ByLibrary {
    fn name<R: NttRing>() -> &'static str {
        if R::SLOT_LEN == 1 { "pointwise" } else { "schoolbook" }
    }

    #[inline]
    fn multiply_add<R: NttRing>(backend: B, sum: &mut Poly, a: &[Poly], b: &[Poly]) {
        backend.multiply_add::<R, N>(sum, a, b);
    }
}

impl<B: Karatsuba> Product<B> for ByKaratsuba {
    fn name<R: NttRing>() -> &'static str {
        "Karatsuba"
    }

    #[inline]
    fn multiply_add<R: NttRing>(backend: B, sum: &mut Poly, a: &[Poly], b: &[Poly]) {
        backend.karatsuba::<R>(sum, a, b);
    }
}

/// γ for each slot, in its odd coefficient.
fn gammas<R: NttRing>() -> &'static Poly {
    const { assert!(R::SLOT_LEN == 2) };
    let [values, _] = const { &one_and_gamma::<R, N>() };
    values
}

impl Karatsuba for Portable {
    fn karatsuba<R: NttRing>(self, sum: &mut Poly, a: &[Poly], b: &[Poly]) {
        for (index, sum) in sum.0.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let slot = |f: &Poly, i: usize| {
                let block = &f.0.as_chunks::<BLOCK>().0[index];
                (i32::from(block[2 * i]), i32::from(block[2 * i + 1]))
            };
            let mut wide = [[0; BLOCK / 2]; 2];
            for (a, b) in a.iter().zip(b) {
                let [even, odd] = &mut wide;
                for (i, (even, odd)) in even.iter_mut().zip(odd).enumerate() {
                    let ((a0, a1), (b0, b1)) = (slot(a, i), slot(b, i));
                    let (low, high) = (a0 * b0, a1 * b1);
                    *even +=
                        low + i32::from(R::MODULUS.montgomery(high)) * slot(gammas::<R>(), i).1;
                    *odd += (a0 + a1) * (b0 + b1) - low - high;
                }
                // The compiler vectorises each loop better if it cannot merge them.
                black_box(&wide);
            }
            let [even, odd] = black_box(wide.map(|half| half.map(|x| R::MODULUS.montgomery(x))));
            for (i, pair) in sum.as_chunks_mut().0.iter_mut().enumerate() {
                *pair = [pair[0] + even[i], pair[1] + odd[i]];
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use fleetkem::internals::Avx2;
    use fleetkem::internals::avx2::ymm::Ymm;
    use fleetkem::internals::butterfly::Residues;
    use fleetkem::internals::vector::{Register, VectorBackend};

    use super::{Karatsuba, N, NttRing, Poly, gammas};

    /// The even lanes.
    const EVEN: u32 = 0xffff;
    /// The bytes that exchange the two coefficients of each slot.
    const SWAP: [u8; 16] = [2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13];

    /// The product's even and odd coefficients, in 32 bits.
    #[inline(always)]
    fn term<R: NttRing>(a: Ymm, b: Ymm, gamma: Ymm) -> [Ymm; 2] {
        let swap = a.cpu().load_halves(&SWAP, &SWAP);
        let sum_overflows = const { 2 * R::FORWARD.output > i16::MAX as i32 };
        let b = if sum_overflows { b.reduce(R::MODULUS) } else { b };
        let (low, high) = ((a & EVEN).mul_pairs(b), (a & !EVEN).mul_pairs(b));
        let middle = ((a + a.shuffle_bytes(swap)) & EVEN).mul_pairs(b + b.shuffle_bytes(swap));
        // Reduced where it lies, a₁b₁ lands in the odd lanes, which γ is in.
        let reduced = high - high.shl32(16).mul_low(R::MODULUS.inverse).mul_high(R::MODULUS.q);
        [low.add32((reduced & !EVEN).mul_pairs(gamma)), middle.sub32(low).sub32(high)]
    }

    #[inline(always)]
    fn add_terms<R: NttRing>(zero: Ymm, sum: &mut Poly, a: &[Poly], b: &[Poly]) {
        for index in 0..N / Ymm::LANES {
            let (gamma, mut wide) = (zero.load(&gammas::<R>().0, index), [zero; 2]);
            for (a, b) in a.iter().zip(b) {
                let (a, b) = (zero.load(&a.0, index), zero.load(&b.0, index));
                wide = Ymm::add_wide(wide, term::<R>(a, b, gamma));
            }
            let reduced = Ymm::montgomery(wide, R::MODULUS, true);
            (reduced + zero.load(&sum.0, index)).store(&mut sum.0, index);
        }
    }

    impl Karatsuba for Avx2 {
        fn karatsuba<R: NttRing>(self, sum: &mut Poly, a: &[Poly], b: &[Poly]) {
            self.enter(
                // With their number known, the terms unroll, as the library's do.
                #[inline(always)]
                |zero| match a.len() {
                    1 => add_terms::<R>(zero, sum, &a[..1], &b[..1]),
                    2 => add_terms::<R>(zero, sum, &a[..2], &b[..2]),
                    3 => add_terms::<R>(zero, sum, &a[..3], &b[..3]),
                    _ => add_terms::<R>(zero, sum, a, b),
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fleetkem::internals::rings::{Ring3329, Ring7681Truncated};
    use fleetkem::internals::{Cpu, RingKernels, bounds};

    use super::*;
    use crate::{canonical_bytes, random_poly};

    /// Every pair of slots has another of the 16 choices of sign for its operands' coefficients.
    fn extreme(size: i32, shift: usize) -> Poly {
        Poly(from_fn(|i| size as i16 * if (i / 4) >> (shift + i % 2) & 1 == 0 { 1 } else { -1 }))
    }

    fn equals_schoolbook<R: NttRing>(backend: impl Karatsuba) {
        for terms in 1..=R::MAX_TERMS.min(4) {
            let random = |seed| (0..terms).map(|j| random_poly::<R>(seed + j)).collect();
            let at_limit = |size, shift| (0..terms).map(|_| extreme(size, shift)).collect();
            let operands: [[Vec<Poly>; 2]; 2] = [
                [random(1), random(5)],
                [at_limit(bounds::field(R::Q), 0), at_limit(R::FORWARD.output, 2)],
            ];
            for [a, b] in operands {
                let [mut sum, mut expected] = [0, 0].map(random_poly::<R>);
                backend.karatsuba::<R>(&mut sum, &a, &b);
                Portable.multiply_add::<R, N>(&mut expected, &a, &b);
                assert_eq!(canonical_bytes::<R>(&sum), canonical_bytes::<R>(&expected));
            }
        }
    }

    #[test]
    fn karatsuba_equals_schoolbook_on_each_back_end() {
        for (_, cpu) in ours::implementations() {
            fleetkem::__with_backend!(cpu, |backend| {
                equals_schoolbook::<Ring3329>(backend);
                equals_schoolbook::<Ring7681Truncated>(backend);
            });
        }
    }
}

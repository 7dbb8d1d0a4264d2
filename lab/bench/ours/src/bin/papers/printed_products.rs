//! The AKCN-MLWE paper's products of NTT slots on AVX2, instruction for instruction: its schoolbook
//! Algorithm 6, its Karatsuba Algorithm 7, and the full transform's pointwise product.
//!
//! They multiply 16-bit lanes by `vpmullw` and `vpmulhw`, where the library uses `vpmaddwd`. As in
//! the paper, a slot's two coefficients lie in the same lane of neighbouring vectors.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::hint::black_box;
use std::mem::transmute;

use fleetkem::internals::poly::{N, Poly};
use fleetkem::internals::rings::{NttRing, Ring7681};
use harness::{Work, Worker, bytes};

const Q: i16 = Ring7681::Q;
const LANES: usize = 16;

type Vectors = [__m256i; N / LANES];
/// Sixteen values of 32 bits, as their low and their high halves.
type Halves = [__m256i; 2];
/// The same, unpacked into 32-bit lanes.
#[derive(Clone, Copy)]
struct Wide([__m256i; 2]);

/// Factors in [0, q), a modulus X² − r for each slot, and the sum of products times 2⁻¹⁶.
struct Operands<const TERMS: usize> {
    a: [Poly; TERMS],
    b: [Poly; TERMS],
    /// r·2¹⁶, in the place of each slot's first coefficient.
    r: Poly,
    sum: Poly,
}

fn vectors(f: &Poly) -> &Vectors {
    // SAFETY: a `Poly` has the size and alignment of 16 vectors, and any bits suit both.
    unsafe { transmute(f) }
}

fn vectors_mut(f: &mut Poly) -> &mut Vectors {
    // SAFETY: as above.
    unsafe { transmute(f) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn multiply(x: __m256i, y: __m256i) -> Halves {
    let high;
    // SAFETY: it has no effect but its result. Given the intrinsic, the compiler may join the two
    // halves into other instructions than the paper's.
    unsafe {
        std::arch::asm!("vpmulhw {}, {}, {}", lateout(ymm_reg) high, in(ymm_reg) x, in(ymm_reg) y,
            options(pure, nomem, nostack, preserves_flags));
    }
    [_mm256_mullo_epi16(x, y), high]
}

#[inline]
#[target_feature(enable = "avx2")]
fn montgomery([low, high]: Halves) -> __m256i {
    let multiple = _mm256_mullo_epi16(low, _mm256_set1_epi16(Ring7681::MODULUS.inverse));
    _mm256_sub_epi16(high, _mm256_mulhi_epi16(multiple, _mm256_set1_epi16(Q)))
}

impl Wide {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn of([low, high]: Halves) -> Self {
        Self([_mm256_unpacklo_epi16(low, high), _mm256_unpackhi_epi16(low, high)])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn add(self, Self([low, high]): Self) -> Self {
        Self([_mm256_add_epi32(self.0[0], low), _mm256_add_epi32(self.0[1], high)])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn sub(self, Self([low, high]): Self) -> Self {
        Self([_mm256_sub_epi32(self.0[0], low), _mm256_sub_epi32(self.0[1], high)])
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn reduce(self) -> __m256i {
        let ([x, y], mask) = (self.0, _mm256_set1_epi32(0xffff));
        montgomery([
            _mm256_packus_epi32(_mm256_and_si256(x, mask), _mm256_and_si256(y, mask)),
            _mm256_packus_epi32(_mm256_srli_epi32::<16>(x), _mm256_srli_epi32::<16>(y)),
        ])
    }
}

/// (a + bX)(c + dX) modulo X² − r, unreduced.
#[inline]
#[target_feature(enable = "avx2")]
fn slot_product<const KARATSUBA: bool>([a, b, c, d, r]: [__m256i; 5]) -> [Wide; 2] {
    let (ac, bd) = (Wide::of(multiply(a, c)), multiply(b, d));
    let odd = if KARATSUBA {
        let middle = multiply(_mm256_add_epi16(a, b), _mm256_add_epi16(c, d));
        Wide::of(middle).sub(ac.add(Wide::of(bd)))
    } else {
        Wide::of(multiply(a, d)).add(Wide::of(multiply(b, c)))
    };
    [ac.add(Wide::of(multiply(r, montgomery(bd)))), odd]
}

/// Only two products fit Montgomery's range, so a third is reduced apart, as the paper has it.
#[target_feature(enable = "avx2")]
fn truncated<const TERMS: usize, const KARATSUBA: bool>(x: &mut Operands<TERMS>) {
    for (pair, sums) in vectors_mut(&mut x.sum).as_chunks_mut().0.iter_mut().enumerate() {
        let (i, mut sum) = (2 * pair, [_mm256_setzero_si256(); 2]);
        let term = |j: usize| {
            let (a, b) = (vectors(&x.a[j]), vectors(&x.b[j]));
            slot_product::<KARATSUBA>([a[i], a[i + 1], b[i], b[i + 1], vectors(&x.r)[i]])
        };
        for j in (0..TERMS).step_by(2) {
            let [mut even, mut odd] = term(j);
            if j + 1 < TERMS {
                let next = term(j + 1);
                (even, odd) = (even.add(next[0]), odd.add(next[1]));
            }
            sum = [_mm256_add_epi16(sum[0], even.reduce()), _mm256_add_epi16(sum[1], odd.reduce())];
        }
        *sums = sum;
    }
}

#[target_feature(enable = "avx2")]
fn pointwise<const TERMS: usize>(x: &mut Operands<TERMS>) {
    for (i, sum) in vectors_mut(&mut x.sum).iter_mut().enumerate() {
        *sum = x.a.iter().zip(&x.b).fold(_mm256_setzero_si256(), |sum, (a, b)| {
            _mm256_add_epi16(sum, montgomery(multiply(vectors(a)[i], vectors(b)[i])))
        });
    }
}

impl<const TERMS: usize> Operands<TERMS> {
    fn new() -> Self {
        let random = |seed| {
            let bytes = bytes(seed, 2 * N);
            Poly(from_fn(|i| i16::from_le_bytes(bytes.as_chunks().0[i]).rem_euclid(Q)))
        };
        Self { a: from_fn(random), b: from_fn(|j| random(4 + j)), r: random(8), sum: random(9) }
    }

    /// Checks `sum` against the definition.
    fn is_right(&self, has_pairs: bool) -> bool {
        let at = |f: &Poly, i: usize| i64::from(f.0[i]);
        // Everything is multiplied by 2¹⁶, which `r` already is.
        let term = |a: &Poly, b: &Poly, i: usize| match (has_pairs, i & LANES == 0, i ^ LANES) {
            (false, ..) => (at(a, i) * at(b, i)) << 16,
            (true, true, j) => ((at(a, i) * at(b, i)) << 16) + at(&self.r, i) * at(a, j) * at(b, j),
            (true, false, j) => (at(a, i) * at(b, j) + at(a, j) * at(b, i)) << 16,
        };
        (0..N).all(|i| {
            let exact: i64 = self.a.iter().zip(&self.b).map(|(a, b)| term(a, b, i)).sum();
            (exact - (at(&self.sum, i) << 32)) % i64::from(Q) == 0
        })
    }
}

fn add<const TERMS: usize>(worker: &mut Worker, name: fn(&str) -> String) {
    type Kernel<const TERMS: usize> = unsafe fn(&mut Operands<TERMS>);
    let kernels: [(usize, &str, Kernel<TERMS>); 3] = [
        (8, "pointwise", pointwise),
        (7, "schoolbook", truncated::<TERMS, false>),
        (7, "Karatsuba", truncated::<TERMS, true>),
    ];
    for (layers, product, kernel) in kernels {
        let ring = format!("q = {Q}, {layers} layers");
        worker.case([&ring, "fleetkem-paper", "kernel", &name(product)], move || {
            // SAFETY: `add_cases` has found AVX2.
            let run = move |x: &mut Operands<TERMS>| unsafe { kernel(x) };
            let mut operands = Operands::new();
            run(&mut operands);
            assert!(operands.is_right(layers == 7), "the {product} product is wrong");
            Work::repeat(move |_| run(black_box(&mut operands)))
        });
    }
}

pub fn add_cases(worker: &mut Worker) {
    if is_x86_feature_detected!("avx2") {
        add::<1>(worker, |product| format!("{product} product"));
        add::<3>(worker, |product| format!("sum of 3 {product} products"));
    }
}

//! The ring arithmetic of one q = 7681 encapsulation at rank 3, under each choice of transform.
//!
//! The wire format defines the matrix as values at the 256 roots. A truncated NTT must first turn
//! each pair of values, at w and −w, into a₀ + a₁X: the bridge. The library has no use for that, so
//! it is written here.

use std::array::from_fn;
use std::hint::black_box;

use fleetkem::internals::modular::Twiddle;
use fleetkem::internals::poly::{N, Poly};
use fleetkem::internals::rings::{NttRing, Ring7681, Ring7681Truncated};
use fleetkem::internals::{Kernels, Portable};
use harness::Work;

use crate::arithmetic::ring_name;
use crate::karatsuba::{ByKaratsuba, ByLibrary, Karatsuba, Product};
use crate::{Cases, canonical_bytes, random_poly};

type Vector = [Poly; 3];
const ZERO: Poly = Poly([0; N]);

/// What the bridge multiplies a pair's sum and difference by: 1/2 and 1/(2w).
const BRIDGE: [Twiddle; N] = {
    let modulus = Ring7681::MODULUS;
    let half = modulus.invert(2) as i64;
    let mut table = [modulus.twiddle(half); N];
    let mut pair = 0;
    while pair < N / 2 {
        let minus_inverse = modulus.multiply(1, Ring7681::ZETAS[N - 1 - pair]) as i64;
        table[2 * pair + 1] = modulus.twiddle(-minus_inverse * half);
        pair += 1;
    }
    table
};

pub trait Bridge: Kernels + 'static {
    /// In: [0, q). Out: size below q.
    fn bridge(self, values: &Poly, slots: &mut Poly);
}

impl Bridge for Portable {
    fn bridge(self, values: &Poly, slots: &mut Poly) {
        for i in (0..N).step_by(2) {
            let (x, y) = (values.0[i], values.0[i + 1]);
            slots.0[i] = Ring7681::MODULUS.multiply(x + y, BRIDGE[i]);
            slots.0[i + 1] = Ring7681::MODULUS.multiply(x - y, BRIDGE[i + 1]);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{BRIDGE, Bridge, N, NttRing, Poly, Ring7681, ZERO};

    /// The table's two fields, each on its own.
    static FIELDS: [Poly; 2] = {
        let (mut fields, mut i) = ([ZERO; 2], 0);
        while i < N {
            (fields[0].0[i], fields[1].0[i]) = (BRIDGE[i].value, BRIDGE[i].over_q);
            i += 1;
        }
        fields
    };

    #[target_feature(enable = "avx2")]
    fn bridge(values: &Poly, slots: &mut Poly) {
        type Vectors = [__m256i; N / 16];
        // SAFETY: a `Poly` has the size and alignment of 16 vectors, and any bits suit both.
        let ([values, twiddles, over_q], slots) = unsafe {
            let inputs = [values, &FIELDS[0], &FIELDS[1]];
            (
                transmute::<[&Poly; 3], [&Vectors; 3]>(inputs),
                transmute::<&mut Poly, &mut Vectors>(slots),
            )
        };
        let (q, plus_minus) = (_mm256_set1_epi16(Ring7681::Q), _mm256_set1_epi32(-0xffff));
        for (i, (&pairs, slot)) in values.iter().zip(slots).enumerate() {
            let swapped = _mm256_shufflehi_epi16::<0xb1>(_mm256_shufflelo_epi16::<0xb1>(pairs));
            let x = _mm256_add_epi16(swapped, _mm256_sign_epi16(pairs, plus_minus));
            let multiple = _mm256_mulhi_epi16(_mm256_mullo_epi16(x, over_q[i]), q);
            *slot = _mm256_sub_epi16(_mm256_mulhi_epi16(x, twiddles[i]), multiple);
        }
    }

    impl Bridge for fleetkem::internals::Avx2 {
        fn bridge(self, values: &Poly, slots: &mut Poly) {
            // SAFETY: `self` proves that the CPU has AVX2.
            unsafe { bridge(values, slots) }
        }
    }
}

/// Adds Σ aⱼ∘bⱼ to `sum`, in as few calls as the ring's bounds allow.
#[inline]
pub fn add_products<R: NttRing, B: Kernels, P: Product<B>>(
    backend: B,
    sum: &mut Poly,
    a: &Vector,
    b: &Vector,
) {
    for (a, b) in a.chunks(R::MAX_TERMS).zip(b.chunks(R::MAX_TERMS)) {
        P::multiply_add::<R>(backend, sum, a, b);
        if R::MAX_TERMS < 3 {
            backend.reduce::<R, N>(sum);
        }
    }
}

struct Encapsulation {
    a_hat: [Vector; 3],
    t: Vector,
    r: Vector,
    bridged: Vector,
    /// Â·r, then t·r.
    results: [Poly; 4],
}

impl Encapsulation {
    fn new() -> Self {
        let vector = |seed: usize| from_fn(|j| random_poly::<Ring7681>(3 * seed + j));
        let (bridged, results) = ([ZERO; 3], [ZERO; 4]);
        Self { a_hat: from_fn(vector), t: vector(3), r: vector(4), bridged, results }
    }

    /// Six transforms, twelve products and four inverses; and nine bridges if `R` is truncated.
    /// It leaves `t` and `r` transformed, which changes nothing in the time of the next call.
    fn run<R: NttRing, B: Bridge, P: Product<B>>(&mut self, backend: B) {
        self.r.iter_mut().for_each(|r| backend.ntt::<R, N>(r));
        for t in &mut self.t {
            backend.ntt::<R, N>(t);
            backend.reduce::<R, N>(t);
        }
        for (i, result) in self.results.iter_mut().enumerate() {
            let row = match self.a_hat.get(i) {
                None => &self.t,
                Some(row) if R::LAYERS == Ring7681::LAYERS => row,
                Some(row) => {
                    row.iter().zip(&mut self.bridged).for_each(|(a, out)| backend.bridge(a, out));
                    &self.bridged
                }
            };
            *result = ZERO;
            add_products::<R, B, P>(backend, result, row, &self.r);
            backend.inverse_ntt::<R, N>(result);
        }
    }

    fn answer<R: NttRing, B: Bridge, P: Product<B>>(backend: B) -> [Vec<u8>; 4] {
        let mut fresh = Self::new();
        fresh.run::<R, B, P>(backend);
        fresh.results.each_ref().map(canonical_bytes::<R>)
    }
}

impl<B: Bridge + Karatsuba> Cases<'_, B> {
    pub fn add_encapsulations(&mut self) {
        let backend = self.backend;
        self.worker.case(self.label(&ring_name::<Ring7681Truncated>(), "bridge"), move || {
            let (values, mut slots) = (random_poly::<Ring7681>(0), ZERO);
            Work::repeat(move |_| backend.bridge(black_box(&values), black_box(&mut slots)))
        });
        self.add_encapsulation::<Ring7681, ByLibrary>();
        self.add_encapsulation::<Ring7681Truncated, ByLibrary>();
        self.add_encapsulation::<Ring7681Truncated, ByKaratsuba>();
    }

    fn add_encapsulation<R: NttRing, P: Product<B>>(&mut self) {
        let (backend, name) = (self.backend, format!("{} encapsulation", P::name::<R>()));
        self.worker.case(self.label(&ring_name::<R>(), &name), move || {
            let exact = Encapsulation::answer::<Ring7681, _, ByLibrary>(Portable);
            let answer = Encapsulation::answer::<R, B, P>(backend);
            assert!(answer == exact, "this choice changes the bytes");
            let mut operands = Encapsulation::new();
            Work::repeat(move |_| black_box(&mut operands).run::<R, B, P>(backend))
        });
    }
}

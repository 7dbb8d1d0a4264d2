//! The butterflies of the NTT and its inverse, written once for words and for registers of them.

use core::ops::{Add, Sub};

use super::modular::{Modulus, Twiddle};
use super::rings::NttRing;

/// Values modulo q in signed 16-bit words. Sums and differences must not overflow.
pub trait Residues: Copy + Add<Output = Self> + Sub<Output = Self> {
    /// As many copies of `value` as `self` has words.
    fn splat(self, value: i16) -> Self;

    /// `Modulus::multiply`, by the two parts of a twiddle for each word.
    fn multiply(self, modulus: Modulus, twiddles: [Self; 2]) -> Self;

    /// `Modulus::reduce`.
    fn reduce(self, modulus: Modulus) -> Self;

    /// The parts of one twiddle, for every word.
    #[cfg_attr(not(opt_level = "0"), inline(always))]
    fn twiddles(self, twiddle: Twiddle) -> [Self; 2] {
        [self.splat(twiddle.value), self.splat(twiddle.over_q)]
    }
}

impl Residues for i16 {
    #[inline(always)]
    fn splat(self, value: i16) -> Self {
        value
    }

    #[inline(always)]
    fn multiply(self, modulus: Modulus, [value, over_q]: [Self; 2]) -> Self {
        modulus.multiply(self, Twiddle { value, over_q })
    }

    #[inline(always)]
    fn reduce(self, modulus: Modulus) -> Self {
        modulus.reduce(self)
    }
}

/// Forward, Cooley-Tukey's (a + ζb, a − ζb). Inverse, Gentleman-Sande's (a + b, ζ(b − a)), whose
/// last layer also scales. It reduces where the ring's schedule says.
#[cfg_attr(not(opt_level = "0"), inline(always))]
pub fn butterfly<V: Residues, R: NttRing<LEN>, const LEN: usize, const INVERSE: bool>(
    layer: usize,
    (a, b): (V, V),
    zeta: [V; 2],
) -> (V, V) {
    let modulus = R::MODULUS;
    if !INVERSE {
        let a = if R::FORWARD.at(layer) { a.reduce(modulus) } else { a };
        let product = b.multiply(modulus, zeta);
        (a + product, a - product)
    } else if layer == 0 {
        let [for_sum, for_difference] = R::LAST_LAYER;
        let sum = (a + b).multiply(modulus, a.twiddles(for_sum));
        (sum, (b - a).multiply(modulus, a.twiddles(for_difference)))
    } else {
        let sum = if R::INVERSE.at(layer) { (a + b).reduce(modulus) } else { a + b };
        (sum, (b - a).multiply(modulus, zeta))
    }
}

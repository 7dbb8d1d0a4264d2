//! What tells one module-lattice encryption scheme from another.

use super::Seed;
use super::uniform::Uniform;
use crate::arithmetic::coding::{Coding, Noise};
use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::NttRing;
use crate::hash::Suite;
use crate::secret::Zero;

/// Whether a key stores a polynomial or its NTT.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Domain {
    Coefficient,
    Ntt,
}

/// What a revision of a scheme fixes for all its parameter sets.
pub struct Conventions {
    pub public_domain: Domain,
    pub secret_domain: Domain,
    /// Whether Â\[i\]\[j\] comes from XOF(ρ ‖ i ‖ j), and not from XOF(ρ ‖ j ‖ i).
    pub row_index_first: bool,
    /// What a message bit of 1 adds to v: (q + 1)/2, or its negative (q − 1)/2.
    pub message_one: i16,
    /// How much of its stream a matrix entry reads at first: whole blocks, nearly always enough.
    pub first_read: usize,
}

/// A vector of k polynomials.
pub trait Vector: Zero + AsRef<[Poly]> + AsMut<[Poly]> + Send + Sync {
    const RANK: usize;
    type Matrix: Zero + AsRef<[Self]> + AsMut<[Self]> + Send + Sync;
}

impl<const K: usize> Vector for [Poly; K] {
    const RANK: usize = K;
    type Matrix = [Self; K];
}

/// Nested arrays of bytes, which can have a length that is a product of generic parameters.
pub trait Bytes: Zero {
    fn flatten(items: &mut [Self]) -> &mut [u8];
}

impl Bytes for u8 {
    #[inline]
    fn flatten(items: &mut [u8]) -> &mut [u8] {
        items
    }
}

impl<T: Bytes, const LEN: usize> Bytes for [T; LEN] {
    #[inline]
    fn flatten(items: &mut [Self]) -> &mut [u8] {
        T::flatten(items.as_flattened_mut())
    }
}

/// A parameter set.
pub trait Parameters: 'static {
    type Ring: NttRing;
    type Vector: Vector;
    /// The distribution of s and y.
    type SecretNoise: Noise;
    /// The distribution of e.
    type KeyNoise: Noise;
    /// The distribution of e₁ and e₂.
    type CiphertextNoise: Noise;
    /// How s, t, u and v are written.
    type S: Coding;
    type T: Coding;
    type U: Coding;
    type V: Coding;
    type Uniform: Uniform;
    type Suite: Suite;
    /// Room for the streams of the matrix, and for those of the noise. `streams` asserts that it
    /// is enough.
    type MatrixBytes: Bytes;
    type NoiseBytes: Bytes;
    const CONVENTIONS: Conventions;

    const K: usize = {
        assert!(Self::Vector::RANK <= Self::Ring::MAX_TERMS);
        Self::Vector::RANK
    };
    const DK_LEN: usize = Self::K * Self::S::LEN;
    const PK_LEN: usize = Self::K * Self::T::LEN + size_of::<Seed>();
    const CT_LEN: usize = Self::K * Self::U::LEN + Self::V::LEN;
}

/// A public key's ρ.
#[inline]
pub fn rho<P: Parameters>(ek: &[u8]) -> &Seed {
    ek[..P::PK_LEN].last_chunk().expect("a public key ends with its seed")
}

/// Where polynomial `i` lies in an encoded vector.
#[inline]
pub fn part<C: Coding>(i: usize) -> core::ops::Range<usize> {
    i * C::LEN..(i + 1) * C::LEN
}

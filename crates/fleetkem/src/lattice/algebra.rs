//! Values in the NTT domain, and the bounds that their sums keep.

use core::slice;

use super::parameters::{Domain, Parameters, part};
use crate::arithmetic::bounds::{self, PRODUCT, WORD};
use crate::arithmetic::coding::Coding;
use crate::arithmetic::poly::{N, Poly};
use crate::arithmetic::rings::NttRing;
use crate::backend::Kernels;
use crate::secret::Zero;

/// A polynomial, or a vector of them, in the NTT domain: FIPS 203's f̂.
pub struct Ntt<T>(pub T);

impl<T: Zero> Zero for Ntt<T> {
    const ZERO: Self = Self(T::ZERO);
}

impl<V: AsRef<[Poly]> + AsMut<[Poly]>> Ntt<V> {
    /// Sets each polynomial of a vector to the NTT of what `fill` makes of it, given its index.
    #[inline]
    pub fn transform<P: Parameters>(
        &mut self,
        backend: impl Kernels,
        mut fill: impl FnMut(usize, &mut Poly),
    ) {
        for (i, f) in self.0.as_mut().iter_mut().enumerate() {
            fill(i, f);
            backend.ntt::<P::Ring, N>(f);
        }
    }

    /// ByteEncode of each polynomial.
    #[inline]
    pub fn encode<P: Parameters, C: Coding>(&self, backend: impl Kernels, out: &mut [u8]) {
        for (i, f) in self.0.as_ref().iter().enumerate() {
            backend.encode::<P::Ring, C>(f, &mut out[part::<C>(i)]);
        }
    }

    /// Makes products with this vector exact, where they would carry the back end's factor, and
    /// small enough to add to a transform's output.
    #[inline]
    pub fn cancel_factor<P: Parameters>(&mut self, backend: impl Kernels) {
        const {
            let term = bounds::products(P::Ring::Q, P::Ring::SLOT_LEN, P::Ring::Q as i32);
            let is_called = matches!(P::CONVENTIONS.public_domain, Domain::Ntt);
            assert!(!is_called || P::Ring::FORWARD.output + P::K as i32 * term <= WORD);
        }
        for f in self.0.as_mut() {
            backend.cancel_factor::<P::Ring>(f);
        }
    }
}

impl Ntt<Poly> {
    /// Sets it to the NTT of what `fill` makes of it.
    #[inline]
    pub fn transform<P: Parameters>(
        &mut self,
        backend: impl Kernels,
        fill: impl FnOnce(&mut Poly),
    ) {
        fill(&mut self.0);
        backend.ntt::<P::Ring, N>(&mut self.0);
    }

    /// Adds a∘b, one of k terms that are added by themselves. `settle` must follow them.
    #[inline]
    pub fn add_term<P: Parameters>(&mut self, backend: impl Kernels, a: &Poly, b: &Poly) {
        backend.multiply_add::<P::Ring, N>(&mut self.0, slice::from_ref(a), slice::from_ref(b));
    }

    /// Brings a sum of k such terms within range of the inverse NTT.
    #[inline]
    pub fn settle<P: Parameters, B: Kernels>(&mut self, backend: B) {
        let must_reduce = const {
            let (q, operand) = (P::Ring::Q, P::Ring::FORWARD.output);
            let term = match B::CENTRES_PRODUCTS {
                true => bounds::reduced(q),
                false => bounds::products(q, P::Ring::SLOT_LEN, operand),
            };
            assert!(P::K as i32 * term <= WORD);
            P::K as i32 * term > PRODUCT
        };
        if must_reduce {
            backend.reduce::<P::Ring, N>(&mut self.0);
        }
    }

    /// NTT⁻¹ of a sum of products, in place.
    #[inline]
    pub fn invert<P: Parameters>(&mut self, backend: impl Kernels) -> &mut Poly {
        backend.inverse_ntt::<P::Ring, N>(&mut self.0);
        &mut self.0
    }
}

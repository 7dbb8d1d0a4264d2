//! Multiplication in Z_q\[X\]/(Xⁿ + 1), with the KEMs' own kernels, in constant time.
//!
//! ```
//! use fleetkem::ring::Ring;
//!
//! // X²⁵⁵ · 2X = −2
//! let (mut a, mut b, mut product) = ([0; 256], [0; 256], [0; 256]);
//! (a[255], b[1]) = (1, 2);
//! Ring::Q7681N256.multiply(&a, &b, &mut product)?;
//! assert_eq!(product[0], 7681 - 2);
//! # Ok::<(), fleetkem::Error>(())
//! ```

use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::{self, Ring3329, Ring7681, Ring12289x512, Ring12289x1024};
use crate::backend::portable::coding::canonical;
use crate::backend::{Cpu, RingKernels, with_backend};
use crate::secret::Secret;
use crate::secret::stack::wiping_unless_release;
use crate::{Backend, Error, Item};

/// A modulus q and a dimension n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ring {
    /// The ring of ML-KEM.
    Q3329N256,
    /// The ring of AKCN-MLWE and Aigis-enc.
    Q7681N256,
    /// The ring of NewHope-512.
    Q12289N512,
    /// The ring of NewHope-1024.
    Q12289N1024,
}

impl Ring {
    /// The modulus.
    pub const fn q(self) -> u16 {
        match self {
            Self::Q3329N256 => 3329,
            Self::Q7681N256 => 7681,
            Self::Q12289N512 | Self::Q12289N1024 => 12289,
        }
    }

    /// The number of coefficients.
    pub const fn n(self) -> usize {
        match self {
            Self::Q3329N256 | Self::Q7681N256 => 256,
            Self::Q12289N512 => 512,
            Self::Q12289N1024 => 1024,
        }
    }

    /// Sets `product` to a·b. Each slice has n coefficients, that of Xⁱ at index i. Any input
    /// value is taken modulo q, and the product's are in [0, q).
    pub fn multiply(self, a: &[i16], b: &[i16], product: &mut [i16]) -> Result<(), Error> {
        self.multiply_on(Backend::fastest(), a, b, product)
    }

    /// [`multiply`](Self::multiply) on the given back end, if this CPU can run it.
    pub fn multiply_on(
        self,
        backend: Backend,
        a: &[i16],
        b: &[i16],
        product: &mut [i16],
    ) -> Result<(), Error> {
        for len in [a.len(), b.len(), product.len()] {
            Item::Polynomial.expect_len(self.n(), len)?;
        }
        let cpu = Cpu::for_backend(backend).ok_or(Error::BackendUnavailable(backend))?;
        wiping_unless_release(|| {
            with_backend!(cpu, |backend| match self {
                Self::Q3329N256 => multiply::<Ring3329, 256>(backend, a, b, product),
                Self::Q7681N256 => multiply::<Ring7681, 256>(backend, a, b, product),
                Self::Q12289N512 => multiply::<Ring12289x512, 512>(backend, a, b, product),
                Self::Q12289N1024 => multiply::<Ring12289x1024, 1024>(backend, a, b, product),
            })
        });
        Ok(())
    }
}

pub(crate) fn multiply<R: rings::NttRing<LEN>, const LEN: usize>(
    backend: impl RingKernels,
    a: &[i16],
    b: &[i16],
    product: &mut [i16],
) {
    let mut polys = Secret::<[Poly<LEN>; 3]>::default();
    let [operands @ .., sum] = &mut *polys;
    for (operand, values) in operands.iter_mut().zip([a, b]) {
        operand.0.copy_from_slice(values);
        backend.reduce::<R, LEN>(operand);
        backend.ntt::<R, LEN>(operand);
    }
    backend.reduce::<R, LEN>(&mut operands[0]);
    backend.multiply_add::<R, LEN>(sum, &operands[..1], &operands[1..]);
    backend.inverse_ntt::<R, LEN>(sum);
    for (out, &value) in product.iter_mut().zip(&sum.0) {
        *out = canonical(R::MODULUS, value);
    }
}

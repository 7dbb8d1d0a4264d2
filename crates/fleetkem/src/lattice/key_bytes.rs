//! Reading the polynomials of a key from its bytes, and checking their range.

use core::marker::PhantomData;

use super::DecryptionKey;
use super::algebra::Ntt;
use super::parameters::{Domain, Parameters, part};
use super::pke::{self, SecretVector};
use crate::arithmetic::coding::{Coding, Rule};
use crate::arithmetic::poly::{N, Poly};
use crate::arithmetic::rings::NttRing;
use crate::backend::Kernels;
use crate::backend::constant_time::Difference;
use crate::hash::{Each, EachMut};

/// The secrets of `W` keys, used where they lie.
pub struct SecretBytes<'a, P, const W: usize>(Each<'a, W>, PhantomData<P>);

impl<'a, P, const W: usize> SecretBytes<'a, P, W> {
    #[inline]
    pub fn new(dk: Each<'a, W>) -> Self {
        Self(dk, PhantomData)
    }
}

impl<P: Parameters> SecretVector for SecretBytes<'_, P, 1> {
    #[inline]
    fn get<'a>(&'a self, backend: impl Kernels, j: usize, room: &'a mut Poly) -> &'a Poly {
        load_secret::<P>(backend, self.0[0], j, room);
        room
    }
}

impl<P: Parameters, const W: usize> DecryptionKey<W> for SecretBytes<'_, P, W> {
    #[inline]
    fn decrypt(&self, backend: impl Kernels, c: Each<W>, m: EachMut<W>) {
        for op in 0..W {
            let dk = SecretBytes::<P, 1>::new([self.0[op]]);
            pke::decrypt::<P, _>(backend, &dk, c[op], &mut m[op].as_chunks_mut().0[0]);
        }
    }
}

/// Sets a whole vector to ŝ or t̂, by `load_secret` or `load_public`.
#[inline]
pub fn load_vector<P: Parameters>(
    vector: &mut Ntt<P::Vector>,
    mut load: impl FnMut(usize, &mut Poly),
) {
    for (j, f) in vector.0.as_mut().iter_mut().enumerate() {
        load(j, f);
    }
}

/// Polynomial `j` of ŝ, as the first operand of a product.
#[inline]
pub fn load_secret<P: Parameters>(backend: impl Kernels, dk: &[u8], j: usize, out: &mut Poly) {
    load::<P::Ring, P::S>(backend, P::CONVENTIONS.secret_domain, &dk[part::<P::S>(j)], out);
}

/// Polynomial `j` of t̂, as the first operand of a product.
#[inline]
pub fn load_public<P: Parameters>(backend: impl Kernels, ek: &[u8], j: usize, out: &mut Poly) {
    load::<P::Ring, P::T>(backend, P::CONVENTIONS.public_domain, &ek[part::<P::T>(j)], out);
}

/// A ternary field of 3, which only an unchecked key has, gives −2: still within the NTT's range.
#[inline]
fn load<R: NttRing, C: Coding>(
    backend: impl Kernels,
    stored_in: Domain,
    bytes: &[u8],
    out: &mut Poly,
) {
    backend.decode::<R, C>(bytes, out);
    if stored_in == Domain::Coefficient {
        // Only an unchecked key has an exact field of q or more.
        if C::RULE == Rule::Exact {
            backend.reduce::<R, N>(out);
        }
        backend.ntt::<R, N>(out);
        backend.reduce::<R, N>(out);
    }
}

/// Whether a field of the vector at the start of `bytes` is out of range: for a public key, the
/// modulus check of FIPS 203 §7.2.
#[inline]
pub fn out_of_range<P: Parameters, C: Coding>(backend: impl Kernels, bytes: &[u8]) -> Difference {
    let Some(largest) = C::RULE.largest_field(P::Ring::Q) else { return Difference::default() };
    // With the length unknown, a build for size would divide it to hoist the bounds checks.
    let bytes = &bytes[..P::K * C::LEN];
    Difference::from_bits(
        (0..P::K).fold(0, |bits, i| bits | backend.exceeds::<C>(&bytes[part::<C>(i)], largest)),
    )
}

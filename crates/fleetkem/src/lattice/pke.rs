//! Key generation, encryption and decryption: K-PKE of FIPS 203, and its two relatives.

use super::Sampler;
use super::parameters::{Domain, Parameters, part, split_public};
use crate::arithmetic::bounds;
use crate::arithmetic::coding::{Coding, MAX_ROUNDED_LEN, Message, Rule};
use crate::arithmetic::poly::{N, Poly};
use crate::arithmetic::rings::Ring;
use crate::backend::Kernels;
use crate::hash::Suite;
use crate::secret::{Difference, Secret, Zero, declassify_bytes};

/// Samples s and e, and writes s to `dk` and t = As + e to `t_bytes`.
#[inline]
pub fn keygen<'a, P: Parameters>(
    backend: impl Kernels,
    sampler: &mut impl Sampler<'a, P>,
    mut t_bytes: &'a mut [u8],
    dk: &mut [u8],
) {
    let mut s_hat = Secret::<P::Vector>::default();
    for (i, s) in s_hat.as_mut().iter_mut().enumerate() {
        sampler.add_noise::<P::SecretNoise>(i, s);
        if P::CONVENTIONS.secret_domain == Domain::Coefficient {
            backend.encode::<P::Ring, P::S>(s, &mut dk[part::<P::S>(i)]);
        }
        backend.ntt::<P::Ring, N>(s);
        if P::CONVENTIONS.secret_domain == Domain::Ntt {
            backend.encode::<P::Ring, P::S>(s, &mut dk[part::<P::S>(i)]);
        }
        if P::CONVENTIONS.public_domain == Domain::Ntt {
            backend.cancel_factor::<P::Ring>(s);
        }
    }

    let mut t = Secret::<Poly>::default();
    for i in 0..P::K {
        *t = Poly::ZERO;
        match P::CONVENTIONS.public_domain {
            Domain::Ntt => {
                // ŝ is below q by now, so its product is small enough to add to ê.
                sampler.add_noise::<P::KeyNoise>(P::K + i, &mut t);
                backend.ntt::<P::Ring, N>(&mut t);
                sampler.add_row_product(i, &s_hat, &mut t);
            }
            Domain::Coefficient => {
                sampler.add_row_product(i, &s_hat, &mut t);
                backend.inverse_ntt::<P::Ring, N>(&mut t);
                sampler.add_noise::<P::KeyNoise>(P::K + i, &mut t);
            }
        }
        let encoded;
        (encoded, t_bytes) = t_bytes.split_at_mut(P::T::LEN);
        backend.encode::<P::Ring, P::T>(&t, encoded);
        // Public: this is the public key.
        declassify_bytes(encoded);
        sampler.publish(encoded);
    }
    P::Suite::wipe_stack();
}

/// Samples r, e₁ and e₂, and gives `sink` u = Aᵀr + e₁ and v = Con(tᵀr + e₂, message).
#[inline]
pub fn encrypt<'a, P: Parameters>(
    backend: impl Kernels,
    sampler: &mut impl Sampler<'a, P>,
    message: &Message,
    sink: &mut impl Sink<'a>,
) {
    let mut r_hat = Secret::<P::Vector>::default();
    for (i, r) in r_hat.as_mut().iter_mut().enumerate() {
        sampler.add_noise::<P::SecretNoise>(i, r);
        backend.ntt::<P::Ring, N>(r);
    }

    let mut f = Secret::<Poly>::default();
    for i in 0..P::K {
        *f = Poly::ZERO;
        sampler.add_row_product(i, &r_hat, &mut f);
        backend.inverse_ntt::<P::Ring, N>(&mut f);
        sampler.add_noise::<P::CiphertextNoise>(P::K + i, &mut f);
        let u = sink.put(P::U::LEN, |out| backend.encode::<P::Ring, P::U>(&f, out));
        u.inspect(|u| sampler.publish(u));
    }

    sampler.key_product(&mut r_hat, &mut f);
    backend.inverse_ntt::<P::Ring, N>(&mut f);
    sampler.add_noise::<P::CiphertextNoise>(2 * P::K, &mut f);
    let v = sink.put(P::V::LEN, |out| {
        backend.con::<P::Ring, P::V>(&f, message, P::CONVENTIONS.message_one, out)
    });
    v.inspect(|v| sampler.publish(v));
    P::Suite::wipe_stack();
}

/// Sets `message` to Rec(sᵀu, v). `load_secret` gives each polynomial of ŝ.
// Out of line, so that its polynomials and those of re-encryption do not add up on the stack.
#[inline(never)]
pub fn decrypt<P: Parameters>(
    backend: impl Kernels,
    load_secret: impl Fn(usize, &mut Poly),
    ciphertext: &[u8],
    message: &mut Message,
) {
    let (mut s_hat, mut w) = (Secret::<[Poly; 1]>::default(), Secret::<Poly>::default());
    let mut u_hat = [Poly::ZERO];
    for j in 0..P::K {
        backend.decode::<P::Ring, P::U>(&ciphertext[part::<P::U>(j)], &mut u_hat[0]);
        backend.ntt::<P::Ring, N>(&mut u_hat[0]);
        load_secret(j, &mut s_hat[0]);
        // A term is at most 6,200 for either modulus, so four fit.
        backend.multiply_add::<P::Ring, N>(&mut w, &*s_hat, &u_hat);
    }
    settle::<P, _>(backend, &mut w);
    backend.inverse_ntt::<P::Ring, N>(&mut w);
    backend.rec::<P::Ring, P::V>(&w, &ciphertext[P::K * P::U::LEN..], message);
}

/// Brings a sum of k products, each reduced by itself, within range of the inverse NTT.
#[inline]
pub fn settle<P: Parameters, B: Kernels>(backend: B, sum: &mut Poly) {
    const { assert!(P::K as i32 * (P::Ring::Q as i32 / 2) <= bounds::PRODUCT) };
    if !B::CENTRES_PRODUCTS {
        backend.reduce::<P::Ring, N>(sum);
    }
}

/// Polynomial `j` of ŝ, as the first operand of a product.
#[inline]
pub fn load_secret<P: Parameters>(backend: impl Kernels, dk: &[u8], j: usize, out: &mut Poly) {
    load::<P::Ring, P::S>(backend, P::CONVENTIONS.secret_domain, &dk[part::<P::S>(j)], out);
}

/// Polynomial `j` of t̂, as the first operand of a product.
#[inline]
pub fn load_public<P: Parameters>(backend: impl Kernels, pk: &[u8], j: usize, out: &mut Poly) {
    load::<P::Ring, P::T>(backend, P::CONVENTIONS.public_domain, &pk[part::<P::T>(j)], out);
}

/// A ternary field of 3, which only an unchecked key has, gives −2: still within the NTT's range.
#[inline]
fn load<R: Ring, C: Coding>(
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

/// Whether a field of the public key is out of range.
#[inline]
pub fn public_out_of_range<P: Parameters>(backend: impl Kernels, pk: &[u8]) -> Difference {
    out_of_range::<P, P::T>(backend, split_public::<P>(pk).0)
}

/// Whether a field of the secret is out of range.
#[inline]
pub fn secret_out_of_range<P: Parameters>(backend: impl Kernels, dk: &[u8]) -> Difference {
    out_of_range::<P, P::S>(backend, dk)
}

#[inline]
fn out_of_range<P: Parameters, C: Coding>(backend: impl Kernels, bytes: &[u8]) -> Difference {
    let Some(largest) = C::RULE.largest_field(P::Ring::Q) else { return Difference::default() };
    // With the length unknown, a build for size would divide it to hoist the bounds checks.
    let bytes = &bytes[..P::K * C::LEN];
    Difference::from_bits(
        (0..P::K).fold(0, |bits, i| bits | backend.exceeds::<C>(&bytes[part::<C>(i)], largest)),
    )
}

/// Where a ciphertext goes as it is packed.
pub trait Sink<'a> {
    /// Takes the next `len` bytes, which `pack` writes, and returns them if they are now public.
    fn put(&mut self, len: usize, pack: impl FnOnce(&mut [u8])) -> Option<&'a [u8]>;
}

/// Writes the ciphertext.
pub struct Write<'a>(pub &'a mut [u8]);

impl<'a> Sink<'a> for Write<'a> {
    #[inline]
    fn put(&mut self, len: usize, pack: impl FnOnce(&mut [u8])) -> Option<&'a [u8]> {
        let out;
        (out, self.0) = core::mem::take(&mut self.0).split_at_mut(len);
        pack(out);
        // Public: this is the ciphertext.
        declassify_bytes(out);
        Some(out)
    }
}

/// Compares the ciphertext with another, a polynomial at a time.
pub struct Compare<'a> {
    rest: &'a [u8],
    difference: Difference,
}

impl<'a> Compare<'a> {
    #[inline]
    pub fn with(ciphertext: &'a [u8]) -> Self {
        Self { rest: ciphertext, difference: Difference::default() }
    }

    #[inline]
    pub fn difference(&self) -> Difference {
        debug_assert!(self.rest.is_empty());
        self.difference
    }
}

impl<'a> Sink<'a> for Compare<'_> {
    // Out of line, so that its buffer and a sampler's sponge do not add up on the stack.
    #[inline(never)]
    fn put(&mut self, len: usize, pack: impl FnOnce(&mut [u8])) -> Option<&'a [u8]> {
        let mut packed = Secret::<[u8; MAX_ROUNDED_LEN]>::default();
        let expected;
        (expected, self.rest) = self.rest.split_at(len);
        pack(&mut packed[..len]);
        self.difference = self.difference.or(Difference::between(&packed[..len], expected));
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Portable;
    use crate::hash::Shake;
    use crate::scheme::aigis::Set4;

    /// Honest keys almost never make four products this large at once.
    #[test]
    fn the_largest_sum_of_products_settles() {
        for largest in [4 * 6200, -4 * 6200] {
            let mut sum = Poly([largest; N]);
            settle::<Set4<Shake>, _>(Portable, &mut sum);
            for value in sum.0.map(i32::from) {
                assert!(value.abs() <= bounds::PRODUCT && (value - i32::from(largest)) % 7681 == 0);
            }
        }
    }
}

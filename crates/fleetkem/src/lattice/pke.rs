//! Key generation, encryption and decryption: K-PKE of FIPS 203, whose line numbers the comments
//! give, and its two relatives.

use super::algebra::Ntt;
use super::parameters::{Domain, Parameters, part};
use super::sink::Sink;
use super::{Sampler, Seed};
use crate::arithmetic::coding::{Coding, Message};
use crate::arithmetic::poly::Poly;
use crate::backend::Kernels;
use crate::backend::constant_time::declassify_bytes;
use crate::secret::{Secret, Zero};

/// Algorithm 13, K-PKE.KeyGen, from line 2. The sampler has ρ and σ, and does lines 3 to 7.
#[inline]
pub fn keygen<P: Parameters>(
    backend: impl Kernels,
    sampler: &mut impl Sampler<P>,
    rho: &Seed,
    ek: &mut [u8],
    dk: &mut [u8],
) {
    // With a length that is not constant, a build for size divides to check the loop's bounds.
    let (ek, after_t) = ek.split_at_mut(P::K * P::T::LEN);
    after_t.copy_from_slice(rho);
    if const { matches!(P::CONVENTIONS.public_domain, Domain::Coefficient) } {
        return keygen_of_coefficients(backend, sampler, ek, dk);
    }
    // 8-11, 16: ŝ ← NTT(s), where s[i] ← SamplePolyCBD(PRF(σ, i))
    let s_hat = &mut *Secret::<Ntt<P::Vector>>::default();
    s_hat.transform::<P>(backend, |i, s| sampler.add_noise::<P::SecretNoise>(i, s));
    // 20: dk ← ByteEncode(ŝ)
    s_hat.encode::<P, P::S>(backend, dk);
    s_hat.cancel_factor::<P>(backend);

    let t_hat = &mut *Secret::<Ntt<Poly>>::default();
    for i in 0..P::K {
        // 12-15, 17: ê[i] ← NTT(SamplePolyCBD(PRF(σ, k + i)))
        *t_hat = Ntt::ZERO;
        t_hat.transform::<P>(backend, |e| sampler.add_noise::<P::KeyNoise>(P::K + i, e));
        // 18: t̂ ← Â∘ŝ + ê
        sampler.add_row_product(i, s_hat, t_hat);
        // 19: ek ← ByteEncode(t̂) ‖ ρ
        write_public(backend, sampler, i, &t_hat.0, ek);
    }
}

/// The same for Aigis-enc and AKCN-MLWE, whose public key holds t itself: NTT⁻¹(Â∘ŝ) + e.
#[inline]
fn keygen_of_coefficients<P: Parameters>(
    backend: impl Kernels,
    sampler: &mut impl Sampler<P>,
    ek: &mut [u8],
    dk: &mut [u8],
) {
    let stores_s = const { matches!(P::CONVENTIONS.secret_domain, Domain::Coefficient) };
    let s_hat = &mut *Secret::<Ntt<P::Vector>>::default();
    s_hat.transform::<P>(backend, |i, s| {
        sampler.add_noise::<P::SecretNoise>(i, s);
        if stores_s {
            backend.encode::<P::Ring, P::S>(s, &mut dk[part::<P::S>(i)]);
        }
    });
    if !stores_s {
        s_hat.encode::<P, P::S>(backend, dk);
    }

    let product = &mut *Secret::<Ntt<Poly>>::default();
    for i in 0..P::K {
        *product = Ntt::ZERO;
        sampler.add_row_product(i, s_hat, product);
        let t = product.invert::<P>(backend);
        sampler.add_noise::<P::KeyNoise>(P::K + i, t);
        write_public(backend, sampler, i, t, ek);
    }
}

#[inline]
fn write_public<P: Parameters>(
    backend: impl Kernels,
    sampler: &mut impl Sampler<P>,
    i: usize,
    t: &Poly,
    ek: &mut [u8],
) {
    let part = part::<P::T>(i);
    backend.encode::<P::Ring, P::T>(t, &mut ek[part.clone()]);
    // Public: this is the public key.
    declassify_bytes(&ek[part.clone()]);
    sampler.written(&ek[..part.end]);
}

/// Algorithm 14, K-PKE.Encrypt, with `c` taking the ciphertext. The sampler has ek and r, and does
/// lines 2 to 8.
#[inline]
pub fn encrypt<P: Parameters>(
    backend: impl Kernels,
    sampler: &mut impl Sampler<P>,
    m: &Message,
    c: &mut (impl Sink + ?Sized),
) {
    // 9-12, 18: ŷ ← NTT(y), where y[i] ← SamplePolyCBD(PRF(r, i))
    let y_hat = &mut *Secret::<Ntt<P::Vector>>::default();
    y_hat.transform::<P>(backend, |i, y| sampler.add_noise::<P::SecretNoise>(i, y));

    let product = &mut *Secret::<Ntt<Poly>>::default();
    for i in 0..P::K {
        // 13-16, 19: u ← NTT⁻¹(Âᵀ∘ŷ) + e₁, where e₁[i] ← SamplePolyCBD(PRF(r, k + i))
        *product = Ntt::ZERO;
        sampler.add_row_product(i, y_hat, product);
        let u = product.invert::<P>(backend);
        sampler.add_noise::<P::CiphertextNoise>(P::K + i, u);
        // 22: c₁ ← ByteEncode(Compress(u))
        c.put(P::U::LEN, &mut |c1| backend.encode::<P::Ring, P::U>(u, c1));
        sampler.written(c.written());
    }

    // 17, 21: v ← NTT⁻¹(t̂ᵀ∘ŷ) + e₂, where e₂ ← SamplePolyCBD(PRF(r, 2k))
    sampler.key_product(y_hat, product);
    let v = product.invert::<P>(backend);
    sampler.add_noise::<P::CiphertextNoise>(2 * P::K, v);
    // 20, 21, 23: c₂ ← ByteEncode(Compress(v + Decompress₁(m)))
    c.put(P::V::LEN, &mut |c2| backend.con::<P::Ring, P::V>(v, m, P::CONVENTIONS.message_one, c2));
}

/// Where decryption finds ŝ.
pub trait SecretVector {
    /// Polynomial `j`, which may be made in `room`.
    fn get<'a>(&'a self, backend: impl Kernels, j: usize, room: &'a mut Poly) -> &'a Poly;
}

/// Algorithm 15, K-PKE.Decrypt.
// Out of line, so that its polynomials and those of re-encryption do not add up on the stack.
#[inline(never)]
pub fn decrypt<P: Parameters, B: Kernels>(
    backend: B,
    s_hat: &impl SecretVector,
    c: &[u8],
    m: &mut Message,
) {
    // 1, 2
    let (c1, c2) = c.split_at(P::K * P::U::LEN);
    let (mut room, mut product) = (Secret::<Poly>::default(), Secret::<Ntt<Poly>>::default());
    let mut u_hat = Ntt::<Poly>::ZERO;
    for j in 0..P::K {
        // 3: u′ ← Decompress(ByteDecode(c₁))
        u_hat.transform::<P>(backend, |u| backend.decode::<P::Ring, P::U>(&c1[part::<P::U>(j)], u));
        // 5, 6: ŝᵀ∘NTT(u′), where ŝ ← ByteDecode(dk)
        product.add_term::<P>(backend, s_hat.get(backend, j, &mut room), &u_hat.0);
    }
    product.settle::<P, B>(backend);
    // 4, 6, 7: m ← Compress₁(v′ − NTT⁻¹(that)), where v′ ← Decompress(ByteDecode(c₂))
    backend.rec::<P::Ring, P::V>(product.invert::<P>(backend), c2, m);
}

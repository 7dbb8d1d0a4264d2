//! ML-KEM (FIPS 203), with the standard's line numbers. K-PKE is in `lattice::pke`.
//!
//! Each value stands for those of `W` operations in lockstep. A single call has `W` = 1.

use super::kem::{DecapsulationKey, LatticeKem, Transform};
use crate::arithmetic::coding::{Binomial, Exact, Fields, Rounded};
use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::Ring3329;
use crate::backend::Kernels;
use crate::hash::{Each, EachMut, RESUME_LEN, Role, Shake, Suite, each};
use crate::lattice::parameters::{Conventions, Domain, Parameters};
use crate::lattice::uniform::InOrder;
use crate::lattice::{Beside, DecryptionKey, EncryptionKey, KeyMaker};
use crate::scheme::lockstep::{Secrets, declassify_each, select};

// Table 2: k, η₁, d_u and d_v.
pub type Set512 = MlKem<2, 3, 10, 4>;
pub type Set768 = MlKem<3, 2, 10, 4>;
pub type Set1024 = MlKem<4, 2, 11, 5>;

pub struct MlKem<const K: usize, const ETA1: usize, const DU: usize, const DV: usize>;

impl<const K: usize, const ETA1: usize, const DU: usize, const DV: usize> Parameters
    for MlKem<K, ETA1, DU, DV>
{
    type Ring = Ring3329;
    type Vector = [Poly; K];
    type SecretNoise = Binomial<ETA1>;
    type KeyNoise = Binomial<ETA1>;
    type CiphertextNoise = Binomial<2>;
    type S = Exact<12>;
    type T = Exact<12>;
    type U = Rounded<DU>;
    type V = Rounded<DV>;
    type Uniform = InOrder<Fields<12>>;
    type Suite = Shake;
    type MatrixBytes = [[[u8; 3 * Shake::XOF_BLOCK + RESUME_LEN]; K]; K];
    type NoiseBytes = [[[[u8; 64]; ETA1]; K]; 3];
    const CONVENTIONS: Conventions = Conventions {
        public_domain: Domain::Ntt,
        secret_domain: Domain::Ntt,
        row_index_first: false,
        message_one: 1665,
        first_read: 3 * Shake::XOF_BLOCK,
    };
}

impl<const K: usize, const ETA1: usize, const DU: usize, const DV: usize> LatticeKem
    for MlKem<K, ETA1, DU, DV>
{
    type Transform = Fips203;
}

/// Algorithm 16, ML-KEM.KeyGen_internal, where `seed` is d ‖ z. The other lattice schemes make
/// their keys in the same way.
#[inline]
pub fn keygen<P: LatticeKem, const W: usize>(
    backend: impl Kernels,
    pke: &mut impl KeyMaker<W>,
    seed: Each<W>,
    mut ek: EachMut<W>,
    mut dk: EachMut<W>,
) {
    // 1, and line 1 of Algorithm 13: (ρ, σ) ← G(d ‖ k)
    let k: &[u8] = if P::Transform::HASHES_RANK { const { &[P::K as u8] } } else { &[] };
    let (d, z) = (each::part(seed, 0..32), each::part(seed, 32..64));
    let mut g = Secrets::<64, W>::BLANK;
    P::Suite::hash_each(backend, Role::G, &[d, [k; W]], g.each_mut());
    let [rho, sigma] = g.halves();
    // Public: ρ is part of the public key.
    declassify_each(rho);

    // 3: dk is dk_PKE ‖ ek ‖ H(ek) ‖ z
    let dk_pke = each::take(&mut dk, P::DK_LEN);
    let (ek_copy, h) = (each::take(&mut dk, P::PK_LEN), each::take(&mut dk, 32));
    // 1, 2: (ek, dk_PKE) ← the rest of K-PKE.KeyGen, beside which H(ek) is computed
    pke.keygen(backend, [rho, sigma], [each::lend(&mut ek), dk_pke, h]);
    each::copy(each::view(ek), ek_copy);
    each::copy(z, dk);
}

/// The Fujisaki-Okamoto transform of FIPS 203.
pub struct Fips203;

impl Transform for Fips203 {
    const HASHES_RANK: bool = true;

    /// Algorithm 17, ML-KEM.Encaps_internal.
    #[inline]
    fn encapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        ek: &mut impl EncryptionKey<W>,
        m: Each<W>,
        c: EachMut<W>,
        secret: EachMut<W>,
    ) {
        // 1: (K, r) ← G(m ‖ H(ek))
        let (mut h, mut g) = (Secrets::<32, W>::BLANK, Secrets::<64, W>::BLANK);
        ek.hash(backend, h.each_mut(), None);
        S::hash_each(backend, Role::G, &[m, h.each()], g.each_mut());
        let [k, r] = g.halves();
        // 2: c ← K-PKE.Encrypt(ek, m, r)
        ek.encrypt(backend, [m, r], c, None);
        // 3: return (K, c)
        each::copy(k, secret);
    }

    /// Algorithm 18, ML-KEM.Decaps_internal.
    #[inline]
    fn decapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        key: DecapsulationKey<impl DecryptionKey<W>, impl EncryptionKey<W>, W>,
        c: Each<W>,
        secret: EachMut<W>,
    ) {
        // 1-4
        let DecapsulationKey { dk, ek, h, z } = key;
        // 5: m′ ← K-PKE.Decrypt(dk, c)
        let mut m = Secrets::<32, W>::BLANK;
        dk.decrypt(backend, c, m.each_mut());
        // 6: (K′, r′) ← G(m′ ‖ h)
        let mut g = Secrets::<64, W>::BLANK;
        let coins = Beside { role: Role::G, input: &[m.each(), h], output: g.each_mut() };
        // 7: K̄ ← J(z ‖ c)
        let mut k_bar = Secrets::<32, W>::BLANK;
        let j = Beside { role: Role::Prf, input: &[z, c], output: k_bar.each_mut() };
        // 8-12: return K′ if K-PKE.Encrypt(ek, m′, r′) = c, and else K̄
        let difference = ek.reencrypt(backend, m.each(), coins, c, j);
        let [k, _] = g.halves();
        select(difference, k, k_bar.each(), secret);
    }
}

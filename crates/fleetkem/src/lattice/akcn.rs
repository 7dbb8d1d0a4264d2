//! AKCN-MLWE: module-LWE with asymmetric key consensus, from the 2019 CACR competition.
//!
//! Its consensus is the core's `con` and `rec`: Con(σ, b) = Compress(σ + 3841·b), and
//! Rec(σ, y) = Compress₁(Decompress(y) − σ).

use core::marker::PhantomData;

use super::kem::{DecapsulationKey, LatticeKem, Transform};
use super::ml_kem::Fips203;
use crate::arithmetic::coding::{Binomial, Coding, Exact, Fields, Lifted, Rounded};
use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::Ring7681;
use crate::backend::Kernels;
use crate::hash::{Each, EachMut, RESUME_LEN, Role, Shake, Suite};
use crate::lattice::parameters::{Conventions, Domain, Parameters};
use crate::lattice::uniform::InOrder;
use crate::lattice::{Beside, DecryptionKey, EncryptionKey};
use crate::scheme::lockstep::{Secrets, select};

/// The reference code's set. It reads t and u back with Lift, which is one higher than Decompress
/// for half of all values; other rounding gives other ciphertexts.
pub type Set1 = Akcn<Lifted, Lifted, Rounded<3>>;
/// The paper's second set, of which no implementation is known. Its bytes are our own definition.
pub type Set2 = Akcn<Exact<13>, Rounded<9>, Rounded<4>>;

pub struct Akcn<T, U, V>(PhantomData<(T, U, V)>);

impl<T: Coding, U: Coding, V: Coding> Parameters for Akcn<T, U, V> {
    type Ring = Ring7681;
    type Vector = [Poly; 3];
    type SecretNoise = Binomial<2>;
    type KeyNoise = Binomial<2>;
    type CiphertextNoise = Binomial<2>;
    type S = Exact<13>;
    type T = T;
    type U = U;
    type V = V;
    type Uniform = InOrder<Fields<16>>;
    type Suite = Shake;
    type MatrixBytes = [[u8; 4 * Shake::XOF_BLOCK + RESUME_LEN]; 9];
    type NoiseBytes = [[u8; 128]; 7];
    const CONVENTIONS: Conventions = Conventions {
        public_domain: Domain::Coefficient,
        secret_domain: Domain::Ntt,
        row_index_first: false,
        message_one: 3841,
        first_read: 4 * Shake::XOF_BLOCK,
    };
}

impl LatticeKem for Set1 {
    type Transform = Round1Kyber;
}

impl LatticeKem for Set2 {
    type Transform = Fips203;
}

/// The transform of Kyber's first NIST round.
pub struct Round1Kyber;

impl Transform for Round1Kyber {
    const HASHES_RANK: bool = false;

    #[inline]
    fn encapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        pk: &mut impl EncryptionKey<W>,
        x: Each<W>,
        ct: EachMut<W>,
        ss: EachMut<W>,
    ) {
        // m = H(x);  K ‖ coins = G(m ‖ H(pk))
        let ([m, h], mut g) = (&mut [Secrets::<32, W>::BLANK; 2], Secrets::<64, W>::BLANK);
        let hash_of_x = Beside { role: Role::H, input: &[x], output: m.each_mut() };
        pk.hash(backend, h.each_mut(), Some(hash_of_x));
        S::hash_each(backend, Role::G, &[m.each(), h.each()], g.each_mut());
        let [k, coins] = g.halves();
        // ct = Enc(pk, m, coins)
        let ct_hash = h;
        pk.encrypt(backend, [m.each(), coins], ct, Some(ct_hash.each_mut()));
        // ss = H(K ‖ H(ct))
        S::hash_each(backend, Role::H, &[k, ct_hash.each()], ss);
    }

    #[inline]
    fn decapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        key: DecapsulationKey<impl DecryptionKey<W>, impl EncryptionKey<W>, W>,
        ct: Each<W>,
        ss: EachMut<W>,
    ) {
        let DecapsulationKey { dk, ek: pk, h, z } = key;
        // m = Dec(dk, ct);  K ‖ coins = G(m ‖ h)
        let ([m, ct_hash], mut g) = (&mut [Secrets::<32, W>::BLANK; 2], Secrets::<64, W>::BLANK);
        dk.decrypt(backend, ct, m.each_mut());
        let coins = Beside { role: Role::G, input: &[m.each(), h], output: g.each_mut() };
        // if Enc(pk, m, coins) ≠ ct:  K = z
        let hash_of_ct = Beside { role: Role::H, input: &[ct], output: ct_hash.each_mut() };
        let difference = pk.reencrypt(backend, m.each(), coins, ct, hash_of_ct);
        let ([k, _], chosen) = (g.halves(), m);
        select(difference, k, z, chosen.each_mut());
        // ss = H(K ‖ H(ct))
        S::hash_each(backend, Role::H, &[chosen.each(), ct_hash.each()], ss);
    }
}

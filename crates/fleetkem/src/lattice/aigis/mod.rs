//! Aigis-enc: module-LWE whose secrets and errors have different widths. Two revisions share the
//! transform below and do not interoperate: PQMagic's, and that of the 2019 CACR competition.

mod parse;

use core::marker::PhantomData;

use super::kem::{DecapsulationKey, LatticeKem, Transform};
use crate::arithmetic::coding::{Binomial, Exact, Fields, Rounded, Ternary};
use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::Ring7681;
use crate::backend::Kernels;
use crate::hash::{Each, EachMut, RESUME_LEN, Role, Shake, Suite};
use crate::lattice::parameters::{Conventions, Domain, Parameters};
use crate::lattice::uniform::InOrder;
use crate::lattice::{Beside, DecryptionKey, EncryptionKey};
use crate::scheme::lockstep::{Secrets, select};

// k, η_s, η_e, d_t = d_u, and d_v.
pub type Set1<H> = Aigis<H, 2, 4, 8, 10, 3>;
pub type Set2<H> = Aigis<H, 3, 1, 4, 9, 4>;
pub type Set3<H> = Aigis<H, 3, 2, 4, 10, 3>;
pub type Set4<H> = Aigis<H, 4, 3, 8, 11, 5>;

/// PQMagic's revision, with the hash suite `H`.
pub struct Aigis<
    H,
    const K: usize,
    const ETA_S: usize,
    const ETA_E: usize,
    const D: usize,
    const DV: usize,
>(PhantomData<H>);

impl<
    H: Suite,
    const K: usize,
    const ETA_S: usize,
    const ETA_E: usize,
    const D: usize,
    const DV: usize,
> Parameters for Aigis<H, K, ETA_S, ETA_E, D, DV>
{
    type Ring = Ring7681;
    type Vector = [Poly; K];
    type SecretNoise = Binomial<ETA_S>;
    type KeyNoise = Binomial<ETA_E>;
    type CiphertextNoise = Binomial<ETA_E>;
    type S = Exact<13>;
    type T = Rounded<D>;
    type U = Rounded<D>;
    type V = Rounded<DV>;
    type Uniform = parse::Parse;
    type Suite = H;
    type MatrixBytes = [[[u8; 504 + RESUME_LEN]; K]; K];
    type NoiseBytes = [[[[u8; 64]; ETA_E]; K]; 2];
    const CONVENTIONS: Conventions = Conventions {
        public_domain: Domain::Coefficient,
        secret_domain: Domain::Ntt,
        row_index_first: true,
        // The message is subtracted: −3841.
        message_one: 3840,
        // 504 bytes of SHAKE128, or 480 of SM3. Parse is irregular, so these decide the bytes.
        first_read: 480usize.next_multiple_of(H::XOF_BLOCK),
    };
}

impl<
    H: Suite,
    const K: usize,
    const ETA_S: usize,
    const ETA_E: usize,
    const D: usize,
    const DV: usize,
> LatticeKem for Aigis<H, K, ETA_S, ETA_E, D, DV>
{
    type Transform = AigisTransform;
}

/// The 2019 revision's set 768 in SHAKE mode, which has the parameters of set 2.
pub struct Set768Of2019;

impl Parameters for Set768Of2019 {
    type Ring = Ring7681;
    type Vector = [Poly; 3];
    type SecretNoise = Binomial<1, true>;
    type KeyNoise = Binomial<4>;
    type CiphertextNoise = Binomial<4>;
    type S = Ternary;
    type T = Rounded<9>;
    type U = Rounded<9>;
    type V = Rounded<4>;
    type Uniform = InOrder<Fields<16>>;
    type Suite = Shake;
    type MatrixBytes = [[u8; 4 * Shake::XOF_BLOCK + RESUME_LEN]; 9];
    type NoiseBytes = [u8; 3 * 64 + 4 * 256];
    const CONVENTIONS: Conventions = Conventions {
        public_domain: Domain::Coefficient,
        secret_domain: Domain::Coefficient,
        row_index_first: false,
        message_one: 3841,
        first_read: 4 * Shake::XOF_BLOCK,
    };
}

impl LatticeKem for Set768Of2019 {
    type Transform = AigisTransform;
}

pub struct AigisTransform;

impl Transform for AigisTransform {
    const HASHES_RANK: bool = false;

    #[inline]
    fn encapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        pk: &mut impl EncryptionKey<W>,
        x: Each<W>,
        ct: EachMut<W>,
        ss: EachMut<W>,
    ) {
        // m = H(x);  h = H(pk)
        let [m, h, coins, ct_hash] = &mut [Secrets::<32, W>::BLANK; 4];
        let hash_of_x = Beside { role: Role::H, input: &[x], output: m.each_mut() };
        pk.hash(backend, h.each_mut(), Some(hash_of_x));
        // ct = Enc(pk, m, H(m ‖ h))
        S::hash_each(backend, Role::H, &[m.each(), h.each()], coins.each_mut());
        pk.encrypt(backend, [m.each(), coins.each()], ct, Some(ct_hash.each_mut()));
        // ss = H(m ‖ h ‖ H(ct))
        S::hash_each(backend, Role::H, &[m.each(), h.each(), ct_hash.each()], ss);
    }

    #[inline]
    fn decapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        key: DecapsulationKey<impl DecryptionKey<W>, impl EncryptionKey<W>, W>,
        ct: Each<W>,
        ss: EachMut<W>,
    ) {
        let DecapsulationKey { dk, ek: pk, h, z } = key;
        // m = Dec(dk, ct)
        let [m, coins, ct_hash] = &mut [Secrets::<32, W>::BLANK; 3];
        dk.decrypt(backend, ct, m.each_mut());
        // if Enc(pk, m, H(m ‖ h)) ≠ ct:  m = z
        let hash_of_m = Beside { role: Role::H, input: &[m.each(), h], output: coins.each_mut() };
        let hash_of_ct = Beside { role: Role::H, input: &[ct], output: ct_hash.each_mut() };
        let difference = pk.reencrypt(backend, m.each(), hash_of_m, ct, hash_of_ct);
        let chosen = coins;
        select(difference, m.each(), z, chosen.each_mut());
        // ss = H(m ‖ h ‖ H(ct))
        S::hash_each(backend, Role::H, &[chosen.each(), h, ct_hash.each()], ss);
    }
}

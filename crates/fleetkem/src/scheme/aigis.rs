//! Aigis-enc: module-LWE whose secrets and errors have different widths. Two revisions share the
//! transform below and do not interoperate: PQMagic's, and that of the 2019 CACR competition.

use core::marker::PhantomData;

use super::SharedSecretBytes;
use super::lattice_kem::{DecryptionKey, LatticeKem, Transform};
use crate::Error;
use crate::arithmetic::coding::{Binomial, Exact, Fields, Message, Rounded, Ternary};
use crate::arithmetic::poly::Poly;
use crate::arithmetic::rings::Ring7681;
use crate::backend::Kernels;
use crate::hash::{Role, Shake, Suite};
use crate::lattice::parameters::{Conventions, Domain, Parameters};
use crate::lattice::{Beside, EncryptionKey, Seed};
use crate::secret::Secret;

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
    type Candidates = Fields<13>;
    type Suite = H;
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
    type Candidates = Fields<16>;
    type Suite = Shake;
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
    fn encapsulate<S: Suite>(
        backend: impl Kernels,
        pk: &mut impl EncryptionKey,
        x: &Seed,
        ct: &mut [u8],
        ss: &mut SharedSecretBytes,
    ) {
        // m = H(x);  h = H(pk)
        let (mut m, mut h) = (Secret::<Message>::default(), [0; 32]);
        pk.load(backend, Some(Beside { role: Role::H, input: &[x], output: &mut m }), &mut h);
        // ct = Enc(pk, m, H(m ‖ h))
        let (mut coins, mut ct_hash) = (Secret::<Seed>::default(), [0; 32]);
        S::hash(backend, Role::H, &[&*m, &h], &mut *coins);
        pk.encrypt(backend, &m, &coins, ct, Some(&mut ct_hash));
        // ss = H(m ‖ h ‖ H(ct))
        S::hash(backend, Role::H, &[&*m, &h, &ct_hash], ss);
    }

    #[inline]
    fn decapsulate<S: Suite>(
        backend: impl Kernels,
        sk: &impl DecryptionKey,
        ct: &[u8],
        ss: &mut SharedSecretBytes,
    ) -> Result<(), Error> {
        let (h, z) = sk.h_and_z();
        // m = Dec(dk, ct)
        let mut m = Secret::<Message>::default();
        sk.decrypt(backend, ct, &mut m);
        // if Enc(pk, m, H(m ‖ h)) ≠ ct:  m = z
        let (mut coins, mut ct_hash) = (Secret::<Seed>::default(), [0; 32]);
        S::hash(backend, Role::H, &[&*m, h], &mut *coins);
        let beside = Beside { role: Role::H, input: &[ct], output: &mut ct_hash };
        sk.reencrypt(backend, &m, &coins, ct, beside)?.replace(&mut *m, z);
        // ss = H(m ‖ h ‖ H(ct))
        S::hash(backend, Role::H, &[&*m, h, &ct_hash], ss);
        Ok(())
    }
}

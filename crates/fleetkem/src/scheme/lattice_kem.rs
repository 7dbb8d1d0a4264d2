//! What the three lattice KEMs share around their transforms: the private key's layout
//! dk ‖ pk ‖ H(pk) ‖ z, its checks, and prepared keys.

use core::marker::PhantomData;

use super::{Context, KeyCheck, Schedule as Choice, Scheme, SharedSecretBytes, Sizes};
use crate::arithmetic::coding::Message;
use crate::backend::wipe::wiping_frame;
use crate::backend::{Cpu, Kernels, with_backend};
use crate::hash::{Role, Suite};
use crate::lattice::expanded::{Expanded, ExpandedKey};
use crate::lattice::parameters::Parameters;
use crate::lattice::pke;
use crate::lattice::streamed::Streamed;
use crate::lattice::{Beside, EncryptionKey, Schedule, Seed};
use crate::secret::{Difference, Secret, Zero, declassify_bytes};
use crate::{Error, KeyFault};

/// A parameter set with the transform that makes it a KEM.
pub trait LatticeKem: Parameters {
    type Transform: Transform;
}

/// The hashing around encryption that makes it safe against chosen ciphertexts.
pub trait Transform {
    /// Whether G hashes the rank after d.
    const HASHES_RANK: bool;

    fn encapsulate<S: Suite>(
        backend: impl Kernels,
        key: &mut impl EncryptionKey,
        x: &Seed,
        ct: &mut [u8],
        ss: &mut SharedSecretBytes,
    );

    fn decapsulate<S: Suite>(
        backend: impl Kernels,
        key: &impl DecryptionKey,
        ct: &[u8],
        ss: &mut SharedSecretBytes,
    ) -> Result<(), Error>;
}

/// A private key, ready to decapsulate with.
pub trait DecryptionKey {
    /// H(pk) and z.
    fn h_and_z(&self) -> (&[u8; 32], &Seed);

    fn decrypt(&self, backend: impl Kernels, ct: &[u8], message: &mut Message);

    /// Encrypts, and compares the result with `ct`. It also computes `beside`, and checks the key's
    /// stored hash if that is still to do.
    fn reencrypt(
        &self,
        backend: impl Kernels,
        message: &Message,
        coins: &Seed,
        ct: &[u8],
        beside: Beside,
    ) -> Result<Difference, Error>;
}

/// G's output, as its two halves.
pub type Halves = Secret<[[u8; 32]; 2]>;

/// A private key's parts.
#[derive(Clone, Copy)]
struct Parts<'a, P>(&'a [u8], PhantomData<P>);

impl<'a, P: Parameters> Parts<'a, P> {
    #[inline]
    fn of(sk: &'a [u8]) -> Self {
        let parts = Self(sk, PhantomData);
        // Public: the private key's copy of the public key, and its hash.
        declassify_bytes(parts.pk());
        declassify_bytes(parts.h_and_z().0);
        parts
    }

    #[inline]
    fn dk(&self) -> &'a [u8] {
        &self.0[..P::DK_LEN]
    }

    #[inline]
    fn pk(&self) -> &'a [u8] {
        &self.0[P::DK_LEN..][..P::PK_LEN]
    }

    #[inline]
    fn h_and_z(&self) -> (&'a [u8; 32], &'a Seed) {
        let last = self.0[P::DK_LEN + P::PK_LEN..].as_chunks().0;
        (&last[0], &last[1])
    }

    // Out of line, so that the hash is not in decapsulation's frame.
    #[inline(never)]
    fn check(&self, backend: impl Kernels) -> Result<(), Error> {
        self.check_range(backend)?;
        let mut pk_hash = [0; 32];
        P::Suite::hash(backend, Role::H, &[self.pk()], &mut pk_hash);
        self.check_hash(&pk_hash)
    }

    #[inline]
    fn check_range(&self, backend: impl Kernels) -> Result<(), Error> {
        let secret = pke::secret_out_of_range::<P>(backend, self.dk());
        // Public: whether the key is well formed, which every honest key is.
        let damaged = secret.or(pke::public_out_of_range::<P>(backend, self.pk())).reveal();
        if damaged { Err(Error::InvalidPrivateKey(KeyFault::Range)) } else { Ok(()) }
    }

    #[inline]
    fn check_hash(&self, pk_hash: &[u8; 32]) -> Result<(), Error> {
        if pk_hash == self.h_and_z().0 {
            Ok(())
        } else {
            Err(Error::InvalidPrivateKey(KeyFault::Hash))
        }
    }
}

/// A private key in the caller's bytes, used under the schedule `S`.
struct ColdPrivate<'a, P, S> {
    parts: Parts<'a, P>,
    check: KeyCheck,
    schedule: PhantomData<S>,
}

impl<P: Parameters, S: Schedule<P>> DecryptionKey for ColdPrivate<'_, P, S> {
    #[inline]
    fn h_and_z(&self) -> (&[u8; 32], &Seed) {
        self.parts.h_and_z()
    }

    #[inline]
    fn decrypt(&self, backend: impl Kernels, ct: &[u8], message: &mut Message) {
        let dk = self.parts.dk();
        pke::decrypt::<P>(backend, |j, s| pke::load_secret::<P>(backend, dk, j, s), ct, message);
    }

    #[inline]
    fn reencrypt(
        &self,
        backend: impl Kernels,
        message: &Message,
        coins: &Seed,
        ct: &[u8],
        beside: Beside,
    ) -> Result<Difference, Error> {
        let pk = self.parts.pk();
        if self.check == KeyCheck::Done || !S::SHARES_LANES {
            return Ok(S::reencrypt(backend, pk, message, coins, ct, [beside]));
        }
        let mut pk_hash = [0; 32];
        let key_check = Beside { role: Role::H, input: &[pk], output: &mut pk_hash };
        let difference = S::reencrypt(backend, pk, message, coins, ct, [beside, key_check]);
        self.parts.check_hash(&pk_hash).map(|()| difference)
    }
}

pub struct PreparedPublic<P: Parameters> {
    key: ExpandedKey<P>,
    hash: [u8; 32],
}

pub struct PreparedPrivate<P: Parameters> {
    public: PreparedPublic<P>,
    s_hat: Secret<P::Vector>,
    z: Secret<Seed>,
}

impl<P: Parameters> Default for PreparedPublic<P> {
    #[inline]
    fn default() -> Self {
        Self { key: Zero::ZERO, hash: [0; 32] }
    }
}

impl<P: Parameters> Default for PreparedPrivate<P> {
    #[inline]
    fn default() -> Self {
        Self { public: PreparedPublic::default(), s_hat: Secret::default(), z: Secret::default() }
    }
}

impl<P: Parameters> EncryptionKey for &PreparedPublic<P> {
    #[inline]
    fn load(&mut self, backend: impl Kernels, beside: Option<Beside>, hash: &mut [u8; 32]) {
        *hash = self.hash;
        if let Some(beside) = beside {
            beside.compute::<P>(backend);
        }
    }

    #[inline]
    fn encrypt(
        &self,
        backend: impl Kernels,
        message: &Message,
        coins: &Seed,
        ct: &mut [u8],
        hash: Option<&mut [u8; 32]>,
    ) {
        self.key.encrypt(backend, message, coins, ct, hash);
    }
}

impl<P: Parameters> DecryptionKey for PreparedPrivate<P> {
    #[inline]
    fn h_and_z(&self) -> (&[u8; 32], &Seed) {
        (&self.public.hash, &self.z)
    }

    #[inline]
    fn decrypt(&self, backend: impl Kernels, ct: &[u8], message: &mut Message) {
        pke::decrypt::<P>(backend, |j, s| s.0 = self.s_hat.as_ref()[j].0, ct, message);
    }

    #[inline]
    fn reencrypt(
        &self,
        backend: impl Kernels,
        message: &Message,
        coins: &Seed,
        ct: &[u8],
        beside: Beside,
    ) -> Result<Difference, Error> {
        Ok(self.public.key.reencrypt(backend, message, coins, ct, beside))
    }
}

// The one-shot operations stay out of line, so that each schedule has a frame of its own size.

#[inline(never)]
fn keygen<P: LatticeKem, S: Schedule<P>>(
    backend: impl Kernels,
    seed: &[u8],
    pk: &mut [u8],
    sk: &mut [u8],
) {
    let (d, z) = seed.split_at(32);
    let rank: &[u8] = if P::Transform::HASHES_RANK { &[P::K as u8] } else { &[] };
    let mut seeds = Halves::default();
    P::Suite::hash(backend, Role::G, &[d, rank], seeds.as_flattened_mut());
    let [rho, sigma] = &*seeds;
    // Public: ρ is part of the public key.
    declassify_bytes(rho);

    let (dk, rest) = sk.split_at_mut(P::DK_LEN);
    let (pk_copy, rest) = rest.split_at_mut(P::PK_LEN);
    let (pk_hash, z_copy) = rest.split_first_chunk_mut().expect("room for H(pk) and z");
    S::keygen(backend, rho, sigma, pk, dk, pk_hash);
    pk_copy.copy_from_slice(pk);
    z_copy.copy_from_slice(z);
}

#[inline(never)]
fn encapsulate<P: LatticeKem, S: Schedule<P>>(
    backend: impl Kernels,
    pk: &[u8],
    coins: &[u8],
    ct: &mut [u8],
    ss: &mut SharedSecretBytes,
) {
    P::Transform::encapsulate::<P::Suite>(
        backend,
        &mut S::encryption_key(pk),
        &coins.as_chunks().0[0],
        ct,
        ss,
    );
}

#[inline(never)]
fn decapsulate<P: LatticeKem, S: Schedule<P>>(
    backend: impl Kernels,
    check: KeyCheck,
    sk: &[u8],
    ct: &[u8],
    ss: &mut SharedSecretBytes,
) -> Result<(), Error> {
    let key = ColdPrivate::<P, S> { parts: Parts::of(sk), check, schedule: PhantomData };
    if check == KeyCheck::Now {
        if S::SHARES_LANES { key.parts.check_range(backend)? } else { key.parts.check(backend)? }
    }
    P::Transform::decapsulate::<P::Suite>(backend, &key, ct, ss)
}

/// Calls a one-shot operation on the context's back end and schedule.
macro_rules! one_shot {
    ($cx:ident, $operation:ident($($argument:expr),*)) => {
        with_backend!($cx.cpu, |backend| match $cx.schedule {
            Choice::Expanded => $operation::<P, Expanded>(backend, $($argument),*),
            Choice::Streamed => $operation::<P, Streamed>(backend, $($argument),*),
        })
    };
}

/// The KEM with the parameter set `P`.
pub struct Lattice<P>(PhantomData<P>);

impl<P: LatticeKem> Scheme for Lattice<P> {
    const SIZES: Sizes = Sizes {
        public_key: P::PK_LEN,
        private_key: P::DK_LEN + P::PK_LEN + 64,
        ciphertext: P::CT_LEN,
        seed: 64,
        coins: 32,
    };
    type PreparedPublic = PreparedPublic<P>;
    type PreparedPrivate = PreparedPrivate<P>;

    #[inline]
    fn keygen(cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) {
        one_shot!(cx, keygen(seed, pk, sk));
    }

    #[inline]
    fn check_public(cx: Context, pk: &[u8]) -> Result<(), Error> {
        // Public: it is about a public key.
        let invalid =
            with_backend!(cx.cpu, |backend| pke::public_out_of_range::<P>(backend, pk)).reveal();
        if invalid { Err(Error::InvalidPublicKey) } else { Ok(()) }
    }

    #[inline]
    fn check_private(cx: Context, sk: &[u8]) -> Result<(), Error> {
        wiping_frame(|| with_backend!(cx.cpu, |backend| Parts::<P>::of(sk).check(backend)))
    }

    fn public_key(_: Context, sk: &[u8], pk: &mut [u8]) {
        pk.copy_from_slice(Parts::<P>::of(sk).pk());
    }

    #[inline]
    fn encapsulate(
        cx: Context,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut SharedSecretBytes,
    ) {
        one_shot!(cx, encapsulate(pk, coins, ct, ss));
    }

    #[inline]
    fn decapsulate(
        cx: Context,
        check: KeyCheck,
        sk: &[u8],
        ct: &[u8],
        ss: &mut SharedSecretBytes,
    ) -> Result<(), Error> {
        wiping_frame(|| one_shot!(cx, decapsulate(check, sk, ct, ss)))
    }

    fn prepare_public(cx: Context, pk: &[u8], out: &mut PreparedPublic<P>) {
        let key_hash = Beside { role: Role::H, input: &[pk], output: &mut out.hash };
        with_backend!(cx.cpu, |backend| out.key.expand(backend, pk, [Some(key_hash), None]));
    }

    fn prepare_private(cx: Context, sk: &[u8], out: &mut PreparedPrivate<P>) {
        let parts = Parts::<P>::of(sk);
        Self::prepare_public(cx, parts.pk(), &mut out.public);
        wiping_frame(|| {
            for (j, s) in out.s_hat.as_mut().iter_mut().enumerate() {
                with_backend!(cx.cpu, |backend| pke::load_secret::<P>(backend, parts.dk(), j, s));
            }
        });
        *out.z = *parts.h_and_z().1;
    }

    fn encapsulate_prepared(
        cx: Context,
        mut key: &PreparedPublic<P>,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut SharedSecretBytes,
    ) {
        let x = &coins.as_chunks().0[0];
        with_backend!(cx.cpu, |backend| P::Transform::encapsulate::<P::Suite>(
            backend, &mut key, x, ct, ss
        ));
    }

    fn decapsulate_prepared(
        cx: Context,
        key: &PreparedPrivate<P>,
        ct: &[u8],
        ss: &mut SharedSecretBytes,
    ) {
        let result = wiping_frame(|| {
            with_backend!(cx.cpu, |backend| P::Transform::decapsulate::<P::Suite>(
                backend, key, ct, ss
            ))
        });
        debug_assert!(result.is_ok(), "a prepared key has no check left to fail");
    }
}

//! What the three lattice KEMs share around their transforms.

mod keys;

use core::marker::PhantomData;

use keys::{ColdPrivate, Parts, PreparedPrivate, PreparedPublic};

use super::{
    Context, KeyCheck, Schedule as Choice, Scheme, SharedSecretBytes, Sizes, secret_bytes,
};
use crate::Error;
use crate::arithmetic::coding::Message;
use crate::backend::wipe::wiping_frame;
use crate::backend::{Cpu, Kernels, with_backend};
use crate::hash::{Role, Suite};
use crate::lattice::expanded::Expanded;
use crate::lattice::parameters::Parameters;
use crate::lattice::streamed::Streamed;
use crate::lattice::{Beside, EncryptionKey, Schedule, Seed, pke};
use crate::secret::{Difference, Secret, declassify_bytes};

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
    let key = ColdPrivate::<P, S>::new(backend, sk, check)?;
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

impl<P> Lattice<P> {
    pub const NEW: Self = Self(PhantomData);
}

impl<P: LatticeKem> Scheme for Lattice<P> {
    const SIZES: Sizes = Sizes {
        public_key: P::PK_LEN,
        private_key: P::DK_LEN + P::PK_LEN + 64,
        ciphertext: P::CT_LEN,
        shared_secret: size_of::<SharedSecretBytes>(),
        seed: 64,
        coins: 32,
    };
    type PreparedPublic = PreparedPublic<P>;
    type PreparedPrivate = PreparedPrivate<P>;

    #[inline]
    fn keygen(&self, cx: Context, seed: &[u8], pk: &mut [u8], sk: &mut [u8]) -> Result<(), Error> {
        one_shot!(cx, keygen(seed, pk, sk));
        Ok(())
    }

    #[inline]
    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        // Public: it is about a public key.
        let invalid =
            with_backend!(cx.cpu, |backend| pke::public_out_of_range::<P>(backend, pk)).reveal();
        if invalid { Err(Error::InvalidPublicKey) } else { Ok(()) }
    }

    #[inline]
    fn check_private(&self, cx: Context, sk: &[u8]) -> Result<(), Error> {
        wiping_frame(|| with_backend!(cx.cpu, |backend| Parts::<P>::of(sk).check(backend)))
    }

    fn public_key(&self, _: Context, sk: &[u8], pk: &mut [u8]) {
        pk.copy_from_slice(Parts::<P>::of(sk).pk());
    }

    #[inline]
    fn encapsulate(
        &self,
        cx: Context,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        let ss = secret_bytes(ss);
        one_shot!(cx, encapsulate(pk, coins, ct, ss));
        Ok(())
    }

    #[inline]
    fn decapsulate(
        &self,
        cx: Context,
        check: KeyCheck,
        sk: &[u8],
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        let ss = secret_bytes(ss);
        wiping_frame(|| one_shot!(cx, decapsulate(check, sk, ct, ss)))
    }

    fn prepare_public(&self, cx: Context, pk: &[u8], out: &mut PreparedPublic<P>) {
        with_backend!(cx.cpu, |backend| out.fill(backend, pk));
    }

    fn prepare_private(&self, cx: Context, sk: &[u8], out: &mut PreparedPrivate<P>) {
        with_backend!(cx.cpu, |backend| out.fill(backend, sk));
    }

    fn encapsulate_prepared(
        &self,
        cx: Context,
        mut key: &PreparedPublic<P>,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        let ss = secret_bytes(ss);
        let x = &coins.as_chunks().0[0];
        with_backend!(cx.cpu, |backend| P::Transform::encapsulate::<P::Suite>(
            backend, &mut key, x, ct, ss
        ));
        Ok(())
    }

    fn decapsulate_prepared(
        &self,
        cx: Context,
        key: &PreparedPrivate<P>,
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        let ss = secret_bytes(ss);
        wiping_frame(|| {
            with_backend!(cx.cpu, |backend| P::Transform::decapsulate::<P::Suite>(
                backend, key, ct, ss
            ))
        })
    }
}

//! What the three lattice KEMs share around their transforms.

mod batch;
mod keys;
pub mod operations;

use core::marker::PhantomData;

use keys::{Parts, PreparedPrivate};

use crate::Error;
use crate::backend::{Cpu, Kernels, with_backend, with_kernels};
use crate::hash::{Each, EachMut, Suite};
use crate::lattice::expanded::Expanded;
use crate::lattice::key_bytes::out_of_range;
use crate::lattice::parameters::Parameters;
use crate::lattice::prepared::ExpandedKey;
use crate::lattice::streamed::Streamed;
use crate::lattice::{DecryptionKey, EncryptionKey};
use crate::scheme::{Context, KeyCheck, Schedule, Scheme, Sizes, singly};

/// A parameter set with the transform that makes it a KEM.
pub trait LatticeKem: Parameters {
    type Transform: Transform;
}

/// The hashing around encryption that makes it safe against chosen ciphertexts, for `W` operations
/// in lockstep.
pub trait Transform {
    /// Whether G hashes the rank after d.
    const HASHES_RANK: bool;

    fn encapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        ek: &mut impl EncryptionKey<W>,
        coins: Each<W>,
        c: EachMut<W>,
        secret: EachMut<W>,
    );

    fn decapsulate<S: Suite, const W: usize>(
        backend: impl Kernels,
        key: DecapsulationKey<impl DecryptionKey<W>, impl EncryptionKey<W>, W>,
        c: Each<W>,
        secret: EachMut<W>,
    );
}

/// A private key's parts, ready for use: lines 1 to 4 of FIPS 203's Algorithm 18.
pub struct DecapsulationKey<'a, D, E, const W: usize> {
    pub dk: &'a D,
    pub ek: &'a mut E,
    pub h: Each<'a, W>,
    pub z: Each<'a, W>,
}

/// The KEM with the parameter set `P`.
pub struct Lattice<P>(PhantomData<P>);

impl<P> Lattice<P> {
    pub const NEW: Self = Self(PhantomData);
}

/// Calls a one-shot operation on the context's back end and schedule.
macro_rules! one_shot {
    ($cx:ident, $operation:ident($($argument:expr),*)) => {
        with_kernels!($cx.cpu, |backend| match $cx.schedule {
            Schedule::Expanded => operations::$operation::<P, Expanded<P, 1>, 1>(backend, $([$argument]),*),
            Schedule::Streamed => operations::$operation::<P, Streamed<P>, 1>(backend, $([$argument]),*),
        })
    };
}

/// Runs as much of a batch in lockstep as makes whole groups, and gives how many operations that was.
macro_rules! groups {
    ($cx:ident, $operation:ident($($argument:expr),*)) => {
        match $cx.schedule {
            Schedule::Expanded => with_kernels!($cx.cpu, |backend| {
                with_backend!($cx.cpu, |lanes| batch::$operation::<P, _>(lanes, backend, $($argument),*))
            }),
            Schedule::Streamed => 0,
        }
    };
}

impl<P: LatticeKem> Scheme for Lattice<P> {
    const SIZES: Sizes = Sizes {
        public_key: P::PK_LEN,
        private_key: P::DK_LEN + P::PK_LEN + 64,
        ciphertext: P::CT_LEN,
        shared_secret: 32,
        seed: 64,
        coins: 32,
    };
    type PreparedPublic = ExpandedKey<P>;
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
            with_kernels!(cx.cpu, |backend| out_of_range::<P, P::T>(backend, pk)).reveal();
        if invalid { Err(Error::InvalidPublicKey) } else { Ok(()) }
    }

    #[inline]
    fn check_private(&self, cx: Context, sk: &[u8]) -> Result<(), Error> {
        with_kernels!(cx.cpu, |backend| operations::check::<P, 1>(backend, [sk]))
            .map_err(|(_, error)| error)
    }

    fn public_key(&self, _: Context, sk: &[u8], pk: &mut [u8]) {
        pk.copy_from_slice(Parts::of::<P>([sk]).ek[0]);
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
        if check == KeyCheck::Now {
            if cx.schedule == Schedule::Expanded {
                return with_kernels!(cx.cpu, |backend| {
                    operations::decapsulate_beside_check::<P>(backend, sk, ct, ss)
                });
            }
            self.check_private(cx, sk)?;
        }
        one_shot!(cx, decapsulate(sk, ct, ss));
        Ok(())
    }

    fn prepare_public(&self, cx: Context, pk: &[u8], out: &mut ExpandedKey<P>) {
        with_kernels!(cx.cpu, |backend| out.expand(backend, pk));
    }

    fn prepare_private(&self, cx: Context, sk: &[u8], out: &mut PreparedPrivate<P>) {
        with_kernels!(cx.cpu, |backend| operations::prepare(backend, sk, out));
    }

    fn keygen_prepared(
        &self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
        out: &mut PreparedPrivate<P>,
    ) -> Result<(), Error> {
        with_kernels!(cx.cpu, |backend| operations::keygen_prepared(backend, seed, pk, sk, out));
        Ok(())
    }

    fn encapsulate_prepared(
        &self,
        cx: Context,
        key: &ExpandedKey<P>,
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_kernels!(cx.cpu, |backend| {
            operations::encapsulate_prepared(backend, key, [coins], [ct], [ss]);
        });
        Ok(())
    }

    fn decapsulate_prepared(
        &self,
        cx: Context,
        key: &PreparedPrivate<P>,
        ct: &[u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        with_kernels!(cx.cpu, |backend| operations::decapsulate_prepared(backend, key, [ct], [ss]));
        Ok(())
    }

    fn check_private_many(&self, cx: Context, sks: &[u8]) -> Result<(), (usize, Error)> {
        let done = with_kernels!(cx.cpu, |backend| {
            with_backend!(cx.cpu, |lanes| batch::check::<P, _>(lanes, backend, sks))
        })?;
        singly::check_private(self, cx, done, sks)
    }

    fn keygen_many(
        &self,
        cx: Context,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
    ) -> Result<(), Error> {
        let done = groups!(cx, keygen(seeds, pks, sks));
        singly::keygen(self, cx, done, seeds, pks, sks)
    }

    fn encapsulate_many(
        &self,
        cx: Context,
        pks: &[u8],
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done = groups!(cx, encapsulate(pks, coins, cts, sss));
        singly::encapsulate(self, cx, done, pks, coins, cts, sss)
    }

    fn decapsulate_many(
        &self,
        cx: Context,
        sks: &[u8],
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done = groups!(cx, decapsulate(sks, cts, sss));
        singly::decapsulate(self, cx, done, sks, cts, sss)
    }

    fn encapsulate_prepared_many(
        &self,
        cx: Context,
        key: &Self::PreparedPublic,
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done = groups!(cx, encapsulate_prepared(key, coins, cts, sss));
        singly::encapsulate_prepared(self, cx, done, key, coins, cts, sss)
    }

    fn decapsulate_prepared_many(
        &self,
        cx: Context,
        key: &Self::PreparedPrivate,
        cts: &[u8],
        sss: &mut [u8],
    ) -> Result<(), Error> {
        let done = groups!(cx, decapsulate_prepared(key, cts, sss));
        singly::decapsulate_prepared(self, cx, done, key, cts, sss)
    }
}

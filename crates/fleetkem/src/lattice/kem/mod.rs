//! What the three lattice KEMs share around their transforms.

mod keys;
pub mod operations;

use core::marker::PhantomData;

use keys::{Parts, PreparedPrivate};

use crate::Error;
use crate::backend::{Kernels, with_kernels};
use crate::hash::{Each, EachMut, Suite, widths};
use crate::lattice::expanded::Expanded;
use crate::lattice::key_bytes::out_of_range;
use crate::lattice::parameters::Parameters;
use crate::lattice::prepared::ExpandedKey;
use crate::lattice::streamed::Streamed;
use crate::lattice::{DecryptionKey, EncryptionKey};
use crate::scheme::groups::{in_groups, next, next_mut};
use crate::scheme::{self, Context, KeyCheck, Layout, Schedule, Scheme, Sizes};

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

impl<P: LatticeKem> Layout for Lattice<P> {
    const NEW: Self = Self(PhantomData);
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
}

/// [`in_groups!`] with one operation for each lane that the context's back end has for `P`'s hash.
macro_rules! in_lanes {
    ($cx:ident, $rest:ident / $len:expr, |$W:ident| $body:expr) => {{
        use crate::backend::{Cpu, with_backend};
        with_backend!($cx.cpu, |_: B| {
            in_groups!(widths::<P::Suite, B>().wide, $rest / $len, |$W| $body)
        })
    }};
}

/// Runs an operation on each item of a batch, in the storage of the context's schedule.
macro_rules! on_schedule {
    ($cx:ident, $rest:ident / $len:expr, $operation:ident($($strings:expr),*)) => {
        with_kernels!($cx.cpu, |backend| match $cx.schedule {
            Schedule::Expanded => in_lanes!($cx, $rest / $len, |W| {
                operations::$operation::<P, Expanded<P, W>, W>(backend, $($strings),*)
            }),
            Schedule::Streamed => while !$rest.is_empty() {
                operations::$operation::<P, Streamed<P>, 1>(backend, $($strings),*)
            },
        })
    };
}

// These are inlined so that a program links only the schedule, back end and groups that it uses.
impl<P: LatticeKem> Scheme for Lattice<P> {
    #[inline(always)]
    fn keygen(
        &self,
        cx: Context,
        mut seeds: &[u8],
        mut pks: &mut [u8],
        mut sks: &mut [u8],
    ) -> Result<(), Error> {
        let len = Self::SIZES;
        on_schedule!(
            cx,
            seeds / len.seed,
            keygen(
                next(&mut seeds, len.seed),
                next_mut(&mut pks, len.public_key),
                next_mut(&mut sks, len.private_key)
            )
        );
        Ok(())
    }

    #[inline(always)]
    fn encapsulate(
        &self,
        cx: Context,
        mut pks: &[u8],
        mut coins: &[u8],
        mut cts: &mut [u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        let len = Self::SIZES;
        on_schedule!(
            cx,
            sss / len.shared_secret,
            encapsulate(
                next(&mut pks, len.public_key),
                next(&mut coins, len.coins),
                next_mut(&mut cts, len.ciphertext),
                next_mut(&mut sss, len.shared_secret)
            )
        );
        Ok(())
    }

    #[inline(always)]
    fn decapsulate(
        &self,
        cx: Context,
        check: KeyCheck,
        mut sks: &[u8],
        mut cts: &[u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        let len = Self::SIZES;
        if check == KeyCheck::Now {
            // A lone operation has spare lanes, and the check's hash takes one.
            if cx.schedule == Schedule::Expanded && sss.len() == len.shared_secret {
                return with_kernels!(cx.cpu, |backend| {
                    operations::decapsulate_beside_check::<P>(backend, sks, cts, sss)
                });
            }
            self.check_private(cx, sks).map_err(|(_, error)| error)?;
        }
        on_schedule!(
            cx,
            sss / len.shared_secret,
            decapsulate(
                next(&mut sks, len.private_key),
                next(&mut cts, len.ciphertext),
                next_mut(&mut sss, len.shared_secret)
            )
        );
        Ok(())
    }

    fn public_key(&self, _: Context, sk: &[u8], pk: &mut [u8]) {
        pk.copy_from_slice(Parts::of::<P>([sk]).ek[0]);
    }

    #[inline]
    fn check_public(&self, cx: Context, pk: &[u8]) -> Result<(), Error> {
        // Public: it is about a public key.
        let invalid =
            with_kernels!(cx.cpu, |backend| out_of_range::<P, P::T>(backend, pk)).reveal();
        if invalid { Err(Error::InvalidPublicKey) } else { Ok(()) }
    }

    #[inline(always)]
    fn check_private(&self, cx: Context, mut sks: &[u8]) -> Result<(), (usize, Error)> {
        let (len, mut done) = (Self::SIZES.private_key, 0);
        with_kernels!(cx.cpu, |backend| in_lanes!(cx, sks / len, |W| {
            operations::check::<P, W>(backend, next(&mut sks, len))
                .map_err(|(op, error)| (done + op, error))?;
            done += W;
        }));
        Ok(())
    }
}

impl<P: LatticeKem> scheme::PreparedPublic for ExpandedKey<P> {
    fn prepare(&mut self, cx: Context, pk: &[u8]) {
        with_kernels!(cx.cpu, |backend| self.expand(backend, pk));
    }

    #[inline(always)]
    fn encapsulate(
        &self,
        cx: Context,
        mut coins: &[u8],
        mut cts: &mut [u8],
        mut sss: &mut [u8],
    ) -> Result<(), Error> {
        let len = Lattice::<P>::SIZES;
        with_kernels!(cx.cpu, |backend| in_lanes!(cx, sss / len.shared_secret, |W| {
            let (coins, ct) = (next(&mut coins, len.coins), next_mut(&mut cts, len.ciphertext));
            let ss = next_mut(&mut sss, len.shared_secret);
            operations::encapsulate_prepared::<P, W>(backend, self, coins, ct, ss)
        }));
        Ok(())
    }
}

impl<P: LatticeKem> scheme::PreparedPrivate for PreparedPrivate<P> {
    fn prepare(&mut self, cx: Context, sk: &[u8]) {
        with_kernels!(cx.cpu, |backend| operations::prepare(backend, sk, self));
    }

    fn keygen(
        &mut self,
        cx: Context,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<(), Error> {
        with_kernels!(cx.cpu, |backend| operations::keygen_prepared(backend, seed, pk, sk, self));
        Ok(())
    }

    #[inline(always)]
    fn decapsulate(&self, cx: Context, mut cts: &[u8], mut sss: &mut [u8]) -> Result<(), Error> {
        let len = Lattice::<P>::SIZES;
        with_kernels!(cx.cpu, |backend| in_lanes!(cx, sss / len.shared_secret, |W| {
            let (ct, ss) = (next(&mut cts, len.ciphertext), next_mut(&mut sss, len.shared_secret));
            operations::decapsulate_prepared::<P, W>(backend, self, ct, ss)
        }));
        Ok(())
    }
}

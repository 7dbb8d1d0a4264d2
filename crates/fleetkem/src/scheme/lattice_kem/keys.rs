//! A lattice KEM's keys: the private key's layout dk ‖ pk ‖ H(pk) ‖ z, its checks, and prepared keys.

use core::marker::PhantomData;

use super::DecryptionKey;
use crate::arithmetic::coding::Message;
use crate::backend::Kernels;
use crate::backend::wipe::wiping_frame;
use crate::hash::{Role, Suite};
use crate::lattice::expanded::ExpandedKey;
use crate::lattice::parameters::Parameters;
use crate::lattice::{Beside, EncryptionKey, Schedule, Seed, pke};
use crate::scheme::KeyCheck;
use crate::secret::{Difference, Secret, Zero, declassify_bytes};
use crate::{Error, KeyFault};

/// A private key's parts.
#[derive(Clone, Copy)]
pub struct Parts<'a, P>(&'a [u8], PhantomData<P>);

impl<'a, P: Parameters> Parts<'a, P> {
    #[inline]
    pub fn of(sk: &'a [u8]) -> Self {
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
    pub fn pk(&self) -> &'a [u8] {
        &self.0[P::DK_LEN..][..P::PK_LEN]
    }

    #[inline]
    fn h_and_z(&self) -> (&'a [u8; 32], &'a Seed) {
        let last = self.0[P::DK_LEN + P::PK_LEN..].as_chunks().0;
        (&last[0], &last[1])
    }

    // Out of line, so that the hash is not in decapsulation's frame.
    #[inline(never)]
    pub fn check(&self, backend: impl Kernels) -> Result<(), Error> {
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
pub struct ColdPrivate<'a, P, S> {
    parts: Parts<'a, P>,
    check: KeyCheck,
    schedule: PhantomData<S>,
}

impl<'a, P: Parameters, S: Schedule<P>> ColdPrivate<'a, P, S> {
    /// Makes the checks that cannot wait for a spare lane in `reencrypt`.
    #[inline]
    pub fn new(backend: impl Kernels, sk: &'a [u8], check: KeyCheck) -> Result<Self, Error> {
        let parts = Parts::of(sk);
        if check == KeyCheck::Now {
            if S::SHARES_LANES { parts.check_range(backend)? } else { parts.check(backend)? }
        }
        Ok(Self { parts, check, schedule: PhantomData })
    }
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

impl<P: Parameters> PreparedPublic<P> {
    #[inline]
    pub fn fill(&mut self, backend: impl Kernels, pk: &[u8]) {
        let key_hash = Beside { role: Role::H, input: &[pk], output: &mut self.hash };
        self.key.expand(backend, pk, [Some(key_hash), None]);
    }
}

impl<P: Parameters> PreparedPrivate<P> {
    #[inline]
    pub fn fill(&mut self, backend: impl Kernels, sk: &[u8]) {
        let parts = Parts::<P>::of(sk);
        self.public.fill(backend, parts.pk());
        wiping_frame(|| {
            for (j, s) in self.s_hat.as_mut().iter_mut().enumerate() {
                pke::load_secret::<P>(backend, parts.dk(), j, s);
            }
        });
        *self.z = *parts.h_and_z().1;
    }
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

//! A lattice KEM's private key: its layout dk ‖ ek ‖ H(ek) ‖ z, its check, and its prepared form.

use crate::backend::Kernels;
use crate::hash::each::part;
use crate::hash::{Each, EachMut};
use crate::lattice::Seed;
use crate::lattice::key_bytes::{load_secret, load_vector, out_of_range};
use crate::lattice::parameters::Parameters;
use crate::lattice::prepared::{ExpandedKey, ExpandedSecret};
use crate::scheme::groups::next_mut;
use crate::scheme::lockstep::declassify_each;
use crate::secret::{Secret, Zero};
use crate::{Error, KeyFault};

/// The parts of `W` private keys.
pub struct Parts<'a, const W: usize> {
    pub dk: Each<'a, W>,
    pub ek: Each<'a, W>,
    pub h: Each<'a, W>,
    pub z: Each<'a, W>,
}

impl<'a, const W: usize> Parts<'a, W> {
    #[inline]
    pub fn of<P: Parameters>(sk: Each<'a, W>) -> Self {
        let (ek, h) = (P::DK_LEN, P::DK_LEN + P::PK_LEN);
        let parts = Self {
            dk: part(sk, 0..ek),
            ek: part(sk, ek..h),
            h: part(sk, h..h + 32),
            z: part(sk, h + 32..h + 64),
        };
        // Public: the private key's copy of the public key, and its hash.
        declassify_each(part(sk, ek..h + 32));
        parts
    }

    /// The hash check of FIPS 203 §7.3, and the range of both vectors. `hash` computes H(ek). An
    /// error has the number of the first key that fails.
    #[inline]
    pub fn check<P: Parameters>(
        &self,
        backend: impl Kernels,
        hash: impl FnOnce(EachMut<W>),
    ) -> Result<(), (usize, Error)> {
        let mut hashes = [Seed::ZERO; W];
        hash(next_mut(&mut hashes.as_flattened_mut(), 32));
        for (op, hash) in hashes.iter().enumerate() {
            let secret = out_of_range::<P, P::S>(backend, self.dk[op]);
            // Public: whether the key is well formed, which every honest key is.
            if secret.or(out_of_range::<P, P::T>(backend, self.ek[op])).reveal() {
                return Err((op, Error::InvalidPrivateKey(KeyFault::Range)));
            }
            if hash != self.h[op] {
                return Err((op, Error::InvalidPrivateKey(KeyFault::Hash)));
            }
        }
        Ok(())
    }
}

pub struct PreparedPrivate<P: Parameters> {
    pub public: ExpandedKey<P>,
    pub secret: ExpandedSecret<P>,
    pub z: Secret<Seed>,
}

impl<P: Parameters> PreparedPrivate<P> {
    /// Fills all but the public key.
    #[inline]
    pub fn load_secrets(&mut self, backend: impl Kernels, sk: &[u8]) {
        let Parts { dk: [dk], z: [z], .. } = Parts::of::<P>([sk]);
        load_vector::<P>(&mut self.secret.s_hat, |j, s| load_secret::<P>(backend, dk, j, s));
        self.z.copy_from_slice(z);
    }
}

impl<P: Parameters> Default for PreparedPrivate<P> {
    #[inline]
    fn default() -> Self {
        Self { public: Zero::ZERO, secret: ExpandedSecret { s_hat: Zero::ZERO }, z: Zero::ZERO }
    }
}

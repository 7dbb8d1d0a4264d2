//! A scheme behind a pointer. Unlike one chosen by name, its prepared key has exactly its own size,
//! so a handshake with ML-KEM does not clear and wipe room for HQC.

use alloc::boxed::Box;

use crate::scheme::{Context, Scheme, Sizes};
use crate::{Boxed, Error};

/// Holds a prepared private key, and turns a ciphertext into its secret.
pub type Decapsulator = Box<dyn Fn(&[u8], &mut [u8]) -> Result<(), Error> + Send + Sync>;

/// What the groups need of [`Scheme`], under the same conditions.
pub trait AnyScheme: Sync {
    fn sizes(&self) -> Sizes;
    fn check_public(&self, pk: &[u8]) -> Result<(), Error>;
    fn encapsulate(
        &self,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error>;
    fn keygen(
        &'static self,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<Decapsulator, Error>;
    /// Checks a private key, and writes its public key.
    fn import(&'static self, sk: &[u8], pk: &mut [u8]) -> Result<Decapsulator, Error>;
}

impl<S: Scheme + Sync> AnyScheme for S {
    fn sizes(&self) -> Sizes {
        Scheme::sizes(self)
    }

    fn check_public(&self, pk: &[u8]) -> Result<(), Error> {
        Scheme::check_public(self, Context::automatic(), pk)
    }

    fn encapsulate(
        &self,
        pk: &[u8],
        coins: &[u8],
        ct: &mut [u8],
        ss: &mut [u8],
    ) -> Result<(), Error> {
        Scheme::encapsulate(self, Context::automatic(), pk, coins, ct, ss)
    }

    fn keygen(
        &'static self,
        seed: &[u8],
        pk: &mut [u8],
        sk: &mut [u8],
    ) -> Result<Decapsulator, Error> {
        decapsulator(self, |cx, prepared| self.keygen_prepared(cx, seed, pk, sk, prepared))
    }

    fn import(&'static self, sk: &[u8], pk: &mut [u8]) -> Result<Decapsulator, Error> {
        decapsulator(self, |cx, prepared| {
            self.check_private(cx, sk)?;
            self.public_key(cx, sk, pk);
            self.prepare_private(cx, sk, prepared);
            Ok(())
        })
    }
}

fn decapsulator<S: Scheme + Sync>(
    scheme: &'static S,
    prepare: impl FnOnce(Context, &mut S::PreparedPrivate) -> Result<(), Error>,
) -> Result<Decapsulator, Error> {
    let cx = Context::automatic();
    let key = Boxed::try_build(Default::default, |key| prepare(cx, key))?;
    Ok(Box::new(move |ct, ss| scheme.decapsulate_prepared(cx, &key, ct, ss)))
}

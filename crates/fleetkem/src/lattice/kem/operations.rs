//! Whole operations, `W` at a time. Each makes its storage, runs the transform, and wipes the stack.
//!
//! They stay out of line, so that each schedule has a frame of its own size.

use super::keys::{Parts, PreparedPrivate};
use super::{DecapsulationKey, LatticeKem, Transform};
use crate::Error;
use crate::arithmetic::poly::Poly;
use crate::backend::Kernels;
use crate::hash::keccak_lanes::KeccakHasher;
use crate::hash::{Each, EachMut, Role, Suite, each};
use crate::lattice::expanded::{ColdKey, Expanded};
use crate::lattice::key_bytes::SecretBytes;
use crate::lattice::ml_kem;
use crate::lattice::parameters::Parameters;
use crate::lattice::prepared::{ExpandedKey, InUse, Keeping};
use crate::lattice::{EncryptionKey, OneShot};
use crate::scheme::lockstep::Secrets;
use crate::secret::Zero;
use crate::secret::stack::{wiping, wiping_unless_release};

/// What the frames that hash for `W` operations hold: a pass, and for each operation a hasher of the
/// larger suite and the references to its strings.
type Hashing<P, const W: usize> =
    (<<P as Parameters>::Suite as Suite>::Pass, [(KeccakHasher, Each<'static, 16>); W]);
/// What all their frames hold.
type Held<P, const W: usize> = (<P as Parameters>::Vector, Poly, Hashing<P, W>);

#[inline(never)]
pub fn keygen<P: LatticeKem, S: OneShot<P, W>, const W: usize>(
    backend: impl Kernels,
    seed: Each<W>,
    pk: EachMut<W>,
    sk: EachMut<W>,
) {
    let mut storage = S::ZERO;
    wiping::<Held<P, W>, _>(|| ml_kem::keygen::<P, W>(backend, &mut storage, seed, pk, sk));
}

#[inline(never)]
pub fn check<P: LatticeKem, const W: usize>(
    backend: impl Kernels,
    sk: Each<W>,
) -> Result<(), (usize, Error)> {
    let parts = Parts::of::<P>(sk);
    wiping::<Hashing<P, W>, _>(|| {
        parts.check::<P>(backend, |h| P::Suite::hash_each(backend, Role::H, &[parts.ek], h))
    })
}

#[inline(never)]
pub fn encapsulate<P: LatticeKem, S: OneShot<P, W>, const W: usize>(
    backend: impl Kernels,
    pk: Each<W>,
    coins: Each<W>,
    ct: EachMut<W>,
    ss: EachMut<W>,
) {
    let mut storage = S::ZERO;
    let ek = &mut storage.encryption_key(pk);
    wiping::<Held<P, W>, _>(|| {
        P::Transform::encapsulate::<P::Suite, W>(backend, ek, coins, ct, ss)
    });
}

/// For keys that have been checked.
#[inline(never)]
pub fn decapsulate<P: LatticeKem, S: OneShot<P, W>, const W: usize>(
    backend: impl Kernels,
    sk: Each<W>,
    ct: Each<W>,
    ss: EachMut<W>,
) {
    let mut storage = S::ZERO;
    let parts = Parts::of::<P>(sk);
    decapsulate_parts::<P, W>(backend, &parts, &mut storage.encryption_key(parts.ek), ct, ss);
}

/// `decapsulate` and then `check`. In that order, the H(ek) that the check compares can ride in a spare
/// lane of the re-encryption. Decapsulation is safe with any bytes as its key, and its secret is held
/// back until the key has passed.
#[inline(never)]
pub fn decapsulate_beside_check<P: LatticeKem>(
    backend: impl Kernels,
    sk: &[u8],
    ct: &[u8],
    ss: &mut [u8],
) -> Result<(), Error> {
    let parts = Parts::of::<P>([sk]);
    let mut storage = Expanded::<P, 1>::ZERO;
    let (mut secret, mut hash) = (Secrets::<32, 1>::BLANK, [0; 32]);

    let ek = &mut ColdKey { storage: &mut storage, ek: parts.ek, hash_of_ek: Some([&mut hash]) };
    decapsulate_parts::<P, 1>(backend, &parts, ek, [ct], secret.each_mut());

    let checked = wiping_unless_release(|| parts.check::<P>(backend, |h| each::copy([&hash], h)));
    checked.map_err(|(_, error)| error)?;
    each::copy(secret.each(), [ss]);
    Ok(())
}

#[inline(always)]
fn decapsulate_parts<P: LatticeKem, const W: usize>(
    backend: impl Kernels,
    &Parts { dk, h, z, .. }: &Parts<W>,
    ek: &mut impl EncryptionKey<W>,
    ct: Each<W>,
    ss: EachMut<W>,
) {
    let key = DecapsulationKey { dk: &SecretBytes::<P, W>::new(dk), ek, h, z };
    wiping::<Held<P, W>, _>(|| P::Transform::decapsulate::<P::Suite, W>(backend, key, ct, ss));
}

#[inline(never)]
pub fn prepare<P: LatticeKem>(backend: impl Kernels, sk: &[u8], out: &mut PreparedPrivate<P>) {
    out.public.expand(backend, Parts::of::<P>([sk]).ek[0]);
    wiping::<(), _>(|| out.load_secrets(backend, sk));
}

#[inline(never)]
pub fn keygen_prepared<P: LatticeKem>(
    backend: impl Kernels,
    seed: &[u8],
    pk: &mut [u8],
    sk: &mut [u8],
    out: &mut PreparedPrivate<P>,
) {
    let mut storage = Expanded::ZERO;
    wiping::<Held<P, 1>, _>(|| {
        let keeping = &mut Keeping { storage: &mut storage, key: &mut out.public };
        ml_kem::keygen::<P, 1>(backend, keeping, [seed], [pk], [sk]);
        out.load_secrets(backend, sk);
    });
}

#[inline(never)]
pub fn encapsulate_prepared<P: LatticeKem, const W: usize>(
    backend: impl Kernels,
    key: &ExpandedKey<P>,
    coins: Each<W>,
    ct: EachMut<W>,
    ss: EachMut<W>,
) {
    let ek = &mut InUse { key, noise: &mut Default::default() };
    wiping::<Held<P, W>, _>(|| {
        P::Transform::encapsulate::<P::Suite, W>(backend, ek, coins, ct, ss)
    });
}

#[inline(never)]
pub fn decapsulate_prepared<P: LatticeKem, const W: usize>(
    backend: impl Kernels,
    key: &PreparedPrivate<P>,
    ct: Each<W>,
    ss: EachMut<W>,
) {
    let ek = &mut InUse { key: &key.public, noise: &mut Default::default() };
    let key = DecapsulationKey { dk: &key.secret, ek, h: [&key.public.hash; W], z: [&*key.z; W] };
    wiping::<Held<P, W>, _>(|| P::Transform::decapsulate::<P::Suite, W>(backend, key, ct, ss));
}

//! The whole groups of a batch, in lockstep. Each function returns how many operations they hold.
//! A group has one for each lane of `B`, which `backend` is or stands for.

use super::keys::PreparedPrivate;
use super::{Lattice, LatticeKem, operations};
use crate::Error;
use crate::backend::Kernels;
use crate::hash::each::{items, items_in, items_mut};
use crate::hash::widths;
use crate::lattice::expanded::Expanded;
use crate::lattice::prepared::ExpandedKey;
use crate::scheme::lockstep::in_lockstep;
use crate::scheme::{Scheme, Sizes};

const fn lanes<P: LatticeKem, B: Kernels>() -> usize {
    widths::<P::Suite, B>().wide
}

const fn sizes<P: LatticeKem>() -> Sizes {
    Lattice::<P>::SIZES
}

pub fn check<P: LatticeKem, B: Kernels>(
    _: B,
    backend: impl Kernels,
    sks: &[u8],
) -> Result<usize, (usize, Error)> {
    let len = const { sizes::<P>().private_key };
    Ok(in_lockstep!(lanes::<P, B>(), items_in(sks.len(), len), |W, first| {
        operations::check::<P, W>(backend, items(sks, first, len))
            .map_err(|(op, error)| (first + op, error))?;
    }))
}

pub fn keygen<P: LatticeKem, B: Kernels>(
    _: B,
    backend: impl Kernels,
    seeds: &[u8],
    pks: &mut [u8],
    sks: &mut [u8],
) -> usize {
    let len = const { sizes::<P>() };
    in_lockstep!(lanes::<P, B>(), seeds.len() / len.seed, |W, first| {
        operations::keygen::<P, Expanded<P, W>, W>(
            backend,
            items(seeds, first, len.seed),
            items_mut(pks, first, len.public_key),
            items_mut(sks, first, len.private_key),
        );
    })
}

pub fn encapsulate<P: LatticeKem, B: Kernels>(
    _: B,
    backend: impl Kernels,
    pks: &[u8],
    coins: &[u8],
    cts: &mut [u8],
    sss: &mut [u8],
) -> usize {
    let len = const { sizes::<P>() };
    in_lockstep!(lanes::<P, B>(), sss.len() / len.shared_secret, |W, first| {
        operations::encapsulate::<P, Expanded<P, W>, W>(
            backend,
            items(pks, first, len.public_key),
            items(coins, first, len.coins),
            items_mut(cts, first, len.ciphertext),
            items_mut(sss, first, len.shared_secret),
        );
    })
}

pub fn decapsulate<P: LatticeKem, B: Kernels>(
    _: B,
    backend: impl Kernels,
    sks: &[u8],
    cts: &[u8],
    sss: &mut [u8],
) -> usize {
    let len = const { sizes::<P>() };
    in_lockstep!(lanes::<P, B>(), sss.len() / len.shared_secret, |W, first| {
        operations::decapsulate::<P, Expanded<P, W>, W>(
            backend,
            items(sks, first, len.private_key),
            items(cts, first, len.ciphertext),
            items_mut(sss, first, len.shared_secret),
        );
    })
}

pub fn encapsulate_prepared<P: LatticeKem, B: Kernels>(
    _: B,
    backend: impl Kernels,
    key: &ExpandedKey<P>,
    coins: &[u8],
    cts: &mut [u8],
    sss: &mut [u8],
) -> usize {
    let len = const { sizes::<P>() };
    in_lockstep!(lanes::<P, B>(), sss.len() / len.shared_secret, |W, first| {
        operations::encapsulate_prepared::<P, W>(
            backend,
            key,
            items(coins, first, len.coins),
            items_mut(cts, first, len.ciphertext),
            items_mut(sss, first, len.shared_secret),
        );
    })
}

pub fn decapsulate_prepared<P: LatticeKem, B: Kernels>(
    _: B,
    backend: impl Kernels,
    key: &PreparedPrivate<P>,
    cts: &[u8],
    sss: &mut [u8],
) -> usize {
    let len = const { sizes::<P>() };
    in_lockstep!(lanes::<P, B>(), sss.len() / len.shared_secret, |W, first| {
        let (cts, sss) =
            (items(cts, first, len.ciphertext), items_mut(sss, first, len.shared_secret));
        operations::decapsulate_prepared::<P, W>(backend, key, cts, sss);
    })
}

//! The operations of a batch one after another, but for the first `done`, which ran in lockstep.

use core::ops::Range;

use super::{Context, KeyCheck, Scheme};
use crate::Error;
use crate::hash::each::items_in;

/// Where item number `index` lies.
#[inline]
fn at(index: usize, len: usize) -> Range<usize> {
    index * len..(index + 1) * len
}

pub fn check_private<S: Scheme + ?Sized>(
    scheme: &S,
    cx: Context,
    done: usize,
    sks: &[u8],
) -> Result<(), (usize, Error)> {
    let len = scheme.sizes().private_key;
    for i in done..items_in(sks.len(), len) {
        scheme.check_private(cx, &sks[at(i, len)]).map_err(|error| (i, error))?;
    }
    Ok(())
}

pub fn keygen<S: Scheme + ?Sized>(
    scheme: &S,
    cx: Context,
    done: usize,
    seeds: &[u8],
    pks: &mut [u8],
    sks: &mut [u8],
) -> Result<(), Error> {
    let len = scheme.sizes();
    for i in done..seeds.len() / len.seed {
        let (pk, sk) = (&mut pks[at(i, len.public_key)], &mut sks[at(i, len.private_key)]);
        scheme.keygen(cx, &seeds[at(i, len.seed)], pk, sk)?;
    }
    Ok(())
}

pub fn encapsulate<S: Scheme + ?Sized>(
    scheme: &S,
    cx: Context,
    done: usize,
    pks: &[u8],
    coins: &[u8],
    cts: &mut [u8],
    sss: &mut [u8],
) -> Result<(), Error> {
    let len = scheme.sizes();
    for i in done..sss.len() / len.shared_secret {
        let (ct, ss) = (&mut cts[at(i, len.ciphertext)], &mut sss[at(i, len.shared_secret)]);
        scheme.encapsulate(cx, &pks[at(i, len.public_key)], &coins[at(i, len.coins)], ct, ss)?;
    }
    Ok(())
}

pub fn decapsulate<S: Scheme + ?Sized>(
    scheme: &S,
    cx: Context,
    done: usize,
    sks: &[u8],
    cts: &[u8],
    sss: &mut [u8],
) -> Result<(), Error> {
    let len = scheme.sizes();
    for i in done..sss.len() / len.shared_secret {
        let (sk, ct) = (&sks[at(i, len.private_key)], &cts[at(i, len.ciphertext)]);
        scheme.decapsulate(cx, KeyCheck::Done, sk, ct, &mut sss[at(i, len.shared_secret)])?;
    }
    Ok(())
}

pub fn encapsulate_prepared<S: Scheme + ?Sized>(
    scheme: &S,
    cx: Context,
    done: usize,
    key: &S::PreparedPublic,
    coins: &[u8],
    cts: &mut [u8],
    sss: &mut [u8],
) -> Result<(), Error> {
    let len = scheme.sizes();
    for i in done..sss.len() / len.shared_secret {
        let (ct, ss) = (&mut cts[at(i, len.ciphertext)], &mut sss[at(i, len.shared_secret)]);
        scheme.encapsulate_prepared(cx, key, &coins[at(i, len.coins)], ct, ss)?;
    }
    Ok(())
}

pub fn decapsulate_prepared<S: Scheme + ?Sized>(
    scheme: &S,
    cx: Context,
    done: usize,
    key: &S::PreparedPrivate,
    cts: &[u8],
    sss: &mut [u8],
) -> Result<(), Error> {
    let len = scheme.sizes();
    for i in done..sss.len() / len.shared_secret {
        let (ct, ss) = (&cts[at(i, len.ciphertext)], &mut sss[at(i, len.shared_secret)]);
        scheme.decapsulate_prepared(cx, key, ct, ss)?;
    }
    Ok(())
}

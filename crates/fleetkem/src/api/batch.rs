//! Batches: checking every item first, and drawing the randomness of a round of items at a time.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::room::Place;
#[cfg(feature = "alloc")]
use super::room::Room;
use super::table::LARGEST;
use crate::hash::each::items_in;
use crate::order::max;
use crate::scheme::{KeyCheck, PreparedPrivate, PreparedPublic, Scheme};
use crate::secret::Secret;
use crate::{Error, Item, Kem, PreparedPrivateKey, PreparedPublicKey, RandomSource};

/// How many items' randomness is held at once: the most lanes that a back end has.
const ROUND: usize = 16;

/// Why a batch was refused.
///
/// Nothing has been written, unless the random source failed part-way. Then what had been written
/// is zeroed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchError {
    error: Error,
    index: Option<usize>,
}

impl BatchError {
    /// What was wrong.
    pub fn error(&self) -> Error {
        self.error
    }

    /// Which key or ciphertext was bad, counting from 0. `None` for any other error.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    fn at((index, error): (usize, Error)) -> Self {
        Self { error, index: Some(index) }
    }
}

pub(super) fn keygen<K: Kem>(
    kem: K,
    random: &mut (impl RandomSource + ?Sized),
    pks: &mut [u8],
    sks: &mut [u8],
) -> Result<(), BatchError> {
    let sizes = kem.row_sizes();
    let count = count([
        (Item::PublicKey, sizes.public_key, pks),
        (Item::PrivateKey, sizes.private_key, sks),
    ])?;
    let outputs = [(pks, sizes.public_key), (sks, sizes.private_key)];
    in_rounds(random, count, sizes.seed, outputs, |_, seeds, [pks, sks]| {
        kem.scheme().keygen(kem.context(), seeds, pks, sks)
    })
}

pub(super) fn encapsulate<K: Kem>(
    kem: K,
    random: &mut (impl RandomSource + ?Sized),
    pks: &[u8],
    cts: &mut [u8],
    sss: &mut [u8],
) -> Result<(), BatchError> {
    let (scheme, cx, sizes) = (kem.scheme(), kem.context(), kem.row_sizes());
    let count = count([
        (Item::PublicKey, sizes.public_key, pks),
        (Item::Ciphertext, sizes.ciphertext, cts),
        (Item::SharedSecret, sizes.shared_secret, sss),
    ])?;
    check_each(pks, sizes.public_key, |pk| scheme.check_public(cx, pk))?;
    let outputs = [(cts, sizes.ciphertext), (sss, sizes.shared_secret)];
    in_rounds(random, count, sizes.coins, outputs, |items, coins, [cts, sss]| {
        scheme.encapsulate(cx, &pks[bytes_of(&items, sizes.public_key)], coins, cts, sss)
    })
}

pub(super) fn decapsulate<K: Kem>(
    kem: K,
    sks: &[u8],
    cts: &[u8],
    sss: &mut [u8],
) -> Result<(), BatchError> {
    let (scheme, cx, sizes) = (kem.scheme(), kem.context(), kem.row_sizes());
    count([
        (Item::PrivateKey, sizes.private_key, sks),
        (Item::Ciphertext, sizes.ciphertext, cts),
        (Item::SharedSecret, sizes.shared_secret, sss),
    ])?;
    scheme.check_private(cx, sks).map_err(BatchError::at)?;
    check_each(cts, sizes.ciphertext, |ct| scheme.check_ciphertext(ct))?;
    Ok(scheme.decapsulate(cx, KeyCheck::Done, sks, cts, sss)?)
}

#[cfg(feature = "alloc")]
impl<K: Kem> crate::PrivateKey<K> {
    /// Makes `count` new keys, as a [batch](Kem#batches).
    pub fn generate_many(
        kem: K,
        random: &mut (impl RandomSource + ?Sized),
        count: usize,
    ) -> Result<Vec<Self>, Error> {
        let (len, mut keys) = (kem.row_sizes(), Vec::new());
        // All at once, since growing would leave copies of keys behind.
        keys.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
        let (mut pks, mut sks) = (Vec::new(), Secret::<Vec<u8>>::default());
        let (pks, sks) = (pks.make(ROUND * len.public_key)?, sks.make(ROUND * len.private_key)?);
        in_rounds(random, count, len.seed, [], |items, seeds, []| {
            let pks = &mut pks[..items.len() * len.public_key];
            let sks = &mut sks[..items.len() * len.private_key];
            kem.scheme().keygen(kem.context(), seeds, pks, sks)?;
            keys.resize_with(items.end, || Self::blank(kem));
            for (item, key) in keys[items].iter_mut().enumerate() {
                let item = item..item + 1;
                key.fill_by(&seeds[bytes_of(&item, len.seed)], |pk, sk| {
                    pk.copy_from_slice(&pks[bytes_of(&item, len.public_key)]);
                    sk.copy_from_slice(&sks[bytes_of(&item, len.private_key)]);
                    Ok(())
                })?;
            }
            Ok(())
        })?;
        Ok(keys)
    }
}

impl<K: Kem> PreparedPublicKey<K> {
    /// [`encapsulate_into`](Self::encapsulate_into) as many times as the buffers have room for.
    /// See [batches](Kem#batches).
    pub fn encapsulate_many(
        &self,
        random: &mut (impl RandomSource + ?Sized),
        ciphertexts: &mut [u8],
        shared_secrets: &mut [u8],
    ) -> Result<(), BatchError> {
        let sizes = self.kem().row_sizes();
        let count = count([
            (Item::Ciphertext, sizes.ciphertext, ciphertexts),
            (Item::SharedSecret, sizes.shared_secret, shared_secrets),
        ])?;
        let outputs = [(ciphertexts, sizes.ciphertext), (shared_secrets, sizes.shared_secret)];
        in_rounds(random, count, sizes.coins, outputs, |_, coins, [cts, sss]| {
            self.place.key().encapsulate(self.kem().context(), coins, cts, sss)
        })
    }
}

impl<K: Kem> PreparedPrivateKey<K> {
    /// [`decapsulate_into`](Self::decapsulate_into) for each ciphertext. See [batches](Kem#batches).
    pub fn decapsulate_many(
        &self,
        ciphertexts: &[u8],
        shared_secrets: &mut [u8],
    ) -> Result<(), BatchError> {
        let sizes = self.kem().row_sizes();
        count([
            (Item::Ciphertext, sizes.ciphertext, ciphertexts),
            (Item::SharedSecret, sizes.shared_secret, shared_secrets),
        ])?;
        check_each(ciphertexts, sizes.ciphertext, |ct| self.kem().scheme().check_ciphertext(ct))?;
        Ok(self.place.key().decapsulate(self.kem().context(), ciphertexts, shared_secrets)?)
    }
}

/// The number of items in the first buffer, which all must hold exactly. Each comes with the length
/// of one item.
fn count<const N: usize>(buffers: [(Item, usize, &[u8]); N]) -> Result<usize, Error> {
    let (_, len, first) = buffers[0];
    let count = items_in(first.len() + (len - 1), len);
    for (item, len, buffer) in buffers {
        item.expect_len(count.saturating_mul(len), buffer.len())?;
    }
    Ok(count)
}

fn check_each(
    items: &[u8],
    len: usize,
    check: impl Fn(&[u8]) -> Result<(), Error>,
) -> Result<(), BatchError> {
    crate::scheme::check_each(items, len, check).map_err(BatchError::at)
}

fn bytes_of(items: &Range<usize>, len: usize) -> Range<usize> {
    items.start * len..items.end * len
}

/// Runs `operation` on each round of `count` items, with `random_len` fresh bytes for each item and
/// the round's part of the outputs. After an error, it zeroes what earlier rounds wrote.
fn in_rounds<const N: usize>(
    random: &mut (impl RandomSource + ?Sized),
    count: usize,
    random_len: usize,
    mut outputs: [(&mut [u8], usize); N],
    mut operation: impl FnMut(Range<usize>, &[u8], [&mut [u8]; N]) -> Result<(), Error>,
) -> Result<(), BatchError> {
    const MOST: usize = max(LARGEST.seed, LARGEST.coins);
    let mut drawn = Secret::<[u8; ROUND * MOST]>::default();
    for start in (0..count).step_by(ROUND) {
        let items = start..count.min(start + ROUND);
        let drawn = &mut drawn[..items.len() * random_len];
        let (written, result) = match random.fill_many(drawn, random_len) {
            Ok(()) => {
                let parts = outputs.each_mut().map(|(all, len)| &mut all[bytes_of(&items, *len)]);
                (items.end, operation(items, drawn, parts))
            }
            Err(error) => (start, Err(error.into())),
        };
        if let Err(error) = result {
            outputs.iter_mut().for_each(|(all, len)| all[..written * *len].fill(0));
            return Err(error.into());
        }
    }
    Ok(())
}

impl From<Error> for BatchError {
    fn from(error: Error) -> Self {
        Self { error, index: None }
    }
}

impl From<BatchError> for Error {
    fn from(refusal: BatchError) -> Self {
        refusal.error
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(f, "item {index} of the batch: {}", self.error),
            None => self.error.fmt(f),
        }
    }
}

impl core::error::Error for BatchError {}

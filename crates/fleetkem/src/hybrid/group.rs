//! A hybrid's three operations, on a group of items. A single call is a group of one.
//!
//! The caller passes the KEM's step, so that it can use a key that is bytes or a prepared one. That
//! step takes the KEM's own strings, as `Scheme`'s methods do. All other buffers are the whole batch's.

use core::marker::PhantomData;

use super::Set;
use super::columns::{Column, GROUP, Halves, Items};
use super::combiner::Combiner;
use super::curve::{Curve, CurveFrames};
use crate::Error;
use crate::backend::Cpu;
use crate::backend::curves::{Job, KeyTable};
use crate::scheme::Sizes;
use crate::secret::stack::wiping;

/// The longest strings of a KEM that runs in groups, which are ML-KEM-1024's.
pub const ROOM: Sizes = Sizes {
    public_key: 1568,
    private_key: 3168,
    ciphertext: 1568,
    shared_secret: 32,
    seed: 64,
    coins: 32,
};

/// Where a hybrid's halves lie in each kind of string.
pub struct Shape {
    pub seed: Halves,
    pub coins: Halves,
    pub public_key: Halves,
    pub private_key: Halves,
    pub ciphertext: Halves,
    /// Under a combiner that hashes, the curve's part is empty.
    pub shared_secret: Halves,
    /// The most items in a group. HQC's strings are too long to gather.
    group: usize,
}

impl Shape {
    pub const fn new(kem: Sizes, curve: &Curve, combiner: Combiner) -> Self {
        let fits = kem.public_key <= ROOM.public_key
            && kem.private_key <= ROOM.private_key
            && kem.ciphertext <= ROOM.ciphertext
            && kem.seed <= ROOM.seed
            && kem.coins <= ROOM.coins;
        let curve_secret_len = if combiner.hashes() { 0 } else { curve.scalar_len };
        Self {
            seed: combiner.halves(kem.seed, curve.seed_len),
            coins: combiner.halves(kem.coins, curve.seed_len),
            public_key: combiner.halves(kem.public_key, curve.point_len),
            private_key: combiner.halves(kem.private_key, curve.scalar_len),
            ciphertext: combiner.halves(kem.ciphertext, curve.point_len),
            shared_secret: combiner.halves(kem.shared_secret, curve_secret_len),
            group: if fits { GROUP } else { 1 },
        }
    }

    pub const fn sizes(&self) -> Sizes {
        Sizes {
            public_key: self.public_key.kem.stride,
            private_key: self.private_key.kem.stride,
            ciphertext: self.ciphertext.kem.stride,
            shared_secret: self.shared_secret.kem.stride,
            seed: self.seed.kem.stride,
            coins: self.coins.kem.stride,
        }
    }
}

/// A string for each item of a group, followed by ones that are not used.
pub type Each<'a> = [&'a [u8]; GROUP];

/// Some items of a batch. If one of them is refused, none has written anything.
pub struct Group<S> {
    set: PhantomData<S>,
    cpu: Cpu,
    first: usize,
    count: usize,
}

impl<S: Set> Group<S> {
    /// Runs `work` on each group of a batch of `count` items, until one fails.
    #[inline]
    pub fn each(
        cpu: Cpu,
        count: usize,
        mut work: impl FnMut(Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut first = 0;
        while first < count {
            work(Self { set: PhantomData, cpu, first, count: S::SHAPE.group.min(count - first) })?;
            first += S::SHAPE.group;
        }
        Ok(())
    }

    #[inline]
    pub fn items(&self) -> Items {
        self.first..self.first + self.count()
    }

    /// Where it is always one, the compiler sees that, and leaves the code for groups out.
    #[inline]
    pub fn count(&self) -> usize {
        if S::SHAPE.group == 1 { 1 } else { self.count }
    }

    /// The first of each item's candidates that is a scalar.
    pub fn scalars<'a>(&self, mut candidates: Each<'a>) -> Result<Each<'a>, Error> {
        wiping::<CurveFrames, _>(|| {
            for seed in &mut candidates[..self.count()] {
                *seed = S::CURVE.scalar(seed)?;
            }
            Ok(candidates)
        })
    }

    pub fn keygen(
        &self,
        seeds: &[u8],
        pks: &mut [u8],
        sks: &mut [u8],
        mut kem: impl FnMut(&[u8], &mut [u8], &mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (Shape { seed, public_key, private_key, .. }, items) = (S::SHAPE, &self.items());
        let scalars = &self.scalars(seed.curve.each(seeds, items))?[..self.count()];
        seed.kem.gather::<{ ROOM.seed }, _>(seeds, items, |seeds| {
            kem(seeds, public_key.kem.front(pks, items), private_key.kem.front(sks, items))
        })?;
        public_key.kem.spread(pks, items);
        private_key.kem.spread(sks, items);
        wiping::<CurveFrames, _>(|| {
            let job = Job { scalars, wants_public: true, peers: None, table: None };
            S::CURVE.multiply(self.cpu, job, |i, point, _| {
                public_key.curve.item_mut(pks, self.first + i).copy_from_slice(point);
                private_key.curve.item_mut(sks, self.first + i).copy_from_slice(scalars[i]);
            });
        });
        Ok(())
    }

    /// `recipients` are the public keys' points. If they are one prepared key's, it has a `table`.
    pub fn encapsulate(
        &self,
        (recipients, table): (Each, Option<&KeyTable>),
        coins: &[u8],
        cts: &mut [u8],
        sss: &mut [u8],
        mut kem: impl FnMut(&[u8], &mut [u8], &mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (Shape { ciphertext, shared_secret, .. }, items) = (S::SHAPE, &self.items());
        let scalars = &self.scalars(S::SHAPE.coins.curve.each(coins, items))?[..self.count()];
        S::SHAPE.coins.kem.gather::<{ ROOM.coins }, _>(coins, items, |coins| {
            kem(coins, ciphertext.kem.front(cts, items), shared_secret.kem.front(sss, items))
        })?;
        ciphertext.kem.spread(cts, items);
        shared_secret.kem.spread(sss, items);
        let recipients = &recipients[..self.count()];
        wiping::<CurveFrames, _>(|| {
            let job = Job { scalars, wants_public: true, peers: Some(recipients), table };
            S::CURVE.multiply(self.cpu, job, |i, ephemeral, secret| {
                ciphertext.curve.item_mut(cts, self.first + i).copy_from_slice(ephemeral);
                self.combine(i, secret, [ephemeral, recipients[i]], sss);
            });
        });
        Ok(())
    }

    /// `recipient` is the point of a prepared key. Without one, a combiner that hashes gets each
    /// scalar's point from the multiplication that agrees on the secret.
    pub fn decapsulate(
        &self,
        (scalars, recipient): (Each, Option<&[u8]>),
        cts: &[u8],
        sss: &mut [u8],
        mut kem: impl FnMut(&[u8], &mut [u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (Shape { ciphertext, shared_secret, .. }, items) = (S::SHAPE, &self.items());
        let ephemerals = &ciphertext.curve.each(cts, items)[..self.count()];
        if !ephemerals.iter().all(|point| (S::CURVE.is_point)(point)) {
            return Err(Error::InvalidCiphertext);
        }
        ciphertext.kem.gather::<{ ROOM.ciphertext }, _>(cts, items, |cts| {
            kem(cts, shared_secret.kem.front(sss, items))
        })?;
        shared_secret.kem.spread(sss, items);
        wiping::<CurveFrames, _>(|| {
            let job = Job {
                scalars: &scalars[..self.count()],
                wants_public: recipient.is_none() && S::COMBINER.hashes(),
                peers: Some(ephemerals),
                table: None,
            };
            S::CURVE.multiply(self.cpu, job, |i, public, secret| {
                self.combine(i, secret, [ephemerals[i], recipient.unwrap_or(public)], sss);
            });
        });
        Ok(())
    }

    /// Completes the shared secret of the group's item `i`.
    fn combine(&self, i: usize, curve_secret: &[u8], points: [&[u8]; 2], sss: &mut [u8]) {
        let whole = Column::whole(S::SHAPE.shared_secret.kem.stride);
        let ss = whole.item_mut(sss, self.first + i);
        S::COMBINER.combine(self.cpu, curve_secret, points, ss);
    }
}

//! The prepared forms of the keys in use.
//!
//! One is up to ten times as large as its key, and JavaScript may leave unused keys uncollected for a
//! long time. So only so many are kept, and a key that has lost its own is prepared again.

use core::cell::RefCell;

use fleetkem::Error;

const ROOM: usize = 128;

/// A number that no other living key of the kind has. JavaScript counts exactly to 2⁵³.
pub type Owner = f64;

pub struct Recent<T>(RefCell<Ring<T>>);

struct Ring<T> {
    slots: [Option<(Owner, T)>; ROOM],
    /// The slot that was filled longest ago.
    oldest: usize,
}

const _: () = assert!(!cfg!(target_feature = "atomics"));
// SAFETY: without that feature, a module has one thread.
unsafe impl<T> Sync for Recent<T> {}

impl<T> Recent<T> {
    pub const fn new() -> Self {
        Self(RefCell::new(Ring { slots: [const { None }; ROOM], oldest: 0 }))
    }

    /// Runs `work` on the owner's prepared key, which `prepare` makes if there is none.
    pub fn with<R>(
        &self,
        owner: Owner,
        prepare: impl FnOnce() -> Result<T, Error>,
        work: impl FnOnce(&T) -> R,
    ) -> Result<R, Error> {
        let ring = &mut *self.0.borrow_mut();
        if let Some((_, prepared)) = ring.slot_of(owner).and_then(|slot| slot.as_ref()) {
            return Ok(work(prepared));
        }
        Ok(work(ring.push(owner, prepare()?)))
    }

    #[cfg(feature = "full")]
    pub fn has(&self, owner: Owner) -> bool {
        self.0.borrow_mut().slot_of(owner).is_some()
    }

    /// Keeps the prepared key of a new owner.
    pub fn insert(&self, owner: Owner, prepared: T) {
        self.0.borrow_mut().push(owner, prepared);
    }

    /// Wipes the owner's prepared key.
    pub fn remove(&self, owner: Owner) {
        self.0.borrow_mut().slot_of(owner).map(Option::take);
    }
}

impl<T> Ring<T> {
    fn slot_of(&mut self, owner: Owner) -> Option<&mut Option<(Owner, T)>> {
        self.slots.iter_mut().find(|slot| slot.as_ref().is_some_and(|held| held.0 == owner))
    }

    /// Takes an empty slot, so that keys which are freed push out no others, or else the oldest.
    fn push(&mut self, owner: Owner, prepared: T) -> &T {
        let place = self.slots.iter().position(Option::is_none).unwrap_or_else(|| {
            let oldest = self.oldest;
            self.oldest = (oldest + 1) % ROOM;
            oldest
        });
        &self.slots[place].insert((owner, prepared)).1
    }
}

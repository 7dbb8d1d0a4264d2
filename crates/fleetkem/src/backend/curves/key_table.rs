//! A prepared public key's table for X25519, which is made once the key has been used enough.
//!
//! A table takes 60 KiB, and making it costs about what it saves in five encapsulations. So a key
//! gets one only after it has gone without more than that saving: a key that is used a few times
//! pays nothing, and one that is used often has lost little by waiting.

use alloc::boxed::Box;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicPtr, AtomicUsize};

use super::x25519::{Bytes, Ifma, LANES, Table};
use crate::secret::heap;

/// The number of the call that makes the table. A table saves a lone item about what it saves half
/// a batch, so a call with more items than that counts twice.
const CALLS: usize = 8;

/// Threads share it without a lock. One of them makes the table, and meanwhile the others go on
/// without it.
#[derive(Default)]
pub struct KeyTable {
    calls: AtomicUsize,
    /// Null, or a `Box` that is never changed again.
    table: AtomicPtr<Table>,
}

impl KeyTable {
    /// Notes that `count` scalars are to multiply `u`, which must be the same in every call, and
    /// gives the table if there is one.
    pub fn for_use(&self, ifma: Ifma, u: &Bytes, count: usize) -> Option<&Table> {
        self.get_or_fill(count, |table| ifma.fill(table, u))
    }

    /// There is one attempt. If the heap is full or `fill` refuses, the key never gets a table.
    fn get_or_fill(&self, count: usize, fill: impl FnOnce(&mut Table) -> bool) -> Option<&Table> {
        let weight = if count > LANES / 2 { 2 } else { 1 };
        // Counting stops at the limit, so that threads then only read.
        let count_up = |calls| (calls < CALLS).then_some(calls + weight);
        if self.calls.fetch_update(Relaxed, Relaxed, count_up).is_ok_and(|n| n + weight >= CALLS)
            && let Some(mut table) = blank_table()
            && fill(&mut table)
        {
            self.table.store(Box::into_raw(table), Release);
        }
        // SAFETY: a table is whole before it is stored, and is freed only with `self`.
        unsafe { self.table.load(Acquire).as_ref() }
    }
}

/// Unlike `Box::new`, it reports a full heap, and never has the table on the stack.
fn blank_table() -> Option<Box<Table>> {
    let mut place = heap::allocate::<Table>().ok()?;
    // SAFETY: zeros are a valid table.
    unsafe {
        place.as_mut_ptr().write_bytes(0, 1);
        Some(place.assume_init())
    }
}

impl Drop for KeyTable {
    fn drop(&mut self) {
        if let Some(table) = NonNull::new(*self.table.get_mut()) {
            // SAFETY: it came from a `Box`, and nothing borrows it any more.
            drop(unsafe { Box::from_raw(table.as_ptr()) });
        }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn a_table_is_made_at_the_eighth_call_or_the_fourth_batch() {
        for (count, calls) in [(1, 8), (LANES, 4)] {
            let key = KeyTable::default();
            for _ in 1..calls {
                assert!(key.get_or_fill(count, |_| unreachable!()).is_none());
            }
            assert!(key.get_or_fill(count, |_| true).is_some());
            assert!(key.get_or_fill(count, |_| unreachable!()).is_some());
        }
    }

    #[test]
    fn threads_make_one_attempt_between_them() {
        for has_table in [false, true] {
            let (key, attempts) = (KeyTable::default(), AtomicUsize::new(0));
            let fill = |_: &mut Table| {
                attempts.fetch_add(1, Relaxed);
                std::thread::yield_now();
                has_table
            };
            std::thread::scope(|scope| {
                for count in 1..=LANES {
                    let key = &key;
                    scope.spawn(move || (0..100).for_each(|_| _ = key.get_or_fill(count, fill)));
                }
            });
            assert_eq!(key.get_or_fill(1, fill).is_some(), has_table);
            assert_eq!(attempts.into_inner(), 1);
        }
    }
}

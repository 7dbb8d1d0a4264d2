//! An allocator that forgets its past on request.
//!
//! The C library's takes other paths as its free lists change, and so leaves other return addresses
//! and pointers on the stack. Those would look as if they followed the secrets.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::stack::copy_raw;

const LEN: usize = 4 << 20;
const CLOSED: usize = usize::MAX;

static mut ARENA: [u64; LEN / 8] = [0; LEN / 8];
/// The bytes of it that have been given out.
static USED: AtomicUsize = AtomicUsize::new(CLOSED);
static LAST_USED: AtomicUsize = AtomicUsize::new(0);

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: a block is the system's, or a part of the arena that `forgetfully` keeps from any other use.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (start, used) = ((&raw mut ARENA).cast::<u8>(), USED.load(Relaxed));
        if used == CLOSED {
            // SAFETY: the caller's promise is the same.
            return unsafe { System.alloc(layout) };
        }
        let offset = used + start.wrapping_add(used).align_offset(layout.align());
        USED.store(offset + layout.size(), Relaxed);
        if offset + layout.size() <= LEN {
            start.wrapping_add(offset)
        } else {
            std::ptr::null_mut()
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if block.addr().wrapping_sub((&raw const ARENA).addr()) >= LEN {
            // SAFETY: it is not the arena's, so the system gave it.
            unsafe { System.dealloc(block, layout) };
        }
    }
}

/// Runs `work` with an allocator that does the same every time.
///
/// # Safety
///
/// No other thread allocates, and nothing that `work` allocates outlives it.
pub unsafe fn forgetfully(work: impl FnOnce()) {
    USED.store(0, Relaxed);
    work();
    LAST_USED.store(USED.swap(CLOSED, Relaxed), Relaxed);
}

/// All the memory that the last `forgetfully` was given, freed or not. It is zeroed for the next.
pub fn take_image() -> Vec<u64> {
    let mut words = vec![0; LAST_USED.swap(0, Relaxed).min(LEN).div_ceil(8)];
    let start = (&raw mut ARENA).cast::<u8>();
    // SAFETY: the arena is closed and holds these words, and no block of it is in use.
    unsafe {
        copy_raw(start.cast(), &mut words);
        start.write_bytes(0, 8 * words.len());
    }
    words
}

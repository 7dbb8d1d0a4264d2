//! What `std` would bring, at a fraction of its size.

use core::alloc::{GlobalAlloc, Layout};

use rlsf::GlobalTlsf;

/// Zeroes whatever is freed. So no `Vec` of a secret needs care, here or in another crate, even if it
/// grows.
struct Wiping(GlobalTlsf);

#[global_allocator]
static ALLOCATOR: Wiping = Wiping(GlobalTlsf::new());

// SAFETY: the blocks are the inner allocator's.
unsafe impl GlobalAlloc for Wiping {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        unsafe { self.0.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up a block of this layout.
        unsafe {
            block.write_bytes(0, layout.size());
            zeroize::optimization_barrier(&block);
            self.0.dealloc(block, layout);
        }
    }
}

/// The host sees an exception, wipes the memory and starts another instance.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

//! Keys on the heap, and those that key generation has prepared.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use fleetkem::{Algorithm, Error, MlKem512, OnHeap, PreparedPrivateKey, PrivateKey, PublicKey};

use crate::key_of;
use common::*;

thread_local! {
    /// How many more of this thread's allocations succeed.
    static ALLOWED: Cell<usize> = const { Cell::new(usize::MAX) };
    /// How many blocks this thread has freed that were not all zero, while that is counted.
    static UNWIPED: Cell<Option<usize>> = const { Cell::new(None) };
}

struct Watched;

#[global_allocator]
static ALLOCATOR: Watched = Watched;

#[allow(unsafe_code, reason = "an allocator")]
// SAFETY: it is the system's allocator, which sometimes refuses.
unsafe impl GlobalAlloc for Watched {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(left) = ALLOWED.get().checked_sub(1) else { return std::ptr::null_mut() };
        ALLOWED.set(left);
        // SAFETY: as the caller vouches.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if let Some(count) = UNWIPED.get() {
            // SAFETY: the block is still allocated.
            let bytes = unsafe { std::slice::from_raw_parts(block, layout.size()) };
            UNWIPED.set(Some(count + usize::from(bytes.iter().any(|&byte| byte != 0))));
        }
        // SAFETY: as the caller vouches.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs `work` with room for only `blocks` allocations.
pub fn with_room<T>(blocks: usize, work: impl FnOnce() -> T) -> T {
    ALLOWED.set(blocks);
    let result = work();
    ALLOWED.set(usize::MAX);
    result
}

fn unwiped_blocks<T>(value: T) -> usize {
    UNWIPED.set(Some(0));
    drop(value);
    UNWIPED.take().unwrap()
}

#[test]
fn keys_that_are_generated_prepared_are_the_plain_ones() {
    for way in Algorithm::ALL.iter().copied().flat_map(ways) {
        let random = || Bytes::new("seed");
        let key = PrivateKey::generate(way, &mut random()).unwrap();
        let (ct, secret) = key.public_key().encapsulate(&mut random()).unwrap();

        let (boxed, prepared) = PrivateKey::generate_prepared(way, &mut random()).unwrap();
        assert!(boxed.as_bytes() == key.as_bytes() && boxed.seed() == key.seed(), "{way:?}");
        let mut pk = vec![0; key.public_key().as_bytes().len()];
        let ephemeral = PreparedPrivateKey::generate(way, &mut random(), &mut pk).unwrap();
        let loaded = PrivateKey::from_bytes(way, key.as_bytes()).unwrap();
        for prepared in [prepared, ephemeral, loaded.try_prepare().unwrap()] {
            assert_eq!(prepared.decapsulate(&ct).unwrap(), secret, "{way:?}");
        }

        let public = PublicKey::from_bytes(way, &pk).unwrap();
        assert_eq!([&public, boxed.public_key()], [key.public_key(); 2]);
        let (again, _) = public.try_prepare().unwrap().encapsulate(&mut random()).unwrap();
        assert!(*again == *ct, "{way:?}");
    }
}

#[test]
fn only_a_public_key_stays_in_freed_memory() {
    let random = &mut Bytes::new("seed");
    for &algorithm in Algorithm::ALL {
        let (key, prepared) = PrivateKey::generate_prepared(algorithm, random).unwrap();
        assert_eq!(unwiped_blocks(key.public_key().clone()), 1, "the control");
        assert_eq!([unwiped_blocks(key), unwiped_blocks(prepared)], [1, 0], "{algorithm}");
    }
    let (key, prepared) = PrivateKey::generate_prepared(OnHeap(MlKem512), random).unwrap();
    assert_eq!([unwiped_blocks(key), unwiped_blocks(prepared)], [1, 0]);
}

#[test]
fn a_key_on_the_heap_is_small_and_equals_the_inline_one() {
    let inline = PrivateKey::generate(MlKem512, &mut Bytes::new("seed")).unwrap();
    let on_heap = PrivateKey::from_seed(OnHeap(MlKem512), inline.seed().unwrap()).unwrap();
    assert!(on_heap.clone().as_bytes() == inline.as_bytes());
    let (ct, secret) =
        on_heap.public_key().prepare().encapsulate(&mut Bytes::new("coins")).unwrap();
    assert_eq!(inline.decapsulate(&ct).unwrap(), secret);
    assert!(size_of_val(&on_heap) < 100 && size_of::<PrivateKey>() < 100);
    assert!(size_of::<PreparedPrivateKey>() < 100);
}

#[test]
fn a_full_heap_is_an_error() {
    let (kem, random) = (Algorithm::MlKem512, &mut Bytes::new("seed"));
    let key = key_of(kem);
    let mut pk = key.public_key().as_bytes().to_vec();
    let errors = [
        with_room(0, || PublicKey::from_bytes(kem, &pk).err()),
        with_room(0, || key.public_key().try_prepare().err()),
        with_room(0, || PrivateKey::generate(kem, random).err()),
        with_room(0, || PrivateKey::from_bytes(kem, key.as_bytes()).err()),
        with_room(0, || key.try_prepare().err()),
        with_room(1, || PrivateKey::generate_prepared(kem, random).err()),
        with_room(0, || PreparedPrivateKey::generate(kem, random, &mut pk).err()),
        with_room(5, || PrivateKey::generate_many(kem, random, 4).err()),
        PrivateKey::generate_many(kem, random, usize::MAX).err(),
    ];
    assert_eq!(errors, [Some(Error::OutOfMemory); 9]);
    let key = PrivateKey::generate(MlKem512, random).unwrap();
    let inline = || key.prepare().decapsulate(&key.public_key().encapsulate(random)?.0);
    assert!(with_room(0, inline).is_ok(), "a unit type needs no heap");
}

#[test]
fn a_prepared_hqc_key_does_without_the_spectra_that_the_heap_refuses() {
    let (key, coins) = (key_of(Algorithm::Hqc1V5_1), || Bytes::new("coins"));
    let (ct, secret) = key.public_key().encapsulate(&mut coins()).unwrap();
    for blocks in 1..=4 {
        let public = with_room(blocks, || key.public_key().try_prepare()).unwrap();
        assert!(*public.encapsulate(&mut coins()).unwrap().0 == *ct, "{blocks}");
        let private = with_room(blocks, || key.try_prepare()).unwrap();
        assert_eq!(private.decapsulate(&ct).unwrap(), secret, "{blocks}");
    }
}

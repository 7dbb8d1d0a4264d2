//! The stack that each cold operation uses under each schedule, found by painting it first.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use fleetkem::{Algorithm, Kem, Schedule};
use harness::{Cold, SHARED_SECRET_LEN, Worker, bytes};
use ours::Ours;

const STACK_WORDS: usize = 1 << 17;
const PAINT: u64 = 0xa5c3_5a3c_96e1_691e;

struct Job<'a> {
    operation: &'a mut (dyn FnMut() + Send),
    bottom: *const u64,
    used: usize,
}

extern "C" fn run(job: *mut c_void) -> *mut c_void {
    // SAFETY: `stack_used` passes its job, and leaves it alone until this thread has ended.
    let job = unsafe { &mut *job.cast::<Job>() };
    let marker = 0u8;
    let top = black_box(&raw const marker).addr();
    (job.operation)();
    let mut deepest = job.bottom;
    // SAFETY: it reads up this thread's stack, and stops at this frame if not before.
    unsafe {
        while deepest.read_volatile() == PAINT {
            deepest = deepest.add(1);
        }
    }
    job.used = top - deepest.addr();
    null_mut()
}

/// Runs `operation` on a painted stack, and returns how many bytes deep it wrote.
fn stack_used(operation: &mut (dyn FnMut() + Send)) -> usize {
    let mut stack = vec![PAINT; STACK_WORDS];
    let (len, bottom) = (size_of_val(&stack[..]), stack.as_mut_ptr());
    let mut job = Job { operation, bottom, used: 0 };
    let (mut attributes, mut thread) = (MaybeUninit::uninit(), 0);
    let attributes = attributes.as_mut_ptr();
    // SAFETY: the attributes are initialised first, and the stack and the job outlive the thread.
    unsafe {
        assert_eq!(libc::pthread_attr_init(attributes), 0);
        assert_eq!(libc::pthread_attr_setstack(attributes, bottom.cast(), len), 0);
        assert_eq!(libc::pthread_create(&mut thread, attributes, run, (&raw mut job).cast()), 0);
        assert_eq!(libc::pthread_join(thread, null_mut()), 0);
        libc::pthread_attr_destroy(attributes);
    }
    job.used
}

/// The stack used by key generation, encapsulation and decapsulation.
fn exchange(kem: impl Cold + Sync) -> [usize; 3] {
    let sizes = kem.sizes();
    let (seed, coins) = (bytes(0, sizes.seed), bytes(1, sizes.coins));
    let [mut pk, mut sk, mut ct] =
        [sizes.public_key, sizes.private_key, sizes.ciphertext].map(|len| vec![0; len]);
    let [mut sent, mut received] = [[0; SHARED_SECRET_LEN]; 2];
    let used = [
        stack_used(&mut || kem.keygen(&seed, &mut pk, &mut sk)),
        stack_used(&mut || kem.encaps(&pk, &coins, &mut ct, &mut sent)),
        stack_used(&mut || kem.decaps(&sk, &ct, &mut received)),
    ];
    assert_eq!(sent, received);
    used
}

fn main() -> std::io::Result<()> {
    let control = stack_used(&mut || _ = black_box(&mut [0u8; 10_000]));
    assert!((10_000..10_256).contains(&control), "a frame of 10,000 bytes measured {control}");

    let mut worker = Worker::default();
    for &algorithm in Algorithm::ALL {
        for (mode, schedule) in [("expanded", Schedule::Expanded), ("streamed", Schedule::Streamed)]
        {
            let used = exchange(Ours(algorithm.with_schedule(schedule)));
            for (operation, bytes) in ["keygen", "encaps", "decaps"].into_iter().zip(used) {
                worker.fact([algorithm.name(), "fleetkem", mode, operation], bytes);
            }
        }
    }
    worker.serve()
}

//! Wiping what no `Secret` owns: the registers that kernels spill, and the place that a value has
//! been moved from. On AArch64, the same calls set data-independent timing.
//!
//! A frame's size is the compiler's choice, so a wipe's depth depends on the build, and `checks/timing/`
//! checks at each level and on every back end that it is enough. Only this crate's level counts, even
//! for a unit type in a crate at another level: the work runs below an `#[inline(never)]` function,
//! whose instance `Algorithm` has already compiled here, and Rust reuses such instances.
//!
//! Unoptimised, an inlined call shares no stack with the next, so a kernel's frame could reach a
//! megabyte. The parts that kernels repeat most are therefore not inlined at `opt_level = "0"`.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

#[cfg(neon)]
use crate::backend::neon::dit::DataIndependentTiming;

const IS_DEFAULT_RELEASE: bool =
    cfg!(all(profile = "release", opt_level = "3", not(debug_assertions)));

/// Room for what frames hold besides their large values: spilled registers, return addresses and
/// small variables.
type Spills = [u8; SPILLS_KIB << 10];

const SPILLS_KIB: usize = if IS_DEFAULT_RELEASE {
    4
} else if cfg!(opt_level = "0") {
    // Every temporary has a place of its own.
    192
} else if cfg!(profile = "release") {
    16
} else {
    // A debug build that optimises this crate may leave the curves and ciphers unoptimised.
    96
};

/// Runs `work` in stack frames of its own, and then zeroes the stack that it ran on.
///
/// This is for protocols that hand a secret to another crate's cipher, key derivation or scrypt,
/// which leave copies in their frames. It zeroes 16 KiB in the default release build, 28 KiB at
/// other optimised levels and up to 204 KiB in a debug build, with 8 KiB more on x86-64. The thread must
/// have that much room. It also does so when `work` panics. On AArch64, `work` runs with
/// data-independent timing (DIT) where the CPU has it.
///
/// What `work` captures by value and what it returns pass through the caller's frame, which is not
/// zeroed. So borrow the secrets, and write results through a reference.
///
/// ```
/// use sha2::{Digest, Sha256};
///
/// let (secret, mut key) = ([7; 32], [0; 32]);
/// fleetkem::wiping_stack(|| key.copy_from_slice(&Sha256::digest(&secret)));
/// assert_ne!(key, [0; 32]);
/// ```
#[inline]
pub fn wiping_stack<T>(work: impl FnOnce() -> T) -> T {
    // With AVX-512, the `aes` crate takes 20 KiB in a caller that is not optimised.
    const FRAMES_KIB: usize = if cfg!(target_arch = "x86_64") { 20 } else { 12 };
    wiping_just::<([u8; FRAMES_KIB << 10], Spills), T>(work)
}

/// Runs `work` in frames of its own, and then zeroes them. `Held` is as large as the large values
/// in them. Bare metal has no stack to spare, and there nothing is zeroed.
#[inline(always)]
pub fn wiping<Held, T>(work: impl FnOnce() -> T) -> T {
    if cfg!(target_os = "none") {
        with_even_timing(work)
    } else {
        wiping_just::<(Held, Spills), T>(work)
    }
}

/// [`wiping`] for work that is too short to pay for it in the default release build.
#[inline(always)]
pub fn wiping_unless_release<T>(work: impl FnOnce() -> T) -> T {
    if IS_DEFAULT_RELEASE { with_even_timing(work) } else { wiping::<(), T>(work) }
}

#[inline(always)]
fn with_even_timing<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(neon)]
    let _timing = DataIndependentTiming::begin();
    work()
}

/// [`wiping`] on every target, for frames that are known to be no larger than `Frames`.
#[inline(always)]
pub fn wiping_just<Frames, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn in_its_own_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    #[inline(never)]
    fn zeroed_frame<Frame>() {
        let mut frame = MaybeUninit::<Frame>::uninit();
        zero(&mut frame);
    }
    struct ZeroOnDrop<Frames>(PhantomData<Frames>);
    impl<Frames> Drop for ZeroOnDrop<Frames> {
        #[inline(always)]
        fn drop(&mut self) {
            zeroed_frame::<Frames>();
        }
    }
    #[cfg(neon)]
    let _timing = DataIndependentTiming::begin();
    let _frames = ZeroOnDrop::<Frames>(PhantomData);
    in_its_own_frame(work)
}

#[inline(always)]
fn zero<T>(place: &mut MaybeUninit<T>) {
    // SAFETY: any bytes are a valid `MaybeUninit`.
    unsafe { place.as_mut_ptr().write_bytes(0, 1) };
    zeroize::optimization_barrier(place);
}

/// Fills a blank value and returns it. A plain `return` could leave a copy in the function's frame,
/// which no `Drop` would reach.
#[inline(always)]
pub fn build<T>(blank: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) -> T {
    struct Place<T>(MaybeUninit<T>);
    impl<T> Drop for Place<T> {
        #[inline(always)]
        fn drop(&mut self) {
            zero(&mut self.0);
        }
    }
    // Out of line, or the blank's temporary stays on the stack while it is filled.
    #[cfg_attr(not(target_os = "none"), inline(never))]
    fn make_blank<T>(place: &mut Place<T>, blank: impl FnOnce() -> T) -> &mut T {
        place.0.write(blank())
    }
    let mut place = Place(MaybeUninit::uninit());
    fill(make_blank(&mut place, blank));
    // SAFETY: it was just written, and `Place` never drops it.
    unsafe { place.0.assume_init_read() }
}

/// [`build`] for a filling that may fail.
#[inline(always)]
pub fn try_build<T, E>(
    blank: impl FnOnce() -> T,
    fill: impl FnOnce(&mut T) -> Result<(), E>,
) -> Result<T, E> {
    build(
        || Ok(blank()),
        |result| {
            if let Ok(value) = result
                && let Err(error) = fill(value)
            {
                *result = Err(error);
            }
        },
    )
}

//! Wiping what no `Secret` owns: the registers that kernels spill, and the place that a value has
//! been moved from.

use core::mem::MaybeUninit;

/// Zeroes the `LEN` bytes of stack below the caller, where the functions that it has called kept
/// their frames. A frame's size is the compiler's choice, so `timing/` checks that each `LEN` is
/// enough. Bare metal has no stack to spare for a guess, and there this does nothing.
#[inline(always)]
pub fn wipe_stack<const LEN: usize>() {
    #[inline(never)]
    fn zeroed_frame<const LEN: usize>() {
        let frame = [0u8; LEN];
        zeroize::optimization_barrier(&frame);
    }
    if cfg!(not(target_os = "none")) {
        zeroed_frame::<LEN>();
    }
}

/// Runs `work`, and wipes the top of its stack, which has room for decryption's frames.
#[inline(always)]
pub fn wiping_frame<T>(work: impl FnOnce() -> T) -> T {
    #[cfg_attr(not(target_os = "none"), inline(never))]
    #[cfg_attr(target_os = "none", inline(always))]
    fn in_its_own_frame<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let result = in_its_own_frame(work);
    wipe_stack::<4096>();
    result
}

/// Fills a blank value and returns it. A plain `return` could leave a copy in the function's frame,
/// which no `Drop` would reach.
#[inline(always)]
pub fn build<T>(blank: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) -> T {
    struct Place<T>(MaybeUninit<T>);
    impl<T> Drop for Place<T> {
        #[inline(always)]
        fn drop(&mut self) {
            // SAFETY: any bytes are a valid `MaybeUninit`.
            unsafe { self.0.as_mut_ptr().write_bytes(0, 1) };
            zeroize::optimization_barrier(&self.0);
        }
    }
    let mut place = Place(MaybeUninit::uninit());
    fill(place.0.write(blank()));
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

//! Wiping what no `Secret` owns: the registers that kernels spill, and the place that a value has
//! been moved from.

use core::mem::MaybeUninit;

/// Room for what frames hold besides their large values: spilled registers, return addresses and
/// small variables.
type Spills = [u8; 4096];

/// Runs `work` in frames of its own, and then zeroes them. `Held` is as large as the large values
/// in them. A frame's size is the compiler's choice, so `timing/` checks on every back end that this
/// is enough. Bare metal has no stack to spare, and there nothing is zeroed.
#[inline(always)]
pub fn wiping<Held, T>(work: impl FnOnce() -> T) -> T {
    if cfg!(target_os = "none") { work() } else { wiping_just::<(Held, Spills), T>(work) }
}

/// The same on every target, for frames that are known to be no larger than `Frames`.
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
    let result = in_its_own_frame(work);
    zeroed_frame::<Frames>();
    result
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

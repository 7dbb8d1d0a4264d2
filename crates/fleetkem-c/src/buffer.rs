//! From a caller's pointers and lengths to slices, with every check that can be made.

use core::ptr::NonNull;

use fleetkem::{Algorithm, Item, MlKem768};

use crate::status::{FLEETKEM_ERROR_NULL, FLEETKEM_ERROR_OVERLAP, Failure};

pub(crate) fn non_null<T>(pointer: *const T) -> Result<NonNull<T>, Failure> {
    NonNull::new(pointer.cast_mut()).ok_or(Failure(FLEETKEM_ERROR_NULL))
}

/// An object that the library handed out, which C passes back as a pointer that may be null.
pub(crate) fn given<T>(object: Option<&T>) -> Result<&T, Failure> {
    object.ok_or(Failure(FLEETKEM_ERROR_NULL))
}

#[inline]
pub(crate) fn len_of(algorithm: Algorithm, item: Item) -> usize {
    match item {
        Item::PublicKey => algorithm.public_key_len(),
        Item::PrivateKey => algorithm.private_key_len(),
        Item::Ciphertext => algorithm.ciphertext_len(),
        Item::SharedSecret => algorithm.shared_secret_len(),
        Item::Seed => algorithm.seed_len(),
        _ => unreachable!("no function takes one"),
    }
}

/// A caller's buffer of the right length. It is not a slice yet, since it may overlap another.
#[derive(Clone, Copy)]
pub(crate) struct Buffer(NonNull<[u8]>);

impl Buffer {
    /// # Safety
    /// `start` is null or points to `len` bytes, which are writable if they are an output, and
    /// which nothing else writes to while the `Buffer` is in use.
    #[inline]
    pub(crate) unsafe fn new(
        algorithm: Algorithm,
        item: Item,
        start: *const u8,
        len: usize,
    ) -> Result<Self, Failure> {
        let start = non_null(start)?;
        if len != len_of(algorithm, item) {
            return Err(Failure::wrong_length(item));
        }
        Ok(Self(NonNull::slice_from_raw_parts(start, len)))
    }

    /// A buffer that may be null if it is empty. `too_long` is the error for a length that no
    /// object can have.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    pub(crate) unsafe fn of_any_len(
        start: *const u8,
        len: usize,
        too_long: Failure,
    ) -> Result<Self, Failure> {
        let start = if len == 0 { NonNull::dangling() } else { non_null(start)? };
        isize::try_from(len).map_err(|_| too_long)?;
        Ok(Self(NonNull::slice_from_raw_parts(start, len)))
    }

    /// The buffers of a batch, which must all hold as many items as the first.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    pub(crate) unsafe fn many<const N: usize>(
        algorithm: Algorithm,
        given: [(Item, *const u8, usize); N],
    ) -> Result<[Self; N], Failure> {
        let count = given[0].2 / len_of(algorithm, given[0].0);
        let mut buffers = [Self(NonNull::from(&[][..])); N];
        for (buffer, (item, start, len)) in buffers.iter_mut().zip(given) {
            // SAFETY: as the caller vouches.
            *buffer = unsafe { Self::of_any_len(start, len, Failure::wrong_length(item))? };
            if count.checked_mul(len_of(algorithm, item)) != Some(len) {
                return Err(Failure::wrong_length(item));
            }
        }
        Ok(buffers)
    }

    #[inline]
    fn overlaps(self, other: Self) -> bool {
        let distance = |from: Self, to: Self| to.0.addr().get().wrapping_sub(from.0.addr().get());
        distance(self, other) < self.0.len() || distance(other, self) < other.0.len()
    }

    /// Runs `operation` on the buffers as slices, unless an output overlaps another buffer.
    #[inline]
    pub(crate) fn lend<const I: usize, const O: usize, T>(
        inputs: [Self; I],
        outputs: [Self; O],
        operation: impl FnOnce([&[u8]; I], [&mut [u8]; O]) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        for (index, output) in outputs.iter().enumerate() {
            output.apart_from(&inputs)?;
            output.apart_from(&outputs[..index])?;
        }
        // SAFETY: each buffer is valid, as `new` was promised, and no output has an alias.
        let (inputs, outputs) = unsafe {
            (inputs.map(|input| input.0.as_ref()), outputs.map(|mut output| output.0.as_mut()))
        };
        operation(inputs, outputs)
    }

    /// [`lend`](Self::lend) with a shared secret as one more output. That is written last, so it may
    /// replace an input, as it may in the reference implementations.
    #[inline]
    pub(crate) fn lend_with_secret<const I: usize, const O: usize>(
        inputs: [Self; I],
        outputs: [Self; O],
        secret: Self,
        operation: impl FnOnce([&[u8]; I], [&mut [u8]; O], &mut [u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        secret.apart_from(&outputs)?;
        // Every algorithm's secret has this length.
        let mut staged = zeroize::Zeroizing::new([0; MlKem768::SHARED_SECRET_LEN]);
        Self::lend(inputs, outputs, |inputs, outputs| operation(inputs, outputs, &mut *staged))?;
        Self::lend([], [secret], |[], [secret]| {
            secret.copy_from_slice(&*staged);
            Ok(())
        })
    }

    #[inline]
    pub(crate) fn apart_from(self, others: &[Self]) -> Result<(), Failure> {
        if others.iter().any(|&other| self.overlaps(other)) {
            return Err(Failure(FLEETKEM_ERROR_OVERLAP));
        }
        Ok(())
    }
}

//! Where errors and panics stop, and become entries in OpenSSL's error queue.

use std::ffi::{CString, c_char, c_int, c_void};
use std::mem::transmute;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::abi::Dispatch;
use crate::error::{Error, Reason, Result};

const CORE_NEW_ERROR: c_int = 5;
const CORE_VSET_ERROR: c_int = 7;

type NewError = unsafe extern "C" fn(handle: *const c_void);
type VsetError =
    unsafe extern "C" fn(handle: *const c_void, reason: u32, *const c_char, *mut NoArguments);

/// A `va_list` that nothing is read from. Stable Rust cannot make a real one, and every ABI passes
/// one as a pointer, to at most this much.
#[derive(Default)]
#[repr(C)]
struct NoArguments([u64; 4]);

/// The way to the error queue of the OpenSSL that loaded the provider.
#[derive(Clone, Copy)]
pub struct Core {
    handle: *const c_void,
    new_error: NewError,
    vset_error: VsetError,
}

impl Core {
    /// # Safety
    ///
    /// The arguments are those that OpenSSL gave to the entry point.
    pub unsafe fn new(handle: *const c_void, functions: *const Dispatch) -> Option<Self> {
        let find = |id| {
            // SAFETY: reading stops at the entry that ends the table.
            let entries = (0..).map(|index| unsafe { *functions.add(index) });
            let entry = entries.take_while(|entry| entry.id != 0).find(|entry| entry.id == id);
            entry.map(|entry| entry.function)
        };
        // SAFETY: these are the types that core_dispatch.h gives to these numbers.
        unsafe {
            let new_error = transmute::<*const c_void, Option<NewError>>(find(CORE_NEW_ERROR)?)?;
            let vset_error = transmute::<*const c_void, Option<VsetError>>(find(CORE_VSET_ERROR)?)?;
            Some(Self { handle, new_error, vset_error })
        }
    }

    /// Runs a callback's body. An error or a panic is queued, and gives `None`.
    pub fn run<T>(self, body: impl FnOnce() -> Result<T>) -> Option<T> {
        // Keys never change and contexts hold no invariant, so a panic leaves nothing half done.
        let outcome = catch_unwind(AssertUnwindSafe(body))
            .unwrap_or_else(|_| Err(Reason::Internal.because("a panic: please report it")));
        outcome.map_err(|error| self.report(&error)).ok()
    }

    /// [`run`](Self::run) for a callback that returns 1 or 0.
    pub fn status(self, body: impl FnOnce() -> Result<()>) -> c_int {
        self.run(body).is_some().into()
    }

    fn report(self, error: &Error) {
        let format = CString::new(error.detail.replace('%', "%%")).unwrap_or_default();
        let mut arguments = NoArguments::default();
        // SAFETY: the handle outlives the provider's objects, and the format has no conversion.
        unsafe {
            (self.new_error)(self.handle);
            (self.vset_error)(self.handle, error.reason as u32, format.as_ptr(), &mut arguments);
        }
    }
}

/// A pointer argument that must not be null.
pub fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| Reason::Argument.because(format!("{name} is null")))
}

/// Frees any object that was given to OpenSSL in a box.
pub extern "C" fn free<T>(object: Option<Box<T>>) {
    drop(object);
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::ffi::CStr;

    use super::*;

    type Queue = RefCell<Vec<(u32, CString)>>;

    extern "C" fn new_error(_: *const c_void) {}

    unsafe extern "C" fn vset_error(
        queue: *const c_void,
        reason: u32,
        format: *const c_char,
        _: *mut NoArguments,
    ) {
        // SAFETY: `queued` passes its queue as the handle, and `report` a C string.
        let (queue, format) = unsafe { (&*queue.cast::<Queue>(), CStr::from_ptr(format)) };
        queue.borrow_mut().push((reason, format.into()));
    }

    fn queued(body: fn() -> Result<()>) -> (u32, CString) {
        let queue = Queue::default();
        let core = Core { handle: (&raw const queue).cast(), new_error, vset_error };
        assert_eq!(core.status(body), 0);
        let [entry] = queue.into_inner().try_into().unwrap();
        entry
    }

    #[test]
    fn a_panic_becomes_an_error() {
        assert_eq!(queued(|| panic!("on purpose")).0, Reason::Internal as u32);
    }

    #[test]
    fn a_message_cannot_act_as_a_format() {
        assert_eq!(queued(|| Err(Reason::Argument.because("%s"))), (1, c"%%s".into()));
    }
}

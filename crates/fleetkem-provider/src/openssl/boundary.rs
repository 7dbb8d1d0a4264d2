//! The way back to OpenSSL, and where errors and panics stop and become entries in its error queue.

use std::ffi::{CStr, CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{self, NonNull};

use super::abi::{CoreFunctions, OSSL_CORE_HANDLE, OSSL_DISPATCH, OSSL_PROV_PARAM_CORE_VERSION};
use super::params::Param;
use super::stacks::Stacks;
use crate::error::{Error, Reason, Result};

/// What every object of one loading of the provider needs.
pub struct Shared {
    handle: *const OSSL_CORE_HANDLE,
    functions: CoreFunctions,
    stacks: Stacks,
}

impl Shared {
    /// # Safety
    ///
    /// The arguments are those that OpenSSL gave to the entry point.
    pub unsafe fn new(
        handle: *const OSSL_CORE_HANDLE,
        table: *const OSSL_DISPATCH,
    ) -> Option<Self> {
        let find = |id| {
            // SAFETY: reading stops at the entry that ends the table.
            let entries = (0..).map(|index| unsafe { *table.add(index) });
            let mut entries = entries.take_while(|entry| entry.function_id != 0);
            entries.find(|entry| entry.function_id == id).map(|entry| entry.function)
        };
        // SAFETY: the table is OpenSSL's.
        let functions = unsafe { CoreFunctions::new(find) }?;
        Some(Self { handle, functions, stacks: Stacks::new() })
    }
}

/// An object's reference to what is [`Shared`]. OpenSSL frees every object before the provider.
#[derive(Clone, Copy)]
pub struct Core(NonNull<Shared>);

impl Core {
    /// # Safety
    ///
    /// `shared` stays where it is for as long as any copy of the result is used.
    pub unsafe fn new(shared: &Shared) -> Self {
        Self(shared.into())
    }

    fn shared(&self) -> &Shared {
        // SAFETY: the promise made to `new`.
        unsafe { self.0.as_ref() }
    }

    pub fn functions(&self) -> &CoreFunctions {
        &self.shared().functions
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

    /// Every call that has the library compute goes through here. See [`Stacks`].
    pub fn on_own_stack<T>(self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        self.shared().stacks.run(work)
    }

    fn report(self, error: &Error) {
        let Shared { handle, functions, .. } = self.shared();
        let format = CString::new(error.detail.replace('%', "%%")).unwrap_or_default();
        // SAFETY: the handle outlives the provider, and the format reads no argument.
        unsafe {
            (functions.core_new_error)(*handle);
            (functions.core_vset_error)(*handle, error.reason as u32, format.as_ptr(), &mut [0; 4]);
        }
    }

    /// OpenSSL's major and minor version.
    pub fn release(self) -> Option<(u32, u32)> {
        let Shared { handle, functions, .. } = self.shared();
        let mut text: *const c_char = ptr::null();
        let mut list =
            [Param::asking_for_text(OSSL_PROV_PARAM_CORE_VERSION, &mut text), Param::END];
        // SAFETY: the list has its end marked, and the answer is a static C string.
        let text = unsafe {
            (functions.core_get_params)(*handle, list.as_mut_ptr().cast());
            CStr::from_ptr(NonNull::new(text.cast_mut())?.as_ptr())
        };
        let mut numbers = text.to_str().ok()?.split('.').map_while(|number| number.parse().ok());
        numbers.next().zip(numbers.next())
    }

    /// Gives a name to an object identifier, unless OpenSSL has one for it.
    pub fn name_identifier(self, oid: &CStr, name: &CStr) {
        let Shared { handle, functions, .. } = self.shared();
        // SAFETY: they are C strings, which OpenSSL copies.
        unsafe { (functions.core_obj_create)(*handle, oid.as_ptr(), name.as_ptr(), name.as_ptr()) };
    }
}

/// A pointer argument that must not be null.
pub fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| Reason::Argument.because(format!("{name} is null")))
}

pub fn c_string(text: impl Into<Vec<u8>>) -> Result<CString> {
    CString::new(text).map_err(|error| Reason::Internal.because(error.to_string()))
}

/// Frees any object that was given to OpenSSL in a box.
pub extern "C" fn free<T>(object: Option<Box<T>>) {
    drop(object);
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::super::abi::{any_function, va_list};
    use super::*;

    type Queue = RefCell<Vec<(u32, CString)>>;

    extern "C" fn new_error(_: *const OSSL_CORE_HANDLE) {}

    unsafe extern "C" fn vset_error(
        queue: *const OSSL_CORE_HANDLE,
        reason: u32,
        format: *const c_char,
        _: va_list,
    ) {
        // SAFETY: `queued` passes its queue as the handle, and `report` a C string.
        let (queue, format) = unsafe { (&*queue.cast::<Queue>(), CStr::from_ptr(format)) };
        queue.borrow_mut().push((reason, format.into()));
    }

    fn queued(work: fn() -> Result<()>) -> (u32, CString) {
        let queue = Queue::default();
        // SAFETY: only the two functions for errors are called.
        let mut functions = unsafe { CoreFunctions::new(|_| Some(new_error as any_function)) };
        functions.as_mut().unwrap().core_vset_error = vset_error;
        let handle = (&raw const queue).cast();
        let shared = Shared { handle, functions: functions.unwrap(), stacks: Stacks::new() };
        // SAFETY: `shared` outlives it.
        let core = unsafe { Core::new(&shared) };
        assert_eq!(core.status(|| core.on_own_stack(work)), 0);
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

//! `OSSL_PARAM`: the named values in which OpenSSL passes arguments and asks questions.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::{ptr, slice};

use super::boundary::required;
use crate::error::{Error, Reason, Result};

/// An `OSSL_PARAM`'s data type.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Kind(c_uint);

impl Kind {
    pub const INTEGER: Self = Self(1);
    const UNSIGNED: Self = Self(2);
    pub const TEXT: Self = Self(4);
    pub const BYTES: Self = Self(5);
    pub const TEXT_POINTER: Self = Self(6);
}

/// `OSSL_PARAM`. Unless it is null, `data` points to `size` bytes that live for `'a`.
#[repr(C)]
pub struct Param<'a> {
    name: *const c_char,
    kind: Kind,
    data: *mut c_void,
    size: usize,
    returned_size: usize,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Param<'a> {
    pub const END: Self = Self { name: ptr::null(), ..Self::declare(c"", Kind(0)) };

    /// An entry in a list of what can be asked or given.
    pub const fn declare(name: &'static CStr, kind: Kind) -> Self {
        Self::new(name, kind, ptr::null(), 0)
    }

    pub fn bytes(name: &'static CStr, value: &'a [u8]) -> Self {
        Self::new(name, Kind::BYTES, value.as_ptr().cast(), value.len())
    }

    pub fn text(name: &'static CStr, value: &'a CStr) -> Self {
        Self::new(name, Kind::TEXT, value.as_ptr().cast(), value.count_bytes())
    }

    pub fn integer(name: &'static CStr, value: &'a c_int) -> Self {
        Self::new(name, Kind::INTEGER, ptr::from_ref(value).cast(), size_of::<c_int>())
    }

    const fn new(name: &'static CStr, kind: Kind, data: *const c_void, size: usize) -> Self {
        // The largest size is OSSL_PARAM_UNMODIFIED.
        let (name, data, returned_size) = (name.as_ptr(), data.cast_mut(), usize::MAX);
        Self { name, kind, data, size, returned_size, borrow: PhantomData }
    }

    fn name(&self) -> &CStr {
        // SAFETY: only the end marker has no name, and `find` never gives that one.
        unsafe { CStr::from_ptr(self.name) }
    }

    fn refuse(&self, why: &str) -> Error {
        Reason::Argument.because(format!("parameter {:?} {why}", self.name()))
    }

    fn expect(&self, kinds: &[Kind]) -> Result<()> {
        if kinds.contains(&self.kind) { Ok(()) } else { Err(self.refuse("has the wrong type")) }
    }

    /// Writes an answer and its size. Without a buffer, the question was only for the size.
    fn write(&mut self, answer: &[u8]) -> Result<()> {
        self.returned_size = answer.len();
        if self.data.is_null() {
            return Ok(());
        }
        if self.size < answer.len() {
            return Err(self.refuse(&format!("needs room for {} bytes", answer.len())));
        }
        // SAFETY: a question's buffer is writable and the asker's own, and it has room.
        unsafe { ptr::copy_nonoverlapping(answer.as_ptr(), self.data.cast(), answer.len()) };
        Ok(())
    }
}

/// The first entry of this name.
///
/// # Safety
///
/// `list` is null, or an array with its end marked.
unsafe fn find<'a>(list: *const Param<'a>, name: &CStr) -> Option<*const Param<'a>> {
    if list.is_null() {
        return None;
    }
    // SAFETY: reading stops at the end marker.
    unsafe {
        let entries = (0..).map(|index| list.add(index));
        entries.take_while(|&entry| !(*entry).name.is_null()).find(|&entry| (*entry).name() == name)
    }
}

/// Values that OpenSSL gives to a callback. Only OpenSSL can make one. Unknown names are ignored.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Arguments<'a>(*const Param<'a>);

impl<'a> Arguments<'a> {
    pub fn bytes(self, name: &CStr) -> Result<Option<&'a [u8]>> {
        self.get(name, Kind::BYTES)
    }

    pub fn text(self, name: &CStr) -> Result<Option<&'a [u8]>> {
        // Some callers count the terminator.
        Ok(self.get(name, Kind::TEXT)?.map(|text| text.strip_suffix(b"\0").unwrap_or(text)))
    }

    fn get(self, name: &CStr, kind: Kind) -> Result<Option<&'a [u8]>> {
        // SAFETY: OpenSSL's list is well formed, and lives as long as the callback.
        let Some(param) = (unsafe { find(self.0, name).map(|param| &*param) }) else {
            return Ok(None);
        };
        param.expect(&[kind])?;
        if param.data.is_null() {
            return Err(param.refuse("is null"));
        }
        // SAFETY: the invariant of `Param`.
        Ok(Some(unsafe { slice::from_raw_parts(param.data.cast(), param.size) }))
    }
}

/// Values that OpenSSL asks of a callback. Only OpenSSL can make one. An answer that was not asked
/// for is dropped, and a question without an answer is left as it is.
#[repr(transparent)]
pub struct Questions<'a>(*mut Param<'a>);

impl<'a> Questions<'a> {
    fn answer(&mut self, name: &CStr, with: impl FnOnce(&mut Param) -> Result<()>) -> Result<()> {
        // SAFETY: OpenSSL's list is well formed, and the callback's to write to.
        let question = unsafe { find(self.0, name).map(|param| &mut *param.cast_mut()) };
        question.map_or(Ok(()), with)
    }

    pub fn bytes(&mut self, name: &CStr, value: &[u8]) -> Result<()> {
        self.answer(name, |param| {
            param.expect(&[Kind::BYTES])?;
            param.write(value)
        })
    }

    pub fn integer(&mut self, name: &CStr, value: usize) -> Result<()> {
        self.answer(name, |param| {
            param.expect(&[Kind::INTEGER, Kind::UNSIGNED])?;
            let value = i32::try_from(value).map_err(|_| param.refuse("is too large"))?;
            match param.size {
                0 | 4 => param.write(&value.to_ne_bytes()),
                8 => param.write(&i64::from(value).to_ne_bytes()),
                _ => Err(param.refuse("must have 32 or 64 bits")),
            }
        })
    }

    /// The asker keeps the pointer, so `value` must live as long as the provider.
    pub fn text_pointer(&mut self, name: &CStr, value: &CStr) -> Result<()> {
        self.answer(name, |param| {
            param.expect(&[Kind::TEXT_POINTER])?;
            param.returned_size = value.count_bytes();
            if !param.data.is_null() {
                // SAFETY: for this kind `data` points to a pointer, whatever `size` says.
                unsafe { param.data.cast::<*const c_char>().write_unaligned(value.as_ptr()) };
            }
            Ok(())
        })
    }
}

/// `OSSL_CALLBACK`, to which a provider gives values. Only OpenSSL can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Receiver(Option<unsafe extern "C" fn(*const Param, *mut c_void) -> c_int>);

/// What OpenSSL wants passed back to a [`Receiver`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct ReceiverState(*mut c_void);

impl Receiver {
    /// Whether the receiver accepted the values. If not, it has queued its own error.
    pub fn send<'a>(
        self,
        state: ReceiverState,
        values: impl IntoIterator<Item = Param<'a>>,
    ) -> Result<bool> {
        let receive = required(self.0, "the callback")?;
        let list: Vec<_> = values.into_iter().chain([Param::END]).collect();
        // SAFETY: the list has its end marked, and the receiver only reads it, during the call.
        Ok(unsafe { receive(list.as_ptr(), state.0) } != 0)
    }
}

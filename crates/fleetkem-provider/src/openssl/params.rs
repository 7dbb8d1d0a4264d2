//! `OSSL_PARAM`: the named values in which OpenSSL passes arguments and asks questions.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::marker::PhantomData;
use std::{ptr, slice};

use super::abi::{self, OSSL_PARAM, StandsFor};
use super::boundary::required;
use crate::error::{Error, Reason, Result};

/// An `OSSL_PARAM`'s data type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind(c_uint);

impl Kind {
    pub const INTEGER: Self = Self(abi::OSSL_PARAM_INTEGER);
    const UNSIGNED: Self = Self(abi::OSSL_PARAM_UNSIGNED_INTEGER);
    pub const TEXT: Self = Self(abi::OSSL_PARAM_UTF8_STRING);
    pub const BYTES: Self = Self(abi::OSSL_PARAM_OCTET_STRING);
    pub const TEXT_POINTER: Self = Self(abi::OSSL_PARAM_UTF8_PTR);
}

/// An `OSSL_PARAM` whose `data` is null, or points to `data_size` bytes that live for `'a`.
#[repr(transparent)]
pub struct Param<'a>(OSSL_PARAM, PhantomData<&'a [u8]>);

// SAFETY: `Param` is transparent.
unsafe impl StandsFor<*const OSSL_PARAM> for *const Param<'static> {}

impl<'a> Param<'a> {
    pub const END: Self =
        Self(OSSL_PARAM { key: ptr::null(), ..Self::declare(c"", Kind(0)).0 }, PhantomData);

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

    /// One of our objects, whose address OpenSSL only hands back to us.
    pub fn reference<T>(name: &'static CStr, object: &'a T) -> Self {
        Self::new(name, Kind::BYTES, ptr::from_ref(object).cast(), size_of::<T>())
    }

    pub fn asking_for_text(name: &'static CStr, answer: &'a mut *const c_char) -> Self {
        Self::new(name, Kind::TEXT_POINTER, ptr::from_mut(answer).cast(), 0)
    }

    const fn new(name: &'static CStr, kind: Kind, data: *const c_void, data_size: usize) -> Self {
        let (key, data, return_size) = (name.as_ptr(), data.cast_mut(), abi::OSSL_PARAM_UNMODIFIED);
        Self(OSSL_PARAM { key, data_type: kind.0, data, data_size, return_size }, PhantomData)
    }

    fn name(&self) -> &CStr {
        // SAFETY: only the end marker has no name, and `find` never gives that one.
        unsafe { CStr::from_ptr(self.0.key) }
    }

    fn refuse(&self, why: &str) -> Error {
        Reason::Argument.because(format!("parameter {:?} {why}", self.name()))
    }

    fn expect(&self, kinds: &[Kind]) -> Result<()> {
        let is_expected = kinds.contains(&Kind(self.0.data_type));
        if is_expected { Ok(()) } else { Err(self.refuse("has the wrong type")) }
    }

    /// Writes an answer and its size. Without a buffer, the question was only for the size.
    fn write(&mut self, answer: &[u8]) -> Result<()> {
        self.0.return_size = answer.len();
        if self.0.data.is_null() {
            return Ok(());
        }
        if self.0.data_size < answer.len() {
            return Err(self.refuse(&format!("needs room for {} bytes", answer.len())));
        }
        // SAFETY: a question's buffer is writable and the asker's own, and it has room.
        unsafe { ptr::copy_nonoverlapping(answer.as_ptr(), self.0.data.cast(), answer.len()) };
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
        entries
            .take_while(|&entry| !(*entry).0.key.is_null())
            .find(|&entry| (*entry).name() == name)
    }
}

/// Values that OpenSSL gives to a callback. Only OpenSSL can make one. Unknown names are ignored.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Arguments<'a>(*const Param<'a>);

// SAFETY: it is transparent.
unsafe impl StandsFor<*const OSSL_PARAM> for Arguments<'_> {}

impl<'a> Arguments<'a> {
    pub fn bytes(self, name: &CStr) -> Result<Option<&'a [u8]>> {
        let Some(param) = self.get(name, Kind::BYTES)? else { return Ok(None) };
        Self::data(param).ok_or_else(|| param.refuse("is null")).map(Some)
    }

    /// Null is how OpenSSL says "none" here, and gives empty text.
    pub fn text(self, name: &CStr) -> Result<Option<&'a [u8]>> {
        let text = self.get(name, Kind::TEXT)?.map(|param| Self::data(param).unwrap_or_default());
        // Some callers count the terminator.
        Ok(text.map(|text| text.strip_suffix(b"\0").unwrap_or(text)))
    }

    fn get(self, name: &CStr, kind: Kind) -> Result<Option<&'a Param<'a>>> {
        // SAFETY: OpenSSL's list is well formed, and lives as long as the callback.
        let param = unsafe { find(self.0, name).map(|param| &*param) };
        param.map(|param| param.expect(&[kind]).map(|()| param)).transpose()
    }

    fn data(Param(param, _): &Param<'a>) -> Option<&'a [u8]> {
        let data = ptr::NonNull::new(param.data)?;
        // SAFETY: the invariant of `Param`.
        Some(unsafe { slice::from_raw_parts(data.as_ptr().cast(), param.data_size) })
    }
}

/// Values that OpenSSL asks of a callback. Only OpenSSL can make one. An answer that was not asked
/// for is dropped, and a question without an answer is left as it is.
#[repr(transparent)]
pub struct Questions<'a>(*mut Param<'a>);

// SAFETY: it is transparent.
unsafe impl StandsFor<*mut OSSL_PARAM> for Questions<'_> {}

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
            match param.0.data_size {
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
            param.0.return_size = value.count_bytes();
            if !param.0.data.is_null() {
                // SAFETY: for this kind `data` points to a pointer, whatever its size is said to be.
                unsafe { param.0.data.cast::<*const c_char>().write_unaligned(value.as_ptr()) };
            }
            Ok(())
        })
    }
}

/// The callback to which a provider gives values. Only OpenSSL can make one.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Receiver(abi::OSSL_CALLBACK);

// SAFETY: it is transparent.
unsafe impl StandsFor<abi::OSSL_CALLBACK> for Receiver {}

/// What OpenSSL wants passed back to one of its callbacks.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct CallbackState(*mut c_void);

// SAFETY: it is transparent.
unsafe impl StandsFor<*mut c_void> for CallbackState {}

impl CallbackState {
    pub fn as_ptr(self) -> *mut c_void {
        self.0
    }
}

impl Receiver {
    /// Whether the receiver accepted the values. If not, it has queued its own error.
    pub fn send<'a>(
        self,
        state: CallbackState,
        values: impl IntoIterator<Item = Param<'a>>,
    ) -> Result<bool> {
        let receive = required(self.0, "the callback")?;
        let list: Vec<_> = values.into_iter().chain([Param::END]).collect();
        // SAFETY: the list has its end marked, and the receiver only reads it, during the call.
        Ok(unsafe { receive(list.as_ptr().cast(), state.0) } != 0)
    }
}

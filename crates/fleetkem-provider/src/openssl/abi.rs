//! The tables of `<openssl/core.h>`, whose layout and numbers are the same in every release.

use std::ffi::{c_char, c_int, c_void};
use std::ptr;

/// `OSSL_DISPATCH`: a function, and its number in `<openssl/core_dispatch.h>`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Dispatch {
    pub id: c_int,
    pub function: *const c_void,
}

impl Dispatch {
    pub const END: Self = Self { id: 0, function: ptr::null() };
}

/// An array of [`Dispatch`], with its end marked.
macro_rules! dispatch {
    ($($id:literal => $function:expr,)*) => {
        [$(Dispatch { id: $id, function: $function as *const _ },)* Dispatch::END]
    };
}
pub(super) use dispatch;

/// `OSSL_ALGORITHM`.
#[repr(C)]
pub struct Implementation {
    pub names: *const c_char,
    pub properties: *const c_char,
    pub functions: *const Dispatch,
    pub description: *const c_char,
}

impl Implementation {
    pub const END: Self = Self {
        names: ptr::null(),
        properties: ptr::null(),
        functions: ptr::null(),
        description: ptr::null(),
    };
}

/// `OSSL_ITEM`, as a reason code and its text.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ReasonText {
    pub code: u32,
    pub text: *const c_char,
}

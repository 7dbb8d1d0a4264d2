//! What a declaration becomes: a Rust item, and for the tests a claim about OpenSSL's headers.

use std::ffi::{c_int, c_void};

/// A type that a callback may have where its declaration has `C`.
///
/// # Safety
///
/// It is passed exactly as `C` is.
pub unsafe trait StandsFor<C> {}

// SAFETY: it is the same type.
unsafe impl<C> StandsFor<C> for C {}
// SAFETY: this and the next four are a pointer to a sized type, with null for `None`.
unsafe impl<T> StandsFor<*const c_void> for Option<&T> {}
// SAFETY: as above.
unsafe impl<T> StandsFor<*mut c_void> for Option<&T> {}
// SAFETY: as above.
unsafe impl<T> StandsFor<*mut c_void> for Option<&mut T> {}
// SAFETY: as above.
unsafe impl<T> StandsFor<*mut c_void> for Option<Box<T>> {}
// SAFETY: as above.
unsafe impl StandsFor<*mut c_int> for Option<&mut c_int> {}

/// `core` lists OpenSSL's functions, which become the fields of `CoreFunctions`. Each of `provided`
/// becomes a function that makes a table's entry from a callback, if the callback's type fits.
macro_rules! declare {
    (
        structs { $($Struct:ident { $($field:ident: $Field:ty),* })* }
        numbers { $($NUMBER:ident: $Number:ty = $number:expr;)* }
        names { $($NAME:ident = $name:literal;)* }
        callbacks { $($Callback:ident($($a:ident: $A:ty),*) -> $R:ty;)* }
        core { $($core_id:literal => $core:ident($($b:ident: $B:ty),*) -> $S:ty;)* }
        provided { $($id:literal => $provided:ident($($c:ident: $C:ty),*) -> $T:ty;)* }
    ) => {
        $(#[derive(Clone, Copy)] #[repr(C)] pub struct $Struct { $(pub $field: $Field),* })*
        $(pub const $NUMBER: $Number = $number;)*
        $(pub const $NAME: &CStr = $name;)*
        $(pub type $Callback = Option<unsafe extern "C" fn($($a: $A),*) -> $R>;)*

        pub struct CoreFunctions {
            $(pub $core: unsafe extern "C" fn($($b: $B),*) -> $S,)*
        }

        impl CoreFunctions {
            /// # Safety
            ///
            /// `find` gives OpenSSL's function of a number.
            pub unsafe fn new(find: impl Fn(c_int) -> Option<any_function>) -> Option<Self> {
                use std::mem::transmute;
                // SAFETY: the headers give these types to these numbers.
                Some(unsafe { Self { $($core: transmute::<
                    any_function, Option<unsafe extern "C" fn($($B),*) -> $S>
                >(find($core_id)?)?,)* } })
            }
        }

        $(pub const fn $provided<$($c: StandsFor<$C>,)* Result: StandsFor<$T>>(
            callback: unsafe extern "C" fn($($c),*) -> Result,
        ) -> OSSL_DISPATCH {
            OSSL_DISPATCH { function_id: $id, function: callback as any_function }
        })*

        #[cfg(test)]
        fn claims() -> Vec<String> {
            use against_headers::*;
            vec![
                $(size(stringify!($Struct), size_of::<$Struct>()), $(field(
                    stringify!($Struct), stringify!($field), stringify!($Field),
                    std::mem::offset_of!($Struct, $field),
                ),)*)*
                $(number(stringify!($NUMBER), $NUMBER),)*
                $(name(stringify!($NAME), $NAME),)*
                $(signature(stringify!($Callback), &[$(stringify!($A)),*], stringify!($R)),)*
                $(function(stringify!($core), $core_id, &[$(stringify!($B)),*], stringify!($S)),)*
                $(function(stringify!($provided), $id, &[$(stringify!($C)),*], stringify!($T)),)*
            ]
        }
    };
}
pub(super) use declare;

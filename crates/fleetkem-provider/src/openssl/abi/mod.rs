//! What the provider uses of OpenSSL's headers, under their names.
//!
//! Two compilers check it. Rust checks each callback against its declaration here, and a test has
//! the C compiler check each declaration against the headers. So a build needs no headers.

#![allow(non_camel_case_types, non_snake_case, clippy::upper_case_acronyms)]

#[cfg(test)]
mod against_headers;
mod declare;

use std::ffi::{CStr, c_char, c_int, c_uchar, c_uint, c_void};
use std::ptr;

pub use declare::StandsFor;
use declare::declare;

#[repr(C)]
pub struct OSSL_CORE_HANDLE([u8; 0]);
#[repr(C)]
pub struct OSSL_CORE_BIO([u8; 0]);

/// Stable Rust cannot make a real one. Every ABI passes one as a pointer, to at most this much.
pub type va_list = *mut [u64; 4];
/// A function of any type, which the number beside it tells.
pub type any_function = *const c_void;

declare! {
    structs {
        OSSL_DISPATCH { function_id: c_int, function: any_function }
        OSSL_ITEM { id: c_uint, ptr: *mut c_void }
        OSSL_ALGORITHM {
            algorithm_names: *const c_char,
            property_definition: *const c_char,
            implementation: *const OSSL_DISPATCH,
            algorithm_description: *const c_char
        }
        OSSL_PARAM {
            key: *const c_char,
            data_type: c_uint,
            data: *mut c_void,
            data_size: usize,
            return_size: usize
        }
    }

    numbers {
        OSSL_OP_KEYMGMT: c_int = 10;
        OSSL_OP_KEM: c_int = 14;
        OSSL_OP_ENCODER: c_int = 20;
        OSSL_OP_DECODER: c_int = 21;
        OSSL_KEYMGMT_SELECT_PRIVATE_KEY: c_int = 1;
        OSSL_KEYMGMT_SELECT_PUBLIC_KEY: c_int = 2;
        OSSL_OBJECT_PKEY: c_int = 2;
        OSSL_PARAM_INTEGER: c_uint = 1;
        OSSL_PARAM_UNSIGNED_INTEGER: c_uint = 2;
        OSSL_PARAM_UTF8_STRING: c_uint = 4;
        OSSL_PARAM_OCTET_STRING: c_uint = 5;
        OSSL_PARAM_UTF8_PTR: c_uint = 6;
        OSSL_PARAM_UNMODIFIED: usize = usize::MAX;
        PEM_BUFSIZE: usize = 1024;
        TLS1_3_VERSION: c_int = 0x0304;
    }

    names {
        OSSL_PROV_PARAM_CORE_VERSION = c"openssl-version";
        OSSL_PROV_PARAM_NAME = c"name";
        OSSL_PROV_PARAM_VERSION = c"version";
        OSSL_PROV_PARAM_BUILDINFO = c"buildinfo";
        OSSL_PROV_PARAM_STATUS = c"status";
        OSSL_CAPABILITY_TLS_GROUP_NAME = c"tls-group-name";
        OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL = c"tls-group-name-internal";
        OSSL_CAPABILITY_TLS_GROUP_ALG = c"tls-group-alg";
        OSSL_CAPABILITY_TLS_GROUP_ID = c"tls-group-id";
        OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS = c"tls-group-sec-bits";
        OSSL_CAPABILITY_TLS_GROUP_IS_KEM = c"tls-group-is-kem";
        OSSL_CAPABILITY_TLS_GROUP_MIN_TLS = c"tls-min-tls";
        OSSL_CAPABILITY_TLS_GROUP_MAX_TLS = c"tls-max-tls";
        OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS = c"tls-min-dtls";
        OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS = c"tls-max-dtls";
        OSSL_PKEY_PARAM_ML_KEM_SEED = c"seed";
        OSSL_PKEY_PARAM_PRIV_KEY = c"priv";
        OSSL_PKEY_PARAM_PUB_KEY = c"pub";
        OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY = c"encoded-pub-key";
        OSSL_PKEY_PARAM_BITS = c"bits";
        OSSL_PKEY_PARAM_SECURITY_BITS = c"security-bits";
        OSSL_PKEY_PARAM_MAX_SIZE = c"max-size";
        OSSL_PKEY_PARAM_GROUP_NAME = c"group";
        OSSL_KEM_PARAM_IKME = c"ikme";
        OSSL_ENCODER_PARAM_CIPHER = c"cipher";
        OSSL_OBJECT_PARAM_TYPE = c"type";
        OSSL_OBJECT_PARAM_DATA_TYPE = c"data-type";
        OSSL_OBJECT_PARAM_REFERENCE = c"reference";
    }

    callbacks {
        OSSL_CALLBACK(params: *const OSSL_PARAM, arg: *mut c_void) -> c_int;
        OSSL_PASSPHRASE_CALLBACK(
            pass: *mut c_char, size: usize, len: *mut usize, params: *const OSSL_PARAM,
            arg: *mut c_void
        ) -> c_int;
        OSSL_provider_init_fn(
            handle: *const OSSL_CORE_HANDLE, core: *const OSSL_DISPATCH,
            out: *mut *const OSSL_DISPATCH, provctx: *mut *mut c_void
        ) -> c_int;
    }

    core {
        2 => core_get_params(prov: *const OSSL_CORE_HANDLE, params: *mut OSSL_PARAM) -> c_int;
        5 => core_new_error(prov: *const OSSL_CORE_HANDLE) -> ();
        7 => core_vset_error(
            prov: *const OSSL_CORE_HANDLE, reason: u32, fmt: *const c_char, args: va_list
        ) -> ();
        12 => core_obj_create(
            prov: *const OSSL_CORE_HANDLE, oid: *const c_char, sn: *const c_char, ln: *const c_char
        ) -> c_int;
        42 => BIO_read_ex(
            bio: *mut OSSL_CORE_BIO, data: *mut c_void, len: usize, read: *mut usize
        ) -> c_int;
        43 => BIO_write_ex(
            bio: *mut OSSL_CORE_BIO, data: *const c_void, len: usize, written: *mut usize
        ) -> c_int;
    }

    provided {
        1024 => provider_teardown(provctx: *mut c_void) -> ();
        1025 => provider_gettable_params(provctx: *mut c_void) -> *const OSSL_PARAM;
        1026 => provider_get_params(provctx: *mut c_void, params: *mut OSSL_PARAM) -> c_int;
        1027 => provider_query_operation(
            provctx: *mut c_void, operation: c_int, no_store: *mut c_int
        ) -> *const OSSL_ALGORITHM;
        1029 => provider_get_reason_strings(provctx: *mut c_void) -> *const OSSL_ITEM;
        1030 => provider_get_capabilities(
            provctx: *mut c_void, capability: *const c_char, cb: OSSL_CALLBACK, arg: *mut c_void
        ) -> c_int;

        1 => keymgmt_new(provctx: *mut c_void) -> *mut c_void;
        2 => keymgmt_gen_init(
            provctx: *mut c_void, selection: c_int, params: *const OSSL_PARAM
        ) -> *mut c_void;
        4 => keymgmt_gen_set_params(genctx: *mut c_void, params: *const OSSL_PARAM) -> c_int;
        5 => keymgmt_gen_settable_params(
            genctx: *mut c_void, provctx: *mut c_void
        ) -> *const OSSL_PARAM;
        6 => keymgmt_gen(genctx: *mut c_void, cb: OSSL_CALLBACK, arg: *mut c_void) -> *mut c_void;
        7 => keymgmt_gen_cleanup(genctx: *mut c_void) -> ();
        8 => keymgmt_load(reference: *const c_void, size: usize) -> *mut c_void;
        10 => keymgmt_free(key: *mut c_void) -> ();
        11 => keymgmt_get_params(key: *mut c_void, params: *mut OSSL_PARAM) -> c_int;
        12 => keymgmt_gettable_params(provctx: *mut c_void) -> *const OSSL_PARAM;
        13 => keymgmt_set_params(key: *mut c_void, params: *const OSSL_PARAM) -> c_int;
        14 => keymgmt_settable_params(provctx: *mut c_void) -> *const OSSL_PARAM;
        21 => keymgmt_has(key: *const c_void, selection: c_int) -> c_int;
        22 => keymgmt_validate(key: *const c_void, selection: c_int, checktype: c_int) -> c_int;
        23 => keymgmt_match(key1: *const c_void, key2: *const c_void, selection: c_int) -> c_int;
        40 => keymgmt_import(key: *mut c_void, selection: c_int, params: *const OSSL_PARAM) -> c_int;
        41 => keymgmt_import_types(selection: c_int) -> *const OSSL_PARAM;
        42 => keymgmt_export(
            key: *mut c_void, selection: c_int, cb: OSSL_CALLBACK, arg: *mut c_void
        ) -> c_int;
        43 => keymgmt_export_types(selection: c_int) -> *const OSSL_PARAM;
        44 => keymgmt_dup(key: *const c_void, selection: c_int) -> *mut c_void;

        1 => kem_newctx(provctx: *mut c_void) -> *mut c_void;
        2 => kem_encapsulate_init(
            ctx: *mut c_void, key: *mut c_void, params: *const OSSL_PARAM
        ) -> c_int;
        3 => kem_encapsulate(
            ctx: *mut c_void, out: *mut c_uchar, out_len: *mut usize, secret: *mut c_uchar,
            secret_len: *mut usize
        ) -> c_int;
        4 => kem_decapsulate_init(
            ctx: *mut c_void, key: *mut c_void, params: *const OSSL_PARAM
        ) -> c_int;
        5 => kem_decapsulate(
            ctx: *mut c_void, out: *mut c_uchar, out_len: *mut usize, input: *const c_uchar,
            input_len: usize
        ) -> c_int;
        6 => kem_freectx(ctx: *mut c_void) -> ();
        7 => kem_dupctx(ctx: *mut c_void) -> *mut c_void;
        10 => kem_set_ctx_params(ctx: *mut c_void, params: *const OSSL_PARAM) -> c_int;
        11 => kem_settable_ctx_params(ctx: *mut c_void, provctx: *mut c_void) -> *const OSSL_PARAM;

        1 => encoder_newctx(provctx: *mut c_void) -> *mut c_void;
        2 => encoder_freectx(ctx: *mut c_void) -> ();
        5 => encoder_set_ctx_params(ctx: *mut c_void, params: *const OSSL_PARAM) -> c_int;
        6 => encoder_settable_ctx_params(provctx: *mut c_void) -> *const OSSL_PARAM;
        10 => encoder_does_selection(provctx: *mut c_void, selection: c_int) -> c_int;
        11 => encoder_encode(
            ctx: *mut c_void, out: *mut OSSL_CORE_BIO, key: *const c_void,
            abstraction: *const OSSL_PARAM, selection: c_int, cb: OSSL_PASSPHRASE_CALLBACK,
            arg: *mut c_void
        ) -> c_int;

        1 => decoder_newctx(provctx: *mut c_void) -> *mut c_void;
        2 => decoder_freectx(ctx: *mut c_void) -> ();
        10 => decoder_does_selection(provctx: *mut c_void, selection: c_int) -> c_int;
        11 => decoder_decode(
            ctx: *mut c_void, input: *mut OSSL_CORE_BIO, selection: c_int, cb: OSSL_CALLBACK,
            arg: *mut c_void, pw_cb: OSSL_PASSPHRASE_CALLBACK, pw_arg: *mut c_void
        ) -> c_int;
        20 => decoder_export_object(
            ctx: *mut c_void, reference: *const c_void, size: usize, cb: OSSL_CALLBACK,
            arg: *mut c_void
        ) -> c_int;
    }
}

impl OSSL_DISPATCH {
    pub const END: Self = Self { function_id: 0, function: ptr::null() };
}

impl OSSL_ALGORITHM {
    pub const END: Self = Self {
        algorithm_names: ptr::null(),
        property_definition: ptr::null(),
        implementation: ptr::null(),
        algorithm_description: ptr::null(),
    };
}

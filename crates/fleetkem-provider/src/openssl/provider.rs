//! The entry point, and what the provider says about itself.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::ptr;

use fleetkem::Backend;
use fleetkem::tls::Group;

use super::abi::{self, OSSL_ALGORITHM, OSSL_CORE_HANDLE, OSSL_DISPATCH, OSSL_ITEM};
use super::boundary::{Core, Shared, c_string, free, required};
use super::offers::Offers;
use super::params::{CallbackState, Kind, Param, Questions, Receiver};
use crate::error::{Reason, Result};
use crate::key_type::KeyType;

const FUNCTIONS: &[OSSL_DISPATCH] = &[
    abi::provider_teardown(free::<Provider>),
    abi::provider_gettable_params(gettable_params),
    abi::provider_get_params(get_params),
    abi::provider_query_operation(query_operation),
    abi::provider_get_reason_strings(get_reason_strings),
    abi::provider_get_capabilities(get_capabilities),
    OSSL_DISPATCH::END,
];

/// One loading of the provider. It owns every list that OpenSSL is given and every stack, so
/// unloading leaks nothing and there is no global state.
pub struct Provider {
    shared: Box<Shared>,
    version: CString,
    build_info: CString,
    offers: Offers,
}

impl Provider {
    pub fn core(&self) -> Core {
        // SAFETY: OpenSSL frees the provider after all of its objects.
        unsafe { Core::new(&self.shared) }
    }
}

const _: abi::OSSL_provider_init_fn = Some(OSSL_provider_init);

/// The only exported symbol.
///
/// # Safety
///
/// The caller is OpenSSL, loading a provider as provider-base(7) describes.
#[unsafe(no_mangle)]
unsafe extern "C" fn OSSL_provider_init(
    handle: *const OSSL_CORE_HANDLE,
    core_functions: *const OSSL_DISPATCH,
    functions: *mut *const OSSL_DISPATCH,
    context: *mut *mut c_void,
) -> c_int {
    if core_functions.is_null() || functions.is_null() || context.is_null() {
        return 0;
    }
    // SAFETY: the arguments are OpenSSL's.
    let Some(shared) = (unsafe { Shared::new(handle, core_functions) }) else { return 0 };
    let shared = Box::new(shared);
    // SAFETY: it is not used beyond the next statement.
    let core = unsafe { Core::new(&shared) };
    let Some((version, build_info, offers)) = core.run(|| {
        // Not an error: OpenSSL would go on without the provider, silently, and with classical groups.
        let misspelt = Backend::from_environment().err().map(|error| format!(", since {error}"));
        let build_info =
            c_string(format!("{} back end{}", Backend::fastest(), misspelt.unwrap_or_default()))?;
        Ok((c_string(env!("CARGO_PKG_VERSION"))?, build_info, Offers::new(core)?))
    }) else {
        return 0;
    };
    let provider = Box::new(Provider { shared, version, build_info, offers });
    // SAFETY: both are places for a pointer, and not null.
    unsafe {
        functions.write(FUNCTIONS.as_ptr());
        context.write(Box::into_raw(provider).cast());
    }
    1
}

extern "C" fn gettable_params(_provider: *mut c_void) -> *const Param<'static> {
    const LIST: &[Param] = &[
        Param::declare(abi::OSSL_PROV_PARAM_NAME, Kind::TEXT_POINTER),
        Param::declare(abi::OSSL_PROV_PARAM_VERSION, Kind::TEXT_POINTER),
        Param::declare(abi::OSSL_PROV_PARAM_BUILDINFO, Kind::TEXT_POINTER),
        Param::declare(abi::OSSL_PROV_PARAM_STATUS, Kind::INTEGER),
        Param::END,
    ];
    LIST.as_ptr()
}

extern "C" fn get_params(provider: Option<&Provider>, mut answer: Questions) -> c_int {
    let Some(provider) = provider else { return 0 };
    provider.core().status(|| {
        answer.text_pointer(abi::OSSL_PROV_PARAM_NAME, c"fleetkem")?;
        answer.text_pointer(abi::OSSL_PROV_PARAM_VERSION, &provider.version)?;
        answer.text_pointer(abi::OSSL_PROV_PARAM_BUILDINFO, &provider.build_info)?;
        answer.integer(abi::OSSL_PROV_PARAM_STATUS, 1)
    })
}

extern "C" fn query_operation(
    provider: Option<&Provider>,
    operation: c_int,
    no_cache: Option<&mut c_int>,
) -> *const OSSL_ALGORITHM {
    if let Some(no_cache) = no_cache {
        *no_cache = 0;
    }
    provider.and_then(|provider| provider.offers.of(operation)).map_or(ptr::null(), <[_]>::as_ptr)
}

extern "C" fn get_reason_strings(_provider: *mut c_void) -> *const OSSL_ITEM {
    const LIST: &[OSSL_ITEM] = &{
        let mut list = [OSSL_ITEM { id: 0, ptr: ptr::null_mut() }; Reason::TEXTS.len() + 1];
        let mut index = 0;
        while index < Reason::TEXTS.len() {
            let (reason, text) = Reason::TEXTS[index];
            list[index] = OSSL_ITEM { id: reason as c_uint, ptr: text.as_ptr().cast_mut().cast() };
            index += 1;
        }
        list
    };
    LIST.as_ptr()
}

unsafe extern "C" fn get_capabilities(
    provider: Option<&Provider>,
    capability: *const c_char,
    receiver: Receiver,
    state: CallbackState,
) -> c_int {
    let Some(provider) = provider else { return 0 };
    let accepted = provider.core().run(|| {
        let capability = required(ptr::NonNull::new(capability.cast_mut()), "the capability")?;
        // SAFETY: a capability is named by a C string.
        let capability = unsafe { CStr::from_ptr(capability.as_ptr()) };
        // Having none of another capability, such as TLS-SIGALG, is not a failure.
        if capability.to_bytes().eq_ignore_ascii_case(b"TLS-GROUP") {
            for &group in Group::ALL {
                if !announce(group, receiver, state)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    });
    (accepted == Some(true)).into()
}

fn announce(group: Group, receiver: Receiver, state: CallbackState) -> Result<bool> {
    let key_type = KeyType::of(group);
    let (name, type_name) = (c_string(group.name())?, c_string(key_type.name())?);
    let (code_point, security_bits) = (group.code_point().into(), key_type.security_bits().into());
    let (no_bound, never) = (0, -1);
    let values = [
        Param::text(abi::OSSL_CAPABILITY_TLS_GROUP_NAME, &name),
        Param::text(abi::OSSL_CAPABILITY_TLS_GROUP_NAME_INTERNAL, &type_name),
        Param::text(abi::OSSL_CAPABILITY_TLS_GROUP_ALG, &type_name),
        Param::integer(abi::OSSL_CAPABILITY_TLS_GROUP_ID, &code_point),
        Param::integer(abi::OSSL_CAPABILITY_TLS_GROUP_SECURITY_BITS, &security_bits),
        Param::integer(abi::OSSL_CAPABILITY_TLS_GROUP_IS_KEM, &1),
        Param::integer(abi::OSSL_CAPABILITY_TLS_GROUP_MIN_TLS, &abi::TLS1_3_VERSION),
        Param::integer(abi::OSSL_CAPABILITY_TLS_GROUP_MAX_TLS, &no_bound),
        Param::integer(abi::OSSL_CAPABILITY_TLS_GROUP_MIN_DTLS, &never),
        Param::integer(abi::OSSL_CAPABILITY_TLS_GROUP_MAX_DTLS, &never),
    ];
    receiver.send(state, values)
}

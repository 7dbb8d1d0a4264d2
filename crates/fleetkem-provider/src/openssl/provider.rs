//! The entry point, and what the provider says about itself.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;

use fleetkem::Backend;

use super::abi::{Dispatch, Implementation, ReasonText, dispatch};
use super::boundary::{Core, free, required};
use super::params::{Kind, Param, Questions, Receiver, ReceiverState};
use super::{kem, keymgmt};
use crate::error::{Reason, Result};
use crate::key_type::{GROUPS, Group, KeyType};

const OPERATION_KEYMGMT: c_int = 10;
const OPERATION_KEM: c_int = 14;
const TLS_1_3: c_int = 0x0304;

const FUNCTIONS: &[Dispatch] = &dispatch! {
    1024 => free::<Provider>,
    1025 => gettable_params,
    1026 => get_params,
    1027 => query_operation,
    1029 => get_reason_strings,
    1030 => get_capabilities,
};

/// One loading of the provider. It owns every table that OpenSSL is given, so unloading leaks
/// nothing and there is no global state.
pub struct Provider {
    pub core: Core,
    version: CString,
    build_info: CString,
    key_managers: Vec<Implementation>,
    kems: Vec<Implementation>,
    /// What those two lists point into.
    _offers: Vec<Offer>,
}

/// A key type in OpenSSL's terms.
struct Offer {
    names: CString,
    description: CString,
    key_manager: Vec<Dispatch>,
}

impl Provider {
    fn new(core: Core) -> Result<Self> {
        let offer = |(index, key_type): (usize, KeyType)| {
            Ok(Offer {
                names: c_string(key_type.names().join(":"))?,
                description: c_string(key_type.description())?,
                key_manager: keymgmt::functions(index),
            })
        };
        let offers = KeyType::all().enumerate().map(offer).collect::<Result<Vec<_>>>()?;
        let list = |functions: fn(&Offer) -> &[Dispatch]| {
            let implementations = offers.iter().map(|offer| Implementation {
                names: offer.names.as_ptr(),
                properties: c"provider=fleetkem".as_ptr(),
                functions: functions(offer).as_ptr(),
                description: offer.description.as_ptr(),
            });
            implementations.chain([Implementation::END]).collect()
        };
        Ok(Self {
            core,
            version: c_string(env!("CARGO_PKG_VERSION").into())?,
            build_info: c_string(format!("{} back end", Backend::fastest()))?,
            key_managers: list(|offer| &offer.key_manager),
            kems: list(|_| kem::FUNCTIONS),
            _offers: offers,
        })
    }
}

fn c_string(text: String) -> Result<CString> {
    CString::new(text).map_err(|error| Reason::Internal.because(error.to_string()))
}

/// The only exported symbol.
///
/// # Safety
///
/// The caller is OpenSSL, loading a provider as provider-base(7) describes.
#[unsafe(no_mangle)]
unsafe extern "C" fn OSSL_provider_init(
    handle: *const c_void,
    core_functions: *const Dispatch,
    functions: *mut *const Dispatch,
    context: *mut *mut Provider,
) -> c_int {
    if core_functions.is_null() || functions.is_null() || context.is_null() {
        return 0;
    }
    // SAFETY: the arguments are OpenSSL's.
    let Some(core) = (unsafe { Core::new(handle, core_functions) }) else { return 0 };
    core.status(|| {
        let provider = Box::new(Provider::new(core)?);
        // SAFETY: both are places for a pointer, and not null.
        unsafe {
            functions.write(FUNCTIONS.as_ptr());
            context.write(Box::into_raw(provider));
        }
        Ok(())
    })
}

extern "C" fn gettable_params() -> *const Param<'static> {
    const LIST: &[Param] = &[
        Param::declare(c"name", Kind::TEXT_POINTER),
        Param::declare(c"version", Kind::TEXT_POINTER),
        Param::declare(c"buildinfo", Kind::TEXT_POINTER),
        Param::declare(c"status", Kind::INTEGER),
        Param::END,
    ];
    LIST.as_ptr()
}

extern "C" fn get_params(provider: Option<&Provider>, mut answer: Questions) -> c_int {
    let Some(provider) = provider else { return 0 };
    provider.core.status(|| {
        answer.text_pointer(c"name", c"fleetkem")?;
        answer.text_pointer(c"version", &provider.version)?;
        answer.text_pointer(c"buildinfo", &provider.build_info)?;
        answer.integer(c"status", 1)
    })
}

extern "C" fn query_operation(
    provider: Option<&Provider>,
    operation: c_int,
    no_cache: Option<&mut c_int>,
) -> *const Implementation {
    if let Some(no_cache) = no_cache {
        *no_cache = 0;
    }
    match (provider, operation) {
        (Some(provider), OPERATION_KEYMGMT) => provider.key_managers.as_ptr(),
        (Some(provider), OPERATION_KEM) => provider.kems.as_ptr(),
        _ => ptr::null(),
    }
}

extern "C" fn get_reason_strings() -> *const ReasonText {
    const LIST: &[ReasonText] = &{
        let mut list = [ReasonText { code: 0, text: ptr::null() }; Reason::TEXTS.len() + 1];
        let mut index = 0;
        while index < Reason::TEXTS.len() {
            let (reason, text) = Reason::TEXTS[index];
            list[index] = ReasonText { code: reason as u32, text: text.as_ptr() };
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
    state: ReceiverState,
) -> c_int {
    let Some(provider) = provider else { return 0 };
    let accepted = provider.core.run(|| {
        let capability = required(ptr::NonNull::new(capability.cast_mut()), "the capability")?;
        // SAFETY: a capability is named by a C string.
        let capability = unsafe { CStr::from_ptr(capability.as_ptr()) };
        // Having none of another capability, such as TLS-SIGALG, is not a failure.
        if capability.to_bytes().eq_ignore_ascii_case(b"TLS-GROUP") {
            for group in GROUPS {
                if !announce(group, receiver, state)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    });
    (accepted == Some(true)).into()
}

fn announce(group: &Group, receiver: Receiver, state: ReceiverState) -> Result<bool> {
    let name = c_string(group.key_type.group_name())?;
    let algorithm = c_string(group.key_type.name())?;
    let code_point = group.code_point.into();
    let security_bits = group.key_type.kem.security_bits().into();
    let (no_bound, never) = (0, -1);
    let values = [
        Param::text(c"tls-group-name", &name),
        Param::text(c"tls-group-name-internal", &algorithm),
        Param::text(c"tls-group-alg", &algorithm),
        Param::integer(c"tls-group-id", &code_point),
        Param::integer(c"tls-group-sec-bits", &security_bits),
        Param::integer(c"tls-group-is-kem", &1),
        Param::integer(c"tls-min-tls", &TLS_1_3),
        Param::integer(c"tls-max-tls", &no_bound),
        Param::integer(c"tls-min-dtls", &never),
        Param::integer(c"tls-max-dtls", &never),
    ];
    receiver.send(state, values)
}

//! The KEM operation: `EVP_PKEY_encapsulate` and `EVP_PKEY_decapsulate`, for every key type.

use std::ffi::{c_int, c_void};
use std::sync::Arc;
use std::{ptr, slice};

use fleetkem::Item;
use zeroize::Zeroizing;

use super::abi::{self, OSSL_DISPATCH, OSSL_KEM_PARAM_IKME as COINS};
use super::boundary::{Core, free, required};
use super::params::{Arguments, Kind, Param};
use super::provider::Provider;
use super::slot::Slot;
use crate::error::{Reason, Result, expect_len};
use crate::key::{Key, Randomness};

pub const FUNCTIONS: &[OSSL_DISPATCH] = &[
    abi::kem_newctx(new),
    abi::kem_encapsulate_init(encapsulate_init),
    abi::kem_encapsulate(encapsulate),
    abi::kem_decapsulate_init(decapsulate_init),
    abi::kem_decapsulate(decapsulate),
    abi::kem_freectx(free::<Operation>),
    abi::kem_dupctx(duplicate),
    abi::kem_set_ctx_params(set_params),
    abi::kem_settable_ctx_params(settable_params),
    OSSL_DISPATCH::END,
];

/// What stands behind an `EVP_PKEY_CTX` that encapsulates or decapsulates.
#[derive(Clone)]
struct Operation {
    core: Core,
    key: Option<Arc<Key>>,
    /// From a known-answer test, and for the next encapsulation only: a context that is used again
    /// must not repeat a secret.
    coins: Option<Zeroizing<Vec<u8>>>,
}

impl Operation {
    fn key(&self) -> Result<&Key> {
        self.key.as_deref().ok_or_else(|| Reason::MissingKey.because("not initialised"))
    }

    fn start(&mut self, slot: Option<&Slot>) -> Result<&Key> {
        (self.key, self.coins) = (None, None);
        Ok(self.key.insert(required(slot, "the key")?.key()?.clone()))
    }

    fn configure(&mut self, given: Arguments) -> Result<()> {
        if let Some(coins) = given.bytes(COINS)? {
            expect_len(Item::Coins, self.key()?.key_type().coins_len(), coins)?;
            self.coins = Some(Zeroizing::new(coins.into()));
        }
        Ok(())
    }
}

/// A caller's buffer with room for one result. It is written last, so a refusal leaves it as it was,
/// and it may overlap an input.
struct Output {
    buffer: *mut u8,
    len: *mut usize,
    room: usize,
}

impl Output {
    /// # Safety
    ///
    /// Each pointer is null or stays valid, and `*len` bytes can be written to `buffer`.
    unsafe fn new(item: Item, needed: usize, buffer: *mut u8, len: *mut usize) -> Result<Self> {
        // SAFETY: the caller's promise.
        let room = *required(unsafe { len.as_ref() }, "an output's length")?;
        required(ptr::NonNull::new(buffer), "an output")?;
        if room < needed {
            return Err(Reason::Length.because(format!("{item} needs {needed} bytes, not {room}")));
        }
        Ok(Self { buffer, len, room })
    }

    fn write(self, result: &[u8]) {
        assert!(result.len() <= self.room);
        // SAFETY: the promise made to `new`, which refused null pointers.
        unsafe {
            ptr::copy_nonoverlapping(result.as_ptr(), self.buffer, result.len());
            self.len.write(result.len());
        }
    }
}

/// Answers a call that has no buffer, which asks for sizes.
///
/// # Safety
///
/// Each pointer is null or writable.
unsafe fn tell_sizes(sizes: &[(*mut usize, usize)]) -> Result<()> {
    let mut asked = sizes.iter().filter(|(place, _)| !place.is_null()).peekable();
    required(asked.peek(), "every output")?;
    // SAFETY: the caller's promise.
    asked.for_each(|&(place, size)| unsafe { place.write(size) });
    Ok(())
}

extern "C" fn new(provider: Option<&Provider>) -> Option<Box<Operation>> {
    Some(Box::new(Operation { core: provider?.core(), key: None, coins: None }))
}

extern "C" fn duplicate(operation: Option<&Operation>) -> Option<Box<Operation>> {
    operation.cloned().map(Box::new)
}

extern "C" fn encapsulate_init(
    operation: Option<&mut Operation>,
    slot: Option<&Slot>,
    given: Arguments,
) -> c_int {
    let Some(operation) = operation else { return 0 };
    operation.core.status(|| {
        operation.start(slot)?;
        operation.configure(given)
    })
}

extern "C" fn decapsulate_init(
    operation: Option<&mut Operation>,
    slot: Option<&Slot>,
    _: Arguments,
) -> c_int {
    let Some(operation) = operation else { return 0 };
    operation.core.status(|| operation.start(slot)?.private().map(drop))
}

extern "C" fn set_params(operation: Option<&mut Operation>, given: Arguments) -> c_int {
    let Some(operation) = operation else { return 0 };
    operation.core.status(|| operation.configure(given))
}

extern "C" fn settable_params(
    _operation: *mut c_void,
    _provider: *mut c_void,
) -> *const Param<'static> {
    const LIST: &[Param] = &[Param::declare(COINS, Kind::BYTES), Param::END];
    LIST.as_ptr()
}

unsafe extern "C" fn encapsulate(
    operation: Option<&mut Operation>,
    ciphertext: *mut u8,
    ciphertext_len: *mut usize,
    secret: *mut u8,
    secret_len: *mut usize,
) -> c_int {
    let Some(operation) = operation else { return 0 };
    operation.core.status(|| {
        let key_type = operation.key()?.key_type();
        let sizes = (key_type.ciphertext_len(), key_type.shared_secret_len());
        // SAFETY: by EVP_PKEY_encapsulate(3), each length gives its buffer's size.
        let (ciphertext_output, secret_output) = unsafe {
            if ciphertext.is_null() {
                return tell_sizes(&[(ciphertext_len, sizes.0), (secret_len, sizes.1)]);
            }
            (
                Output::new(Item::Ciphertext, sizes.0, ciphertext, ciphertext_len)?,
                Output::new(Item::SharedSecret, sizes.1, secret, secret_len)?,
            )
        };
        let (random, key) = (Randomness(operation.coins.take()), operation.key()?);
        let (ciphertext, secret) = operation.core.on_own_stack(|| key.encapsulate(random))?;
        ciphertext_output.write(&ciphertext);
        secret_output.write(&secret);
        Ok(())
    })
}

unsafe extern "C" fn decapsulate(
    operation: Option<&Operation>,
    secret: *mut u8,
    secret_len: *mut usize,
    ciphertext: *const u8,
    ciphertext_len: usize,
) -> c_int {
    let Some(operation) = operation else { return 0 };
    operation.core.status(|| {
        let key = operation.key()?;
        let size = key.key_type().shared_secret_len();
        // SAFETY: by EVP_PKEY_decapsulate(3), each length gives its buffer's size.
        let (output, ciphertext) = unsafe {
            if secret.is_null() {
                return tell_sizes(&[(secret_len, size)]);
            }
            required(ptr::NonNull::new(ciphertext.cast_mut()), "the ciphertext")?;
            (
                Output::new(Item::SharedSecret, size, secret, secret_len)?,
                slice::from_raw_parts(ciphertext, ciphertext_len),
            )
        };
        output.write(&operation.core.on_own_stack(|| key.decapsulate(ciphertext))?);
        Ok(())
    })
}

//! What stands behind an `EVP_PKEY`, and the parts of it that a call can be about.

use std::ffi::c_int;
use std::sync::{Arc, OnceLock};

use super::abi::{OSSL_KEYMGMT_SELECT_PRIVATE_KEY, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, StandsFor};
use super::boundary::Core;
use crate::error::{Reason, Result};
use crate::key::{Key, Parts};
use crate::key_type::KeyType;

/// A key of one type, or the empty place for it: OpenSSL makes the object first and fills it later.
/// It can be filled only once, so threads can share it.
#[derive(Clone)]
pub struct Slot {
    pub core: Core,
    pub key_type: KeyType,
    key: OnceLock<Arc<Key>>,
}

impl Slot {
    pub fn empty(core: Core, key_type: KeyType) -> Box<Self> {
        Box::new(Self { core, key_type, key: OnceLock::new() })
    }

    pub fn fill(&self, make: impl FnOnce(KeyType) -> Result<Key> + Send) -> Result<()> {
        let key_type = self.key_type;
        let key = self.core.on_own_stack(|| make(key_type).map(Arc::new))?;
        self.key.set(key).map_err(|_| Reason::Argument.because("a key cannot be changed"))
    }

    pub fn key(&self) -> Result<&Arc<Key>> {
        self.key.get().ok_or_else(|| Reason::MissingKey.because("the key is empty"))
    }

    pub fn parts(&self) -> Parts<'_> {
        self.key.get().map(|key| key.parts()).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Selection(c_int);

// SAFETY: it is transparent.
unsafe impl StandsFor<c_int> for Selection {}

impl Selection {
    pub const KEY_PAIR: Self =
        Self(OSSL_KEYMGMT_SELECT_PRIVATE_KEY | OSSL_KEYMGMT_SELECT_PUBLIC_KEY);

    pub fn has_private(self) -> bool {
        self.0 & OSSL_KEYMGMT_SELECT_PRIVATE_KEY != 0
    }

    pub fn has_public(self) -> bool {
        self.0 & OSSL_KEYMGMT_SELECT_PUBLIC_KEY != 0
    }

    /// If not, the call is about domain parameters, of which a KEM has none.
    pub fn has_key(self) -> bool {
        self.has_private() || self.has_public()
    }

    /// Whether a file that holds a private key, or else a public one, is what is wanted. Selecting
    /// nothing stands for "whatever it is".
    pub fn suits_file(self, is_private: bool) -> bool {
        self.0 == 0 || (self.has_key() && self.has_private() == is_private)
    }
}

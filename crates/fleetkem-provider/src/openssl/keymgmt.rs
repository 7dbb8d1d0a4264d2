//! Key management: making, copying, comparing, importing and exporting keys.

use std::ffi::{CStr, c_int, c_void};

use fleetkem::Item;
use zeroize::Zeroizing;

// The names are those of OpenSSL 3.5's own ML-KEM, so keys can move between the two providers.
use super::abi::{
    self, OSSL_DISPATCH, OSSL_PKEY_PARAM_BITS as BITS,
    OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY as KEY_SHARE, OSSL_PKEY_PARAM_GROUP_NAME as GROUP,
    OSSL_PKEY_PARAM_MAX_SIZE as MAX_SIZE, OSSL_PKEY_PARAM_ML_KEM_SEED as SEED,
    OSSL_PKEY_PARAM_PRIV_KEY as PRIVATE, OSSL_PKEY_PARAM_PUB_KEY as PUBLIC,
    OSSL_PKEY_PARAM_SECURITY_BITS as SECURITY_BITS,
};
use super::boundary::{Core, free};
use super::params::{Arguments, CallbackState, Kind, Param, Questions, Receiver};
use super::provider::Provider;
use super::slot::{Selection, Slot};
use crate::error::{Reason, Result, expect_len};
use crate::key::{Key, Parts, Randomness};
use crate::key_type::KeyType;

/// `OSSL_PKEY_PARAM_SECURITY_CATEGORY`, which is in no header before OpenSSL 3.6.
const SECURITY_CATEGORY: &CStr = c"security-category";

/// The key manager of the `INDEX`th key type.
pub const fn functions<const INDEX: usize>() -> &'static [OSSL_DISPATCH] {
    const {
        &[
            abi::keymgmt_new(new::<INDEX>),
            abi::keymgmt_gen_init(gen_init::<INDEX>),
            abi::keymgmt_gen_set_params(gen_set_params),
            abi::keymgmt_gen_settable_params(gen_settable_params),
            abi::keymgmt_gen(generate),
            abi::keymgmt_gen_cleanup(free::<Generator>),
            abi::keymgmt_load(load),
            abi::keymgmt_free(free::<Slot>),
            abi::keymgmt_get_params(get_params),
            abi::keymgmt_gettable_params(gettable_params),
            abi::keymgmt_set_params(set_params),
            abi::keymgmt_settable_params(settable_params),
            abi::keymgmt_has(has),
            abi::keymgmt_validate(validate),
            abi::keymgmt_match(matches),
            abi::keymgmt_import(import),
            abi::keymgmt_import_types(part_types),
            abi::keymgmt_export(export),
            abi::keymgmt_export_types(part_types),
            abi::keymgmt_dup(duplicate),
            OSSL_DISPATCH::END,
        ]
    }
}

fn named<'a>(parts: Parts<'a>) -> impl Iterator<Item = (&'static CStr, &'a [u8])> {
    let all = [(SEED, parts.seed), (PRIVATE, parts.private), (PUBLIC, parts.public)];
    all.into_iter().filter_map(|(name, part)| Some((name, part?)))
}

extern "C" fn new<const INDEX: usize>(provider: Option<&Provider>) -> Option<Box<Slot>> {
    Some(Slot::empty(provider?.core(), KeyType::all().nth(INDEX)?))
}

/// Takes the key that our decoder has shown to OpenSSL.
extern "C" fn load(decoded: Option<&Slot>, size: usize) -> Option<Box<Slot>> {
    decoded.filter(|_| size == size_of::<Slot>()).cloned().map(Box::new)
}

extern "C" fn duplicate(slot: Option<&Slot>, selection: Selection) -> Option<Box<Slot>> {
    let slot = slot?;
    if selection.has_private() {
        return Some(Box::new(slot.clone()));
    }
    slot.core.run(|| {
        let copy = Slot::empty(slot.core, slot.key_type);
        if let Some(public) = slot.parts().public.filter(|_| selection.has_public()) {
            copy.fill(|key_type| Key::from_public(key_type, public))?;
        }
        Ok(copy)
    })
}

extern "C" fn has(slot: Option<&Slot>, selection: Selection) -> c_int {
    let Some(parts) = slot.map(Slot::parts) else { return 0 };
    let lacks_private = selection.has_private() && parts.private.is_none();
    let lacks_public = selection.has_public() && parts.public.is_none();
    (!lacks_private && !lacks_public).into()
}

/// Every check has run by the time a key exists, so validating is asking whether it does.
extern "C" fn validate(slot: Option<&Slot>, selection: Selection, _thoroughness: c_int) -> c_int {
    has(slot, selection)
}

/// A private key always comes with its public key, which is what is compared, as in OpenSSL's own.
extern "C" fn matches(a: Option<&Slot>, b: Option<&Slot>, selection: Selection) -> c_int {
    let (Some(a), Some(b)) = (a, b) else { return 0 };
    let same_key = a.parts().public.is_some() && a.parts().public == b.parts().public;
    (a.key_type == b.key_type && (same_key || !selection.has_key())).into()
}

extern "C" fn import(slot: Option<&Slot>, selection: Selection, given: Arguments) -> c_int {
    let Some(slot) = slot else { return 0 };
    slot.core.status(|| {
        if !selection.has_key() {
            return Ok(());
        }
        let mut parts = Parts { public: given.bytes(PUBLIC)?, ..Parts::default() };
        if selection.has_private() {
            (parts.seed, parts.private) = (given.bytes(SEED)?, given.bytes(PRIVATE)?);
        }
        slot.fill(|key_type| Key::from_parts(key_type, parts))
    })
}

pub extern "C" fn export(
    slot: Option<&Slot>,
    selection: Selection,
    receiver: Receiver,
    state: CallbackState,
) -> c_int {
    let Some(slot) = slot else { return 0 };
    let accepted = slot.core.run(|| {
        let parts = if selection.has_key() { slot.key()?.parts() } else { Parts::default() };
        let selected = named(parts).filter(|&(name, _)| {
            if name == PUBLIC { selection.has_public() } else { selection.has_private() }
        });
        receiver.send(state, selected.map(|(name, part)| Param::bytes(name, part)))
    });
    (accepted == Some(true)).into()
}

extern "C" fn part_types(selection: Selection) -> *const Param<'static> {
    const LIST: &[Param] = &[
        Param::declare(SEED, Kind::BYTES),
        Param::declare(PRIVATE, Kind::BYTES),
        Param::declare(PUBLIC, Kind::BYTES),
        Param::END,
    ];
    match (selection.has_private(), selection.has_public()) {
        (true, _) => LIST.as_ptr(),
        (false, true) => LIST[2..].as_ptr(),
        (false, false) => LIST[3..].as_ptr(),
    }
}

extern "C" fn get_params(slot: Option<&Slot>, mut answer: Questions) -> c_int {
    let Some(slot) = slot else { return 0 };
    slot.core.status(|| {
        answer.integer(BITS, slot.key_type.bits())?;
        answer.integer(SECURITY_BITS, slot.key_type.security_bits().into())?;
        answer.integer(SECURITY_CATEGORY, slot.key_type.security_category())?;
        answer.integer(MAX_SIZE, slot.key_type.ciphertext_len())?;
        let key_share = slot.parts().public.map(|public| (KEY_SHARE, public));
        named(slot.parts()).chain(key_share).try_for_each(|(name, part)| answer.bytes(name, part))
    })
}

extern "C" fn gettable_params(_provider: *mut c_void) -> *const Param<'static> {
    const LIST: &[Param] = &[
        Param::declare(BITS, Kind::INTEGER),
        Param::declare(SECURITY_BITS, Kind::INTEGER),
        Param::declare(SECURITY_CATEGORY, Kind::INTEGER),
        Param::declare(MAX_SIZE, Kind::INTEGER),
        Param::declare(SEED, Kind::BYTES),
        Param::declare(PRIVATE, Kind::BYTES),
        Param::declare(PUBLIC, Kind::BYTES),
        Param::declare(KEY_SHARE, Kind::BYTES),
        Param::END,
    ];
    LIST.as_ptr()
}

/// A TLS server passes the client's share here, and answers a refusal with `illegal_parameter`.
extern "C" fn set_params(slot: Option<&Slot>, given: Arguments) -> c_int {
    let Some(slot) = slot else { return 0 };
    slot.core.status(|| match given.bytes(KEY_SHARE)? {
        Some(share) => slot.fill(|key_type| Key::from_public(key_type, share)),
        None => Ok(()),
    })
}

extern "C" fn settable_params(_provider: *mut c_void) -> *const Param<'static> {
    const LIST: &[Param] = &[Param::declare(KEY_SHARE, Kind::BYTES), Param::END];
    LIST.as_ptr()
}

/// What stands behind an `EVP_PKEY_CTX` that generates keys.
struct Generator {
    core: Core,
    key_type: KeyType,
    selection: Selection,
    /// For the next key only: a context that is used again must not repeat a key.
    seed: Option<Zeroizing<Vec<u8>>>,
}

impl Generator {
    fn configure(&mut self, given: Arguments) -> Result<()> {
        // OpenSSL 3.5 passes an empty name for the groups that it has too.
        if let Some(group) = given.text(GROUP)?.filter(|group| !group.is_empty()) {
            let is_group = |name: &String| name.as_bytes().eq_ignore_ascii_case(group);
            if !self.key_type.names().iter().any(is_group) {
                let name = self.key_type.name();
                return Err(Reason::Argument.because(format!("the group is not {name}")));
            }
        }
        if let Some(seed) = given.bytes(SEED)? {
            expect_len(Item::Seed, self.key_type.seed_len(), seed)?;
            self.seed = Some(Zeroizing::new(seed.into()));
        }
        Ok(())
    }
}

extern "C" fn gen_init<const INDEX: usize>(
    provider: Option<&Provider>,
    selection: Selection,
    given: Arguments,
) -> Option<Box<Generator>> {
    let (core, key_type) = (provider?.core(), KeyType::all().nth(INDEX)?);
    let mut generator = Box::new(Generator { core, key_type, selection, seed: None });
    (gen_set_params(Some(&mut generator), given) == 1).then_some(generator)
}

extern "C" fn gen_set_params(generator: Option<&mut Generator>, given: Arguments) -> c_int {
    let Some(generator) = generator else { return 0 };
    generator.core.status(|| generator.configure(given))
}

extern "C" fn gen_settable_params(
    _generator: *mut c_void,
    _provider: *mut c_void,
) -> *const Param<'static> {
    const LIST: &[Param] =
        &[Param::declare(GROUP, Kind::TEXT), Param::declare(SEED, Kind::BYTES), Param::END];
    LIST.as_ptr()
}

/// With no key selected this gives an empty slot, which is how a TLS server makes room for a share.
extern "C" fn generate(
    generator: Option<&mut Generator>,
    _progress: Receiver,
    _: CallbackState,
) -> Option<Box<Slot>> {
    let generator = generator?;
    let (core, key_type) = (generator.core, generator.key_type);
    core.run(|| {
        let slot = Slot::empty(core, key_type);
        if generator.selection.has_key() {
            let random = Randomness(generator.seed.take());
            slot.fill(|key_type| Key::generate(key_type, random))?;
        }
        Ok(slot)
    })
}

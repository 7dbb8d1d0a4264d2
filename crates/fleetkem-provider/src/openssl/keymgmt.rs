//! Key management: what stands behind an `EVP_PKEY`.

use std::ffi::{CStr, c_int};
use std::sync::{Arc, OnceLock};

use fleetkem::{Algorithm, Item};

use super::abi::{Dispatch, dispatch};
use super::boundary::{Core, free};
use super::params::{Arguments, Kind, Param, Questions, Receiver, ReceiverState};
use super::provider::Provider;
use crate::error::{Reason, Result, expect_len};
use crate::key::{Key, Parts};
use crate::key_type::{GROUPS, KeyType};
use crate::wipe::SecretBytes;

// The names are those of OpenSSL 3.5's own ML-KEM, so keys can move between the two providers.
const SEED: &CStr = c"seed";
const PRIVATE: &CStr = c"priv";
const PUBLIC: &CStr = c"pub";
const KEY_SHARE: &CStr = c"encoded-pub-key";
const BITS: &CStr = c"bits";
const SECURITY_BITS: &CStr = c"security-bits";
const MAX_SIZE: &CStr = c"max-size";
const GROUP: &CStr = c"group";

const COMMON_FUNCTIONS: &[Dispatch] = &dispatch! {
    4 => gen_set_params,
    5 => gen_settable_params,
    6 => generate,
    7 => free::<Generator>,
    10 => free::<Slot>,
    11 => get_params,
    12 => gettable_params,
    13 => set_params,
    14 => settable_params,
    21 => has,
    // Every check has run by the time a key exists, so validating is asking whether it does.
    22 => has,
    23 => matches,
    40 => import,
    41 => part_types,
    42 => export,
    43 => part_types,
    44 => duplicate,
};

/// OpenSSL does not tell a constructor which key type it was fetched for, so each type needs its
/// own pair of functions. Pair `i` serves the `i`th of [`KeyType::all`].
macro_rules! constructors {
    ($($index:literal)*) => {
        &[$(dispatch! { 1 => new::<$index>, 2 => gen_init::<$index>, }),*]
    };
}
const CONSTRUCTORS: &[[Dispatch; 3]] = constructors!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19
    20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39
);
const _: () = assert!(Algorithm::ALL.len() + GROUPS.len() <= CONSTRUCTORS.len(), "add indices");

/// The key manager of the `index`th key type.
pub fn functions(index: usize) -> Vec<Dispatch> {
    let [new, gen_init, _end] = CONSTRUCTORS[index];
    [&[new, gen_init], COMMON_FUNCTIONS].concat()
}

/// The parts of a key that a call is about.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Selection(c_int);

impl Selection {
    fn has_private(self) -> bool {
        self.0 & 1 != 0
    }

    fn has_public(self) -> bool {
        self.0 & 2 != 0
    }

    /// If not, the call is about domain parameters, of which a KEM has none.
    fn has_key(self) -> bool {
        self.has_private() || self.has_public()
    }
}

/// A key of one type, or the empty place for it: OpenSSL makes the object first and fills it later.
/// It can be filled only once, so threads can share it.
pub struct Slot {
    core: Core,
    key_type: KeyType,
    key: OnceLock<Arc<Key>>,
}

impl Slot {
    fn empty(core: Core, key_type: KeyType) -> Box<Self> {
        Box::new(Self { core, key_type, key: OnceLock::new() })
    }

    fn fill(&self, key: impl Into<Arc<Key>>) -> Result<()> {
        self.key.set(key.into()).map_err(|_| Reason::Argument.because("a key cannot be changed"))
    }

    pub fn key(&self) -> Result<&Arc<Key>> {
        self.key.get().ok_or_else(|| Reason::MissingKey.because("the key is empty"))
    }

    fn parts(&self) -> Parts<'_> {
        self.key.get().map(|key| key.parts()).unwrap_or_default()
    }
}

fn named<'a>(parts: Parts<'a>) -> impl Iterator<Item = (&'static CStr, &'a [u8])> {
    let all = [(SEED, parts.seed), (PRIVATE, parts.private), (PUBLIC, parts.public)];
    all.into_iter().filter_map(|(name, part)| Some((name, part?)))
}

extern "C" fn new<const INDEX: usize>(provider: Option<&Provider>) -> Option<Box<Slot>> {
    Some(Slot::empty(provider?.core, KeyType::all().nth(INDEX)?))
}

extern "C" fn duplicate(slot: Option<&Slot>, selection: Selection) -> Option<Box<Slot>> {
    let slot = slot?;
    slot.core.run(|| {
        let copy = Slot::empty(slot.core, slot.key_type);
        match (slot.key.get(), slot.parts().public) {
            (Some(key), _) if selection.has_private() => copy.fill(key.clone())?,
            (_, Some(public)) if selection.has_public() => {
                copy.fill(Key::from_public(slot.key_type, public)?)?;
            }
            _ => {}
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
        slot.fill(Key::from_parts(slot.key_type, parts)?)
    })
}

extern "C" fn export(
    slot: Option<&Slot>,
    selection: Selection,
    receiver: Receiver,
    state: ReceiverState,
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
        answer.integer(SECURITY_BITS, slot.key_type.kem.security_bits().into())?;
        answer.integer(MAX_SIZE, slot.key_type.ciphertext_len())?;
        let key_share = slot.parts().public.map(|public| (KEY_SHARE, public));
        named(slot.parts()).chain(key_share).try_for_each(|(name, part)| answer.bytes(name, part))
    })
}

extern "C" fn gettable_params() -> *const Param<'static> {
    const LIST: &[Param] = &[
        Param::declare(BITS, Kind::INTEGER),
        Param::declare(SECURITY_BITS, Kind::INTEGER),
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
        Some(share) => slot.fill(Key::from_public(slot.key_type, share)?),
        None => Ok(()),
    })
}

extern "C" fn settable_params() -> *const Param<'static> {
    const LIST: &[Param] = &[Param::declare(KEY_SHARE, Kind::BYTES), Param::END];
    LIST.as_ptr()
}

/// What stands behind an `EVP_PKEY_CTX` that generates keys.
struct Generator {
    core: Core,
    key_type: KeyType,
    selection: Selection,
    /// For the next key only: a context that is used again must not repeat a key.
    seed: Option<SecretBytes>,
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
            self.seed = Some(SecretBytes::copy_of(seed));
        }
        Ok(())
    }
}

extern "C" fn gen_init<const INDEX: usize>(
    provider: Option<&Provider>,
    selection: Selection,
    given: Arguments,
) -> Option<Box<Generator>> {
    let (core, key_type) = (provider?.core, KeyType::all().nth(INDEX)?);
    let mut generator = Box::new(Generator { core, key_type, selection, seed: None });
    (gen_set_params(Some(&mut generator), given) == 1).then_some(generator)
}

extern "C" fn gen_set_params(generator: Option<&mut Generator>, given: Arguments) -> c_int {
    let Some(generator) = generator else { return 0 };
    generator.core.status(|| generator.configure(given))
}

extern "C" fn gen_settable_params() -> *const Param<'static> {
    const LIST: &[Param] =
        &[Param::declare(GROUP, Kind::TEXT), Param::declare(SEED, Kind::BYTES), Param::END];
    LIST.as_ptr()
}

/// With no key selected this gives an empty slot, which is how a TLS server makes room for a share.
extern "C" fn generate(generator: Option<&mut Generator>) -> Option<Box<Slot>> {
    let generator = generator?;
    let (core, key_type) = (generator.core, generator.key_type);
    core.run(|| {
        let slot = Slot::empty(core, key_type);
        if generator.selection.has_key() {
            slot.fill(match generator.seed.take() {
                Some(seed) => Key::from_seed(key_type, &seed)?,
                None => Key::generate(key_type)?,
            })?;
        }
        Ok(slot)
    })
}

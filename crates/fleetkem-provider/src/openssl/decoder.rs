//! Decoders, from DER to a key. OpenSSL's own undo PEM and a passphrase before these run.

use std::ffi::{c_int, c_void};

use fleetkem::keyfile::{Form, Format, KeyFile, Kind};
use zeroize::Zeroizing;

use super::abi::{self, OSSL_DISPATCH};
use super::boundary::{Core, c_string, free};
use super::keymgmt;
use super::offers::Implementation;
use super::params::{CallbackState, Param, Receiver};
use super::provider::Provider;
use super::slot::{Selection, Slot};
use super::stream::{PassphrasePrompt, Stream};
use crate::key::Key;
use crate::key_type::KeyType;

/// The decoders of the `INDEX`th key type, each with its properties.
pub const fn all<const INDEX: usize>() -> [Implementation; 2] {
    [
        (c"provider=fleetkem,input=der,structure=PrivateKeyInfo", functions::<INDEX, true>()),
        (
            c"provider=fleetkem,input=der,structure=SubjectPublicKeyInfo",
            functions::<INDEX, false>(),
        ),
    ]
}

const fn functions<const INDEX: usize, const IS_PRIVATE: bool>() -> &'static [OSSL_DISPATCH] {
    const {
        &[
            abi::decoder_newctx(new::<INDEX>),
            abi::decoder_freectx(free::<Decoder>),
            abi::decoder_does_selection(does_selection::<IS_PRIVATE>),
            abi::decoder_decode(decode::<IS_PRIVATE>),
            abi::decoder_export_object(export),
            OSSL_DISPATCH::END,
        ]
    }
}

struct Decoder {
    core: Core,
    key_type: KeyType,
}

extern "C" fn new<const INDEX: usize>(provider: Option<&Provider>) -> Option<Box<Decoder>> {
    Some(Box::new(Decoder { core: provider?.core(), key_type: KeyType::all().nth(INDEX)? }))
}

extern "C" fn does_selection<const IS_PRIVATE: bool>(
    _provider: *mut c_void,
    selection: Selection,
) -> c_int {
    selection.suits_file(IS_PRIVATE).into()
}

/// Reads one SEQUENCE of under 64 KiB, and leaves what follows it to the caller.
fn read_sequence(core: Core, input: Stream) -> Option<Zeroizing<Vec<u8>>> {
    let mut header = [0; 4];
    input.read(core, &mut header)?;
    let len = match header.map(usize::from) {
        [0x30, len @ 2..=0x7f, ..] => 2 + len,
        [0x30, 0x81, len @ 0x80..=0xff, _] => 3 + len,
        [0x30, 0x82, high, low] => 4 + (high << 8 | low),
        _ => return None,
    };
    let mut der = Zeroizing::new(vec![0; len]);
    let (start, rest) = der.split_at_mut(header.len());
    start.copy_from_slice(&header);
    input.read(core, rest).map(|()| der)
}

/// OpenSSL offers every input to every decoder, so one that is not our key is no error. Our key is
/// an error if it fails its checks.
extern "C" fn decode<const IS_PRIVATE: bool>(
    decoder: Option<&Decoder>,
    input: Stream,
    _: Selection,
    receiver: Receiver,
    state: CallbackState,
    _: PassphrasePrompt,
    _: CallbackState,
) -> c_int {
    let Some(&Decoder { core, key_type }) = decoder else { return 0 };
    let kind = if IS_PRIVATE { Kind::Private } else { Kind::Public };
    let is_ours = |file: &KeyFile| {
        KeyType::Algorithm(file.algorithm()) == key_type
            && file.format() == Format::Der
            && file.form() != Form::Certificate
    };
    let accepted = core.run(|| {
        let Some(der) = read_sequence(core, input) else { return Ok(true) };
        let parse = || Ok(KeyFile::parse(&der, Some(kind), None).ok().filter(is_ours));
        let Some(file) = core.on_own_stack(parse)? else { return Ok(true) };
        let (slot, name) = (Slot::empty(core, key_type), c_string(key_type.name())?);
        slot.fill(|_| Key::from_file(&file))?;
        let values = [
            Param::integer(abi::OSSL_OBJECT_PARAM_TYPE, &abi::OSSL_OBJECT_PKEY),
            Param::text(abi::OSSL_OBJECT_PARAM_DATA_TYPE, &name),
            Param::reference(abi::OSSL_OBJECT_PARAM_REFERENCE, &*slot),
        ];
        receiver.send(state, values)
    });
    (accepted == Some(true)).into()
}

/// Hands a decoded key to another provider's key manager.
extern "C" fn export(
    _decoder: *mut c_void,
    decoded: Option<&Slot>,
    size: usize,
    receiver: Receiver,
    state: CallbackState,
) -> c_int {
    let decoded = decoded.filter(|_| size == size_of::<Slot>());
    keymgmt::export(decoded, Selection::KEY_PAIR, receiver, state)
}

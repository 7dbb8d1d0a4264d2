//! Encoders, which write a key as the `fleetkem` command does, or as text for people to read.

use std::ffi::{CStr, c_int, c_void};

use fleetkem::OsRandom;
use fleetkem::keyfile::Format;

use super::abi::{self, OSSL_DISPATCH, OSSL_ENCODER_PARAM_CIPHER as CIPHER};
use super::boundary::{Core, free, required};
use super::offers::Implementation;
use super::params::{Arguments, CallbackState, Kind, Param};
use super::provider::Provider;
use super::slot::{Selection, Slot};
use super::stream::{PassphrasePrompt, Stream};
use crate::error::{Reason, Result};
use crate::text;

#[derive(Clone, Copy)]
enum Output {
    /// Encrypted if a cipher has been named.
    Private(Format),
    Encrypted(Format),
    Public(Format),
    Text,
}

/// OpenSSL tries the last first, which matters to a caller that names no structure.
const OUTPUTS: [(&CStr, Output); 7] = {
    use Format::{Der, Pem};
    use Output::{Encrypted, Private, Public, Text};
    [
        (c"provider=fleetkem,output=der,structure=EncryptedPrivateKeyInfo", Encrypted(Der)),
        (c"provider=fleetkem,output=pem,structure=EncryptedPrivateKeyInfo", Encrypted(Pem)),
        (c"provider=fleetkem,output=der,structure=PrivateKeyInfo", Private(Der)),
        (c"provider=fleetkem,output=pem,structure=PrivateKeyInfo", Private(Pem)),
        (c"provider=fleetkem,output=der,structure=SubjectPublicKeyInfo", Public(Der)),
        (c"provider=fleetkem,output=pem,structure=SubjectPublicKeyInfo", Public(Pem)),
        (c"provider=fleetkem,output=text", Text),
    ]
};

/// The encoders of any key type.
pub const ALL: [Implementation; OUTPUTS.len()] =
    [nth::<0>(), nth::<1>(), nth::<2>(), nth::<3>(), nth::<4>(), nth::<5>(), nth::<6>()];

const fn nth<const INDEX: usize>() -> Implementation {
    let functions = const {
        &[
            abi::encoder_newctx(new::<INDEX>),
            abi::encoder_freectx(free::<Encoder>),
            abi::encoder_set_ctx_params(set_params),
            abi::encoder_settable_ctx_params(settable_params),
            abi::encoder_does_selection(does_selection::<INDEX>),
            abi::encoder_encode(encode),
            OSSL_DISPATCH::END,
        ]
    };
    (OUTPUTS[INDEX].0, functions)
}

struct Encoder {
    core: Core,
    output: Output,
    /// Empty for none.
    cipher: String,
}

impl Encoder {
    /// There is one kind of encrypted file, with AES-256-CBC. It stands in for a smaller AES, and
    /// for the triple DES that some of OpenSSL's tools name unasked, but not for another cipher.
    fn check_cipher(&self) -> Result<()> {
        if ["AES", "DES-EDE3", "DES3"].iter().any(|start| self.cipher.starts_with(start)) {
            return Ok(());
        }
        Err(Reason::KeyFile.because(format!(
            "keys are encrypted with AES-256-CBC, not {:?}: `openssl pkcs8 -topk8 -v2` has others",
            self.cipher
        )))
    }
}

extern "C" fn new<const INDEX: usize>(provider: Option<&Provider>) -> Option<Box<Encoder>> {
    let output = OUTPUTS[INDEX].1;
    Some(Box::new(Encoder { core: provider?.core(), output, cipher: String::new() }))
}

extern "C" fn does_selection<const INDEX: usize>(_: *mut c_void, selection: Selection) -> c_int {
    match OUTPUTS[INDEX].1 {
        Output::Private(_) | Output::Encrypted(_) => selection.suits_file(true).into(),
        Output::Public(_) => selection.suits_file(false).into(),
        Output::Text => selection.has_key().into(),
    }
}

extern "C" fn set_params(encoder: Option<&mut Encoder>, given: Arguments) -> c_int {
    let Some(encoder) = encoder else { return 0 };
    encoder.core.status(|| {
        if let Some(cipher) = given.text(CIPHER)? {
            encoder.cipher = String::from_utf8_lossy(cipher).to_uppercase();
        }
        Ok(())
    })
}

extern "C" fn settable_params(_provider: *mut c_void) -> *const Param<'static> {
    const LIST: &[Param] = &[Param::declare(CIPHER, Kind::TEXT), Param::END];
    LIST.as_ptr()
}

extern "C" fn encode(
    encoder: Option<&Encoder>,
    stream: Stream,
    slot: Option<&Slot>,
    _: Arguments,
    selection: Selection,
    prompt: PassphrasePrompt,
    state: CallbackState,
) -> c_int {
    let Some(encoder @ &Encoder { core, .. }) = encoder else { return 0 };
    core.status(|| {
        let key = required(slot, "the key")?.key()?;
        match encoder.output {
            Output::Private(format) if encoder.cipher.is_empty() => {
                let export = || Ok(key.for_file()?.export(format, None)?);
                stream.write(core, &core.on_own_stack(export)?)
            }
            Output::Private(format) | Output::Encrypted(format) => {
                encoder.check_cipher()?;
                let (key, passphrase) = (key.for_file()?, prompt.ask(state)?);
                let export =
                    || Ok(key.export_encrypted(format, None, &passphrase, &mut OsRandom)?);
                stream.write(core, &core.on_own_stack(export)?)
            }
            Output::Public(format) => {
                stream.write(core, &core.on_own_stack(|| key.public_file(format))?)
            }
            Output::Text => stream.write(core, &text::of(key, selection.has_private())),
        }
    })
}

//! HPKE: single messages and contexts.
//!
//! An export that sets up a suite first takes its options: the KDF's name, the cipher's name, `info`,
//! and with `has_psk` the pre-shared key and its identifier. An empty name is the default.

use alloc::boxed::Box;
use core::str::FromStr;

use fleetkem::PrivateKey;
use fleetkem_hpke::{Error, Psk, Receiver, Sender, Suite, TAG_LEN, derive_seed};

use crate::failure::Failure;
use crate::host::{self, WebCrypto, answer, zeros};
use crate::keys::{Held, keep, prepared_public};
use crate::recent::Owner;
use crate::table::ROWS;

pub enum Context {
    Sender(Sender),
    Receiver(Receiver),
}

fn choice<T: Default + FromStr<Err = Error>>() -> Result<T, Error> {
    match &host::input()?[..] {
        [] => Ok(T::default()),
        name => str::from_utf8(name).unwrap_or_default().parse(),
    }
}

/// Reads the options, and runs `work` on the suite and `info`.
fn with_suite(has_psk: bool, work: impl FnOnce(Suite<Option<Psk>>, &[u8]) -> Result<(), Failure>) {
    answer(|| {
        let (suite, info) = (Suite::new(choice()?, choice()?), host::input()?);
        let shared = if has_psk { Some((host::input()?, host::input()?)) } else { None };
        let psk = shared.as_ref().map(|(key, id)| Psk::new(key, id)).transpose()?;
        work(suite.with_psk(psk), &info)
    });
}

/// Gives the `len` bytes that `fill` writes.
fn give(len: usize, fill: impl FnOnce(&mut [u8]) -> Result<(), Error>) -> Result<(), Failure> {
    let mut bytes = zeros(len)?;
    fill(&mut bytes)?;
    host::bytes(&bytes);
    Ok(())
}

/// Takes the keying material, and gives the private key that DeriveKeyPair makes of it.
#[unsafe(no_mangle)]
pub extern "C" fn derive(row: usize) {
    answer(|| {
        let mut seed = zeros(ROWS[row].seed_len())?;
        derive_seed(ROWS[row], &host::input()?, &mut seed)?;
        Ok(keep(PrivateKey::from_seed_prepared(ROWS[row], &seed)?)?)
    });
}

/// Takes the options, `aad`, a plaintext and a public key, and gives a message.
#[unsafe(no_mangle)]
pub extern "C" fn encrypt(row: usize, serial: Owner, has_psk: bool) {
    with_suite(has_psk, |suite, info| {
        let (overhead, aad, plaintext) =
            (Suite::overhead(ROWS[row])?, host::input()?, host::input()?);
        give(overhead + plaintext.len(), |message| {
            prepared_public(ROWS[row], serial, |key| {
                suite.seal_into(key, &mut WebCrypto, info, &aad, &plaintext, message)
            })?
        })
    });
}

/// Takes the options, `aad` and a message, and gives its plaintext.
#[unsafe(no_mangle)]
pub extern "C" fn decrypt(key: &Held, has_psk: bool) {
    with_suite(has_psk, |suite, info| {
        let (overhead, aad, message) = (Suite::overhead(key.kem)?, host::input()?, host::input()?);
        give(message.len().saturating_sub(overhead), |plaintext| {
            key.prepared(|key| suite.open_over(key, info, &aad, &message, plaintext))?
        })
    });
}

/// Takes the options and a public key, and gives a sender's context and `enc`.
#[unsafe(no_mangle)]
pub extern "C" fn encryptor(row: usize, serial: Owner, has_psk: bool) {
    with_suite(has_psk, |suite, info| {
        let (enc, sender) =
            prepared_public(ROWS[row], serial, |key| suite.sender(key, &mut WebCrypto, info))??;
        host::hand_over(Box::new(Context::Sender(sender)));
        host::bytes(&enc);
        Ok(())
    });
}

/// Takes the options and `enc`, and gives a receiver's context.
#[unsafe(no_mangle)]
pub extern "C" fn decryptor(key: &Held, has_psk: bool) {
    with_suite(has_psk, |suite, info| {
        let enc = host::input()?;
        let receiver = key.prepared(|key| suite.receiver(key, info, &enc))??;
        host::hand_over(Box::new(Context::Receiver(receiver)));
        Ok(())
    });
}

/// Takes `aad` and a context's next text, and gives it encrypted by a sender, or decrypted by a receiver.
#[unsafe(no_mangle)]
pub extern "C" fn next_message(context: &mut Context) {
    answer(|| {
        let (aad, text) = (host::input()?, host::input()?);
        match context {
            Context::Sender(it) => give(text.len() + TAG_LEN, |out| it.seal_into(&aad, &text, out)),
            Context::Receiver(it) => {
                give(text.len().saturating_sub(TAG_LEN), |out| it.open_over(&aad, &text, out))
            }
        }
    });
}

/// Takes a label, and gives an exported secret.
#[unsafe(no_mangle)]
pub extern "C" fn export_secret(context: &Context, len: usize) {
    answer(|| {
        let label = host::input()?;
        // The library refuses a length past its limit, and this keeps an absurd one from being allocated.
        give(len.min(1 << 16), |secret| match context {
            Context::Sender(it) => it.export(&label, secret),
            Context::Receiver(it) => it.export(&label, secret),
        })
    });
}

/// Wipes a context.
#[unsafe(no_mangle)]
pub extern "C" fn free_context(_: Box<Context>) {}

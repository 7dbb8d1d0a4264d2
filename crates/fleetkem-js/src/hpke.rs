//! HPKE: single messages and contexts.
//!
//! An export that sets up a suite first takes its options: the KDF's name, the cipher's name, `info`,
//! and with `has_psk` the pre-shared key and its identifier. An empty name is the default.

use alloc::boxed::Box;
use core::hint::black_box;
use core::str::FromStr;

use fleetkem::PrivateKey;
use fleetkem_hpke::cipher::OnError;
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

/// A new context takes less than this, but would trap if the memory were full, and so lose every key.
fn has_room() -> Result<(), Error> {
    black_box(zeros(4096)?);
    Ok(())
}

/// Reads the options and a public key, and runs `work` on `enc` and a new sender.
fn with_sender(
    row: usize,
    serial: Owner,
    has_psk: bool,
    work: fn(&[u8], Sender) -> Result<(), Failure>,
) {
    with_suite(has_psk, |suite, info| {
        let (enc, sender) = prepared_public(ROWS[row], serial, |key| {
            has_room()?;
            suite.sender(key, &mut WebCrypto, info)
        })??;
        work(&enc, sender)
    });
}

/// Reads the options and `enc`, and runs `work` on a new receiver.
fn with_receiver(key: &Held, has_psk: bool, work: fn(Receiver) -> Result<(), Failure>) {
    with_suite(has_psk, |suite, info| {
        let enc = host::input()?;
        work(key.prepared(|key| {
            has_room()?;
            suite.receiver(key, info, &enc)
        })??)
    });
}

/// Gives the `len` bytes that `fill` writes.
fn give(len: usize, fill: impl FnOnce(&mut [u8]) -> Result<(), Error>) -> Result<(), Error> {
    let mut bytes = zeros(len)?;
    fill(&mut bytes)?;
    host::bytes(&bytes);
    Ok(())
}

/// Takes `aad` and a plaintext, and gives `prefix` followed by the sender's next message.
fn seal(sender: &mut Sender, prefix: &[u8]) -> Result<(), Failure> {
    Ok(sender.lend(&host::input()?, |cipher| {
        if host::cipher(true, &cipher, prefix) {
            return Ok(());
        }
        let plaintext = host::input()?;
        give(prefix.len() + plaintext.len() + TAG_LEN, |message| {
            let (start, ciphertext) = message.split_at_mut(prefix.len());
            start.copy_from_slice(prefix);
            cipher.seal(&plaintext, ciphertext)
        })
    })?)
}

/// Takes `aad` and the receiver's next message, and gives its plaintext.
fn open(receiver: &mut Receiver) -> Result<(), Failure> {
    Ok(receiver.lend(&host::input()?, |cipher| {
        if host::cipher(false, &cipher, &[]) {
            return Ok(());
        }
        let ciphertext = host::input()?;
        give(ciphertext.len().saturating_sub(TAG_LEN), |plaintext| {
            cipher.open(&ciphertext, plaintext, OnError::MayBeZeroed)
        })
    })?)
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

/// Takes the options, a public key, `aad` and a plaintext, and gives a message.
#[unsafe(no_mangle)]
pub extern "C" fn encrypt(row: usize, serial: Owner, has_psk: bool) {
    with_sender(row, serial, has_psk, |enc, mut sender| seal(&mut sender, enc));
}

/// Takes the options, a message's `enc`, `aad` and the rest of the message, and gives its plaintext.
#[unsafe(no_mangle)]
pub extern "C" fn decrypt(key: &Held, has_psk: bool) {
    with_receiver(key, has_psk, |mut receiver| open(&mut receiver));
}

/// Takes the options and a public key, and gives a sender's context and `enc`.
#[unsafe(no_mangle)]
pub extern "C" fn encryptor(row: usize, serial: Owner, has_psk: bool) {
    with_sender(row, serial, has_psk, |enc, sender| {
        host::hand_over(Box::new(Context::Sender(sender)));
        host::bytes(enc);
        Ok(())
    });
}

/// Takes the options and `enc`, and gives a receiver's context.
#[unsafe(no_mangle)]
pub extern "C" fn decryptor(key: &Held, has_psk: bool) {
    with_receiver(key, has_psk, |receiver| {
        host::hand_over(Box::new(Context::Receiver(receiver)));
        Ok(())
    });
}

/// Takes `aad` and a context's next text, and gives it encrypted by a sender, or decrypted by a receiver.
#[unsafe(no_mangle)]
pub extern "C" fn next_message(context: &mut Context) {
    answer(|| match context {
        Context::Sender(sender) => seal(sender, &[]),
        Context::Receiver(receiver) => open(receiver),
    });
}

/// Takes a label, and gives an exported secret.
#[unsafe(no_mangle)]
pub extern "C" fn export_secret(context: &Context, len: usize) {
    answer(|| {
        let label = host::input()?;
        // The library refuses a length past its limit, and this keeps an absurd one from being allocated.
        Ok(give(len.min(1 << 16), |secret| match context {
            Context::Sender(it) => it.export(&label, secret),
            Context::Receiver(it) => it.export(&label, secret),
        })?)
    });
}

/// Wipes a context.
#[unsafe(no_mangle)]
pub extern "C" fn free_context(_: Box<Context>) {}

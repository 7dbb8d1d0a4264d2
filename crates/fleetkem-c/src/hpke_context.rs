//! HPKE contexts: many messages and exported secrets under one encapsulation, with a pre-shared key
//! or without.

use std::ffi::c_void;
use std::{process, ptr};

use fleetkem::Item;
use fleetkem_hpke::{Psk, Receiver, Sender, Suite};

use crate::algorithm::fleetkem_algorithm;
use crate::buffer::{Buffer, given, non_null};
use crate::hpke::{fleetkem_hpke_parameters, text};
use crate::random::{self, fleetkem_random_fn};
use crate::status::*;

/// A pre-shared key, which authenticates the sender. Both sides must give the same.
#[repr(C)]
pub struct fleetkem_hpke_psk {
    /// Secret and random bytes.
    pub key: *const u8,
    /// Their number, from 32 to 65535.
    pub key_len: usize,
    /// The key's name.
    pub id: *const u8,
    /// Its length, from 1 to 65535.
    pub id_len: usize,
}

/// One side of an HPKE context. It counts its messages, so only one thread may use it at a time.
pub struct fleetkem_hpke_context(Side);

enum Side {
    /// With the process that made it: after a fork, both would use the same nonces.
    Sender(Sender, u32),
    Receiver(Receiver),
}

/// Runs `begin` with the suite and `info`, and stores its side in `*out`, or null if it fails.
///
/// # Safety
/// As for [`Buffer::new`], for the buffers in `parameters` and `psk`. `out` is null or writable.
unsafe fn hand_out(
    parameters: Option<&fleetkem_hpke_parameters>,
    psk: Option<&fleetkem_hpke_psk>,
    out: *mut *mut fleetkem_hpke_context,
    begin: impl FnOnce(Suite<Option<Psk<'_>>>, Buffer, [Buffer; 2]) -> Result<Side, Failure>,
) -> fleetkem_status {
    guard(|| {
        let (out, none) = (non_null(out)?, ptr::null());
        let &fleetkem_hpke_psk { key, key_len, id, id_len } =
            psk.unwrap_or(&fleetkem_hpke_psk { key: none, key_len: 0, id: none, id_len: 0 });
        // SAFETY: as the caller vouches.
        let (info, secrets) = unsafe {
            out.write_unaligned(ptr::null_mut());
            let parameters = given(parameters)?;
            (text(parameters.info, parameters.info_len)?, [text(key, key_len)?, text(id, id_len)?])
        };
        if given(parameters)?.aad_len != 0 {
            return Err(Failure(FLEETKEM_ERROR_HPKE_INPUT));
        }
        let suite = given(parameters)?.suite()?;
        let side = Buffer::lend(secrets, [], |[key, id], []| {
            begin(suite.with_psk(psk.map(|_| Psk::new(key, id)).transpose()?), info, secrets)
        })?;
        let context = crate::prepared::on_heap(fleetkem_hpke_context(side))?;
        // SAFETY: as above.
        unsafe { out.write_unaligned(context) };
        Ok(())
    })
}

/// Begins a context to a public key, and writes the KEM's ciphertext `enc`, which the receiver needs.
/// psk may be null. The parameters' aad must be empty, since each message has its own. A single
/// message is `enc` followed by the context's first. After an error, *context is null.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_sender(
    algorithm: Option<&fleetkem_algorithm>,
    random: fleetkem_random_fn,
    random_context: *mut c_void,
    public_key: *const u8,
    public_key_len: usize,
    parameters: Option<&fleetkem_hpke_parameters>,
    psk: Option<&fleetkem_hpke_psk>,
    enc: *mut u8,
    enc_len: usize,
    context: *mut *mut fleetkem_hpke_context,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its random source, its buffers and the place of the result.
    unsafe {
        hand_out(parameters, psk, context, |suite, info, secrets| {
            let (algorithm, mut random) =
                (given(algorithm)?.id, random::source(random, random_context)?);
            let pk = Buffer::new(algorithm, Item::PublicKey, public_key, public_key_len)?;
            let enc = Buffer::new(algorithm, Item::Ciphertext, enc, enc_len)?;
            enc.apart_from(&secrets)?;
            Buffer::lend([pk, info], [enc], |[pk, info], [enc]| {
                let (made, sender) = suite.sender(&(algorithm, pk), &mut random, info)?;
                enc.copy_from_slice(&made);
                Ok(Side::Sender(sender, process::id()))
            })
        })
    }
}

/// Joins the context of `enc`, as fleetkem_hpke_sender began it. A wrong key, info or psk shows only
/// when a message does not open.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_receiver(
    algorithm: Option<&fleetkem_algorithm>,
    private_key: *const u8,
    private_key_len: usize,
    parameters: Option<&fleetkem_hpke_parameters>,
    psk: Option<&fleetkem_hpke_psk>,
    enc: *const u8,
    enc_len: usize,
    context: *mut *mut fleetkem_hpke_context,
) -> fleetkem_status {
    // SAFETY: the caller vouches for its buffers and the place of the result.
    unsafe {
        hand_out(parameters, psk, context, |suite, info, _| {
            let algorithm = given(algorithm)?.id;
            let sk = Buffer::new(algorithm, Item::PrivateKey, private_key, private_key_len)?;
            let enc = Buffer::new(algorithm, Item::Ciphertext, enc, enc_len)?;
            Buffer::lend([sk, info, enc], [], |[sk, info, enc], []| {
                Ok(Side::Receiver(suite.receiver(&(algorithm, sk), info, enc)?))
            })
        })
    }
}

/// Encrypts a sender's next message, which is 16 bytes longer than its plaintext. Only the process
/// that began the context may do this.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_context_seal(
    context: Option<&mut fleetkem_hpke_context>,
    aad: *const u8,
    aad_len: usize,
    plaintext: *const u8,
    plaintext_len: usize,
    message: *mut u8,
    message_len: usize,
) -> fleetkem_status {
    guard(|| match context.ok_or(Failure(FLEETKEM_ERROR_NULL))? {
        fleetkem_hpke_context(Side::Sender(sender, maker)) if *maker == process::id() => {
            // SAFETY: the caller vouches for its buffers.
            let (inputs, output) = unsafe {
                (
                    [text(aad, aad_len)?, text(plaintext, plaintext_len)?],
                    text(message, message_len)?,
                )
            };
            Buffer::lend(inputs, [output], |[aad, text], [out]| {
                Ok(sender.seal_into(aad, text, out)?)
            })
        }
        _ => Err(Failure(FLEETKEM_ERROR_HPKE_SIDE)),
    })
}

/// Decrypts a receiver's next message. After an error, it still expects that message.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_context_open(
    context: Option<&mut fleetkem_hpke_context>,
    aad: *const u8,
    aad_len: usize,
    message: *const u8,
    message_len: usize,
    plaintext: *mut u8,
    plaintext_len: usize,
) -> fleetkem_status {
    guard(|| match context.ok_or(Failure(FLEETKEM_ERROR_NULL))? {
        fleetkem_hpke_context(Side::Receiver(receiver)) => {
            // SAFETY: the caller vouches for its buffers.
            let (inputs, output) = unsafe {
                (
                    [text(aad, aad_len)?, text(message, message_len)?],
                    text(plaintext, plaintext_len)?,
                )
            };
            Buffer::lend(inputs, [output], |[aad, text], [out]| {
                Ok(receiver.open_into(aad, text, out)?)
            })
        }
        _ => Err(Failure(FLEETKEM_ERROR_HPKE_SIDE)),
    })
}

/// Fills `secret` with bytes that only the two sides can derive, and that differ for each label and
/// length. It may have 255 of HKDF's hashes, or 65535 bytes of a SHAKE.
#[unsafe(no_mangle)]
#[must_use]
pub unsafe extern "C" fn fleetkem_hpke_context_export(
    context: Option<&fleetkem_hpke_context>,
    label: *const u8,
    label_len: usize,
    secret: *mut u8,
    secret_len: usize,
) -> fleetkem_status {
    guard(|| {
        // SAFETY: the caller vouches for its buffers.
        let (label, secret) = unsafe { (text(label, label_len)?, text(secret, secret_len)?) };
        Buffer::lend([label], [secret], |[label], [secret]| match &given(context)?.0 {
            Side::Sender(sender, _) => Ok(sender.export(label, secret)?),
            Side::Receiver(receiver) => Ok(receiver.export(label, secret)?),
        })
    })
}

/// Wipes and frees a context. It ignores a null pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fleetkem_hpke_context_free(context: *mut fleetkem_hpke_context) {
    if !context.is_null() {
        // SAFETY: the caller vouches that we handed it out, and that it is not used again.
        drop(unsafe { Box::from_raw(context) });
    }
}
